"""Opening what a measure lists in NEEDS."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from kindof.corpus.lookup import Lookup
from kindof.patterns.counts import PatternCounts
from kindof.spaces.space import Space
from kindof.storage.npz import load_npz

NeededFiles = Mapping[str, Sequence[Path]]  # by need, as `Layout.need` lists them
_OPENERS: dict[str, Any] = {
    "vocabulary": Lookup,
    "counts": PatternCounts,
    "evidence": PatternCounts,
    "factors": load_npz,
    "neighbours": load_npz,
}


class Needs:
    """Opens each need once. A context's name gives its space, weighted by PPMI."""

    def __init__(self, files: NeededFiles) -> None:
        self._files = files
        self.open = cache(self._open)

    def space(self, context: str, weighting: str) -> Space:
        return Space(self._files[context][0].parent, weighting)

    def _open(self, name: str) -> Any:
        return _OPENERS[name](*self._files[name]) if name in _OPENERS else self.space(name, "ppmi")
