"""Clarke's degree of entailment of y in x (Shwartz et al. 2017).

Σ min(x, y) / Σ y
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs


def score(pairs: SpacePairs) -> np.ndarray:
    return pairs.overlap.shared_min / pairs.overlap.sum_y
