"""Cosine similarity (Salton and McGill 1986).

x · y / (|x| |y|)
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs


def score(pairs: SpacePairs) -> np.ndarray:
    return pairs.overlap.cosine
