"""PPMI and PLMI from counts, and the entropies of each weighting's columns."""

from itertools import pairwise
from pathlib import Path

import numpy as np

from kindof.parallel import in_threads, with_progress
from kindof.spaces.counting.kinds import WEIGHTINGS
from kindof.spaces.information import entropy, pmi
from kindof.storage.blocks import BLOCK_CELLS, cuts
from kindof.storage.matrix import segment_sums, write_matrix
from kindof.storage.npz import Spool, open_npz, write_npz


def write_weightings(ppmi_out: Path, plmi_out: Path, entropies_out: Path, *, freq: Path) -> None:
    stored = open_npz(freq)
    indptr, row_totals = stored["indptr"][:], stored["row_totals"][:].astype(float)
    column_totals = stored["column_totals"][:].astype(float)
    width, total = len(column_totals), column_totals.sum()

    def weigh(span: tuple[int, int]) -> tuple[np.ndarray, ...]:
        start, stop = span
        lengths, cells = np.diff(indptr[start : stop + 1]), slice(indptr[start], indptr[stop])
        columns, counts = stored["indices"][cells].astype(np.intp), stored["data"][cells].astype(float)
        association = pmi(counts, np.repeat(row_totals[start:stop], lengths), column_totals[columns], total)
        positive = association > 0
        kept = np.flatnonzero(positive)
        kept_columns, ppmi = columns[kept], association[kept]
        plmi = ppmi * counts[kept]
        weighted = (columns, counts), (kept_columns, ppmi), (kept_columns, plmi)
        sums = np.array([_entropy_sums(where, weights, width) for where, weights in weighted])
        return segment_sums(positive, lengths), kept_columns, ppmi, plmi, sums

    indices, ppmi, plmi = (Spool(ppmi_out.parent, dtype) for dtype in (np.int32, np.float32, np.float32))
    lengths, sums = [], np.zeros((len(WEIGHTINGS), 2, width))
    blocks = in_threads(weigh, pairwise(cuts(indptr, max(BLOCK_CELLS // 4, 2 * width))))
    for block_lengths, *cells, block_sums in with_progress(blocks, f"weighting {freq.parent.name}"):
        lengths.append(block_lengths)
        sums += block_sums
        for spool, values in zip((indices, ppmi, plmi), cells, strict=True):
            spool.append(values)
    write_matrix(ppmi_out, lengths, indices, ppmi, width)
    write_matrix(plmi_out, lengths, indices, plmi, width)
    indices.close()
    write_npz(entropies_out, {name: entropy(*sums[number]) for number, name in enumerate(WEIGHTINGS)})


def _entropy_sums(columns: np.ndarray, weights: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
    return np.bincount(columns, weights, width), np.bincount(columns, weights * np.log2(weights), width)
