"""The benchmark's metrics. NaN is a pair with an unknown word."""

import numpy as np

from kindof.evaluation.graded import spearman

DRAWS = 1000
FITTED_SHARE = 0.02


def unknown_last(scores: np.ndarray) -> np.ndarray:
    """Return the scores with the lowest of them for NaN, so that merely knowing a word earns nothing."""
    return np.where(np.isnan(scores), np.fmin.reduce(scores), scores)


def preferred_direction(forward: np.ndarray, backward: np.ndarray, tie: float = 0) -> float:
    """Return the share of hypernym pairs that score higher the right way round."""
    return float(np.mean(np.where(forward > backward, 1, np.where(forward < backward, 0, tie))))


def thresholded_accuracy(strength: np.ndarray, direction: np.ndarray, gold: np.ndarray, seed: int) -> float:
    """Return the mean accuracy of saying `direction` from a threshold up, which a few known pairs fit."""
    known = ~np.isnan(strength)
    order = np.argsort(strength[known])
    strength, direction, gold = (column[known][order] for column in (strength, direction, gold))
    fitted = np.random.default_rng(seed).random((DRAWS, len(gold))) < FITTED_SHARE
    fitted = fitted[fitted.any(axis=1) & ~fitted.all(axis=1)].take(order, axis=1)
    if not len(fitted):
        return np.nan
    # A threshold gains by each unrelated pair below it, and loses by each related one.
    signs = np.where(gold == 0, 1, -1).astype(np.int8)
    gains = np.cumulative_sum(fitted * signs, axis=1, dtype=np.int32, include_initial=True)
    gains = gains.take(np.searchsorted(strength, strength), axis=1)
    threshold = strength[np.where(fitted, gains, -len(gold)).argmax(axis=1), None]
    right = np.where(strength >= threshold, direction == gold, gold == 0)
    return float(right.mean(axis=1, where=~fitted).mean())


def graded_correlation(scores: np.ndarray, gold: np.ndarray, train_scores: np.ndarray) -> float:
    """Return Spearman's rho, with the median training score for unknown words."""
    known = train_scores[~np.isnan(train_scores)]
    filled = np.where(np.isnan(scores), np.median(known) if len(known) else 0, scores)
    return float(spearman(filled, gold)[0])
