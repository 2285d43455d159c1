"""balAPinc: average precision of x's contexts as a retrieval of y's, balanced by Lin (Kotlerman et al. 2010).

    sqrt(Lin × Σ P(r) rel(c) / N), over x's contexts c by rank r

P(r) is the share of x's top r that y has, and rel(c) = 1 − rank in y / (y's contexts + 1), or 0 if y
lacks c. N is the number of contexts of y, as behind the 2017 figures, or of x, as Kotlerman et al. have it.
"""

import numpy as np

from kindof.errors import unknown_name
from kindof.spaces.pairs import SpacePairs
from kindof.spaces.rank_sums import precision_times_relevance

GRID = {"divide_by": ["y", "x"]}


def score(pairs: SpacePairs, divide_by: str = "y") -> np.ndarray:
    if divide_by not in ("x", "y"):
        raise unknown_name("divide_by", divide_by, ["x", "y"])
    ranking = pairs.ranking()
    total = pairs.remember("apinc", lambda: precision_times_relevance(ranking, pairs.x, pairs.y))
    in_x, in_y = pairs.spread(np.diff(ranking.starts))
    return np.sqrt(pairs.overlap.lin * total / (in_y if divide_by == "y" else in_x))
