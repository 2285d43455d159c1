"""A term's key, under which its spellings meet, and its heads.

The key of `Non-small cell lung cancers` is `non small cell lung cancer`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kindof.corpus.lookup import Lookup
from kindof.languages.compounds import Compounds
from kindof.languages.language import Language
from kindof.storage.parquet import positions_in, strings

# A comma between words, outside brackets. Those of 1,4-dioxane and N,N-dimethylglycine are not.
_COMMA = re.compile(r"(?:,[\s_]+|(?<=[^\W\d]{3}),(?=[^\W\d]{3}))(?![^(]*\))")


class Grammar:
    """How terms are built, in one language and from one corpus's words."""

    def __init__(self, lookup: Lookup, language: Language) -> None:
        self.lookup, self.language = lookup, language

    def keys(self, terms: Any) -> pa.Array:
        """Return each term in lower case, with its words uninflected and one space for any marks."""
        text = pc.utf8_normalize(strings(terms), "NFC")
        if genitives := "|".join(map(re.escape, self.language.genitives)):
            text = pc.replace_substring_regex(text, rf"(?:{genitives})($|[^\pL])", r"\1")
        words = pc.split_pattern(
            pc.utf8_trim(pc.replace_substring_regex(text, r"[^\pL\pM\pN+#]+", " "), " "), " "
        )
        coded = words.flatten().dictionary_encode()
        plain = self._uninflected(coded.dictionary).take(coded.indices)
        keys = pc.binary_join(pa.ListArray.from_arrays(words.offsets, plain), " ")
        for of in self.language.of:
            for article in self.language.definite:
                keys = pc.replace_substring(keys, f" {of} {article} ", f" {of} ")
        return keys

    def uninverted(self, terms: Any) -> pa.Array:
        """Return `acute myeloid leukemia` for a thesaurus's `leukemia, myeloid, acute`.

        Any other term stays as it is, as do `hand, foot and mouth disease` and `1,4-dioxane`.
        """
        terms, language = strings(terms), self.language
        if language.head_first:
            return terms
        joiners = {"&", *language.conjunctions, *language.prepositions}

        def turned(term: str) -> str:
            head, *modifiers = _COMMA.split(term)
            is_plain = joiners.isdisjoint(re.split(r"[\s_]", " ".join(modifiers).lower()))
            return " ".join([*reversed(modifiers), head]) if is_plain else term

        has_comma = pc.match_substring(terms, ",")
        return pc.replace_with_mask(
            terms, has_comma, strings(list(map(turned, terms.filter(has_comma).to_pylist())))
        )

    def heads(self, key: str) -> list[str]:
        """Return the shorter terms of which a term is a kind by its very words, the longest first.

        `chronic disease of lung` gives `disease of lung`, `chronic disease` and `disease`.
        """
        phrases = list(map(" ".join, self._reductions(key.split()))) if " " in key else [key]
        parts = self._compounds.heads(phrases[-1]) if self.language.links else []
        return [head for head in dict.fromkeys([*phrases, *parts]) if head != key]

    def head_noun(self, key: str) -> str:
        return min([key, *self.heads(key)], key=lambda head: head.count(" "))

    def head_matrix(self, keys: Sequence[str], known: Any) -> sparse.csr_array:
        """Return a 1 for each of each key's heads that is `known`, with shape (keys, known)."""
        heads = [self.heads(key) if " " in key or self.language.links else [] for key in keys]
        columns = positions_in(known, pa.array([head for listed in heads for head in listed], pa.string()))
        rows = np.repeat(np.arange(len(keys)), list(map(len, heads)))[columns >= 0]
        return sparse.csr_array(
            (np.ones(len(rows), np.float32), (rows, columns[columns >= 0])), (len(keys), len(known))
        )

    def is_vague(self, keys: pa.Array) -> np.ndarray:
        """Return whether each phrase opens with a word that judges or counts, or has no word at all."""
        openings, nouns, collectives, of = (
            "|".join(map(re.escape, getattr(self.language, name))) or "\n"
            for name in ("vague_openings", "vague_nouns", "collectives", "of")
        )
        vague = rf"^({openings}) |^({nouns})($| ({of}) )|^({collectives}) ({of}) "
        return np.array(pc.match_substring_regex(keys, vague)) | ~np.array(
            pc.match_substring_regex(keys, r"\pL\pL")
        )

    @cached_property
    def _compounds(self) -> Compounds:
        return Compounds(self.lookup.words.to_pylist(), self.language)

    def _uninflected(self, words: pa.Array) -> pa.Array:
        found = lower = pc.utf8_lower(words)
        # AIDS is not the plural of aid.
        settled = pc.match_substring_regex(words, "^[A-Z]{2,5}$")
        for letter in self.language.inflected:
            resolved = self.lookup.resolve(pc.binary_join_element_wise(lower, letter, "-"))
            plain = pc.utf8_slice_codeunits(self.lookup.spelled(resolved), 0, -2)
            # A lemma may hold marks that a key does not.
            found = pc.if_else(
                pc.or_(settled, pc.match_substring_regex(plain, r"[^\pL\pM\pN]")), found, plain
            )
            settled = pc.or_(pc.or_(settled, pc.not_equal(found, lower)), self.lookup.count(resolved) > 0)
        return found

    def _reductions(self, words: list[str]) -> Iterator[list[str]]:
        language = self.language
        if language.head_first:
            yield from (words[:stop] for stop in range(len(words), 0, -1) if self._may_end(words, stop))
            return
        end = next((at for at, word in enumerate(words) if at and word in language.prepositions), len(words))
        core = end
        while core > 1 and _is_designator(words[core - 1]):
            core -= 1 + (core > 2 and words[core - 2] in language.numbered)
        if core < end and (subtype := re.fullmatch(r"([a-z]?\d+)[a-z]\d*", words[end - 1])):
            yield [*words[: end - 1], subtype[1]]  # type 1a is a kind of type 1
        starts = [
            at for at in range(core) if not at or words[at - 1] not in language.denials or at == core - 1
        ]
        for stop in dict.fromkeys([len(words), end, core]):
            for start in starts:
                yield words[start:stop]
        if core > 2:  # a genetic skin disorder is a genetic disorder
            yield from ([words[at], words[core - 1]] for at in starts if at < core - 2)
        yield [words[core - 1]] if core else []

    def _may_end(self, words: list[str], stop: int) -> bool:
        language = self.language
        return stop == 1 or words[stop - 1] not in (
            *language.prepositions,
            *language.definite,
            *language.denials,
        )


def _is_designator(word: str) -> bool:
    """Return whether a word only numbers a term, as in `dystrophy 1` and `hepatitis b`."""
    return len(word) == 1 or any(map(str.isdigit, word[:2])) or (not word.strip("ivx") and len(word) < 5)


def word_counts(keys: pa.Array) -> np.ndarray:
    return np.array(pc.count_substring(keys, " ")) + 1
