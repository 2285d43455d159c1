"""Contexts in a dependency tree.

A `dep` key is (word × relations + relation) × 2, plus 1 for a daughter.
A `joint` key is parent × words + sister.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numba import njit

from kindof.spaces.counting.run import Run

Events = tuple[np.ndarray, np.ndarray]  # a target word and a context key for each co-occurrence


@njit(cache=True, nogil=True)
def arcs(word: np.ndarray, head: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The daughter and parent tokens of each arc that has both ends in the vocabulary."""
    daughters = np.empty(len(word), np.int64)
    size = 0
    for token in range(len(word)):
        daughters[size] = token
        size += (head[token] != 0) & (word[token] >= 0) & (word[token + head[token]] >= 0)
    return daughters[:size], daughters[:size] + head[daughters[:size]]


def dep_events(daughter: np.ndarray, parent: np.ndarray, relation: np.ndarray, relations: int) -> Events:
    up = (parent.astype(np.int64) * relations + relation) * 2
    down = (daughter.astype(np.int64) * relations + relation) * 2 + 1
    return np.concatenate([daughter, parent]), np.concatenate([up, down])


@njit(cache=True, nogil=True)
def joint_events(daughter: np.ndarray, parent: np.ndarray, sizes: np.ndarray, words: int) -> Events:
    """`daughter` lists family after family; `parent` and `sizes` have an entry for each family."""
    total = (sizes * (sizes - 1)).sum()
    targets, keys = np.empty(total, np.int32), np.empty(total, np.int64)
    event = start = 0
    for family, size in enumerate(sizes):
        for target in range(start, start + size):
            for sister in range(start, start + size):
                if sister != target:
                    targets[event] = daughter[target]
                    keys[event] = np.int64(parent[family]) * words + daughter[sister]
                    event += 1
        start += size
    return targets, keys


def count_events(events: list[Events], words: int) -> Run:
    targets, keys = (np.concatenate(column) for column in zip(*events, strict=True))
    events.clear()
    indptr, cell_keys, counts = _count_by_target(targets, keys, words)
    return Run(indptr, cell_keys, counts, *np.unique(keys, return_counts=True))


def dep_labels(keys: np.ndarray, vocabulary: pa.Array, relations: list[str]) -> tuple[pa.Array, np.ndarray]:
    word, arc = np.divmod(keys, 2 * len(relations))
    arc_names = pa.array([relation + mark for relation in relations for mark in ("", "-1")])
    return pc.binary_join_element_wise(vocabulary.take(word), arc_names.take(arc), ":"), word


def joint_labels(keys: np.ndarray, vocabulary: pa.Array) -> tuple[pa.Array, np.ndarray]:
    parent, sister = np.divmod(keys, len(vocabulary))
    return pc.binary_join_element_wise(vocabulary.take(parent), vocabulary.take(sister), "#"), sister


@njit(cache=True, nogil=True)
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
