"""What a context's file is given: the corpus's vocabulary, and a shard's tokens as arrays."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from kindof.corpus.shards import Shard
from kindof.kernels import kernel
from kindof.storage.blocks import cuts
from kindof.storage.parquet import metadata_of, open_table, positions_in, read_table

# Positions of target tokens, positions of their context tokens, and indices into the context's marks.
Events = Iterator[tuple[np.ndarray, np.ndarray, Any]]


class Corpus:
    """The vocabulary's `words`, and the names of the dependency `relations`."""

    def __init__(self, vocabulary: Path) -> None:
        self.words = read_table(vocabulary, ["word"])["word"].combine_chunks()
        self.relations: list[str] = metadata_of(open_table(vocabulary))["relations"]


class Tokens:
    """The sentences of one shard. Each array has an entry for each token."""

    def __init__(self, shard: Shard, corpus: Corpus, most_events: int) -> None:
        self.shard, self._corpus, self._most_events = shard, corpus, most_events
        self.word = shard.word_ids(corpus.words)
        """The index in the vocabulary, or -1."""

    @cached_property
    def relation(self) -> np.ndarray:
        """The index in the corpus's relations."""
        return positions_in(self._corpus.relations, self.shard.metadata["relations"])[self.shard.relation]

    @cached_property
    def parent(self) -> np.ndarray:
        """The position of the token's head; a root's is its own."""
        return np.arange(len(self.word)) + self.shard.head

    @cached_property
    def sentence(self) -> np.ndarray:
        """The number of the token's sentence."""
        return np.cumsum(self.shard.first)

    def among(self, lemmas: Sequence[str]) -> np.ndarray:
        """Return the index of each token's lemma in a list, or -1. This sees function words too."""
        return positions_in(lemmas, self.shard.types("lemma")["lemma"])[self.shard.type]

    @cached_property
    def arcs(self) -> tuple[np.ndarray, np.ndarray]:
        """The positions of the daughter and the parent of each arc that has both ends in the vocabulary."""
        return _arcs(self.word, self.shard.head)

    def sisters(self) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Yield the positions of a token, its sister and their parent, in pieces that fit in memory."""
        daughters, parents = self.arcs
        daughters = daughters[np.argsort(parents, kind="stable")]
        heads, sizes = np.unique(parents, return_counts=True)
        starts = np.cumulative_sum(sizes, include_initial=True)
        ends = np.cumulative_sum(sizes * (sizes - 1), include_initial=True)
        for a, b in pairwise(cuts(ends, min(self._most_events, 1 << 20))):
            yield _sisters(daughters[starts[a] : starts[b]], heads[a:b], sizes[a:b])


@kernel()
def _arcs(word: np.ndarray, head: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    daughters = np.empty(len(word), np.int64)
    size = 0
    for token in range(len(word)):
        daughters[size] = token
        size += (head[token] != 0) & (word[token] >= 0) & (word[token + head[token]] >= 0)
    return daughters[:size], daughters[:size] + head[daughters[:size]]


@kernel()
def _sisters(daughters: np.ndarray, parents: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, ...]:
    """`daughters` lists family after family; `parents` and `sizes` have an entry for each family."""
    found = np.empty((3, (sizes * (sizes - 1)).sum()), np.int64)
    event = start = 0
    for family, size in enumerate(sizes):
        for token in daughters[start : start + size]:
            for sister in daughters[start : start + size]:
                if sister != token:
                    found[0, event], found[1, event], found[2, event] = token, sister, parents[family]
                    event += 1
        start += size
    return found[0], found[1], found[2]
