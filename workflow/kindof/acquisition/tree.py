"""Five nested sets of classes, cut from WordNet's nouns.

Each synset hangs under its first hypernym, and belongs to the nearest class at or above it. Level 1 is the
paper's nine roots. Each later level adds classes one at a time, always the synset whose split from its class
most evens out the numbers of ordinary words.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from kindof.evaluation.wordnet.graph import WordNet

ROOTS = (
    *("entity.n.01", "abstraction.n.06", "psychological_feature.n.01", "event.n.01", "act.n.02"),
    *("group.n.01", "state.n.02", "possession.n.02", "phenomenon.n.01"),
)
LEVEL_SIZES = (9, 34, 69, 95, 106)
# These say too little to name a class.
VAGUE = {
    *("whole", "object", "thing", "matter", "instrumentality", "part", "unit", "content", "solid", "adult"),
    *("physical_entity", "living_thing", "causal_agent", "vascular_plant", "spermatophyte", "angiosperm"),
}


@dataclass
class Level:
    names: list[str]  # the class of each synset; "" for what is not a noun
    parents: dict[str, str]  # the class one level up that holds each class


def class_levels(wordnet: WordNet) -> list[Level]:
    is_noun = np.array(wordnet["pos"]) == "n"
    parent = np.array([above[0] if above else -1 for above in wordnet["hypernyms"]])
    generations = _generations(parent, is_noun)
    words = is_noun * np.array([_ordinary_words(wordnet, synset) for synset in range(len(parent))])
    # A class is named after its first word, which must therefore have it as one of two commonest senses.
    firsts = zip(wordnet["lemmas"], wordnet["senses"], strict=True)
    readable = np.array([lemmas[0] not in VAGUE and senses[0] < 2 for lemmas, senses in firsts])
    is_class = is_noun & (np.isin(wordnet["name"], ROOTS) | (parent < 0))
    levels: list[Level] = []
    for size in LEVEL_SIZES:
        while True:
            owner, below = _owners_and_sizes(parent, generations, is_class, words)
            rest = below[owner] - below
            gain = (xlogy(below[owner], below[owner]) - xlogy(below, below) - xlogy(rest, rest)) * readable
            if not levels or is_class.sum() >= size or gain.max() <= 0:
                break
            is_class[gain.argmax()] = True
        labels = _labels(wordnet, np.flatnonzero(is_class))
        names = [labels[synset] if noun else "" for synset, noun in zip(owner, is_noun, strict=True)]
        levels.append(
            Level(
                names, {name: levels[-1].names[synset] if levels else "" for synset, name in labels.items()}
            )
        )
    return levels


def _ordinary_words(wordnet: WordNet, synset: int) -> int:
    """Return 1 if the synset is the commonest sense of a plain word, which a Latin name is not, or else 0."""
    lemmas = zip(*(wordnet[column][synset] for column in ("lemmas", "senses", "capitalised")), strict=True)
    return min(sum(lemma.isalpha() and not sense and not capital for lemma, sense, capital in lemmas), 1)


def _generations(parent: np.ndarray, is_noun: np.ndarray) -> list[np.ndarray]:
    generations = [np.flatnonzero(is_noun & (parent < 0))]
    while len(children := np.flatnonzero(np.isin(parent, generations[-1]))):
        generations.append(children)
    return generations[1:]


def _owners_and_sizes(
    parent: np.ndarray, generations: list[np.ndarray], is_class: np.ndarray, words: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each synset's class, and the words at or below it that are in that class."""
    owner, below = np.arange(len(parent)), words.astype(float)
    members = [synsets[~is_class[synsets]] for synsets in generations]
    for synsets in members:
        owner[synsets] = owner[parent[synsets]]
    for synsets in reversed(members):
        np.add.at(below, parent[synsets], below[synsets])
    return owner, below


def _labels(wordnet: WordNet, classes: np.ndarray) -> dict[int, str]:
    words = {synset: wordnet["lemmas"][synset][0] for synset in classes.tolist()}
    uses = Counter(words.values())
    return {synset: word if uses[word] == 1 else wordnet["name"][synset] for synset, word in words.items()}
