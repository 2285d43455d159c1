"""Sums over the ranks that two words give to the contexts they share."""

import numpy as np

from kindof.kernels import kernel
from kindof.spaces.ranking import Ranking


def reciprocal_mean_ranks(ranking: Ranking, x: np.ndarray, y: np.ndarray, n: int) -> np.ndarray:
    """Return Σ 1 / mean(rank in x, rank in y), over the contexts among the first n of both."""
    return _walk(ranking, x, y, np.argsort(y), n, False)


def precision_times_relevance(ranking: Ranking, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return Σ P(r) rel(c), over x's contexts c by rank r: the numerator of APinc."""
    return _walk(ranking, x, y, np.argsort(y), ranking.width, True)


@kernel(error_model="numpy")
def _walk(
    ranking: Ranking, x: np.ndarray, y: np.ndarray, order: np.ndarray, n: int, apinc: bool
) -> np.ndarray:
    starts, contexts, width = ranking
    rank_in_y = np.zeros(width, np.int32)
    reciprocal = 1 / np.arange(2 * min(n, width) + 1)
    reciprocal[0] = 0
    sums = np.empty(len(x))
    of_y = contexts[:0]
    for turn, pair in enumerate(order):
        if turn == 0 or y[pair] != y[order[turn - 1]]:
            for context in of_y:
                rank_in_y[np.uint32(context)] = 0
            of_y = contexts[starts[y[pair]] : starts[y[pair] + 1]][:n]
            for rank, context in enumerate(of_y):
                rank_in_y[np.uint32(context)] = rank + 1
        of_x = contexts[starts[x[pair]] : starts[x[pair] + 1]][:n]
        total, shared = 0.0, 0
        for index in range(len(of_x)):
            rank = rank_in_y[np.uint32(of_x[index])]
            shared += rank > 0
            if apinc:
                total += (rank > 0) * shared * (len(of_y) + 1 - rank) * reciprocal[index + 1]
            else:
                total += reciprocal[np.uint64((rank > 0) * (rank + index + 1))]
        sums[pair] = total / (len(of_y) + 1) if apinc else 2 * total
    return sums
