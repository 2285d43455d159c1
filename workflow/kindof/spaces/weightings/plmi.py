"""Positive local mutual information (Evert 2005).

count × PPMI
"""

import numpy as np

from kindof.spaces.weighting import Cells


def weigh(cells: Cells) -> np.ndarray:
    return cells.count * np.maximum(cells.pmi, 0)
