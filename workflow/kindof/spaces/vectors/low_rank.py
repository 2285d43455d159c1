"""Low-rank vectors of a PPMI space, a block of words at a time."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse

from kindof.kernels import kernel
from kindof.parallel import in_threads
from kindof.spaces.vectors.svd import product, right_singular_vectors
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
        strengths, found = right_singular_vectors(fitted, min(dimensions, *fitted.shape))
        real = strengths > 1e-3 * strengths[0]
        axes[:, : real.sum()] = found[real].T / np.sqrt(strengths[real])
    spans = pairwise([*range(0, words, _BLOCK_WORDS), words])
    vectors = np.empty((words, dimensions), np.float32)
    for number, block in enumerate(in_threads(lambda span: unit_rows(product(pruned(span), axes)), spans)):
        vectors[number * _BLOCK_WORDS : (number + 1) * _BLOCK_WORDS] = block
    return vectors


def salient_rows(
    weights: Rows, salience: Rows, span: tuple[int, int], first_column: int, most: int
) -> sparse.csr_array:
    """Return each row's `most` cells by salience, from `first_column` on, scaled to length 1."""
    ends = weights.indptr[span[0] + 1 : span[1] + 1]
    starts = _starts(weights.indptr[span[0] : span[1]], ends, weights.indices, first_column)
    floors = np.zeros(len(starts), np.float32)
    for row in np.flatnonzero(ends - starts > most).tolist():
        floors[row] = np.partition(salience.data[starts[row] : ends[row]], -most)[-most]
    indptr = np.cumulative_sum(np.minimum(ends - starts, most), include_initial=True)
    data, indices = np.empty(indptr[-1], np.float32), np.empty(indptr[-1], np.int32)
    _copy_salient(weights, salience.data, starts, floors, indptr, data, indices)
    shape = len(starts), weights.width - first_column
    return sparse.csr_array((data, indices - first_column, indptr.astype(np.int32)), shape=shape)


@kernel()
def _starts(starts: np.ndarray, ends: np.ndarray, indices: np.ndarray, first_column: int) -> np.ndarray:
    """Return each row's first cell from `first_column` on."""
    found = starts.copy()
    for row in range(len(found)):
        while found[row] < ends[row] and indices[found[row]] < first_column:
            found[row] += 1
    return found


@kernel(error_model="numpy")
def _copy_salient(
    rows: Rows,
    salience: np.ndarray,
    starts: np.ndarray,
    floors: np.ndarray,
    indptr: np.ndarray,
    data: np.ndarray,
    indices: np.ndarray,
) -> None:
    for row in range(len(starts)):
        cell, squares = starts[row], np.float32(0)
        for at in range(indptr[row], indptr[row + 1]):
            while salience[cell] < floors[row]:
                cell += 1
            data[at], indices[at] = rows.data[cell], rows.indices[cell]
            squares += data[at] * data[at]
            cell += 1
        for at in range(indptr[row], indptr[row + 1]):
            data[at] /= np.sqrt(squares)
