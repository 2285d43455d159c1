"""Two datasets that WordNet gives for any English vocabulary."""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import pandas as pd

from kindof.corpus.lookup import Lookup
from kindof.errors import TooSmall
from kindof.evaluation.datasets.pair_files import HYPERNYM
from kindof.evaluation.datasets.prepare import with_splits, write_dataset
from kindof.evaluation.wordnet.graph import WordNet
from kindof.sampling import shuffled

CONCEPTS = 600
RELATA_PER_RELATION = 4
HYPERNYM_STEPS = 3
BALANCED_PAIRS = 3000
FEWEST_PAIRS = 2  # of hypernyms, and of others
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
            "synonym": self.named([sense]),
            "whole": self.named(wordnet["wholes"][sense]),
            "part": self.named(self.parts[sense]),
            "coord": self.named(sisters),
        }
        hypernyms = self.named(wordnet.ancestors([sense], HYPERNYM_STEPS))
        related = {HYPERNYM: sorted(other for other in hypernyms if not self.share_a_sense(word, other))}
        taken = {word}
        for relation, others in candidates.items():
            related[relation] = sorted(other for other in others - taken if not self.on_one_path(word, other))
            taken |= others
        return related

    def on_one_path(self, a: str, b: str) -> bool:
        """Return whether any sense of either is a kind of any sense of the other, which no negative
        may be.
        """
        senses = self.wordnet.senses
        return not (self.above(a).isdisjoint(senses[b]) and self.above(b).isdisjoint(senses[a]))

    def share_a_sense(self, a: str, b: str) -> bool:
        return not set(self.wordnet.senses[a]).isdisjoint(self.wordnet.senses[b])

    def named(self, synsets: Iterable[int]) -> set[str]:
        return {
            word
            for synset in synsets
            for word in self.wordnet.words(synset)
            if word in self.words and synset in self.wordnet.senses[word][:COMMON_SENSES]
        }


def around_concepts(relations: Relations, seed: int) -> Iterator[Pair]:
    """Yield the best-connected concepts, each with a few words of each relation, as in BLESS."""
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
    """Yield hypernyms and coordinates in turn, with no word twice as x or twice as y, as in Weeds et al."""
    used_as_y: set[str] = set()
    for word in shuffled(sorted(word for word in relations.words if word[-1] == "n"), seed):
        relation = "coord" if len(used_as_y) % 2 else HYPERNYM
        if free := [other for other in relations.of(word)[relation] if other not in used_as_y]:
            other = random.Random(f"{seed} {word}").choice(free)
            used_as_y.add(other)
            yield word, other, relation
        if len(used_as_y) == BALANCED_PAIRS:
            return


def derive(*, wordnet: Path, vocabulary: Path, spellings: Path, rows: Path, dataset: str, seed: int) -> None:
    """Write `WordNetConcepts` or `WordNetPairs`."""
    lookup, lexicon = Lookup(vocabulary, spellings), WordNet(wordnet)
    words = lookup.spelled(lookup.words.filter(lookup.reachable(lookup.words)), lexicon.senses)
    build = {"WordNetConcepts": around_concepts, "WordNetPairs": once_per_slot}[dataset]
    found = build(Relations(lexicon, words.to_pylist()), seed)
    pairs = pd.DataFrame(found, columns=["x", "y", "relation"]).drop_duplicates(["x", "y"])
    if min((hypernyms := (pairs["relation"] == HYPERNYM).sum()), len(pairs) - hypernyms) < FEWEST_PAIRS:
        raise TooSmall(f"{dataset}: WordNet gives only {len(pairs)} pairs of the vocabulary's words")
    write_dataset(rows, with_splits(dataset, pairs, [], seed), dataset, lookup)
