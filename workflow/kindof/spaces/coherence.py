"""Topic coherence: the median PMI between the words that a word's top contexts stand for."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from kindof.kernels import kernel
from kindof.prefetch import prefetch
from kindof.spaces.pairs import SpacePairs
from kindof.spaces.ranking import Ranking
from kindof.spaces.space import Space
from kindof.storage.blocks import BLOCK_CELLS
from kindof.storage.matrix import Rows
from kindof.storage.npz import load_npz

_NOTHING_EXCLUDED = -1
_AHEAD = 4  # visits, whose topics are on their way from memory


class Coherences(NamedTuple):
    x: np.ndarray
    y: np.ndarray
    x_without_y: np.ndarray
    y_without_x: np.ndarray


def topic_coherences(pairs: SpacePairs, win5: Space, n: int) -> Coherences:
    """Return four coherences for each pair, with NaN for a topic of fewer than two words."""
    window = pairs.remember("win5", lambda: _WindowCounts(pairs, win5.reweighted("freq")))
    alone = np.arange(len(pairs.words))
    word = np.concatenate([alone, pairs.x, pairs.y])
    excluded = np.concatenate([np.full_like(alone, _NOTHING_EXCLUDED), pairs.y, pairs.x])
    order = np.argsort(excluded, kind="stable")
    coherence = np.empty(len(word))
    for batch in np.array_split(order, len(order) * n * n // (64 * BLOCK_CELLS) + 1):
        topics = _topics(pairs.ranking(), window.word_of_context, word[batch], excluded[batch], n)
        # Taking out one word's contexts often leaves the same topic as taking out another's.
        kinds, indices = distinct_rows(topics)
        coherence[batch] = window.median_pmi(kinds)[indices]
    whole, x_without_y, y_without_x = np.split(coherence, [len(alone), len(alone) + len(pairs)])
    return Coherences(*pairs.spread(whole), x_without_y, y_without_x)


def distinct_rows(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return `np.unique(table, axis=0)` with its inverse, but unsorted, which is ten times as quick."""
    rows = pa.FixedSizeBinaryArray.from_buffers(
        pa.binary(table.strides[0]), len(table), [None, pa.py_buffer(table)]
    ).dictionary_encode()
    indices = rows.indices.to_numpy()
    examples = np.empty(len(rows.dictionary), int)
    examples[indices] = np.arange(len(table))
    return table[examples], indices


class _WindowCounts:
    def __init__(self, pairs: SpacePairs, win5: Space) -> None:
        self.rows, self.marginals = win5.rows, load_npz(win5.path)
        self.column_of_word = np.full(len(win5.words), -1, np.int32)
        self.column_of_word[win5.context_words] = np.arange(self.rows.width)
        self.word_of_context = np.append(win5.ids(pairs.space.words), -1)[pairs.space.context_words]

    def median_pmi(self, topics: np.ndarray) -> np.ndarray:
        """Return the median PMI between the words of each row of `topics`, which lists the rarest first."""
        columns = np.append(self.column_of_word, -1)[topics]
        totals = self.marginals["row_totals"].astype(float), self.marginals["column_totals"].astype(float)
        n = topics.shape[1]
        ratios = np.full((len(topics), max(n * (n - 1) // 2, 1)), np.nan, np.float32)
        topic, first = np.nonzero(topics[:, 1:] >= 0)  # each word that another follows
        order = np.argsort(topics[topic, first])
        _fill_ratios(self.rows, *totals, totals[1].sum(), topics, columns, topic[order], first[order], ratios)
        ratios.sort(axis=1)
        sizes = np.count_nonzero(topics >= 0, axis=1)
        couples, topic = sizes * (sizes - 1) // 2, np.arange(len(topics))
        return np.log([ratios[topic, (couples - 1) // 2], ratios[topic, couples // 2]], dtype=float).mean(
            axis=0
        )


@kernel()
def _topics(
    ranking: Ranking, word_of_context: np.ndarray, word: np.ndarray, excluded: np.ndarray, n: int
) -> np.ndarray:
    """Return the words of each word's first n contexts that `excluded` lacks, descending and padded
    with -1.
    """
    starts, contexts, width = ranking
    owner = np.full(width, _NOTHING_EXCLUDED - 1, np.int32)
    topics = np.full((len(word), n), -1, np.int32)
    for number, other in enumerate(excluded):
        if other != _NOTHING_EXCLUDED and (number == 0 or other != excluded[number - 1]):
            for context in contexts[starts[other] : starts[other + 1]]:
                owner[np.uint32(context)] = other
        topic, taken, size = topics[number], 0, 0
        for context in contexts[starts[word[number]] : starts[word[number] + 1]]:
            if owner[np.uint32(context)] == other:
                continue
            member, index = word_of_context[context], 0
            while topic[index] > member:
                index += 1
            if topic[index] != member:
                for later in range(size, index, -1):
                    topic[later] = topic[later - 1]
                topic[index] = member
                size += 1
            taken += 1
            if taken == n:
                break
    return topics


@kernel(error_model="numpy")
def _fill_ratios(
    rows: Rows,
    row_totals: np.ndarray,
    column_totals: np.ndarray,
    total: float,
    topics: np.ndarray,
    columns: np.ndarray,
    visited: np.ndarray,
    firsts: np.ndarray,
    ratios: np.ndarray,
) -> None:
    """Fill in exp(PMI) for each two words of each topic. Only the median needs a logarithm.

    Visits go word by word, so that each row is spread out once, not searched for each couple.
    """
    indptr, indices, data, width = rows
    n, spread = topics.shape[1], -1
    cell_of = np.full(width + 1, -1, np.int64)  # what earlier rows left here lies before this row's start
    for visit in range(len(visited)):
        later = visited[min(visit + _AHEAD, len(visited) - 1)]
        prefetch(topics, later)
        prefetch(columns, later)
        topic, first = visited[visit], firsts[visit]
        word = topics[topic, first]
        if word != spread:
            spread = word
            for cell in range(np.uint64(indptr[word]), np.uint64(indptr[word + 1])):
                cell_of[np.uint32(indices[cell])] = cell
        before = first * (2 * n - first - 3) // 2 - 1
        for second in range(first + 1, n):
            if topics[topic, second] < 0:
                break
            column = columns[topic, second]
            found = cell_of[column]
            ratio = 1.0
            if found >= indptr[word]:
                ratio = data[found] * total / (row_totals[word] * column_totals[column])
            ratios[topic, before + second] = ratio
