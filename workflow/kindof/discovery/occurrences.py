"""Where terms occur in a shard. A term is known here by a hash of the words of its key."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.shards import Shard
from kindof.discovery.grammar import Grammar
from kindof.kernels import kernel
from kindof.patterns.phrases import HYPHEN, JOINER, NONE, NUMBER, Phrases

_BASE = np.uint64(0x9E3779B97F4A7C15)
_LONGEST_LISTED = 16  # tokens


class Hashes(NamedTuple):
    """The hash of `a b` is a's `value` times b's `shift`, plus b's `value`."""

    value: np.ndarray
    shift: np.ndarray
    endings: np.ndarray  # the hashes of all last words, last two words and so on


class Occurrences(NamedTuple):
    term: np.ndarray  # its hash
    first: np.ndarray
    last: np.ndarray
    head: np.ndarray
    whole: np.ndarray  # whether it is all of its noun phrase


def hashes_of(keys: pa.Array) -> Hashes:
    words = pc.split_pattern(keys, " ")
    coded = words.flatten().dictionary_encode()
    values = pd.util.hash_array(np.array(coded.dictionary.to_pylist(), object), categorize=False)
    values[np.array(pc.equal(coded.dictionary, ""), bool)] = 0
    return Hashes(*_hashed(values[coded.indices], words.offsets.to_numpy()))


class TermScanner:
    """Finds a shard's noun phrases and their endings, and the `listed` terms however they are tagged."""

    def __init__(self, shard: Shard, grammar: Grammar, listed: Hashes) -> None:
        self.shard, self.phrases, self._listed = shard, Phrases(shard, grammar.language), listed
        value, shift, _ = hashes_of(grammar.keys(shard.types("form")["form"]))
        self.word = value[shard.type]
        """The hash of each token; 0 for a mark."""
        self._shift = shift[shard.type]
        after_of = self.phrases.tokens_of(grammar.language.of) + 1
        after_of = after_of[after_of < len(self.word)]
        articles = after_of[self.phrases.is_among(after_of, grammar.language.definite)]
        self._skipped = np.isin(self.phrases.role[:-1], (HYPHEN, JOINER))
        self._skipped[articles] = True

    def occurrences(self) -> Occurrences:
        phrases = self.phrases
        heads = np.flatnonzero(phrases.head_from[:-1] == np.arange(len(self.word), dtype=np.int32))
        first, last = phrases.term_span(heads)
        # A term may go on with `of`, as in loss of appetite.
        of = phrases.step(heads, 1)
        objects = np.where(
            phrases.is_among(of, phrases.language.of), phrases.head_from[phrases.step(of, 1)], NONE
        )
        object_first = phrases.term_span(objects[objects != NONE])[0]
        plain = object_first - self._skipped[object_first - 1] == of[objects != NONE] + 1
        governs = np.flatnonzero(objects != NONE)[plain]
        numbered = np.flatnonzero(last > heads)
        which = np.concatenate([np.arange(len(heads)), numbered, governs])
        ends = np.concatenate([heads, last[numbered], objects[governs]])
        role = phrases.role[:-1]
        opens_a_word = ~self._skipped & (role != NUMBER) & (np.roll(role, 1) != HYPHEN)
        tokens = self.word, self._shift, self._skipped
        found = Occurrences(*_endings(*tokens, opens_a_word, first[which], heads[which], ends))
        if not len(self._listed.value):
            return found
        wanted, endings = np.sort(self._listed.value), np.unique(self._listed.endings)
        term, start, stop = _listed(*tokens, self.shard.first, wanted, endings)
        known = np.isin(found.term, wanted)
        new = ~np.isin(start << 32 | stop, found.first[known] << 32 | found.last[known])
        more = term[new], start[new], stop[new], stop[new], np.zeros(new.sum(), bool)
        return Occurrences(*map(np.concatenate, zip(found, more, strict=True)))


@kernel()
def _hashed(words: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    value, shift = np.zeros(len(offsets) - 1, np.uint64), np.ones(len(offsets) - 1, np.uint64)
    endings = np.zeros(len(words), np.uint64)
    for key in range(len(value)):
        for at in range(offsets[key + 1] - 1, offsets[key] - 1, -1):
            if words[at]:
                value[key] += words[at] * shift[key]
                shift[key] *= _BASE
            endings[at] = value[key]
    return value, shift, endings


@kernel()
def _endings(
    word: np.ndarray,
    shift: np.ndarray,
    skipped: np.ndarray,
    opens_a_word: np.ndarray,
    firsts: np.ndarray,
    heads: np.ndarray,
    lasts: np.ndarray,
) -> tuple[np.ndarray, ...]:
    """Return the occurrences that end at each of `lasts`, and start between its first token and its head."""
    size = (heads - firsts + 1).sum()
    terms, spans, whole = np.empty(size, np.uint64), np.empty((3, size), np.int64), np.empty(size, np.bool_)
    found = 0
    for first, head, last in zip(firsts, heads, lasts):  # noqa: B905
        value, scale = np.uint64(0), np.uint64(1)
        for token in range(last, first - 1, -1):
            if skipped[token]:
                continue
            if not word[token]:
                break
            value += word[token] * scale
            scale *= shift[token]
            if token == first or (token <= head and opens_a_word[token]):
                terms[found], whole[found] = value, token == first
                spans[0, found], spans[1, found], spans[2, found] = token, last, head
                found += 1
    return terms[:found], spans[0, :found], spans[1, :found], spans[2, :found], whole[:found]


@kernel(inline="always")
def _among(ascending: np.ndarray, value: int) -> Any:
    at = np.searchsorted(ascending, value)
    return at < len(ascending) and ascending[at] == value


@kernel()
def _listed(
    word: np.ndarray,
    shift: np.ndarray,
    skipped: np.ndarray,
    opens: np.ndarray,
    wanted: np.ndarray,
    endings: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the hash and the first and last token of each stretch of a sentence that is a wanted term."""
    maybe = np.zeros(1 << 22, np.bool_)  # which spares most tokens a search
    maybe[endings >> np.uint64(42)] = True
    terms, firsts, lasts = [np.uint64(0)][:0], [0][:0], [0][:0]
    for last in range(len(word)):
        value, scale = np.uint64(0), np.uint64(1)
        for token in range(last, last if skipped[last] else max(last - _LONGEST_LISTED, -1), -1):
            if not skipped[token]:
                value += word[token] * scale
                scale *= shift[token]
                if not word[token] or not maybe[value >> np.uint64(42)] or not _among(endings, value):
                    break
                if _among(wanted, value):
                    terms.append(value)
                    firsts.append(token)
                    lasts.append(last)
            if opens[token]:
                break
    return np.array(terms), np.array(firsts), np.array(lasts)
