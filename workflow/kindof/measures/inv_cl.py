"""invCL: x is included in y, and y is not included in x (Lenci and Benotto 2012).

sqrt(ClarkeDE(x → y) × (1 − ClarkeDE(y → x)))
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs


def score(pairs: SpacePairs) -> np.ndarray:
    overlap = pairs.overlap
    x_in_y = overlap.shared_min / overlap.sum_x
    y_in_x = overlap.shared_min / overlap.sum_y
    return np.sqrt(x_in_y * (1 - y_in_x))
