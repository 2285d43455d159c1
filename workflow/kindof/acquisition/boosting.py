"""AdaBoost.MH with abstaining (Schapire and Singer 2000), updating only what a round touches (Collins 2000).

Z = W0 + 2 Σ sqrt(W+ W−) is the total weight less the gain Σ (sqrt W+ − sqrt W−)², so a feature's gain changes
only when one of its instances is re-weighted. ε is scaled in place of renormalising each round.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from kindof.kernels import kernel
from kindof.prefetch import aligned_zeros, prefetch

_SHRINKAGE = 1000  # once the total weight has shrunk this much, rounding would show, and all sums are redone
_AHEAD = 4  # features, whose sums are on their way from memory


class Ensemble(NamedTuple):
    features: np.ndarray  # the one chosen in each round
    predictions: np.ndarray  # for each round and class

    def scores(self, counts: sparse.csr_array, rounds: int | None = None) -> np.ndarray:
        """Return scores with shape (rows, classes).

        A row of `counts` is an instance or a sum of instances.
        """
        used, index = np.unique(self.features[:rounds], return_inverse=True)
        weights = np.zeros((len(used), self.predictions.shape[1]))
        np.add.at(weights, index, self.predictions[:rounds])
        return counts[:, used] @ weights


class _Weights(NamedTuple):
    """The weights of instances, and their sums by feature. Columns beyond the last class stay 0."""

    labels: np.ndarray
    row_starts: np.ndarray  # with `features`, the features of each instance
    features: np.ndarray
    right: np.ndarray  # for an instance's own class; apart, so that the loops over classes have no branch
    wrong: np.ndarray  # by instance and class
    plus: np.ndarray  # W+, by feature and class
    minus: np.ndarray  # W−


def boost(present: sparse.csr_array, labels: np.ndarray, classes: int, rounds: int) -> Ensemble:
    """Return the ensemble for `present`, which has a row for each instance.

    Of tied features, the first wins.
    """
    used = np.flatnonzero(np.bincount(present.indices, minlength=1))
    if not len(used):
        return Ensemble(used, np.zeros((0, classes)))
    rows = present[:, used]
    columns = rows.tocsc()
    right = np.ones(len(labels))
    wrong, plus, minus = (aligned_zeros(size, classes, float) for size in (len(labels), len(used), len(used)))
    wrong[:, :classes] = np.arange(classes) != labels[:, None]
    own, starts, features = (array.astype(np.uint32) for array in (labels, rows.indptr, rows.indices))
    weights, gains = _Weights(own, starts, features, right, wrong, plus, minus), np.zeros(len(used))
    chosen, predictions = np.empty(rounds, int), np.empty((rounds, classes))
    pairs = total = float(len(labels) * classes)
    for turn in range(rounds):
        if turn == 0 or total < pairs / _SHRINKAGE:
            right *= pairs / total
            wrong *= pairs / total
            plus[:], minus[:], total = 0, 0, right.sum() + wrong.sum()
            _add_up(weights)
            _update_gains(weights, np.arange(len(used), dtype=np.uint32), gains)
        best, epsilon = gains.argmax(), total / pairs
        factor = np.sqrt((plus[best] + epsilon) / (minus[best] + epsilon))
        chosen[turn], predictions[turn] = best, np.log(factor[:classes])
        total += (plus[best] * (1 / factor - 1) + minus[best] * (factor - 1)).sum()
        instances = columns.indices[columns.indptr[best] : columns.indptr[best + 1]].astype(np.uint32)
        _update_gains(weights, _reweigh(weights, instances, factor), gains)
    return Ensemble(used[chosen], predictions)


@kernel()
def _add_up(weights: _Weights) -> None:
    labels, row_starts, features, right, wrong, plus, minus = weights
    for instance, own in enumerate(labels):
        for feature in features[row_starts[instance] : row_starts[instance + 1]]:
            plus[feature, own] += right[instance]
            for label in range(wrong.shape[1]):
                minus[feature, label] += wrong[instance, label]


@kernel(fastmath=True, error_model="numpy")
def _reweigh(weights: _Weights, instances: np.ndarray, factor: np.ndarray) -> np.ndarray:
    """Multiply the instances' wrong weights by `factor` and divide the right ones. Return their features."""
    labels, row_starts, features, right, wrong, plus, minus = weights
    is_touched, touched = np.zeros(len(plus), np.bool_), np.empty(len(plus) + 1, np.uint32)
    change, count = np.empty(len(factor)), 0
    for at, instance in enumerate(instances):
        following = instances[min(at + 1, len(instances) - 1)]
        prefetch(wrong, following)
        for cell in range(row_starts[following], row_starts[following + 1]):
            prefetch(minus, features[cell])
        for label in range(len(factor)):
            change[label] = wrong[instance, label] * (factor[label] - 1)
            wrong[instance, label] += change[label]
        own = labels[instance]
        own_change = right[instance] * (1 / factor[own] - 1)
        right[instance] += own_change
        for cell in range(row_starts[instance], row_starts[instance + 1]):
            touched[count] = feature = features[cell]
            count += not is_touched[feature]
            is_touched[feature] = True
            plus[feature, own] += own_change
            for label in range(len(factor)):
                minus[feature, label] += change[label]
    return touched[:count]


@kernel(fastmath=True, error_model="numpy")
def _update_gains(weights: _Weights, features: np.ndarray, gains: np.ndarray) -> None:
    plus, minus = weights.plus, weights.minus
    for at, feature in enumerate(features):
        later = features[min(at + _AHEAD, len(features) - 1)]
        prefetch(plus, later)
        prefetch(minus, later)
        gain = 0.0
        for label in range(plus.shape[1]):
            a, b = plus[feature, label], minus[feature, label]
            gain += a + b - 2 * np.sqrt(max(a * b, 0.0))
        gains[feature] = gain
