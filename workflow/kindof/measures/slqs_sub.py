"""SLQS as a difference, so that swapping x and y flips the sign (Shwartz et al. 2017).

E(y) − E(x), where E is the median or mean entropy of a word's top n contexts
"""

import numpy as np

from kindof.spaces.generality import context_entropy
from kindof.spaces.pairs import SpacePairs

GRID = {"n": [30, 50, 70, 100], "average": ["median", "mean"], "rank_by": ["ppmi", "plmi"]}


def score(pairs: SpacePairs, n: int = 50, average: str = "median", rank_by: str = "plmi") -> np.ndarray:
    of_x, of_y = context_entropy(pairs, n, average, rank_by)
    return of_y - of_x
