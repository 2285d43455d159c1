"""Multinomial logistic regression by AdaGrad.

It takes soft labels, which scikit-learn does not, and a few passes over a hundred classes take seconds.
"""

import numpy as np
from scipy import sparse

from kindof.kernels import kernel

EPOCHS = 4
STEP = 0.25


def fit_softmax(rows: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """Return weights of shape (features, classes).

    A row of `targets` is the classes' shares times its weight.
    """
    order = np.random.default_rng(0).permuted(np.tile(np.arange(len(targets)), (EPOCHS, 1)), axis=1).ravel()
    layout = rows.indptr.astype(np.int64), rows.indices.astype(np.uint32), rows.data.astype(np.float32)
    return _descend(*layout, rows.shape[1], targets.astype(np.float32), order, STEP)


@kernel(fastmath=True, error_model="numpy")
def _descend(
    indptr: np.ndarray,
    indices: np.ndarray,
    data: np.ndarray,
    width: int,
    targets: np.ndarray,
    order: np.ndarray,
    step: float,
) -> np.ndarray:
    classes = targets.shape[1]
    weights, history = np.zeros((width, classes), np.float32), np.full(width, 1e-2, np.float32)
    error = np.empty(classes, np.float32)
    for turn, row in enumerate(order):
        error[:] = 0
        for cell in range(indptr[row], indptr[row + 1]):
            feature, value = indices[cell], data[cell]
            for label in range(classes):
                error[label] += value * weights[feature, label]
        error[:] = np.exp(error - error.max())
        error[:] = error * (targets[row].sum() / error.sum()) - targets[row]
        squared, rate = (error * error).sum(), np.float32(step * 2 * (1 - turn / len(order)))
        for cell in range(indptr[row], indptr[row + 1]):
            feature, value = indices[cell], data[cell]
            history[feature] += value * value * squared
            move = rate * value / np.sqrt(history[feature])
            for label in range(classes):
                weights[feature, label] -= move * error[label]
    return weights
