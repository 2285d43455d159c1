"""The heads of compounds that are written as one word: Apfelbaum is a Baum (after Koehn and Knight 2003)."""

from collections.abc import Iterable
from functools import cache

from kindof.languages.language import Language

_SHORTEST_PART = 3
_LONGEST_WORD = 60
_COMMON_WORDS = 4000  # a part of the shortest length must be among them, or names would split anywhere


class Compounds:
    """`words` is the vocabulary, tagged and commonest first."""

    def __init__(self, words: Iterable[str], language: Language) -> None:
        self._language, self._rank = language, {word: rank for rank, word in enumerate(words)}
        self._parts = {word[:-2] for word, rank in self._rank.items() if self._is_part(word, rank)}
        self._parts -= set(language.prefixes)
        self.head = cache(self._head)

    def heads(self, lemma: str, letter: str = "n") -> list[str]:
        """Return a word's head, the head of that, and so on."""
        return [head, *self.heads(head, letter)] if (head := self.head(lemma, letter)) else []

    def _head(self, lemma: str, letter: str) -> str | None:
        """Return the longest ending that is a commoner word, and that leaves a modifier."""
        own = self._rank.get(f"{lemma}-{letter}", len(self._rank))
        for cut in range(
            _SHORTEST_PART, len(lemma) - _SHORTEST_PART + 1 if len(lemma) <= _LONGEST_WORD else 0
        ):
            rank = self._rank.get(word := f"{lemma[cut:]}-{letter}", own)
            is_head = rank < own and self._is_part(word, rank) and lemma[cut:] not in self._language.suffixes
            if is_head and self._modifies(lemma[:cut]):
                return lemma[cut:]
        return None

    def _modifies(self, start: str) -> bool:
        stems = {start, *map(start.removesuffix, self._language.links)}
        words = stems | {start + ending for ending in self._language.stem_endings}
        return not self._parts.isdisjoint(words) or any(self.head(stem, "n") for stem in stems)

    @staticmethod
    def _is_part(word: str, rank: int) -> bool:
        return len(word) - 2 > _SHORTEST_PART or (len(word) - 2 == _SHORTEST_PART and rank < _COMMON_WORDS)
