"""Lin's similarity (Lin 1998).

Σ shared (x + y) / (Σ x + Σ y)
"""

import numpy as np

from kindof.spaces.pairs import Pairs


def score(pairs: Pairs) -> np.ndarray:
    return pairs.overlap.lin
