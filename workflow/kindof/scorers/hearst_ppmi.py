"""The PPMI of the pattern matches (Roller et al. 2018).

max(0, ln(matches of x as y × all matches / (matches of x as a hyponym × matches of y as a hypernym)))
"""

import numpy as np

from kindof.patterns.counts import PatternCounts
from kindof.terms import Terms

NEEDS = ["counts"]


def score(pairs: Terms) -> np.ndarray:
    counts = PatternCounts(pairs.results / "patterns" / pairs.counts)
    x, y = pairs.spread(counts.ids(pairs.words))
    return counts.ppmi(x, y, counts.count(x, y))
