"""The cell of the rank-k reconstruction of the matches' PPMI matrix (Roller et al. 2018).

U[x, :k] S[:k] V[y, :k]
"""

import numpy as np

from kindof.errors import InputError
from kindof.patterns.counts import PatternCounts
from kindof.spaces.vectors.unit import paired_dots
from kindof.storage.npz import load_npz
from kindof.terms import Terms

GRID = {"k": [10, 25, 50, 100]}
NEEDS = ["counts", "factors"]


def score(pairs: Terms, k: int = 50) -> np.ndarray:
    counts = PatternCounts(pairs.results / "patterns" / pairs.counts)
    svd = load_npz(counts.folder / "factors.npz")
    if not isinstance(k, int) or not 0 < k <= svd["rank"]:
        raise InputError(f"k must be from 1 to {svd['rank']}, the largest that the study lists, not {k!r}")
    x, y = pairs.spread(counts.ids(pairs.words))
    cell = paired_dots(svd["left"][:, :k], svd["right"][:, :k], svd["left_row"][x], svd["right_row"][y])
    return np.where(np.isnan(counts.count(x, y)), np.nan, cell)
