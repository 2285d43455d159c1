"""AdaBoost.MH with abstaining (Schapire and Singer 2000), updating only what a round touches (Collins 2000).

Z = W0 + 2 Σ sqrt(W+ W−) is the total weight less the gain Σ (sqrt W+ − sqrt W−)², so a feature's gain changes
only when one of its instances is re-weighted. ε is scaled in place of renormalising each round.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from kindof.kernels import kernel

_SHRINKAGE = 1000  # once the total weight has shrunk this much, rounding would show, and all sums are redone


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


def boost(present: sparse.csr_array, labels: np.ndarray, classes: int, rounds: int) -> Ensemble:
    """Return the ensemble for `present`, which has a row for each instance.

    Of tied features, the first wins.
    """
    used = np.flatnonzero(np.bincount(present.indices, minlength=1))
    if not len(used):
        return Ensemble(used, np.zeros((0, classes)))
    rows = present[:, used]
    columns = rows.tocsc()
    layout = (
        array.astype(np.uint32) for array in (rows.indptr, rows.indices, columns.indptr, columns.indices)
    )
    chosen, predictions = _boost(*layout, labels.astype(np.uint32), classes, rounds)
    return Ensemble(used[chosen], predictions)


@kernel(fastmath=True, error_model="numpy")
def _boost(
    row_starts: np.ndarray,
    features: np.ndarray,
    column_starts: np.ndarray,
    instances: np.ndarray,
    labels: np.ndarray,
    classes: int,
    rounds: int,
) -> tuple[np.ndarray, np.ndarray]:
    width = len(column_starts) - 1
    # An instance's weight for its own class stands apart, so that the loops over classes have no branch.
    right, wrong = np.ones(len(labels)), np.ones((len(labels), classes))
    plus, minus = np.empty((width, classes)), np.empty((width, classes))
    for instance, label in enumerate(labels):
        wrong[instance, label] = 0
    pairs = total = float(len(labels) * classes)
    gains, stale, change = np.zeros(width), np.ones(width, np.bool_), np.empty(classes)
    chosen, predictions = np.empty(rounds, np.int64), np.empty((rounds, classes))
    for turn in range(rounds):
        if turn == 0 or total < pairs / _SHRINKAGE:
            right *= pairs / total
            wrong *= pairs / total
            plus[:], minus[:], stale[:], total = 0, 0, True, right.sum() + wrong.sum()
            for instance, own in enumerate(labels):
                for touched in features[row_starts[instance] : row_starts[instance + 1]]:
                    plus[touched, own] += right[instance]
                    for label in range(classes):
                        minus[touched, label] += wrong[instance, label]
        best = 0
        for feature in range(width):
            if stale[feature]:
                gain = 0.0
                for label in range(classes):
                    a, b = plus[feature, label], minus[feature, label]
                    gain += a + b - 2 * np.sqrt(max(a * b, 0.0))
                gains[feature], stale[feature] = gain, False
            if gains[feature] > gains[best]:
                best = feature
        epsilon = total / pairs
        factor = np.sqrt((plus[best] + epsilon) / (minus[best] + epsilon))
        chosen[turn], predictions[turn] = best, np.log(factor)
        total += (plus[best] * (1 / factor - 1) + minus[best] * (factor - 1)).sum()
        growth = factor - 1
        for instance in instances[column_starts[best] : column_starts[best + 1]]:
            for label in range(classes):
                change[label] = wrong[instance, label] * growth[label]
                wrong[instance, label] += change[label]
            own = labels[instance]
            own_change = right[instance] * (1 / factor[own] - 1)
            right[instance] += own_change
            for cell in range(row_starts[instance], row_starts[instance + 1]):
                touched = features[cell]
                stale[touched] = True
                plus[touched, own] += own_change
                for label in range(classes):
                    minus[touched, label] += change[label]
    return chosen, predictions
