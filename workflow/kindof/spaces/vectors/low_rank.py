"""Low-rank vectors of a PPMI space, a block of words at a time."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from kindof.kernels import kernel
from kindof.parallel import in_threads
from kindof.spaces.vectors.unit import unit_rows
from kindof.storage.matrix import Rows, load_rows
from kindof.storage.npz import write_npz

DIMENSIONS = 200
FITTED_WORDS = 20_000  # the commonest; all others are projected onto their axes
COMMON_CONTEXTS = 60_000
CONTEXTS_PER_WORD = 600
_BLOCK_WORDS = 10_000


def write_vectors(*, ppmi: Path, plmi: Path, vectors: Path) -> None:
    write_npz(vectors, {"vectors": low_rank(load_rows(ppmi), load_rows(plmi), DIMENSIONS)})


def low_rank(weights: Rows, salience: Rows, dimensions: int) -> np.ndarray:
    """Return U √S, with rows of length 1 and the strongest dimension first. A row without contexts gets 0."""
    words = len(weights.indptr) - 1
    # Columns stand from the rarest context to the commonest.
    first_column = max(weights.width - COMMON_CONTEXTS, 0)

    def pruned(span: tuple[int, int]) -> sparse.csr_array:
        return salient_rows(weights, salience, span, first_column, CONTEXTS_PER_WORD)

    fitted = pruned((0, min(words, FITTED_WORDS)))
    axes = np.zeros((fitted.shape[1], dimensions), np.float32)
    if fitted.nnz:
        options = {"n_iter": 2, "n_oversamples": 24, "power_iteration_normalizer": "none", "transpose": False}
        _, strengths, found = randomized_svd(
            fitted, min(dimensions, *fitted.shape), random_state=0, **options
        )
        real = strengths > 1e-3 * strengths[0]
        axes[:, : real.sum()] = found[real].T / np.sqrt(strengths[real])
    spans = pairwise([*range(0, words, _BLOCK_WORDS), words])
    vectors = np.empty((words, dimensions), np.float32)
    for number, block in enumerate(in_threads(lambda span: unit_rows(pruned(span) @ axes), spans)):
        vectors[number * _BLOCK_WORDS : (number + 1) * _BLOCK_WORDS] = block
    return vectors


def salient_rows(
    weights: Rows, salience: Rows, span: tuple[int, int], first_column: int, most: int
) -> sparse.csr_array:
    cells = _salient_cells(weights, salience.data, span[0], span[1], first_column, most)
    return sparse.csr_array(cells, shape=(span[1] - span[0], weights.width - first_column))


@kernel()
def _salient_cells(
    rows: Rows, salience: np.ndarray, start: int, stop: int, first_column: int, most: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each row's `most` cells by salience, scaled to length 1."""
    size = np.minimum(np.diff(rows.indptr[start : stop + 1]), most).sum()
    data, indices = np.empty(size, np.float32), np.empty(size, np.int32)
    indptr = np.zeros(stop - start + 1, np.int32)
    at = 0
    for word in range(start, stop):
        begin, end = rows.indptr[word], rows.indptr[word + 1]
        begin += np.searchsorted(rows.indices[begin:end], first_column)
        surplus = end - begin - most
        least = np.partition(salience[begin:end], surplus)[surplus] if surplus > 0 else 0.0
        opened = at
        for cell in range(begin, end):
            if salience[cell] >= least and at - opened < most:
                data[at], indices[at] = rows.data[cell], rows.indices[cell] - first_column
                at += 1
        data[opened:at] /= np.sqrt((data[opened:at] ** 2).sum())
        indptr[word - start + 1] = at
    return data[:at], indices[:at], indptr
