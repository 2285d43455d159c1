"""Window contexts. A key is 2 × the context's word, plus 1 if it stands to the right."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from kindof.kernels import kernel
from kindof.spaces.counting.run import MAX_RUN_EVENTS, Run, groups
from kindof.spaces.counting.tokens import Tokens
from kindof.storage.blocks import cuts

BOUNDARY = -1


def window_runs(shards: Iterable[Tokens], words: int, window: int, budget: int) -> Iterator[Run]:
    """Yield the counts of the windows, holding at most `budget` bytes."""
    # At worst every neighbour is a new cell of 8 bytes.
    limit = max(min(budget // (12 + 16 * window), MAX_RUN_EVENTS // (2 * window)), 1)

    def pieces(tokens: Tokens) -> Iterator[np.ndarray]:
        stream = window_stream(tokens.word, tokens.shard.first)
        boundaries = np.flatnonzero(stream == BOUNDARY)
        return (stream[start : stop + 1] for start, stop in pairwise(boundaries[cuts(boundaries, limit)]))

    for group in groups((piece for tokens in shards for piece in pieces(tokens)), len, limit):
        yield count_windows(np.concatenate(group), words, window)


@kernel()
def window_stream(word: np.ndarray, first: np.ndarray) -> np.ndarray:
    """Return the tokens that are in the vocabulary, with a boundary on both sides of each sentence."""
    stream = np.empty(len(word) + np.count_nonzero(first) + 1, np.int32)
    size = 0
    for token in range(len(word)):
        stream[size] = BOUNDARY
        size += first[token]
        stream[size] = word[token]
        size += word[token] >= 0
    stream[size] = BOUNDARY
    return stream[: size + 1].copy()


def count_windows(stream: np.ndarray, words: int, window: int) -> Run:
    starts, indices, most_cells = _concordance(stream, words, window)
    keys, counts = np.empty(most_cells + 1, np.uint32), np.empty(most_cells, np.uint32)
    indptr, totals = _count(stream, starts, indices, window, keys, counts)
    seen = np.flatnonzero(totals)
    return Run(indptr, keys[: indptr[-1]], counts[: indptr[-1]], seen, totals[seen])


@kernel()
def _concordance(stream: np.ndarray, words: int, window: int) -> tuple[np.ndarray, np.ndarray, int]:
    """Return each word's positions in the stream, and a bound on the number of cells."""
    starts = np.zeros(words + 2, np.int64)
    longest = length = 0
    for word in stream:
        starts[word + 2] += word != BOUNDARY
        length = length + 1 if word != BOUNDARY else 0
        longest = max(longest, length)
    most_cells = np.minimum(starts * 2 * min(window, longest), 2 * words).sum()
    starts = np.cumsum(starts)
    indices = np.empty(starts[-1], np.uint32)
    for index, word in enumerate(stream):
        if word != BOUNDARY:
            indices[starts[word + 1]] = index
            starts[word + 1] += 1
    return starts[:-1], indices, most_cells


@kernel()
def _count(
    stream: np.ndarray,
    starts: np.ndarray,
    indices: np.ndarray,
    window: int,
    keys: np.ndarray,
    counts: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Count word by word, so that one dense row, which stays in the cache, takes every increment."""
    words = len(starts) - 1
    row, totals = np.zeros(2 * words, np.uint32), np.zeros(2 * words, np.int64)
    indptr = np.zeros(words + 1, np.int64)
    checked = np.empty(256, np.int32)
    cells = 0
    for word in range(words):
        for batch in range(starts[word], starts[word + 1], len(checked)):
            batch_indices = indices[batch : min(batch + len(checked), starts[word + 1])]
            # These loads do not wait for each other, so the text around each place arrives together.
            for number, index in enumerate(batch_indices):
                checked[number] = stream[index - 1] & stream[index + 1]
            for number, index in enumerate(batch_indices):
                if checked[number] == BOUNDARY:
                    continue
                for side in range(2):
                    step = 2 * side - 1
                    for distance in range(1, window + 1):
                        neighbour = stream[np.uint64(index + step * distance)]
                        if neighbour == BOUNDARY:
                            break
                        key = np.uint64(2 * neighbour + side)
                        keys[np.uint64(cells)] = key
                        cells += row[key] == 0
                        row[key] += 1
        indptr[word + 1] = cells
        for cell in range(indptr[word], cells):
            key = keys[cell]
            counts[cell] = row[key]
            totals[key] += row[key]
            row[key] = 0
    return indptr, totals
