"""Counting the events that a context's file lists."""

from collections.abc import Iterable, Iterator

import numpy as np

from kindof.errors import InputError
from kindof.kernels import kernel
from kindof.registry import Part
from kindof.spaces.counting.run import MAX_RUN_EVENTS, Run, groups, mark_bits
from kindof.spaces.counting.tokens import Corpus, Tokens

Keyed = tuple[np.ndarray, np.ndarray]  # a target word and a context key for each event
_BYTES_PER_EVENT = 48


def most_events(budget: int) -> int:
    """Return how many events fit in this many bytes."""
    return min(budget // _BYTES_PER_EVENT, MAX_RUN_EVENTS)


def event_runs(
    context: Part, marks: int, shards: Iterable[Tokens], corpus: Corpus, budget: int
) -> Iterator[Run]:
    """Yield the counts of the events whose two tokens are both in the vocabulary."""

    def keyed(tokens: Tokens) -> Iterator[Keyed]:
        for event in context.module.events(tokens, **context.settings):
            if len(event) != 3:
                raise InputError(f"{context.file}: events() must `yield` targets, contexts and marks")
            target, other, mark = np.broadcast_arrays(*map(np.asarray, event))
            for values, size in ((target, len(tokens.word)), (other, len(tokens.word)), (mark, marks)):
                if values.dtype.kind not in "iu" or (
                    values.size and not 0 <= values.min() <= values.max() < size
                ):
                    raise InputError(
                        f"{context.file}: events() must yield two arrays of token positions, "
                        "and indices into marks()"
                    )
            arrays = (np.ascontiguousarray(values, np.int64) for values in (target, other, mark))
            yield _keys(tokens.word, *arrays, mark_bits(marks))

    pieces = (piece for tokens in shards for piece in keyed(tokens))
    for group in groups(pieces, lambda piece: len(piece[0]), most_events(budget)):
        targets, keys = (np.concatenate(column) for column in zip(*group, strict=True))
        group.clear()
        indptr, cell_keys, counts = _count_by_target(targets, keys, len(corpus.words))
        yield Run(indptr, cell_keys, counts, *np.unique(keys, return_counts=True))


@kernel()
def _keys(word: np.ndarray, target: np.ndarray, other: np.ndarray, mark: np.ndarray, bits: int) -> Keyed:
    targets, keys = np.empty(len(target), np.int32), np.empty(len(target), np.int64)
    size = 0
    for event in range(len(target)):
        targets[size], context = word[target[event]], np.int64(word[other[event]])
        keys[size] = context << bits | mark[event]
        size += (targets[size] >= 0) & (context >= 0)
    return targets[:size], keys[:size]


@kernel()
def _count_by_target(targets: np.ndarray, keys: np.ndarray, words: int) -> tuple[np.ndarray, ...]:
    ends = np.zeros(words + 1, np.int64)
    for target in targets:
        ends[target + 1] += 1
    slots = np.empty(4 * ends.max() + 4, np.int32)
    ends = np.cumsum(ends)
    grouped = np.empty_like(keys)
    for event, target in enumerate(targets):
        grouped[ends[target]] = keys[event]
        ends[target] += 1
    indptr, counts = np.zeros(words + 1, np.int64), np.zeros(len(keys), np.uint32)
    cells = start = 0
    for word in range(words):
        # A hash table of this word's cells, which overwrite the events already read.
        size = 2
        while size < 2 * (ends[word] - start):
            size *= 2
        slots[:size] = -1
        for key in grouped[start : ends[word]]:
            slot = (key * 0x2545F4914F6CDD1D >> 32) & (size - 1)
            while slots[slot] >= 0 and grouped[slots[slot]] != key:
                slot = (slot + 1) & (size - 1)
            if slots[slot] < 0:
                slots[slot], grouped[cells] = cells, key
                cells += 1
            counts[slots[slot]] += 1
        start, indptr[word + 1] = ends[word], cells
    return indptr, grouped[:cells], counts[:cells]
