"""The paper's tokens: `word:POS` without punctuation, with compounds, names and numbers each as one."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.shards import Shard
from kindof.kernels import kernel
from kindof.storage.parquet import positions_in, strings

PERSON, COMPANY, NUMBER = "PERSON:PROPN", "COMPANY:PROPN", "NUMBER:NUM"
LONGEST_COMPOUND = 4
NameWords = Mapping[str, list[str]]  # the language's `titles` and `company_endings`


class Collapsed(NamedTuple):
    labels: pa.Array  # may repeat
    label: np.ndarray  # for each token, an index into `labels`
    sentence: np.ndarray
    plural: np.ndarray
    upper: np.ndarray


def collapse(
    shard: Shard, compounds: pa.Array, spell: Callable[[pa.Array], pa.Array], names: NameWords
) -> Collapsed:
    """Return a shard's tokens.

    `spell` turns a noun such as `specie-n` into the one that a lexicon would list.
    """
    types = shard.types("form", "lemma", "upos", "xpos", "word")
    form, lemma, upos, xpos, word = (column.combine_chunks() for column in types.columns)
    nouns = pc.ends_with(word, "-n").fill_null(False)
    lemma = pc.replace_with_mask(lemma, nouns, pc.utf8_slice_codeunits(spell(word.filter(nouns)), 0, -2))
    lower = pc.utf8_lower(form)

    def of_tokens(of_types: pa.Array) -> np.ndarray:
        return of_types.to_numpy(zero_copy_only=False)[shard.type]

    def joined(words: list[pa.Array], starts: np.ndarray) -> pa.Array:
        return pc.binary_join_element_wise(
            *(each.take(shard.type[starts + at]) for at, each in enumerate(words)), "_"
        )

    # Every run of tokens that may become one: where it starts, its length and its label.
    is_ampersand = of_tokens(pc.equal(form, "&"))
    starts, lengths = _names(of_tokens(pc.equal(upos, "PROPN")), is_ampersand, shard.first)
    runs = [(starts, lengths, _name_labels(lemma, shard.type, starts, lengths, names))]
    is_noun = of_tokens(pc.equal(upos, "NOUN"))
    continues, starts = np.append(is_noun & ~shard.first, False), np.flatnonzero(is_noun)
    for size in range(2, LONGEST_COMPOUND + 1):
        starts = starts[continues[starts + size - 1]]
        for modifiers in (lemma, lower):  # WordNet has both `car_company` and `sports_car`
            words = joined([modifiers] * (size - 1) + [lemma], starts)
            known = positions_in(compounds, words) >= 0
            labels = pc.binary_join_element_wise(words.filter(known), "NOUN", ":")
            runs.append((starts[known], np.full(known.sum(), size), labels))

    is_number = pc.and_(pc.equal(upos, "NUM"), pc.match_substring_regex(form, r"^\d"))
    single = pc.if_else(is_number, NUMBER, pc.binary_join_element_wise(lemma, upos, ":"))
    label, length = shard.type.astype(np.int32), np.ones(len(shard.type), np.int16)
    offset = len(single)
    for starts, lengths, labels in runs:  # the longest comes last, and wins
        label[starts], length[starts] = offset + np.arange(len(labels)), lengths
        offset += len(labels)
    kept = _run_starts(length, of_tokens(pc.is_in(upos, pa.array(["PUNCT", "SPACE"]))))
    is_plural = pc.or_(pc.ends_with(xpos, "S"), pc.not_equal(lower, lemma))
    return Collapsed(
        pa.concat_arrays([single, *(labels for *_, labels in runs)]),
        label[kept],
        shard.sentence[kept],
        of_tokens(is_plural)[kept + length[kept] - 1],
        of_tokens(pc.utf8_is_upper(pc.utf8_slice_codeunits(form, 0, 1)))[kept],
    )


def _name_labels(
    lemma: pa.Array, types: np.ndarray, starts: np.ndarray, lengths: np.ndarray, names: NameWords
) -> pa.Array:
    ends = np.cumulative_sum(lengths, include_initial=True)
    words = lemma.take(types[np.arange(ends[-1]) + np.repeat(starts - ends[:-1], lengths)])
    whole = pc.binary_join(pa.ListArray.from_arrays(ends.astype(np.int32), words), "_")
    labels = pc.binary_join_element_wise(whole, "PROPN", ":")
    labels = pc.if_else(
        pc.is_in(words.take(ends[1:] - 1), strings(names["company_endings"])), COMPANY, labels
    )
    return pc.if_else(pc.is_in(words.take(ends[:-1]), strings(names["titles"])), PERSON, labels)


@kernel()
def _names(is_name: np.ndarray, is_ampersand: np.ndarray, first: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the starts and lengths of the runs of two or more proper nouns, which `&` may join."""
    starts, lengths = np.empty((2, len(first) // 2), np.int64)
    size = start = 0
    while start < len(first):
        last = start
        for token in range(start + 1, len(first) if is_name[start] else 0):
            if first[token] or not (is_name[token] or (is_ampersand[token] and token == last + 1)):
                break
            last = token if is_name[token] else last
        if last > start:
            starts[size], lengths[size] = start, last - start + 1
            size += 1
        start = last + 1
    return starts[:size], lengths[:size]


@kernel()
def _run_starts(length: np.ndarray, is_punctuation: np.ndarray) -> np.ndarray:
    kept = np.empty(len(length), np.int64)
    size = token = 0
    while token < len(length):
        kept[size] = token
        size += not is_punctuation[token]
        token += length[token]
    return kept[:size]
