"""What a measure is given: pairs of rows, and the quantities that formulas are written in."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from kindof.errors import InputError
from kindof.spaces.information import entropy
from kindof.spaces.overlap import Overlap, overlap_sums, weighted_logs
from kindof.spaces.ranking import Ranking, rank_rows

if TYPE_CHECKING:
    from kindof.spaces.space import Space

Value = TypeVar("Value")
_SHORT_RANKING = 100


class Pairs:
    """Every row is known and has contexts. `x` and `y` are indices into `words`, the distinct rows."""

    def __init__(self, space: Space, x: np.ndarray, y: np.ndarray) -> None:
        self.space = space
        self.words, indices = np.unique(np.concatenate([x, y]).astype(np.int64), return_inverse=True)
        self.x, self.y = indices[: len(x)], indices[len(x) :]
        self._remembered: dict[Any, Any] = {}

    def __len__(self) -> int:
        return len(self.x)

    def spread(self, by_word: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A value by word, as the values of each pair's x and of each pair's y."""
        return by_word[self.x], by_word[self.y]

    @cached_property
    def overlap(self) -> Overlap:
        return overlap_sums(self.space.rows, self.words, self.x, self.y)

    @cached_property
    def row_entropies(self) -> np.ndarray:
        """By word."""
        return entropy(*weighted_logs(self.space.rows, self.words))

    def ranking(self, by: str | None = None, at_least: int | None = None) -> Ranking:
        """By word, the contexts from the heaviest down, in this space or in another weighting of it."""
        space = self.space.reweighted(by or self.space.weighting)
        # The small values of a hyper-parameter share one short ranking.
        most = _SHORT_RANKING if at_least and at_least <= _SHORT_RANKING else space.rows.width
        return self.remember((space.weighting, most), lambda: rank_rows(space.rows, self.words, most))

    def remember(self, key: Any, compute: Callable[[], Value]) -> Value:
        """Compute once for all the hyper-parameters that are tried on these pairs."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return self._remembered[key]


def top_count(n: Any) -> int:
    """Check a hyper-parameter that counts contexts."""
    if not isinstance(n, int | np.integer) or isinstance(n, bool) or n < 1:
        raise InputError(f"n must be a whole number from 1, not {n!r}")
    return int(n)
