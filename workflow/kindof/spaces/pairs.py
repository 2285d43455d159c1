"""What a measure is given in a space: pairs of rows, and the quantities that formulas are written in."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from kindof.errors import InputError
from kindof.pairs import Pairs
from kindof.registry import Part
from kindof.spaces.information import entropy
from kindof.spaces.overlap import Overlap, overlap_sums, weighted_logs
from kindof.spaces.ranking import Ranking, rank_rows

if TYPE_CHECKING:
    from kindof.spaces.space import Space

_SHORT_RANKING = 100


class SpacePairs(Pairs):
    """Pairs whose words all have contexts in `space`. `words` holds the row of each term."""

    def __init__(self, space: Space, x: np.ndarray, y: np.ndarray) -> None:
        self.space = space
        self.words, indices = np.unique(np.concatenate([x, y]).astype(np.int64), return_inverse=True)
        super().__init__(space.words.take(self.words).combine_chunks(), indices[: len(x)], indices[len(x) :])

    @cached_property
    def overlap(self) -> Overlap:
        """The sums over each pair's two rows."""
        return overlap_sums(self.space.rows, self.words, self.x, self.y)

    @cached_property
    def row_entropies(self) -> np.ndarray:
        """The entropy of each word's row."""
        return entropy(*weighted_logs(self.space.rows, self.words))

    def ranking(self, by: str | None = None, at_least: int | None = None) -> Ranking:
        """Return each word's contexts from the heaviest down, in this weighting or in the one named."""
        space = self.space.reweighted(by or self.space.weighting)
        # The small values of a hyper-parameter share one short ranking.
        most = _SHORT_RANKING if at_least and at_least <= _SHORT_RANKING else space.rows.width
        return self.remember((space.weighting, most), lambda: rank_rows(space.rows, self.words, most))


def apply_measure(measure: Part, pairs: Pairs, needs: Mapping[str, Any], /, **params: Any) -> np.ndarray:
    """Return a score for each pair, with NaN for what is not a finite number."""
    measure.check_parameters(params)
    with np.errstate(divide="ignore", invalid="ignore"):
        values = np.asarray(measure.module.score(pairs, **needs, **measure.settings, **params), float)
    if values.shape != (len(pairs),):
        raise InputError(f"{measure.file}: score() must return one number for each pair")
    return np.where(np.isfinite(values), values, np.nan)


def top_count(n: Any) -> int:
    """Return a hyper-parameter that counts contexts, once it is checked."""
    if not isinstance(n, int | np.integer) or isinstance(n, bool) or n < 1:
        raise InputError(f"n must be a whole number from 1, not {n!r}")
    return int(n)
