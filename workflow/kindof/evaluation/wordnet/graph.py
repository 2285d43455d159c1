"""WordNet in memory. A synset is its row number, and a word is spelled as in the vocabulary."""

from collections import defaultdict
from functools import cached_property
from pathlib import Path

from kindof.storage.parquet import metadata_of, open_table, read_table

_PLURALS = [("s", ""), ("ses", "s"), ("ves", "f"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh")]
_PLURALS += [("men", "man"), ("ies", "y")]


class WordNet:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._columns: dict[str, list] = {}

    def __getitem__(self, column: str) -> list:
        """Return a value for each synset; `convert.py` lists the columns."""
        if column not in self._columns:
            self._columns[column] = read_table(self.path, [column])[column].to_pylist()
        return self._columns[column]

    def words(self, synset: int) -> list[str]:
        return [f"{lemma}-{self['pos'][synset]}" for lemma in self["lemmas"][synset]]

    @cached_property
    def senses(self) -> dict[str, list[int]]:
        """Each word's synsets, commonest first."""
        ranked = defaultdict(set)
        for synset, ranks in enumerate(self["senses"]):
            for word, rank in zip(self.words(synset), ranks, strict=True):
                ranked[word].add((rank, synset))
        return {word: [synset for _, synset in sorted(found)] for word, found in ranked.items()}

    @cached_property
    def hyponyms(self) -> list[list[int]]:
        return self.inverse("hypernyms")

    @cached_property
    def irregular_nouns(self) -> dict[str, list[str]]:
        return metadata_of(open_table(self.path))["irregular_nouns"]

    def is_name(self, word: str) -> bool:
        """Return whether the word's commonest sense is written with a capital."""
        sense = self.senses[word][0]
        return self["capitalised"][sense][self.words(sense).index(word)]

    def noun_lemmas(self, form: str) -> list[str]:
        """Return the nouns of which this may be the singular or the plural, by WordNet's own rules."""
        regular = [form.removesuffix(ending) + base for ending, base in _PLURALS if form.endswith(ending)]
        return [
            lemma for lemma in [form, *self.irregular_nouns.get(form, regular)] if f"{lemma}-n" in self.senses
        ]

    def inverse(self, column: str) -> list[list[int]]:
        sources: list[list[int]] = [[] for _ in self[column]]
        for synset, targets in enumerate(self[column]):
            for target in targets:
                sources[target].append(synset)
        return sources

    def ancestors(self, synsets: list[int], steps: int = 100) -> set[int]:
        found: set[int] = set()
        level = set(synsets)
        while level and steps:
            level = {above for synset in level for above in self["hypernyms"][synset]} - found
            found |= level
            steps -= 1
        return found
