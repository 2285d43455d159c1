"""Shifted PPMI, which skip-gram with k negative samples factorises (Levy, Goldberg and Dagan 2015).

max(0, PMI − ln k)
"""

import numpy as np

from kindof.spaces.weighting import Cells

K = 5


def weigh(cells: Cells) -> np.ndarray:
    return np.maximum(cells.pmi - np.log(K), 0)
