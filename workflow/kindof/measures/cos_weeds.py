"""The geometric mean of cosine and Weeds precision (Lenci and Benotto 2012).

sqrt(cosine × Σ shared x / Σ x)
"""

import numpy as np

from kindof.spaces.pairs import SpacePairs


def score(pairs: SpacePairs) -> np.ndarray:
    overlap = pairs.overlap
    return np.sqrt(overlap.cosine * overlap.shared_x / overlap.sum_x)
