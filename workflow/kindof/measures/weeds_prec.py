"""Weeds precision: the share of x's weight on contexts that y has (Weeds and Weir 2003).

Σ shared x / Σ x
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs


def score(pairs: SpacePairs) -> np.ndarray:
    return pairs.overlap.shared_x / pairs.overlap.sum_x
