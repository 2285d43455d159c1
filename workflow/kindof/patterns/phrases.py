"""Noun phrases, coordinations and subjects, from what the three schemes of trees have in common."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.shards import Shard
from kindof.kernels import kernel
from kindof.languages.language import Language
from kindof.storage.parquet import positions_in

NONE = -1
OTHER, NOUN, NAME, ADJECTIVE, MODIFIER, PARTICIPLE, JOINER, SEPARATOR, NEGATION, NUMBER, HYPHEN, LABEL = (
    range(12)
)
_ROLE_OF_UPOS = {"NOUN": NOUN, "PROPN": NAME, "ADJ": ADJECTIVE, "DET": MODIFIER, "NUM": NUMBER}
_ROLE_OF_UPOS |= {"ADV": MODIFIER, "VERB": PARTICIPLE}
MAX_TERM_TOKENS = 12


def _roles_of_forms(language: Language) -> dict[str, int]:
    return {
        **dict.fromkeys(['"', "“", "``", *language.possessives, *language.not_in_terms], MODIFIER),
        **dict.fromkeys(language.genitives, JOINER),
        **dict.fromkeys(["-", "\u2010", "\u2011"], HYPHEN),
        **dict.fromkeys([",", *language.conjunctions], SEPARATOR),
        **dict.fromkeys(language.negations, NEGATION),
        **dict.fromkeys(language.not_in_phrases, OTHER),
    }


class Phrases:
    """A phrase is known by the position of its head noun. Every array ends with an entry for NONE."""

    def __init__(self, shard: Shard, language: Language) -> None:
        self.language = language
        types = shard.types("form", "lemma", "upos", "xpos")
        self.shard, self.forms, self.lemmas = shard, pc.utf8_lower(types["form"]), types["lemma"]
        roles = np.full(len(types), OTHER, np.int8)
        for column, role_of in ((types["upos"], _ROLE_OF_UPOS), (self.forms, _roles_of_forms(language))):
            index = positions_in(list(role_of), column)
            roles[index >= 0] = np.array(list(role_of.values()))[index[index >= 0]]
        self.role = np.append(roles[shard.type], np.int8(OTHER))
        numbered = np.flatnonzero((self.role[1:] == NUMBER) & (self.role[:-1] != OTHER))
        self.role[numbered[self.is_among(numbered, language.numbered)]] = LABEL
        self._plural = np.array(
            pc.or_(pc.ends_with(types["xpos"], "S"), pc.not_equal(self.forms, self.lemmas))
        )
        self._short = np.array(pc.match_substring_regex(self.forms, r"^(\d\d?[a-z]?|[ivx]+)$"))
        self.opens = np.append(shard.first, True)
        self._trailing = _trailing_adjectives(self.role, shard.head) if language.head_first else None
        self.head_from, self.start = _chunk(self.role, shard.head, self.opens)

    def step(self, tokens: np.ndarray, direction: int) -> np.ndarray:
        """Return the next token to the right (1) or left (-1), or NONE at the end of the sentence."""
        return np.where((tokens == NONE) | self.opens[tokens + (direction > 0)], NONE, tokens + direction)

    def end(self, phrases: np.ndarray) -> np.ndarray:
        """Return each phrase's last token, which is its head unless adjectives follow that."""
        return phrases if self._trailing is None else phrases + self._trailing[phrases].clip(min=0)

    def after(self, phrases: np.ndarray) -> np.ndarray:
        return self.step(self.end(phrases), 1)

    def is_among(self, tokens: np.ndarray, words: Collection[str], lemmas: bool = False) -> np.ndarray:
        spellings, types = self.lemmas if lemmas else self.forms, self.shard.type[tokens]
        if len(types) < len(spellings):
            spellings, types = spellings.take(types), np.arange(len(types))
        return (positions_in(list(words), spellings) >= 0)[types] & (tokens != NONE)

    def tokens_of(self, words: Collection[str]) -> np.ndarray:
        """Return the positions of all tokens that are among these words."""
        return np.flatnonzero((positions_in(list(words), self.forms) >= 0)[self.shard.type])

    def ending_at(self, tokens: np.ndarray) -> np.ndarray:
        tokens = np.where(self.is_among(tokens, ['"', "”", "“", "''"]), self.step(tokens, -1), tokens)
        tokens = tokens if self._trailing is None else tokens + self._trailing[tokens].clip(max=0)
        return np.where(self.head_from[tokens] == tokens, tokens, NONE)

    def negated(self, phrases: np.ndarray) -> np.ndarray:
        return self.role[self.step(self.start[phrases], -1)] == NEGATION

    def is_plural(self, phrases: np.ndarray) -> np.ndarray:
        return self._plural[self.shard.type[phrases]] & (phrases != NONE)

    def governor(self, phrases: np.ndarray) -> np.ndarray:
        """Return `diseases` for `lung` in "diseases of the lung", if only the first is plural; or
        else the phrase.
        """
        preposition = self.step(self.start[phrases], -1)
        earlier = self.ending_at(self.step(preposition, -1))
        climbs = (
            self.is_among(preposition, self.language.prepositions)
            & self.is_plural(earlier)
            & ~self.is_plural(phrases)
        )
        return np.where(climbs, earlier, phrases)

    def subject(self, verbs: np.ndarray) -> np.ndarray:
        """Return each verb's subject. spaCy and WaCky hang it on the copula, and UD on the predicate."""
        own = self._subjects[verbs]
        parent = verbs + self.shard.head[verbs]
        subject = np.where((own == NONE) & (parent > verbs), self._subjects[parent], own)
        is_noun = np.isin(self.role[subject], (NOUN, NAME, LABEL))
        return np.where(is_noun & (subject < verbs) & (verbs != NONE), self.head_from[subject], NONE)

    def coordinated(self, phrases: np.ndarray, direction: int) -> np.ndarray:
        """Return the next phrase of a list such as "cats, dogs and mice", or NONE."""
        edge = self.step(self.end(phrases) if direction > 0 else self.start[phrases], direction)
        separated = self.role[edge] == SEPARATOR
        beyond = self.step(edge, direction)
        beyond = np.where(self.role[beyond] == SEPARATOR, self.step(beyond, direction), beyond)
        found = self.head_from[beyond] if direction > 0 else self.ending_at(beyond)
        later = found if direction > 0 else phrases
        return np.where(separated & self._is_conjunct[later], found, NONE)

    def term_span(self, phrases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the first and last token of each phrase's term: its head, with modifiers and any
        number after.
        """
        after = self.step(phrases, 1)
        numbered = (
            (self.role[after] == NUMBER)
            & self._short[self.shard.type[after]]
            & (self.head_from[after] == NONE)
        )
        last = np.where(numbered & (self.shard.head[after] == -1), after, self.end(phrases))
        return _term_starts(self.role, self.start, phrases), last

    def terms(self, phrases: np.ndarray) -> tuple[pa.Array, pa.Array]:
        """Return each phrase's head and its whole term, spelled as words are:
        `non-small_cell_lung_cancer`.
        """
        first, last = self.term_span(phrases)
        head = self.lemmas.take(self.shard.type[phrases]).combine_chunks()
        before = pc.utf8_lower(self.shard.texts(first, phrases - 1))
        after = pc.utf8_lower(self.shard.texts(phrases + 1, last))
        whole = pc.utf8_trim(pc.binary_join_element_wise(before, head, after, " "), " ")
        return head, pc.replace_substring(pc.replace_substring(whole, "- ", "-"), " ", "_")

    @cached_property
    def _subjects(self) -> np.ndarray:
        subjects = np.full(len(self.role), NONE, np.int32)
        tokens = np.flatnonzero(self._has_relation(self.language.subject_relations))
        subjects[tokens + self.shard.head[tokens]] = tokens
        return subjects

    @cached_property
    def _is_conjunct(self) -> np.ndarray:
        """Whether each phrase is coordinated with an earlier one. In UD, a name's first word says so."""
        conjunct = np.zeros(len(self.role), bool)
        conjunct[self.head_from[np.flatnonzero(self._has_relation(self.language.conjunct_relations))]] = True
        conjunct[NONE] = False
        return conjunct

    def _has_relation(self, names: Collection[str]) -> np.ndarray:
        listed = [name.lower().partition(":")[0] in names for name in self.shard.metadata["relations"]]
        return np.array(listed, bool)[self.shard.relation]


@kernel()
def _trailing_adjectives(role: np.ndarray, head: np.ndarray) -> np.ndarray:
    """Return for each noun the number of its adjectives that follow it, and for each of those its offset.

    Their role becomes OTHER, so that they open no phrase.
    """
    trailing = np.zeros(len(role), np.int32)
    for token in range(len(head)):
        noun = token + head[token]
        if role[token] == ADJECTIVE and role[noun] in (NOUN, NAME) and noun + trailing[noun] == token - 1:
            trailing[noun] += 1
            trailing[token], role[token] = head[token], OTHER
    return trailing


@kernel()
def _chunk(role: np.ndarray, head: np.ndarray, opens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the head of the phrase that each token is in, and the first token of each phrase."""
    head_from, start = np.full(len(role), NONE, np.int32), np.full(len(role), NONE, np.int32)
    for token in range(len(head) - 1, -1, -1):
        own, following = role[token], role[token + 1]
        onward = NONE if opens[token + 1] else head_from[token + 1]
        before = OTHER if opens[token] else role[token - 1]
        modifies = token < token + head[token] <= onward
        if own in (NOUN, NAME, LABEL):
            joined = following in (JOINER, HYPHEN) or own == following == NAME or own == LABEL
            goes_on = joined or (modifies and following != MODIFIER and following != NUMBER)
            found = onward if onward != NONE and goes_on else token
        elif own == PARTICIPLE:
            in_compound = before == HYPHEN or following == HYPHEN
            found = (
                onward
                if (modifies and following != MODIFIER and following != NUMBER) or in_compound
                else NONE
            )
        elif own == OTHER and following == HYPHEN:
            found = onward  # a prefix such as anti-
        elif own == SEPARATOR:
            found = onward if before == ADJECTIVE and following == ADJECTIVE else NONE
        else:
            found = NONE if own in (OTHER, NEGATION) else onward
        head_from[token] = found
        if found != NONE:
            start[found] = token
    return head_from, start


@kernel()
def _term_starts(role: np.ndarray, start: np.ndarray, phrases: np.ndarray) -> np.ndarray:
    firsts = np.empty(len(phrases), np.int64)
    for number, head in enumerate(phrases):
        first = head
        for token in range(head - 1, max(start[head], head - MAX_TERM_TOKENS + 1) - 1, -1):
            own, before = role[token], role[token - 1] if token > start[head] else OTHER
            if own == HYPHEN or (own == JOINER and before == NAME) or (own == NUMBER and before == LABEL):
                continue
            if own not in (NOUN, NAME, ADJECTIVE, PARTICIPLE, LABEL) and role[token + 1] != HYPHEN:
                break
            first = token
        firsts[number] = first
    return firsts
