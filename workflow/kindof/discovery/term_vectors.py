"""Vectors of terms, from the words beside them, above them in the tree, and near them."""

from zlib import crc32

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from kindof.corpus.lookup import Lookup
from kindof.discovery.occurrences import Occurrences, TermScanner
from kindof.kernels import kernel
from kindof.spaces.information import pmi
from kindof.spaces.vectors.low_rank import COMMON_CONTEXTS, low_rank
from kindof.storage.matrix import Rows
from kindof.storage.parquet import positions_in

DIMENSIONS = 128
WINDOW = 4  # vocabulary words on each side
SMOOTHING = 0.75
_COLUMN_BITS = 21  # contexts are hashed
_CELLS_AT_ONCE = 1 << 18


def context_counts(
    scanner: TermScanner, lookup: Lookup, found: Occurrences, term: np.ndarray, terms: int
) -> sparse.csr_array:
    """Return how often each term has each context, with shape (terms, hashed contexts)."""
    shard = scanner.shard
    of_types = shard.types("word")["word"]
    word = positions_in(lookup.words, of_types).astype(np.int64)
    # A function word, or a mark, counts by its spelling.
    spelling = np.array(
        [crc32(form.encode()) for form in pc.utf8_lower(shard.types("form")["form"]).to_pylist()]
    )
    token = np.where(of_types.is_null(), len(lookup.words) + spelling, word)
    relations = np.array([crc32(name.encode()) for name in shard.metadata["relations"]])
    spans = found.first, found.last, found.head, relations[shard.relation[found.head]]
    ends, columns = _contexts(word, token, shard.type, shard.head, shard.sentence, *spans)
    cells = np.ones(len(columns), np.float32), (np.repeat(term.astype(np.int32), np.diff(ends)), columns)
    return sparse.csr_array(cells, (terms, 1 << _COLUMN_BITS))


def term_vectors(counts: sparse.csr_array) -> np.ndarray:
    """Return a vector of length 1 for each row, whose commonest rows come first."""
    totals = counts.sum(axis=0, dtype=float)
    commonest = np.sort(np.argsort(-totals, kind="stable")[: min(COMMON_CONTEXTS, np.count_nonzero(totals))])
    cells, smoothed = counts[:, commonest], totals[commonest] ** SMOOTHING
    # To spare memory, a cell holds its row's total until its block is weighted.
    ppmi = np.repeat(cells.sum(axis=1), np.diff(cells.indptr))
    for start in range(0, len(ppmi), _CELLS_AT_ONCE):
        span = slice(start, start + _CELLS_AT_ONCE)
        association = pmi(cells.data[span], ppmi[span], smoothed[cells.indices[span]], smoothed.sum())
        ppmi[span] = np.maximum(association, 1e-3)
    weights = Rows(cells.indptr.astype(np.int64), np.asarray(cells.indices, np.int32), ppmi, len(commonest))
    return low_rank(weights, weights._replace(data=ppmi * cells.data), DIMENSIONS)


@kernel(inline="always")
def _column(kind: int, word: int) -> np.uint64:
    return (np.uint64(kind * 0x1F3D5B79 + word) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(
        64 - _COLUMN_BITS
    )


@kernel()
def _contexts(
    word: np.ndarray,
    token: np.ndarray,
    types: np.ndarray,
    offset: np.ndarray,
    sentence: np.ndarray,
    firsts: np.ndarray,
    lasts: np.ndarray,
    heads: np.ndarray,
    relations: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Return where each occurrence's contexts end, and their columns. `word` and `token` are by type."""
    ends, columns = np.zeros(len(heads) + 1, np.int64), np.empty(len(heads) * (2 * WINDOW + 6), np.int32)
    size = 0
    for number, head in enumerate(heads):
        for edge, step in ((firsts[number], -1), (lasts[number], 1)):
            at, seen = edge + step, 0
            while 0 <= at < len(types) and sentence[at] == sentence[head] and seen < WINDOW:
                if abs(at - edge) <= 2 and token[types[at]] >= 0:
                    columns[size] = _column(3 + at - edge, token[types[at]])
                    size += 1
                if word[types[at]] >= 0:
                    columns[size] = _column(0, word[types[at]])
                    size, seen = size + 1, seen + 1
                at += step
        parent = head + offset[head]
        above, further = types[parent], types[parent + offset[parent]]
        if parent != head and token[above] >= 0:
            columns[size] = _column(relations[number], token[above])
            size += 1
            if word[above] < 0 and word[further] >= 0:  # across a preposition
                columns[size] = _column(token[above], word[further])
                size += 1
        ends[number + 1] = size
    return ends, columns[:size]
