"""A baseline: the commoner word is the hypernym (Bott et al. 2021).

count(y) − count(x)
"""

import numpy as np

from kindof.storage.parquet import positions_in, read_table
from kindof.terms import Terms

NEEDS = ["vocabulary"]


def score(pairs: Terms) -> np.ndarray:
    vocabulary = read_table(pairs.results / "vocabulary.parquet")
    counts = np.append(vocabulary["count"], np.nan)
    of_x, of_y = pairs.spread(counts[positions_in(vocabulary["word"], pairs.words)])
    return of_y - of_x
