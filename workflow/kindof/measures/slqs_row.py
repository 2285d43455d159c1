"""SLQS on the entropies of the two rows (Shwartz et al. 2017).

1 − H(x) / H(y)
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs


def score(pairs: SpacePairs) -> np.ndarray:
    of_x, of_y = pairs.spread(pairs.row_entropies)
    return 1 - of_x / of_y
