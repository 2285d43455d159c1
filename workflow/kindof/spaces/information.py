"""Pointwise mutual information and entropy."""

import numpy as np


def pmi(count: np.ndarray, row_total: np.ndarray, column_total: np.ndarray, total: float) -> np.ndarray:
    """Return PMI in nats. It is the log of one ratio, so that independence gives exactly 0."""
    return np.log(count * float(total) / np.multiply(row_total, column_total, dtype=float))


def entropy(total: np.ndarray, weighted_logs: np.ndarray) -> np.ndarray:
    """Return entropy in bits, given Σ w and Σ w log2 w; NaN where there is no weight."""
    with np.errstate(divide="ignore", invalid="ignore"):
        bits = np.log2(total) - weighted_logs / total
    # A single cell has entropy 0, not rounding noise that a ratio would blow up.
    return np.where(bits < 1e-12, 0.0, bits)
