"""How often patterns match x as a hyponym of y (Hearst 1992; Roller et al. 2018)."""

import numpy as np

from kindof.pairs import Pairs
from kindof.patterns.counts import PatternCounts

PER_SPACE = False
NEEDS = ["counts"]


def score(pairs: Pairs, counts: PatternCounts) -> np.ndarray:
    return counts.count(*pairs.spread(counts.ids(pairs.terms)))
