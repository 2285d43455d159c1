"""The cell of the rank-k reconstruction of the matches' PPMI matrix (Roller et al. 2018).

U[x, :k] S[:k] V[y, :k]
"""

import numpy as np

from kindof.errors import InputError
from kindof.pairs import Pairs
from kindof.patterns.counts import PatternCounts
from kindof.spaces.vectors.unit import paired_dots

GRID = {"k": [10, 25, 50, 100]}
PER_SPACE = False
NEEDS = ["counts", "factors"]


def score(pairs: Pairs, counts: PatternCounts, factors: dict[str, np.ndarray], k: int = 50) -> np.ndarray:
    if not isinstance(k, int) or not 0 < k <= factors["rank"]:
        raise InputError(
            f"k must be from 1 to {factors['rank']}, the largest that the study lists, not {k!r}"
        )
    x, y = pairs.spread(counts.ids(pairs.terms))
    left, right = factors["left"][:, :k], factors["right"][:, :k]
    cell = paired_dots(left, right, factors["left_row"][x], factors["right_row"][y])
    return np.where(np.isnan(counts.count(x, y)), np.nan, cell)
