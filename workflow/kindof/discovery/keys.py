"""A term's key, under which its spellings meet: `Non-small cell lung cancers` is `non small cell
lung cancer`.
"""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.lookup import Lookup
from kindof.patterns.definitions import DENIALS, NUMBERED, PREPOSITIONS
from kindof.storage.parquet import strings


def keys_of(terms: Any, lookup: Lookup) -> pa.Array:
    """Return each term in lower case, with its nouns in the singular and one space for any marks."""
    text = pc.replace_substring_regex(pc.utf8_normalize(strings(terms), "NFC"), r"['’]s($|[^\pL])", r"\1")
    words = pc.split_pattern(
        pc.utf8_trim(pc.replace_substring_regex(text, r"[^\pL\pM\pN+#]+", " "), " "), " "
    )
    coded = words.flatten().dictionary_encode()
    typed = pc.binary_join_element_wise(pc.utf8_lower(coded.dictionary), "n", "-")
    resolved = lookup.resolve(typed)
    singular = pc.utf8_slice_codeunits(lookup.spelled(resolved), 0, -2)
    # AIDS is not the plural of aid, and a lemma may hold marks that a key does not.
    keeps = pc.or_(pc.equal(typed, resolved), pc.match_substring_regex(coded.dictionary, "^[A-Z]{2,5}$"))
    keeps = pc.or_(keeps, pc.match_substring_regex(singular, r"[^\pL\pM\pN]"))
    chosen = pc.if_else(keeps, pc.utf8_lower(coded.dictionary), singular)
    joined = pc.binary_join(pa.ListArray.from_arrays(words.offsets, chosen.take(coded.indices)), " ")
    return pc.replace_substring(joined, " of the ", " of ")


def heads_of(key: str) -> list[str]:
    """Return the shorter terms of which a term is a kind by its very words, from the longest to its
    head noun.

    `chronic disease of lung` gives `disease of lung`, `chronic disease` and `disease`.
    """
    return [head for head in dict.fromkeys(map(" ".join, _reductions(key.split()))) if head != key]


def _reductions(words: list[str]) -> Iterator[list[str]]:
    end = next((at for at, word in enumerate(words) if at and word in PREPOSITIONS), len(words))
    core = end
    while core > 1 and _is_designator(words[core - 1]):
        core -= 1 + (core > 2 and words[core - 2] in NUMBERED)
    if core < end and (subtype := re.fullmatch(r"([a-z]?\d+)[a-z]\d*", words[end - 1])):
        yield [*words[: end - 1], subtype[1]]  # type 1a is a kind of type 1
    starts = [at for at in range(core) if not at or words[at - 1] not in DENIALS or at == core - 1]
    for stop in dict.fromkeys([len(words), end, core]):
        for start in starts:
            yield words[start:stop]
    if core > 2:  # a genetic skin disorder is a genetic disorder
        yield from ([words[at], words[core - 1]] for at in starts if at < core - 2)
    yield [words[core - 1]] if core else []


def head_noun(key: str) -> str:
    return min([key, *heads_of(key)], key=lambda head: head.count(" "))


def _is_designator(word: str) -> bool:
    """Return whether a word only numbers a term, as in `dystrophy 1` and `hepatitis b`."""
    return len(word) == 1 or any(map(str.isdigit, word[:2])) or (not word.strip("ivx") and len(word) < 5)


def word_counts(keys: pa.Array) -> np.ndarray:
    return np.array(pc.count_substring(keys, " ")) + 1
