"""The PPMI of the pattern matches (Roller et al. 2018).

max(0, ln(matches of x as y × all matches / (matches of x as a hyponym × matches of y as a hypernym)))
"""

import numpy as np

from kindof.pairs import Pairs
from kindof.patterns.counts import PatternCounts

PER_SPACE = False
NEEDS = ["counts"]


def score(pairs: Pairs, counts: PatternCounts) -> np.ndarray:
    x, y = pairs.spread(counts.ids(pairs.terms))
    return counts.ppmi(x, y, counts.count(x, y))
