"""APSyn: the top contexts that two words share, weighted by their ranks (Santus et al. 2016).

Σ 1 / mean(rank in x, rank in y), over the contexts in the top n of both
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs, top_count
from kindof.spaces.rank_sums import reciprocal_mean_ranks

GRID = {"n": [100, 500, 1000]}


def score(pairs: SpacePairs, n: int = 100) -> np.ndarray:
    return reciprocal_mean_ranks(pairs.ranking(), pairs.x, pairs.y, top_count(n))
