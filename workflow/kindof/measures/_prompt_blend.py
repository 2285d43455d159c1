"""A language model's score together with `blend`.

blend + weight × prompt
"""

from pathlib import Path

import numpy as np

from kindof.corpus.lookup import Lookup
from kindof.measures import _prompt, blend
from kindof.pairs import Pairs
from kindof.patterns.counts import PatternCounts
from kindof.patterns.evidence import Arrays

PER_SPACE = False
NEEDS = ["evidence", "neighbours", "vocabulary"]
NOTE = "knows more than the corpus; weights fitted with labels"
GRID = {"prompt": ["X is a type of Y."], "discount": [0, 0.5, 1], "weight": [0.1, 0.2, 0.4, 0.8]}

_UNKNOWN = -1.0  # about the blend of a pair on which the corpus has nothing either way


def score(
    pairs: Pairs,
    evidence: PatternCounts,
    neighbours: Arrays,
    vocabulary: Lookup,
    card: Path,
    prompt: str = "X is a type of Y.",
    discount: float = 0.5,
    weight: float = 0.4,
    anything: str = "it",
) -> np.ndarray:
    of_corpus = pairs.remember("blend", lambda: blend.score(pairs, evidence, neighbours, vocabulary))
    return np.nan_to_num(of_corpus, nan=_UNKNOWN) + weight * _prompt.score(
        pairs, card, prompt, discount, anything
    )
