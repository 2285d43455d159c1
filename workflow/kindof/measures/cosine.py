"""Cosine similarity (Salton and McGill 1986).

x · y / (|x| |y|)
"""

import numpy as np

from kindof.spaces.pairs import Pairs


def score(pairs: Pairs) -> np.ndarray:
    return pairs.overlap.cosine
