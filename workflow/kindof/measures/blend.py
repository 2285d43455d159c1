"""The default: patterns, their smoothing through neighbours, similarity and generality, in one sum.

Σ weight × term

`patterns/evidence.py` defines the terms. The weights are the same for every corpus and dataset;
`python -m benchmarks.blend` fits them, on validation folds only.
"""

import numpy as np

from kindof.pairs import Pairs
from kindof.patterns.counts import PatternCounts
from kindof.patterns.evidence import Arrays, blend_terms
from kindof.spaces.space import Space

PER_SPACE = False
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


def score(pairs: Pairs, evidence: PatternCounts, neighbours: Arrays, win5: Space) -> np.ndarray:
    return np.sum(list(contributions(pairs, evidence, neighbours, win5).values()), axis=0)


def contributions(pairs: Pairs, evidence: PatternCounts, neighbours: Arrays, win5: Space) -> Arrays:
    """Return what each term adds to each pair's score, or NaN if nothing is known of one of its words."""
    terms = blend_terms(pairs, evidence, neighbours, win5)
    return {
        name: np.where(terms["no_evidence"], np.nan, weight * terms[name]) for name, weight in WEIGHTS.items()
    }
