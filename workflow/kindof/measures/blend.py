"""The default: patterns, their smoothing through neighbours, similarity and generality, in one sum.

Σ weight × term

`patterns/evidence.py` defines the terms. The weights are the same for every corpus and dataset;
`python -m benchmarks.blend` fits them, on pairs that are in no test fold.
"""

import numpy as np

from kindof.pairs import Pairs
from kindof.patterns.counts import PatternCounts
from kindof.patterns.evidence import Arrays, blend_terms
from kindof.spaces.space import Space

PER_SPACE = False
NEEDS = ["evidence", "neighbours", "win5"]

WEIGHTS = {
    "matches": 2.04,
    "neighbours_of_x": 0.08,
    "neighbours_of_y": 0.16,
    "neighbours_of_both": 0.27,
    "reversed_neighbours_of_y": -0.26,
    "reversed_neighbours_of_both": -0.09,
    "x_like_hyponyms_of_y": 2.33,
    "x_like_hypernyms_of_y": -0.42,
    "y_is_a_class": 0.6,
    "y_more_general": 0.25,
    "same_topic": -1.39,
    "y_ends_x": 2.0,  # set, not fitted: no validation fold has terms of several words
    "y_unknown": -2.18,
    "different_pos": -2.83,
}


def score(pairs: Pairs, evidence: PatternCounts, neighbours: Arrays, win5: Space) -> np.ndarray:
    return np.sum(list(contributions(pairs, evidence, neighbours, win5).values()), axis=0)


def contributions(pairs: Pairs, evidence: PatternCounts, neighbours: Arrays, win5: Space) -> Arrays:
    """Return what each term adds to each pair's score, or NaN if nothing is known of one of its words."""
    terms = blend_terms(pairs, evidence, neighbours, win5)
    return {
        name: np.where(terms["no_evidence"], np.nan, weight * terms[name]) for name, weight in WEIGHTS.items()
    }
