"""A run: the counts of as many sentences as fit in memory, before contexts are pruned and numbered."""

from typing import Any, NamedTuple


class Run(NamedTuple):
    """Arrays in memory or on disk. A context is an integer key, whose meaning its counter defines."""

    indptr: Any  # where each word's cells start
    keys: Any  # each cell's context, in no order
    counts: Any
    context_keys: Any  # the distinct contexts, ascending
    context_totals: Any
