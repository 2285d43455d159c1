"""From words as people type them to the vocabulary's."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.words import PARTS_OF_SPEECH, split_word
from kindof.storage.parquet import positions_in, read_table

SUGGESTIONS = 4
_NOUN_BIAS = 10  # an untagged word is a noun, unless it is this much commoner as something else


class Lookup:
    def __init__(self, vocabulary: Path) -> None:
        table = read_table(vocabulary)
        self.words, self._counts = table["word"].combine_chunks(), np.append(table["count"], 0)

    def count(self, words: object) -> np.ndarray:
        return self._counts[positions_in(self.words, words)]

    def tagged_pairs(
        self, typed: Sequence[str], x: np.ndarray, y: np.ndarray
    ) -> tuple[pa.Array, np.ndarray, np.ndarray]:
        """Words, and the indices of x and y among them. Two words share a part of speech where they can."""
        split = [split_word(word) for word in typed]
        words = pa.array(
            [f"{lemma}-{letter}" for lemma, _ in split for letter in PARTS_OF_SPEECH], pa.string()
        )
        allowed = np.array(
            [[given in ("", letter) for letter in PARTS_OF_SPEECH] for _, given in split]
        ).reshape(-1, 3)
        weight = np.where(allowed, self.count(words).reshape(-1, 3) * [_NOUN_BIAS, 1, 1], -1)
        together = np.minimum(weight[x], weight[y])
        shared = together.max(axis=1) > 0
        x, y = (
            3 * slot + np.where(shared, together.argmax(axis=1), weight.argmax(axis=1)[slot])
            for slot in (x, y)
        )
        return words, x, y

    def tagged(self, typed: str) -> str:
        words, index, _ = self.tagged_pairs([typed], np.zeros(1, int), np.zeros(1, int))
        return words[int(index[0])].as_py()

    def like(self, word: str) -> pa.Array:
        """The other words of the same part of speech."""
        return self.words.filter(pc.and_(pc.ends_with(self.words, word[-2:]), pc.not_equal(self.words, word)))

    def absence(self, word: str) -> str:
        from rapidfuzz import fuzz, process

        lemmas = pc.utf8_slice_codeunits(self.words, 0, -2).to_pylist()
        near = process.extract(word[:-2], lemmas, scorer=fuzz.ratio, limit=SUGGESTIONS, score_cutoff=70)
        hint = (
            f"; near spellings: {', '.join(self.words[place].as_py() for *_, place in near)}" if near else ""
        )
        return f"{word!r} is not in the vocabulary{hint}"
