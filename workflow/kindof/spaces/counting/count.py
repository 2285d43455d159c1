"""The counting job: token shards in, runs out, within a memory budget."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa

from kindof.corpus.shards import Shard, shards_in
from kindof.errors import InputError
from kindof.parallel import with_progress
from kindof.spaces.counting.kinds import context_kind
from kindof.spaces.counting.run import Run
from kindof.spaces.counting.tree import Events, arcs, count_events, dep_events, joint_events
from kindof.spaces.counting.window import BOUNDARY, count_windows, window_stream
from kindof.storage.blocks import cuts
from kindof.storage.npz import write_npz
from kindof.storage.parquet import metadata_of, open_table, positions_in, read_table

Piece = TypeVar("Piece")
_BYTES_PER_EVENT = 48
_MAX_RUN_EVENTS = 2**31 - 1  # so that a run's counts and places fit 32 bits


def write_runs(out: Path, *, parts: list[Path], vocabulary: Path, counter: str, memory_mb: int) -> None:
    out.mkdir()
    words = read_table(vocabulary, ["word"])["word"]
    relations = metadata_of(open_table(vocabulary))["relations"]
    if not context_kind(counter).window and set(relations) <= {"_", ""}:
        raise InputError(
            "the corpus has no dependency trees, which dep, joint, blend and acquisition need; "
            "parse its text, or list only window `contexts` and other `measures`"
        )
    shards = with_progress(shards_in(parts), f"counting {counter}")
    for number, run in enumerate(count(shards, words, relations, counter, memory_mb << 20)):
        write_npz(out / f"{number:04}.npz", run._asdict())
        del run  # before the next is made


def count(
    shards: Iterable[Shard], words: pa.ChunkedArray, relations: list[str], counter: str, budget: int
) -> Iterator[Run]:
    if window := context_kind(counter).window:
        # At worst every neighbour is a new cell of 8 bytes.
        limit = max(min(budget // (12 + 16 * window), _MAX_RUN_EVENTS // (2 * window)), 1)
        streams = (piece for shard in shards for piece in _window_pieces(shard, words, limit))
        for group in _groups(streams, len, limit):
            yield count_windows(np.concatenate(group), len(words), window)
    else:
        limit = min(budget // _BYTES_PER_EVENT, _MAX_RUN_EVENTS)
        events = (
            piece for shard in shards for piece in _tree_pieces(shard, words, relations, counter, limit)
        )
        for pieces in _groups(events, lambda piece: len(piece[0]), limit):
            yield count_events(pieces, len(words))


def _window_pieces(shard: Shard, words: pa.ChunkedArray, limit: int) -> Iterator[np.ndarray]:
    stream = window_stream(shard.word_ids(words), shard.first)
    boundaries = np.flatnonzero(stream == BOUNDARY)
    for start, stop in pairwise(boundaries[cuts(boundaries, limit)]):
        yield stream[start : stop + 1]


def _tree_pieces(
    shard: Shard, words: pa.ChunkedArray, relations: list[str], counter: str, limit: int
) -> Iterator[Events]:
    word = shard.word_ids(words)
    daughters, parents = arcs(word, shard.head)
    if counter == "dep":
        relation = positions_in(relations, shard.metadata["relations"])[shard.relation[daughters]]
        yield dep_events(word[daughters], word[parents], relation, len(relations))
        return
    sisters = word[daughters[np.argsort(parents, kind="stable")]]
    heads, sizes = np.unique(parents, return_counts=True)
    starts = np.cumulative_sum(sizes, include_initial=True)
    for a, b in pairwise(cuts(np.cumulative_sum(sizes * (sizes - 1), include_initial=True), limit)):
        yield joint_events(sisters[starts[a] : starts[b]], word[heads[a:b]], sizes[a:b], len(words))


def _groups(pieces: Iterable[Piece], size: Callable[[Piece], int], limit: int) -> Iterator[list[Piece]]:
    group: list[Piece] = []
    held = 0
    for piece in pieces:
        if group and held + size(piece) > limit:
            yield group
            group, held = [], 0
        group.append(piece)
        held += size(piece)
    if group:
        yield group
