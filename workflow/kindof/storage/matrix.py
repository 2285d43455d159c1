"""Sparse matrices in the npz layout of `scipy.sparse.save_npz`."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kindof.storage.npz import load_npz


class Rows(NamedTuple):
    """Compressed sparse rows, as kernels take them. Columns ascend within a row."""

    indptr: np.ndarray
    indices: np.ndarray
    data: np.ndarray
    width: int


def load_rows(path: Path) -> Rows:
    """Return the matrix mapped from disk, so that only the rows in use are read."""
    arrays = load_npz(path)
    return Rows(arrays["indptr"], arrays["indices"], arrays["data"], int(arrays["shape"][1]))


def as_sparse(rows: Rows) -> Any:
    from scipy.sparse import csr_array

    return csr_array((rows.data, rows.indices, rows.indptr), (len(rows.indptr) - 1, rows.width))


def narrow(matrix: Any) -> Any:
    """Return CSR of 32-bit values and indices, without stored zeros. SciPy keeps the widest type it meets."""
    from scipy.sparse import csr_array, safely_cast_index_arrays

    rows = csr_array(matrix, dtype=np.float32)
    rows.eliminate_zeros()
    rows.indices, rows.indptr = safely_cast_index_arrays(rows, np.int32)
    return rows


def sparse_arrays(matrix: Any) -> dict[str, Any]:
    """Return the members of the npz file of a SciPy CSR matrix."""
    return {
        "format": b"csr",
        **{name: getattr(matrix, name) for name in ("shape", "indptr", "indices", "data")},
    }


def segment_sums(values: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Return the sums of consecutive stretches of the given lengths, which may be 0."""
    sums = np.zeros(len(lengths), np.float64 if values.dtype.kind == "f" else np.int64)
    filled = lengths > 0
    sums[filled] = np.add.reduceat(values, (np.cumsum(lengths) - lengths)[filled], dtype=sums.dtype)
    return sums


def one_hot(columns: np.ndarray, width: int) -> Any:
    """Return a sparse matrix with a 1 in the given column of each row. A row whose column is -1 is empty."""
    from scipy.sparse import csr_array

    filled = columns >= 0
    starts = np.cumulative_sum(filled, include_initial=True)
    return csr_array((np.ones(starts[-1], np.float32), columns[filled], starts), (len(columns), width))
