"""How likely a language model finds y in a prompt about x (Hanna and Mareček 2021).

ln P(y | prompt about x) − discount × ln P(y | prompt about `anything`)

The discount takes out how typical a hypernym y is, whatever x. If a prompt has Y before X, they swap roles.
"""

from pathlib import Path

import numpy as np

from kindof.models.prompts import prompted
from kindof.pairs import Pairs

PER_SPACE = False
NOTE = "knows more than the corpus"
GRID = {"prompt": ["X is a type of Y."], "discount": [0, 0.5, 1]}


def score(
    pairs: Pairs, card: Path, prompt: str = "X is a type of Y.", discount: float = 0.5, anything: str = "it"
) -> np.ndarray:
    x, y = pairs.spread(np.array([word[:-2].replace("_", " ") for word in pairs.typed.to_pylist()], object))
    found = pairs.remember(prompt, lambda: prompted(card, prompt, x, y))
    if not discount:
        return found
    neutral = [anything] * len(pairs)
    general = (neutral, y) if prompt.find("X") < prompt.find("Y") else (x, neutral)
    return found - discount * pairs.remember((prompt, anything), lambda: prompted(card, prompt, *general))
