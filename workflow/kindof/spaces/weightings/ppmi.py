"""Positive pointwise mutual information (Bullinaria and Levy 2007).

max(0, ln(count × total / (row total × column total)))
"""

import numpy as np

from kindof.spaces.weighting import Cells


def weigh(cells: Cells) -> np.ndarray:
    return np.maximum(cells.pmi, 0)
