"""The few sums over two rows that most measures are formulas of."""

from typing import NamedTuple

import numpy as np

from kindof.kernels import kernel
from kindof.storage.matrix import Rows


class Overlap(NamedTuple):
    """An array for each sum, with an entry per pair. "Shared" sums run over the contexts of both words."""

    dot: np.ndarray
    shared_min: np.ndarray
    shared_x: np.ndarray
    shared_y: np.ndarray
    sum_x: np.ndarray
    sum_y: np.ndarray
    norm_x: np.ndarray
    norm_y: np.ndarray

    @property
    def cosine(self) -> np.ndarray:
        return self.dot / (self.norm_x * self.norm_y)

    @property
    def lin(self) -> np.ndarray:
        return (self.shared_x + self.shared_y) / (self.sum_x + self.sum_y)


def overlap_sums(rows: Rows, words: np.ndarray, x: np.ndarray, y: np.ndarray) -> Overlap:
    """Return the sums for each pair. `x` and `y` are indices into `words`, which holds row numbers."""
    # The longer row is spread out once for all its pairs, and only the shorter one is walked.
    length = rows.indptr[words + 1] - rows.indptr[words]
    x_longer = (length[x] > length[y]) | ((length[x] == length[y]) & (x < y))
    long, short = np.where(x_longer, x, y), np.where(x_longer, y, x)
    dot, smaller, of_long, of_short = _shared_sums(rows, words[long], words[short], np.argsort(long))
    total, squares = row_sums(rows, words)
    norm = np.sqrt(squares)
    # Rounding must not make a part larger than its whole.
    shared_x = np.minimum(np.where(x_longer, of_long, of_short), total[x])
    shared_y = np.minimum(np.where(x_longer, of_short, of_long), total[y])
    smaller = np.minimum(smaller, np.minimum(shared_x, shared_y))
    return Overlap(dot, smaller, shared_x, shared_y, total[x], total[y], norm[x], norm[y])


@kernel(fastmath=True)
def _shared_sums(rows: Rows, long: np.ndarray, short: np.ndarray, order: np.ndarray) -> np.ndarray:
    indptr, indices, data, width = rows
    dense = np.zeros(width, data.dtype)
    sums = np.empty((4, len(order)))
    spread = -1
    for pair in order:
        if long[pair] != spread:
            if spread >= 0:
                for column in indices[indptr[spread] : indptr[spread + 1]]:
                    dense[np.uint32(column)] = 0
            spread = long[pair]
            for cell in range(np.uint64(indptr[spread]), np.uint64(indptr[spread + 1])):
                dense[np.uint32(indices[cell])] = data[cell]
        dot = smaller = of_long = of_short = 0.0
        for cell in range(np.uint64(indptr[short[pair]]), np.uint64(indptr[short[pair] + 1])):
            a, b = np.float64(dense[np.uint32(indices[cell])]), np.float64(data[cell])
            dot += a * b
            smaller += min(a, b)
            of_long += a
            of_short += b * (a > 0)
        sums[0, pair], sums[1, pair], sums[2, pair], sums[3, pair] = dot, smaller, of_long, of_short
    return sums


@kernel(fastmath=True)
def row_sums(rows: Rows, words: np.ndarray) -> np.ndarray:
    """Return Σ w and Σ w² for each word's row, with shape (2, words)."""
    sums = np.empty((2, len(words)))
    for index, word in enumerate(words):
        total = squares = 0.0
        for cell in range(np.uint64(rows.indptr[word]), np.uint64(rows.indptr[word + 1])):
            weight = np.float64(rows.data[cell])
            total += weight
            squares += weight * weight
        sums[0, index], sums[1, index] = total, squares
    return sums


@kernel()
def weighted_logs(rows: Rows, words: np.ndarray) -> np.ndarray:
    """Return Σ w and Σ w log2 w for each word's row, with shape (2, words)."""
    sums = np.zeros((2, len(words)))
    for index, word in enumerate(words):
        for stored in rows.data[rows.indptr[word] : rows.indptr[word + 1]]:
            weight = np.float64(stored)
            sums[0, index] += weight
            sums[1, index] += weight * np.log2(weight)
    return sums
