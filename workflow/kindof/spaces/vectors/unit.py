"""Lengths and dot products of rows."""

import numpy as np

_ROWS_AT_ONCE = 4096


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Return the rows scaled to length 1. A row of zeros stays as it is."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)


def paired_dots(left: np.ndarray, right: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return left[x] · right[y] for each pair, by one matrix product where the pairs fill much of it."""
    rows, of_x = distinct(x, len(left))
    columns, of_y = distinct(y, len(right))
    if len(rows) * len(columns) <= 8 * len(x):
        # Gathering most of a matrix costs more than multiplying all of it.
        left, x = (left, x) if 2 * len(rows) > len(left) else (left[rows], of_x)
        right, y = (right, y) if 2 * len(columns) > len(right) else (right[columns], of_y)
        return (left @ right.T)[x, y]
    blocks = (slice(start, start + _ROWS_AT_ONCE) for start in range(0, len(x), _ROWS_AT_ONCE))
    return np.concatenate([np.vecdot(left[x[block]], right[y[block]]) for block in blocks])


def distinct(ids: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Return `np.unique` with its inverse, for ids below `size`, without a sort."""
    present = np.zeros(size, bool)
    present[ids] = True
    return np.flatnonzero(present), (np.cumsum(present) - 1)[ids]
