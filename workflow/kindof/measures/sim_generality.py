"""Similarity times the difference in generality (Chang et al. 2018).

cosine × (Σ y − Σ x) / (Σ y + Σ x)
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs


def score(pairs: SpacePairs) -> np.ndarray:
    overlap = pairs.overlap
    return overlap.cosine * (overlap.sum_y - overlap.sum_x) / (overlap.sum_y + overlap.sum_x)
