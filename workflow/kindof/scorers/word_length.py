"""A baseline: the shorter word is the hypernym (Bott et al. 2021).

letters(x) − letters(y)
"""

import numpy as np
import pyarrow.compute as pc

from kindof.terms import Terms


def score(pairs: Terms) -> np.ndarray:
    of_x, of_y = pairs.spread(np.array(pc.utf8_length(pairs.lemmas)))
    return of_x - of_y
