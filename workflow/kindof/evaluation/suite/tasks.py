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
    strength, direction, gold = strength[known], direction[known], gold[known]
    accuracies = []
    for fitted in np.random.default_rng(seed).random((DRAWS, len(gold))) < FITTED_SHARE:
        if fitted.any() and not fitted.all():
            thresholds = np.unique(strength[fitted])
            right = (strength[fitted] >= thresholds[:, None]) == (gold[fitted] != 0)
            said = direction * (strength >= thresholds[right.sum(axis=1).argmax()])
            accuracies.append(np.mean((said == gold)[~fitted]))
    return float(np.mean(accuracies)) if accuracies else np.nan


def graded_correlation(scores: np.ndarray, gold: np.ndarray, train_scores: np.ndarray) -> float:
    """Return Spearman's rho, with the median training score for unknown words."""
    known = train_scores[~np.isnan(train_scores)]
    filled = np.where(np.isnan(scores), np.median(known) if len(known) else 0, scores)
    return float(spearman(filled, gold)[0])
