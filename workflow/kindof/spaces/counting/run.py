"""A run: the counts of as many sentences as fit in memory, before contexts are pruned and numbered."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

MAX_RUN_EVENTS = 2**31 - 1  # so that a run's counts and indices fit 32 bits


class Run(NamedTuple):
    """Arrays in memory or on disk. A context is a key: its word's index, shifted left, plus its mark's."""

    indptr: Any  # where each word's cells start
    keys: Any  # each cell's context, in no order
    counts: Any
    context_keys: Any  # the distinct contexts, ascending
    context_totals: Any


def mark_bits(marks: int) -> int:
    """Return how many of a key's bits hold its mark."""
    return (marks - 1).bit_length()


def groups[Piece](pieces: Iterable[Piece], size: Callable[[Piece], int], limit: int) -> Iterator[list[Piece]]:
    """Yield consecutive pieces in lists whose sizes add up to no more than the limit, where they can."""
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
