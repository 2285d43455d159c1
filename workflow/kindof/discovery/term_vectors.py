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

DIMENSIONS = 128
WINDOW = 4  # vocabulary words on each side
SMOOTHING = 0.75
_COLUMN_BITS = 21  # contexts are hashed


def context_counts(
    scanner: TermScanner, lookup: Lookup, found: Occurrences, term: np.ndarray, terms: int
) -> sparse.csr_array:
    """Return how often each term has each context, with shape (terms, hashed contexts)."""
    shard = scanner.shard
    word = shard.word_ids(lookup.words).astype(np.int64)
    # A function word, or a mark, counts by its spelling.
    spelling = np.array(
        [crc32(form.encode()) for form in pc.utf8_lower(shard.types("form")["form"]).to_pylist()]
    )
    is_function_word = np.array(shard.types("word")["word"].is_null())[shard.type]
    token = np.where(is_function_word, len(lookup.words) + spelling[shard.type], word)
    relation = np.array([crc32(name.encode()) for name in shard.metadata["relations"]])[shard.relation]
    order = np.argsort(term, kind="stable")
    spans = (column[order] for column in (found.first, found.last, found.head))
    ends, columns = _contexts(word, token, relation, shard.head, np.cumsum(shard.first), *spans)
    indptr = ends[np.cumulative_sum(np.bincount(term, minlength=terms), include_initial=True)]
    counts = sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, indptr), (terms, 1 << _COLUMN_BITS)
    )
    counts.sum_duplicates()
    return counts


def term_vectors(counts: sparse.csr_array) -> np.ndarray:
    """Return a vector of length 1 for each row, whose commonest rows come first."""
    totals = counts.sum(axis=0, dtype=float)
    commonest = np.sort(np.argsort(-totals, kind="stable")[: min(COMMON_CONTEXTS, np.count_nonzero(totals))])
    cells, smoothed = counts[:, commonest], totals[commonest] ** SMOOTHING
    row_totals = np.repeat(cells.sum(axis=1), np.diff(cells.indptr))
    ppmi = np.maximum(pmi(cells.data, row_totals, smoothed[cells.indices], smoothed.sum()), 1e-3).astype(
        np.float32
    )
    weights = Rows(cells.indptr.astype(np.int64), cells.indices.astype(np.int32), ppmi, len(commonest))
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
    relation: np.ndarray,
    offset: np.ndarray,
    sentence: np.ndarray,
    firsts: np.ndarray,
    lasts: np.ndarray,
    heads: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Return where each occurrence's contexts end, and their columns."""
    ends, columns = np.zeros(len(heads) + 1, np.int64), np.empty(len(heads) * (2 * WINDOW + 6), np.int32)
    size = 0
    for number, head in enumerate(heads):
        for edge, step in ((firsts[number], -1), (lasts[number], 1)):
            at, seen = edge + step, 0
            while 0 <= at < len(word) and sentence[at] == sentence[head] and seen < WINDOW:
                if abs(at - edge) <= 2 and token[at] >= 0:
                    columns[size] = _column(3 + at - edge, token[at])
                    size += 1
                if word[at] >= 0:
                    columns[size] = _column(0, word[at])
                    size, seen = size + 1, seen + 1
                at += step
        parent = head + offset[head]
        if parent != head and token[parent] >= 0:
            columns[size] = _column(relation[head], token[parent])
            size += 1
            if word[parent] < 0 and word[parent + offset[parent]] >= 0:  # across a preposition
                columns[size] = _column(token[parent], word[parent + offset[parent]])
                size += 1
        ends[number + 1] = size
    return ends, columns[:size]
