"""The default: patterns, their smoothing through neighbours, similarity and generality, in one sum.

Σ weight × term

`patterns/evidence.py` defines the terms. The weights are the same for every corpus and dataset;
`python -m benchmarks.blend` fits them, on validation folds only.
"""

import numpy as np

from kindof.patterns.evidence import evidence
from kindof.terms import Terms

NEEDS = ["evidence", "neighbours", "win5"]

WEIGHTS = {
    "matches": 3.78,
    "neighbours_of_x": 0.37,
    "neighbours_of_y": 0.25,
    "neighbours_of_both": 0.46,
    "reversed_neighbours_of_y": -0.55,
    "reversed_neighbours_of_both": -0.33,
    "x_like_hyponyms_of_y": 5.29,
    "x_like_hypernyms_of_y": -2.75,
    "y_is_a_class": 0.74,
    "y_more_general": 0.14,
    "same_topic": -9.97,
    "y_ends_x": 3.0,  # set, not fitted: no validation fold has terms of several words
    "y_unknown": -1.57,
    "different_pos": -3.51,
}


def score(pairs: Terms) -> np.ndarray:
    return np.sum(list(contributions(pairs).values()), axis=0)


def contributions(pairs: Terms) -> dict[str, np.ndarray]:
    terms = evidence(pairs)
    return {name: weight * terms[name] for name, weight in WEIGHTS.items()}
