"""Sparse matrices in the npz layout of `scipy.sparse.save_npz`, written a block of rows at a time."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kindof.storage.npz import Spool, load_npz, write_npz


class Rows(NamedTuple):
    """Compressed sparse rows, as kernels take them. Columns ascend within a row."""

    indptr: np.ndarray
    indices: np.ndarray
    data: np.ndarray
    width: int


def load_rows(path: Path) -> Rows:
    """Mapped, so that only the rows in use are read."""
    arrays = load_npz(path)
    return Rows(arrays["indptr"], arrays["indices"], arrays["data"], int(arrays["shape"][1]))


def as_sparse(rows: Rows) -> Any:
    from scipy.sparse import csr_array

    return csr_array((rows.data, rows.indices, rows.indptr), (len(rows.indptr) - 1, rows.width))


def narrow(matrix: Any) -> Any:
    """As CSR of 32-bit values and indices, without stored zeros. SciPy keeps the widest type it meets."""
    from scipy.sparse import csr_array, safely_cast_index_arrays

    rows = csr_array(matrix, dtype=np.float32)
    rows.eliminate_zeros()
    rows.indices, rows.indptr = safely_cast_index_arrays(rows, np.int32)
    return rows


def sparse_arrays(matrix: Any) -> dict[str, Any]:
    """The members of the npz file of a SciPy CSR matrix."""
    return {
        "format": b"csr",
        **{name: getattr(matrix, name) for name in ("shape", "indptr", "indices", "data")},
    }


def write_matrix(
    path: Path, lengths: list[np.ndarray], indices: Spool, data: Spool, width: int, **extras: Any
) -> None:
    indptr = np.cumulative_sum(np.concatenate(lengths), dtype=np.int64, include_initial=True)
    layout = {"format": b"csr", "shape": (len(indptr) - 1, width), "indptr": indptr}
    write_npz(path, {**layout, "indices": indices, "data": data, **extras})
    data.close()


def write_counts(
    path: Path, blocks: Iterable[tuple[np.ndarray, np.ndarray, np.ndarray]], column_totals: np.ndarray
) -> None:
    """Counts, from blocks of row lengths, columns and values, with the marginals that weighting needs."""
    fits_32_bits = column_totals.dtype.kind == "i" and column_totals.max(initial=0) < 2**31
    indices = Spool(path.parent, np.int32)
    data = Spool(path.parent, np.int32 if fits_32_bits else column_totals.dtype)
    lengths, row_totals = [], []
    for block_lengths, columns, counts in blocks:
        indices.append(columns)
        data.append(counts)
        lengths.append(block_lengths)
        row_totals.append(segment_sums(counts, block_lengths))
    marginals = {"row_totals": np.concatenate(row_totals), "column_totals": column_totals}
    write_matrix(path, lengths, indices, data, len(column_totals), **marginals)
    indices.close()


def segment_sums(values: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The sums of consecutive stretches of the given lengths, which may be 0."""
    sums = np.zeros(len(lengths), np.float64 if values.dtype.kind == "f" else np.int64)
    filled = lengths > 0
    sums[filled] = np.add.reduceat(values, (np.cumsum(lengths) - lengths)[filled], dtype=sums.dtype)
    return sums
