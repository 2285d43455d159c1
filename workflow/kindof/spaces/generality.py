"""How general a word is, by the entropy of its most typical contexts."""

import numpy as np

from kindof.errors import unknown_name
from kindof.spaces.pairs import SpacePairs, top_count


def context_entropy(pairs: SpacePairs, n: int, average: str, rank_by: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the median or mean entropy of the top n contexts, for each pair's x and y."""
    if average not in ("median", "mean"):
        raise unknown_name("average", average, ["median", "mean"])

    def sorted_entropies() -> np.ndarray:
        padded = np.append(pairs.space.context_entropies, np.nan)
        return np.sort(padded[pairs.ranking(rank_by, top_count(n)).top(n)], axis=1)

    entropies = pairs.remember(("entropies", n, rank_by), sorted_entropies)
    known = np.count_nonzero(~np.isnan(entropies), axis=1)
    if average == "mean":
        # Added one by one, so that the padding, which depends on the batch, cannot change the rounding.
        return pairs.spread(np.nancumsum(entropies, axis=1)[:, -1] / known)
    word = np.arange(len(entropies))
    return pairs.spread((entropies[word, (known - 1) // 2] + entropies[word, known // 2]) / 2)
