"""Summing runs into one matrix, a range of contexts or a block of words at a time."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from kindof.kernels import kernel
from kindof.parallel import in_threads
from kindof.spaces.counting.run import Run
from kindof.spaces.weighting import RowBlock
from kindof.storage.blocks import BLOCK_CELLS, cuts

_SAMPLE_STEP = 1024
_EMPTY = -1


def frequent_contexts(runs: Sequence[Run], min_count: int, shift: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the keys, shifted right by `shift`, whose total is at least `min_count`, and their totals.

    Only one range of keys is held unpruned at a time: `joint` has far more contexts than it keeps.
    """
    none = np.empty(0, np.int64)
    samples = [run.context_keys[:][::_SAMPLE_STEP] >> shift for run in runs]
    step = max(BLOCK_CELLS // _SAMPLE_STEP, 4 * len(runs))
    bounds = np.unique(np.sort(np.concatenate([none, *samples]))[step::step]) << shift
    spans = [[0, *np.searchsorted(run.context_keys[:], bounds), len(run.context_keys)] for run in runs]

    def prune(number: int) -> tuple[np.ndarray, np.ndarray]:
        slices = [(run, slice(*span[number : number + 2])) for run, span in zip(runs, spans, strict=True)]
        keys = np.concatenate([none, *(run.context_keys[span] for run, span in slices)]) >> shift
        totals = np.concatenate([none, *(run.context_totals[span] for run, span in slices)])
        order = np.argsort(keys, kind="stable")
        keys = keys[order]
        starts = np.flatnonzero(np.diff(keys, prepend=-1))
        sums = np.add.reduceat(totals[order], starts)
        return keys[starts[sums >= min_count]], sums[sums >= min_count]

    keys, totals = zip(*in_threads(prune, range(len(bounds) + 1)), strict=True)
    return np.concatenate(keys), np.concatenate(totals)


def merged_rows(runs: Sequence[Run], words: int, column_keys: np.ndarray, shift: int) -> Iterator[RowBlock]:
    """Yield the summed rows in order, with ascending columns. Cells of other keys are dropped."""
    table = _column_table(column_keys)
    ends = np.zeros(words + 1, np.int64)
    for run in runs:
        ends += run.indptr[:]

    def merge(span: tuple[int, int]) -> RowBlock:
        start, stop = span
        size = ends[stop] - ends[start]
        columns, counts = np.empty(size, np.int32), np.empty(size, np.int64)
        indptrs = np.empty((len(runs), stop - start + 1), np.int64)
        at = 0
        for run, indptr in zip(runs, indptrs, strict=True):
            stored = run.indptr[start : stop + 1]
            cells = slice(stored[0], stored[-1])
            indptr[:] = stored - stored[0] + at
            _find_columns(run.keys[cells], shift, table, columns[at:])
            counts[at : indptr[-1]] = run.counts[cells]
            at = indptr[-1]
        return _sum_rows(indptrs, columns, counts, len(column_keys))

    return in_threads(merge, pairwise(cuts(ends, max(BLOCK_CELLS, len(column_keys)))))


@kernel(inline="always")
def _slot(table: np.ndarray, key: Any) -> Any:
    """Return the slot that has the key, or would.

    A small key is its own hash, so frequent words' slots are adjacent.
    """
    mask = len(table) - 1
    slot = key if key <= mask else (key * 0x2545F4914F6CDD1D >> 31) & mask
    while table[slot, 0] != key and table[slot, 0] != _EMPTY:
        slot = (slot + (key | 1)) & mask
    return slot


@kernel()
def _column_table(keys: np.ndarray) -> np.ndarray:
    size = 2
    while size < 2 * len(keys):
        size *= 2
    table = np.full((size, 2), _EMPTY, np.int64)
    for column, key in enumerate(keys):
        slot = _slot(table, key)
        table[slot, 0], table[slot, 1] = key, column
    return table


@kernel()
def _find_columns(keys: np.ndarray, shift: int, table: np.ndarray, columns: np.ndarray) -> None:
    for cell, key in enumerate(keys):
        columns[cell] = table[_slot(table, np.int64(key) >> shift), 1]


@kernel()
def _sum_rows(indptrs: np.ndarray, columns: np.ndarray, counts: np.ndarray, width: int) -> RowBlock:
    """Add into a dense row, and read it back in order through two levels of bitmap, with no sort."""
    row = np.zeros(width, np.int64)
    marks, summary = np.zeros(width // 64 + 1, np.int64), np.zeros(width // 4096 + 1, np.int64)
    lengths = np.zeros(indptrs.shape[1] - 1, np.int64)
    out_columns, out_counts = np.empty_like(columns), np.empty_like(counts)
    cells = 0
    for word in range(len(lengths)):
        for indptr in indptrs:
            for cell in range(indptr[word], indptr[word + 1]):
                column = columns[cell]
                if column != _EMPTY:
                    row[column] += counts[cell]
                    marks[column >> 6] |= 1 << (column & 63)
                    summary[column >> 12] |= 1 << (column >> 6 & 63)
        start = cells
        for page in range(len(summary)):
            marked, summary[page] = summary[page], 0
            while marked:
                line = page * 64 + trailing_zeros(marked)
                marked &= marked - 1
                bits, marks[line] = marks[line], 0
                while bits:
                    column = line * 64 + trailing_zeros(bits)
                    bits &= bits - 1
                    out_columns[cells], out_counts[cells] = column, row[column]
                    row[column] = 0
                    cells += 1
        lengths[word] = cells - start
    return lengths, out_columns[:cells], out_counts[:cells]
