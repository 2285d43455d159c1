"""Lin's similarity (Lin 1998).

Σ shared (x + y) / (Σ x + Σ y)
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs


def score(pairs: SpacePairs) -> np.ndarray:
    return pairs.overlap.lin
