"""The default: patterns, their smoothing through neighbours, similarity and generality, in one small network.

Σ v max(0, Σ w × term + b) + c, which is about the log odds of a hypernym

`patterns/evidence.py` defines the terms. The weights are the same for every corpus, language and dataset;
`python -m benchmarks.blend` fits them with labels, on pairs that are in no test fold.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from kindof.corpus.lookup import Lookup
from kindof.pairs import Pairs
from kindof.patterns.counts import PatternCounts
from kindof.patterns.evidence import Arrays, blend_terms

PER_SPACE = False
NEEDS = ["evidence", "neighbours", "vocabulary"]
NOTE = "weights fitted with labels"

WEIGHTS = Path(__file__).with_name("blend.json")
_PAIRS_AT_ONCE = 4096


def score(pairs: Pairs, evidence: PatternCounts, neighbours: Arrays, vocabulary: Lookup) -> np.ndarray:
    terms, (names, w, b, v, c) = _terms(pairs, evidence, neighbours, vocabulary), _network()
    scores = np.empty(len(pairs))
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        block = slice(start, start + _PAIRS_AT_ONCE)
        scores[block] = (
            v @ np.maximum(w @ np.array([terms[name][block] for name in names], float) + b[:, None], 0) + c
        )
    # Rounded, so that pairs with the same terms tie wherever they stand.
    return np.where(terms["no_evidence"], np.nan, scores.round(9))


def contributions(
    pair: Pairs, evidence: PatternCounts, neighbours: Arrays, vocabulary: Lookup
) -> dict[str, float]:
    """Return what each term adds to one pair's score as it grows from 0, and the `base` that they add to.

    These are integrated gradients (Sundararajan et al. 2017), so they sum to the score.
    """
    terms, (names, w, b, v, c) = _terms(pair, evidence, neighbours, vocabulary), _network()
    if terms["no_evidence"][0]:
        return {}
    values = np.array([terms[name][0] for name in names], float)
    change = w @ values
    active = (np.maximum(change + b, 0) - np.maximum(b, 0)) / np.where(change == 0, 1, change)
    return dict(zip(names, (v * active) @ w * values, strict=True)) | {"base": v @ np.maximum(b, 0) + c}


def _terms(pairs: Pairs, evidence: PatternCounts, neighbours: Arrays, vocabulary: Lookup) -> Arrays:
    return pairs.remember(("blend", evidence), lambda: blend_terms(pairs, evidence, neighbours, vocabulary))


@cache
def _network() -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray, float]:
    stored = json.loads(WEIGHTS.read_text())
    return (
        list(stored["w"]),
        np.array(list(stored["w"].values())).T,
        np.array(stored["b"]),
        np.array(stored["v"]),
        stored["c"],
    )
