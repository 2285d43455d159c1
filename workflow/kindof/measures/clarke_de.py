"""Clarke's degree of entailment: how much of x's weight y covers (Clarke 2009).

Σ min(x, y) / Σ x
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs


def score(pairs: SpacePairs) -> np.ndarray:
    return pairs.overlap.shared_min / pairs.overlap.sum_x
