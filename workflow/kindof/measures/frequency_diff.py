"""A baseline: the commoner word is the hypernym (Bott et al. 2021).

count(y) − count(x)
"""

import numpy as np

from kindof.corpus.lookup import Lookup
from kindof.pairs import Pairs

PER_SPACE = False
NEEDS = ["vocabulary"]


def score(pairs: Pairs, vocabulary: Lookup) -> np.ndarray:
    counts = vocabulary.count(pairs.terms)
    of_x, of_y = pairs.spread(np.where(counts > 0, counts, np.nan))
    return of_y - of_x
