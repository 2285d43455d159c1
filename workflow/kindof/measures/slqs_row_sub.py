"""The difference of the two rows' entropies (Shwartz et al. 2017).

H(y) − H(x)
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs


def score(pairs: SpacePairs) -> np.ndarray:
    of_x, of_y = pairs.spread(pairs.row_entropies)
    return of_y - of_x
