"""Weeds precision of y in x (Shwartz et al. 2017).

Σ shared y / Σ y
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs


def score(pairs: SpacePairs) -> np.ndarray:
    return pairs.overlap.shared_y / pairs.overlap.sum_y
