"""From words as people type them to the vocabulary's, and back to how the corpus spells them."""

from collections.abc import Container, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.words import PARTS_OF_SPEECH, split_word
from kindof.storage.parquet import positions_in, read_table, strings

SUGGESTIONS = 4
_NOUN_BIAS = 10  # an untagged word is a noun, unless it is this much commoner as something else


class Lookup:
    """The vocabulary. Words are tagged, as in `dog-n`."""

    def __init__(self, vocabulary: Path, spellings: Path) -> None:
        table = read_table(vocabulary)
        self.words, self._counts = strings(table["word"]), np.append(table["count"], 0)
        self._spellings_path = spellings

    def count(self, words: Any) -> np.ndarray:
        """Return how often each word occurs, or 0 if the vocabulary lacks it."""
        return self._counts[positions_in(self.words, words)]

    def resolve(self, typed: Any) -> pa.Array:
        """Return for each typed word the one that holds most of the tokens written that way."""
        return self._respelled(strings(typed), "reaches", "written", "word")

    def spelled(self, words: Any, listed: Container[str] = ()) -> pa.Array:
        """Return each word in a spelling that the corpus has, unless only its lemma is `listed` in
        a lexicon.
        """
        spellings = self._respelled(words := strings(words), "shown", "word", "written")
        if listed:
            differs = pc.not_equal(words, spellings)
            pairs = zip(words.filter(differs).to_pylist(), spellings.filter(differs).to_pylist(), strict=True)
            chosen = [
                word if word in listed and written not in listed else written for word, written in pairs
            ]
            return pc.replace_with_mask(spellings, differs, pa.array(chosen, pa.string()))
        return spellings

    def reachable(self, words: pa.Array) -> np.ndarray:
        """Return whether each word is the one that its own spelling finds. Answers leave out the others."""
        return np.array(pc.equal(self.resolve(self.spelled(words)), words))

    def tagged_pairs(
        self, typed: Sequence[str], x: np.ndarray, y: np.ndarray
    ) -> tuple[pa.Array, np.ndarray, np.ndarray]:
        """Return tagged words, and x and y as indices into them.

        A pair shares a part of speech where it can.
        """
        split = [split_word(word) for word in typed]
        words = pa.array(
            [f"{lemma}-{letter}" for lemma, _ in split for letter in PARTS_OF_SPEECH], pa.string()
        )
        given = np.array([letter for _, letter in split], str)[:, None]
        resolved = self.resolve(words)
        counts = self.count(resolved).reshape(-1, 3)
        # An inflected verb or adjective is a last resort: a saw is a tool.
        inflected = ~np.array(pc.equal(self.spelled(resolved), words)) & (self.count(words) == 0)
        counts = np.where(inflected.reshape(-1, 3) & [False, True, True], np.minimum(counts, 1), counts)
        weight = np.where((given == "") | (given == PARTS_OF_SPEECH), counts * [_NOUN_BIAS, 1, 1], -1)
        together = np.minimum(weight[x], weight[y])
        # Where one word is unknown, it takes the other's part of speech.
        possible = (
            (weight[x] >= 0)
            & (weight[y] >= 0)
            & (np.minimum(weight[x].max(1), weight[y].max(1)) == 0)[:, None]
        )
        together = np.where(possible, np.maximum(weight[x], weight[y]) + 0.5, together)
        shared = together.max(axis=1) > 0
        x, y = (3 * slot + np.where(shared, together.argmax(1), weight.argmax(1)[slot]) for slot in (x, y))
        return words, x, y

    def tagged(self, typed: str) -> str:
        """Return a typed word with its likeliest part of speech."""
        words, index, _ = self.tagged_pairs([typed], np.zeros(1, int), np.zeros(1, int))
        return words[int(index[0])].as_py()

    def like(self, word: str, most: int | None = None) -> pa.Array:
        """Return the other words of the same part of speech that an answer may hold, or the `most`
        commonest.
        """
        others = self.words.filter(
            pc.and_(pc.ends_with(self.words, word[-2:]), pc.not_equal(self.words, word))
        )
        return others[:most].filter(self.reachable(others[:most]))

    def absence(self, word: str) -> str:
        """Return the message for an unknown word, with near spellings."""
        from rapidfuzz import fuzz, process

        known = list(dict.fromkeys(self.spelled(self.words).to_pylist()))
        lemmas = [each[:-2] for each in known]
        near = process.extract(word[:-2], lemmas, scorer=fuzz.ratio, limit=SUGGESTIONS, score_cutoff=70)
        hint = f"; near spellings: {', '.join(known[index] for *_, index in near)}" if near else ""
        return f"{word!r} is not in the vocabulary{hint}"

    @cached_property
    def _spellings(self) -> dict[str, pa.Table] | None:
        # A study of release 0.1 has none until it is run again.
        if not self._spellings_path.exists():
            return None
        table = read_table(self._spellings_path)
        return {where: table.filter(table[where]) for where in ("reaches", "shown")}

    def _respelled(self, words: pa.Array, where: str, source: str, target: str) -> pa.Array:
        """Return the words through a table; a term of several words that it lacks, by its last word."""
        if self._spellings is None:
            return words
        table = self._spellings[where]

        def looked_up(wanted: pa.Array) -> pa.Array:
            rows = positions_in(table[source], wanted)
            return strings(table[target].take(pa.array(rows, mask=rows < 0)))

        found = looked_up(words)
        several = pc.and_(pc.match_substring(words, "_"), found.is_null())
        if len(terms := words.filter(several)):
            parts = pc.extract_regex(terms, "(?s)(?P<start>.*_)(?P<last>.*)")
            last = looked_up(parts.field("last"))
            joined = pc.binary_join_element_wise(parts.field("start"), last, "")
            found = pc.replace_with_mask(found, several, pc.if_else(self.count(terms) > 0, terms, joined))
        return pc.coalesce(found, words)
