"""A baseline: the shorter word is the hypernym (Bott et al. 2021).

letters(x) − letters(y)
"""

import numpy as np
import pyarrow.compute as pc

from kindof.pairs import Pairs

PER_SPACE = False


def score(pairs: Pairs) -> np.ndarray:
    of_x, of_y = pairs.spread(np.array(pc.utf8_length(pairs.typed)))
    return of_x - of_y
