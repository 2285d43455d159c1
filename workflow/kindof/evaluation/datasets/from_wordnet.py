"""Two datasets that WordNet gives for any English vocabulary."""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import pandas as pd

from kindof.errors import InputError
from kindof.evaluation.datasets.pair_files import HYPERNYM
from kindof.evaluation.datasets.prepare import write_dataset
from kindof.evaluation.wordnet.graph import WordNet
from kindof.sampling import shuffled
from kindof.storage.parquet import read_table

CONCEPTS = 600
RELATA_PER_RELATION = 4
HYPERNYM_STEPS = 3
BALANCED_PAIRS = 3000
COMMON_SENSES = 2  # a word stands for a synset only if that is among its first senses
Pair = tuple[str, str, str]


class Relations:
    """The vocabulary's words that are related to the first sense of a word."""

    def __init__(self, wordnet: WordNet, vocabulary: Iterable[str]) -> None:
        self.wordnet, self.parts = wordnet, wordnet.inverse("wholes")
        self.words = {
            word
            for word in vocabulary
            if word in wordnet.senses and len(word) > 4 and not wordnet.is_name(word) and word[-1] != "j"
        }
        self.above = cache(lambda word: wordnet.ancestors(wordnet.senses[word]))

    def of(self, word: str) -> dict[str, list[str]]:
        wordnet, sense = self.wordnet, self.wordnet.senses[word][0]
        sisters = [sister for above in wordnet["hypernyms"][sense] for sister in wordnet.hyponyms[above]]
        opposites = wordnet["antonyms"][sense][wordnet.words(sense).index(word)]
        candidates = {
            "antonym": {lemma + word[-2:] for lemma in opposites} & self.words,
            "synonym": self._named([sense]),
            "whole": self._named(wordnet["wholes"][sense]),
            "part": self._named(self.parts[sense]),
            "coord": self._named(sisters),
        }
        hypernyms = self._named(wordnet.ancestors([sense], HYPERNYM_STEPS))
        related = {HYPERNYM: sorted(other for other in hypernyms if not self._share_a_sense(word, other))}
        taken = {word}
        for relation, others in candidates.items():
            related[relation] = sorted(other for other in others - taken if not self.on_one_path(word, other))
            taken |= others
        return related

    def on_one_path(self, a: str, b: str) -> bool:
        """Whether any sense of either is a kind of any sense of the other, which no negative may be."""
        senses = self.wordnet.senses
        return not (self.above(a).isdisjoint(senses[b]) and self.above(b).isdisjoint(senses[a]))

    def _share_a_sense(self, a: str, b: str) -> bool:
        return not set(self.wordnet.senses[a]).isdisjoint(self.wordnet.senses[b])

    def _named(self, synsets: Iterable[int]) -> set[str]:
        return {
            word
            for synset in synsets
            for word in self.wordnet.words(synset)
            if word in self.words and synset in self.wordnet.senses[word][:COMMON_SENSES]
        }


def around_concepts(relations: Relations, seed: int) -> Iterator[Pair]:
    """As in BLESS: each concept with a few relata of each kind. The best-connected concepts are taken."""
    words = shuffled(sorted(relations.words), seed)
    related = {word: found for word in words if (found := relations.of(word))[HYPERNYM]}
    same_pos = {letter: [word for word in words if word[-1] == letter] for letter in "nv"}
    for concept in sorted(related, key=lambda word: -sum(map(bool, related[word].values())))[:CONCEPTS]:
        choose = random.Random(f"{seed} {concept}")
        taken = {concept}.union(*related[concept].values())
        pool = same_pos[concept[-1]]
        strangers = choose.sample(pool, min(len(pool), 2 * RELATA_PER_RELATION))
        unrelated = [
            word for word in strangers if word not in taken and not relations.on_one_path(concept, word)
        ]
        for relation, others in {**related[concept], "random": unrelated}.items():
            for other in choose.sample(others, min(len(others), RELATA_PER_RELATION)):
                x, y = (other, concept) if relation == "part" else (concept, other)
                yield x, y, "mero" if relation in ("part", "whole") else relation


def once_per_slot(relations: Relations, seed: int) -> Iterator[Pair]:
    """As in Weeds et al.: hypernyms and coordinates in turn, with no word twice as x or twice as y."""
    used_as_y: set[str] = set()
    for word in shuffled(sorted(word for word in relations.words if word[-1] == "n"), seed):
        relation = "coord" if len(used_as_y) % 2 else HYPERNYM
        if free := [other for other in relations.of(word)[relation] if other not in used_as_y]:
            other = random.Random(f"{seed} {word}").choice(free)
            used_as_y.add(other)
            yield word, other, relation
        if len(used_as_y) == BALANCED_PAIRS:
            return


def derive(out: Path, *, name: str, wordnet: Path, vocabulary: Path, seed: int) -> None:
    relations = Relations(WordNet(wordnet), read_table(vocabulary, ["word"])["word"].to_pylist())
    build = {"WordNetConcepts": around_concepts, "WordNetPairs": once_per_slot}[name]
    pairs = pd.DataFrame(build(relations, seed), columns=["x", "y", "relation"]).drop_duplicates(["x", "y"])
    if pairs.empty:
        raise InputError(f"{name}: WordNet relates none of the vocabulary's words; list your own `datasets`")
    for slot in ("x", "y"):
        pairs[f"{slot}_pos"], pairs[slot] = pairs[slot].str[-1], pairs[slot].str[:-2]
    write_dataset(out, pairs, name, vocabulary, seed)
