"""PPMI with context-distribution smoothing, which damps rare contexts (Levy, Goldberg and Dagan 2015).

PPMI, with each column total raised to the power 0.75
"""

import numpy as np

from kindof.spaces.information import pmi
from kindof.spaces.weighting import Cells

POWER = 0.75


def weigh(cells: Cells) -> np.ndarray:
    total = cells.total_to_the(POWER)
    return np.maximum(pmi(cells.count, cells.row_total, cells.column_total**POWER, total), 0)
