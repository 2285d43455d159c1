"""Cutting rows of uneven length into blocks of even size."""

import numpy as np

BLOCK_CELLS = 1 << 20


def cuts(ends: np.ndarray, size: int = BLOCK_CELLS) -> np.ndarray:
    """Return row numbers from 0 to the last, about `size` apart in the running total `ends` (an `indptr`)."""
    inner = np.searchsorted(ends, np.arange(size, ends[-1], size))
    return np.unique(np.concatenate([[0], inner, [len(ends) - 1]]))
