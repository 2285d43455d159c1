"""The randomised SVD of a sparse matrix (Halko et al. 2011), on a quicker product than SciPy's."""

import numpy as np
from scipy import linalg, sparse

from kindof.kernels import kernel
from kindof.prefetch import prefetch

POWER_ITERATIONS = 2
OVERSAMPLES = 24
_AHEAD = 8  # cells, whose rows are on their way from memory


def right_singular_vectors(matrix: sparse.csr_array, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the `rank` largest singular values, and their vectors with shape (rank, columns)."""
    transposed = matrix.T.tocsr()
    # The seed and the generator are scikit-learn's, whose `randomized_svd` gives the same.
    probes = np.random.RandomState(0).normal(size=(matrix.shape[1], rank + OVERSAMPLES)).astype(np.float32)
    for _ in range(POWER_ITERATIONS):
        probes = product(transposed, product(matrix, probes))
    basis, _ = linalg.qr(product(matrix, probes), mode="economic", check_finite=False)
    rotation, strengths, right = linalg.svd(product(transposed, basis).T, full_matrices=False)
    left = basis @ rotation
    signs = np.sign(left[np.abs(left).argmax(axis=0), np.arange(left.shape[1])])  # or they would be arbitrary
    return strengths[:rank], (right * signs[:, None])[:rank]


def product(matrix: sparse.csr_array, dense: np.ndarray) -> np.ndarray:
    """Return `matrix @ dense`, in 32 bits."""
    out = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)
    layout = matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32), matrix.data
    _add_product(*layout, np.ascontiguousarray(dense), out)
    return out


@kernel()
def _add_product(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, dense: np.ndarray, out: np.ndarray
) -> None:
    for row in range(len(out)):
        for cell in range(indptr[row], indptr[row + 1]):
            prefetch(dense, indices[min(cell + _AHEAD, len(indices) - 1)])
            column, value = indices[cell], data[cell]
            for dimension in range(out.shape[1]):
                out[row, dimension] += value * dense[column, dimension]
