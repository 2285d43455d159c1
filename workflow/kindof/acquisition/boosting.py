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
    wrong, plus, minus = (aligned_zeros(size, classes, float) for size in (len(labels), len(used), len(used)))
    wrong[:, :classes] = np.arange(classes) != labels[:, None]
    chosen, predictions = _boost(*layout, labels.astype(np.uint32), classes, rounds, wrong, plus, minus)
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
    wrong: np.ndarray,
    plus: np.ndarray,
    minus: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """`wrong` has each instance's weights, and `plus` and `minus` each feature's W+ and W−.

    Their columns beyond the last class stay 0.
    """
    width, lanes = plus.shape
    # An instance's weight for its own class stands apart, so that the loops over classes have no branch.
    right = np.ones(len(labels))
    pairs = total = float(len(labels) * classes)
    gains, is_stale, stale, count = (
        np.zeros(width),
        np.zeros(width, np.bool_),
        np.empty(width + 1, np.uint32),
        0,
    )
    factor, change = np.ones(lanes), np.empty(lanes)
    chosen, predictions = np.empty(rounds, np.int64), np.empty((rounds, classes))
    for turn in range(rounds):
        if turn == 0 or total < pairs / _SHRINKAGE:
            scale, total = pairs / total, 0.0
            plus[:], minus[:] = 0, 0
            for instance, own in enumerate(labels):
                right[instance] *= scale
                total += right[instance]
                for label in range(lanes):
                    wrong[instance, label] *= scale
                    total += wrong[instance, label]
                for touched in features[row_starts[instance] : row_starts[instance + 1]]:
                    plus[touched, own] += right[instance]
                    for label in range(lanes):
                        minus[touched, label] += wrong[instance, label]
            for count in range(1, width + 1):
                stale[count - 1] = count - 1
        for at in range(count):
            feature, later = stale[at], stale[min(at + _AHEAD, count - 1)]
            prefetch(plus, later)
            prefetch(minus, later)
            gain = 0.0
            for label in range(lanes):
                a, b = plus[feature, label], minus[feature, label]
                gain += a + b - 2 * np.sqrt(max(a * b, 0.0))
            gains[feature], is_stale[feature] = gain, False
        best, count, epsilon = _first_largest(gains), 0, total / pairs
        chosen[turn] = best
        for label in range(classes):
            a, b = plus[best, label], minus[best, label]
            factor[label] = np.sqrt((a + epsilon) / (b + epsilon))
            predictions[turn, label] = np.log(factor[label])
            total += a * (1 / factor[label] - 1) + b * (factor[label] - 1)
        members = instances[column_starts[best] : column_starts[best + 1]]
        for at, instance in enumerate(members):
            later = members[min(at + 1, len(members) - 1)]
            prefetch(wrong, later)
            for cell in range(row_starts[later], row_starts[later + 1]):
                prefetch(minus, features[cell])
            for label in range(lanes):
                change[label] = wrong[instance, label] * (factor[label] - 1)
                wrong[instance, label] += change[label]
            own = labels[instance]
            own_change = right[instance] * (1 / factor[own] - 1)
            right[instance] += own_change
            for cell in range(row_starts[instance], row_starts[instance + 1]):
                touched = features[cell]
                stale[count] = touched
                count += not is_stale[touched]
                is_stale[touched] = True
                plus[touched, own] += own_change
                for label in range(lanes):
                    minus[touched, label] += change[label]
    return chosen, predictions


@kernel()
def _first_largest(gains: np.ndarray) -> int:
    bits, top = gains.view(np.int64), 0  # positive floats sort as their bits, which compare many at a time
    for at in range(len(bits)):
        top = max(top, bits[at])
    for at in range(len(bits)):
        if bits[at] == top:
            return at
    return 0
