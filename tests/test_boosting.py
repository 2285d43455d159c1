import numpy as np
import pytest
from scipy import sparse

from kindof.acquisition.boosting import boost


def dense_round(present, signs, weights):
    """Z and the predictions of every feature, straight from the definitions."""
    plus, minus = (present.T @ (weights * (signs == sign)) for sign in (1, -1))
    z = ~present.T @ weights.sum(axis=1) + 2 * np.sqrt(plus * minus).sum(axis=1)
    epsilon = 1 / weights.size
    return z, np.log((plus + epsilon) / (minus + epsilon)) / 2


@pytest.mark.parametrize(("seed", "classes", "signal"), [(0, 2, 0.1), (1, 7, 0.2), (2, 5, 0.9)])
def test_every_round_is_that_of_the_dense_algorithm(seed, classes, signal):
    draw = np.random.default_rng(seed)
    labels = draw.integers(classes, size=300)
    present = draw.random((300, 60)) < 0.04 + signal * (
        np.arange(60) % classes == labels[:, None]
    ) * draw.random(60)
    ensemble = boost(sparse.csr_array(present), labels, classes, 3500)
    signs = np.where(labels[:, None] == np.arange(classes), 1, -1)
    weights, scores = np.full(signs.shape, 1 / signs.size), np.zeros(signs.shape)
    assert len(ensemble.features) == 3500
    for feature, prediction in zip(*ensemble, strict=True):
        z, predictions = dense_round(present, signs, weights)
        assert z[feature] - z.min() < 1e-9
        assert np.abs(prediction - predictions[feature]).max() < 1e-8
        said = present[:, [feature]] * predictions[feature]
        weights, scores = weights * np.exp(-signs * said), scores + said
        weights /= weights.sum()
    np.testing.assert_allclose(ensemble.scores(sparse.csr_array(present)), scores, atol=1e-4)


def test_one_round_worked_out_on_paper():
    # The feature's two instances are of class 0; each weight and ε is 1/6.
    ensemble = boost(sparse.csr_array([[0, 1, 1], [0, 0, 1], [0, 1, 0]]), np.array([0, 0, 1]), 2, 1)
    assert ensemble.features.tolist() == [2]
    assert ensemble.predictions[0] == pytest.approx([np.log(3) / 2, -np.log(3) / 2])
