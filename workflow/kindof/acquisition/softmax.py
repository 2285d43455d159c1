"""Multinomial logistic regression by AdaGrad.

It takes soft labels, which scikit-learn does not, and a few passes over a hundred classes take seconds.
"""

import numpy as np
from scipy import sparse

from kindof.kernels import kernel
from kindof.prefetch import aligned_zeros, prefetch

EPOCHS = 4
STEP = 0.25
_AHEAD = 16  # cells, whose weights are on their way from memory


def fit_softmax(rows: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """Return weights of shape (features, classes).

    A row of `targets` is the classes' shares times its weight.
    """
    order = np.random.default_rng(0).permuted(np.tile(np.arange(len(targets)), (EPOCHS, 1)), axis=1).ravel()
    layout = rows.indptr.astype(np.int64), rows.indices.astype(np.uint32), np.asarray(rows.data, np.float32)
    weights = aligned_zeros(rows.shape[1], targets.shape[1], np.float32)
    _descend(*layout, targets.astype(np.float32), order, STEP, weights)
    return weights[:, : targets.shape[1]].copy()


@kernel(fastmath=True, error_model="numpy")
def _descend(
    indptr: np.ndarray,
    indices: np.ndarray,
    data: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
    step: float,
    weights: np.ndarray,
) -> None:
    """Fit `weights`. Its columns beyond the last class stay 0."""
    history, error = np.full(len(weights), 1e-2, np.float32), np.zeros(weights.shape[1], np.float32)
    for turn, row in enumerate(order):
        features, values = indices[indptr[row] : indptr[row + 1]], data[indptr[row] : indptr[row + 1]]
        error[:] = 0
        for cell in range(len(features)):
            later = features[min(cell + _AHEAD, len(features) - 1)]
            prefetch(weights, later)
            prefetch(history, later)
            feature, value = features[cell], values[cell]
            for label in range(len(error)):
                error[label] += value * weights[feature, label]
        scores = error[: targets.shape[1]]  # a view, so the next lines leave the gradient in `error`
        scores[:] = np.exp(scores - scores.max())
        scores[:] = scores * (targets[row].sum() / scores.sum()) - targets[row]
        squared, rate = (scores * scores).sum(), np.float32(step * 2 * (1 - turn / len(order)))
        for cell in range(len(features)):
            feature, value = features[cell], values[cell]
            history[feature] += value * value * squared
            move = rate * value / np.sqrt(history[feature])
            for label in range(len(error)):
                weights[feature, label] -= move * error[label]
