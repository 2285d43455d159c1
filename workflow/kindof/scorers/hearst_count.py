"""How often patterns match x as a hyponym of y (Hearst 1992; Roller et al. 2018)."""

import numpy as np

from kindof.patterns.counts import PatternCounts
from kindof.terms import Terms

NEEDS = ["counts"]


def score(pairs: Terms) -> np.ndarray:
    counts = PatternCounts(pairs.results / "patterns" / pairs.counts)
    return counts.count(*pairs.spread(counts.ids(pairs.words)))
