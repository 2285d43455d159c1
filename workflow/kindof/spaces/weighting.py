"""Writing a space's matrices, a block of rows at a time, each with the entropies of its columns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from kindof.errors import InputError
from kindof.parallel import in_threads, with_progress
from kindof.registry import find
from kindof.spaces.information import entropy, pmi
from kindof.storage.blocks import BLOCK_CELLS, cuts
from kindof.storage.matrix import segment_sums
from kindof.storage.npz import Spool, open_npz, write_npz

RowBlock = tuple[np.ndarray, np.ndarray, np.ndarray]  # row lengths, columns and values


@dataclass
class Cells:
    """What a weighting is given: some of the cells that have a count, as arrays with an entry for each."""

    count: np.ndarray
    row_total: np.ndarray
    column_total: np.ndarray
    total: float  # of the whole matrix
    column_totals: np.ndarray  # an entry for each column of the whole matrix
    total_to_the: Callable[[float], float]  # the sum of those, each raised to a power

    @cached_property
    def pmi(self) -> np.ndarray:
        return pmi(self.count, self.row_total, self.column_total, self.total)


class _MatrixWriter:
    """Gathers blocks of rows on disk, in the npz layout of `scipy.sparse.save_npz`."""

    def __init__(self, path: Path, width: int, dtype: Any) -> None:
        self._path, self._width = path, width
        self._indices, self._data = Spool(path.parent, np.int32), Spool(path.parent, dtype)
        self._lengths: list[np.ndarray] = []
        self._sums = np.zeros((2, width))  # Σ w and Σ w log2 w

    def add(self, lengths: np.ndarray, columns: np.ndarray, values: np.ndarray) -> None:
        self._lengths.append(lengths)
        self._indices.append(columns)
        self._data.append(values)
        weights = values.astype(float, copy=False)
        # Added cell by cell, so that the size of the blocks cannot change the rounding.
        np.add.at(self._sums[0], columns, weights)
        np.add.at(self._sums[1], columns, weights * np.log2(weights))

    def finish(self, **extras: np.ndarray) -> None:
        indptr = np.cumulative_sum(np.concatenate(self._lengths), dtype=np.int64, include_initial=True)
        layout = {"format": b"csr", "shape": (len(indptr) - 1, self._width), "indptr": indptr}
        cells = {"indices": self._indices, "data": self._data}
        write_npz(self._path, {**layout, **cells, "column_entropies": entropy(*self._sums), **extras})
        self._indices.close()
        self._data.close()


def write_counts(path: Path, blocks: Iterable[RowBlock], column_totals: np.ndarray) -> None:
    """Write a matrix of counts, with the marginals that weighting needs."""
    fits_32_bits = column_totals.dtype.kind == "i" and column_totals.max(initial=0) < 2**31
    writer = _MatrixWriter(path, len(column_totals), np.int32 if fits_32_bits else column_totals.dtype)
    row_totals = []
    for lengths, columns, counts in blocks:
        writer.add(lengths, columns, counts)
        row_totals.append(segment_sums(counts, lengths))
    writer.finish(row_totals=np.concatenate(row_totals), column_totals=column_totals)


def write_weighting(*, counts: Path, matrix: Path, weighting: str, own: Path | None = None) -> None:
    """Write one weighting of the counts, without the cells that weigh 0. `own` is the file of a user's."""
    stored, formula = open_npz(counts), find("weighting", weighting, own)
    indptr, row_totals = stored["indptr"][:], stored["row_totals"][:].astype(float)
    column_totals = stored["column_totals"][:].astype(float)
    total, weigh = column_totals.sum(), formula.module.weigh

    total_to_the = cache(lambda power: (column_totals**power).sum())

    def weighted(span: tuple[int, int]) -> RowBlock:
        start, stop = span
        lengths, cells = np.diff(indptr[start : stop + 1]), slice(indptr[start], indptr[stop])
        columns, count = stored["indices"][cells].astype(np.intp), stored["data"][cells].astype(float)
        row_total = np.repeat(row_totals[start:stop], lengths)
        weights = np.asarray(
            weigh(Cells(count, row_total, column_totals[columns], total, column_totals, total_to_the))
        )
        if weights.shape != count.shape or not 0 <= weights.min(initial=0) <= weights.max(initial=0) < 1e38:
            raise InputError(f"{formula.file}: weigh() must return a finite weight from 0 up for each cell")
        positive = weights > 1e-38
        kept = np.flatnonzero(positive)
        return segment_sums(positive, lengths), columns[kept], weights[kept]

    writer = _MatrixWriter(matrix, len(column_totals), np.float32)
    blocks = in_threads(weighted, pairwise(cuts(indptr, BLOCK_CELLS // 16)))
    for block in with_progress(blocks, f"weighting by {weighting}"):
        writer.add(*block)
    writer.finish()
