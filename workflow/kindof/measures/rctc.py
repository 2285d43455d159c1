"""The ratio of change in topic coherence (Rimell 2014).

    (TC(x) / TC(x without y)) / (TC(y) / TC(y without x))

A topic is the words of a word's top n contexts, after those of the other word are taken out. TC is the
median PMI between its words in the win5 counts.
"""

import numpy as np

from kindof.spaces.coherence import topic_coherences
from kindof.spaces.pairs import SpacePairs, top_count
from kindof.spaces.space import Space

GRID = {"n": [5, 10, 20]}
NEEDS = ["win5"]


def score(pairs: SpacePairs, win5: Space, n: int = 10) -> np.ndarray:
    coherence = topic_coherences(pairs, win5, top_count(n))
    change_in_x = coherence.x / coherence.x_without_y
    change_in_y = coherence.y / coherence.y_without_x
    return np.where(np.isfinite(change_in_y), change_in_x / change_in_y, np.nan)
