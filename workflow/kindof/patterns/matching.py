"""Matching the patterns: all places of a pattern's first word advance together, an element at a time."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from kindof.patterns.phrases import ADJECTIVE, NAME, NONE, NUMBER, Phrases
from kindof.patterns.templates import SLOTS, anchor_of

MAX_CONJUNCTS = 12


class Matches(NamedTuple):
    """The hyponym and hypernym phrases and the pattern of each match."""

    x: np.ndarray
    y: np.ndarray
    pattern: pa.Array


def find_matches(phrases: Phrases, patterns: Mapping[str, list[str]]) -> Matches:
    """Return the matches of the templates that each pattern lists."""
    templates = [(name, template.split()) for name, listed in patterns.items() for template in listed]
    cue_words = [word for _, elements in templates for word in elements[anchor_of(elements) or 0].split("|")]
    cues = phrases.tokens_of(cue_words)
    found = [_match(phrases, elements, cues) for _, elements in templates]
    x, y = np.concatenate(found, axis=1)
    template = np.repeat(np.arange(len(templates)), [pairs.shape[1] for pairs in found])
    # "Such as" also ends "as well as", and so on: two phrases match once, by the first template.
    _, first = np.unique(x.astype(np.int64) * len(phrases.role) + y, return_index=True)
    # "The winner was Paris" identifies, and does not classify.
    first = first[phrases.role[y[first]] != NAME]
    return Matches(x[first], y[first], pa.array([name for name, _ in templates]).take(template[first]))


def _match(phrases: Phrases, elements: list[str], cues: np.ndarray) -> np.ndarray:
    """Return the hyponym and hypernym phrases of each match, with shape (2, matches)."""
    anchor = anchor_of(elements) or 0
    state = {"anchor": cues[phrases.is_among(cues, elements[anchor].split("|"))]}
    lists = {}
    for direction, side in ((1, elements[anchor + 1 :]), (-1, elements[:anchor][::-1])):
        state["at"] = phrases.step(state["anchor"], direction)
        for element in side:
            fits = _advance(phrases, state, element, direction)
            state = {name: values[fits] for name, values in state.items()}
            if element == "S" or (element in SLOTS and element.endswith("+")):
                lists[element[0].replace("S", "X")] = 1 if element == "S" else direction
    pairs = np.array([state["X"], state["Y"]])
    for slot, direction in lists.items():
        pairs = np.concatenate(list(_with_conjuncts(phrases, pairs, "XY".index(slot), direction)), axis=1)
    return pairs[:, pairs[0] != pairs[1]]


def _advance(phrases: Phrases, state: dict[str, np.ndarray], element: str, direction: int) -> np.ndarray:
    """Move past one element, noting what fills a slot. Return which candidates have it."""
    at = state["at"]
    if element not in SLOTS:
        present = phrases.is_among(at, element.removesuffix("?").split("|"))
        state["at"] = np.where(present, phrases.step(at, direction), at)
        return present | element.endswith("?")
    if element == "S":
        found = phrases.subject(state["anchor"])
    else:
        found = phrases.head_from[at] if direction > 0 else phrases.ending_at(at)
    state["at"] = phrases.after(found) if direction > 0 else phrases.step(phrases.start[found], -1)
    fits = (found != NONE) & ~phrases.negated(found)
    if element in ("Ya+", "Ythe+"):
        fits &= _is_predicate(phrases, at, found, definite=element == "Ythe+")
    if element in ("Y", "Ys") and direction < 0:
        found = phrases.governor(found)
    if element == "Ys":
        fits &= phrases.is_plural(found)
    if element == "Y<":
        fits &= phrases.shard.head[found] < 0
    is_kind = phrases.is_among(found, phrases.language.kinds, lemmas=True)
    if element == "KIND":
        return fits & is_kind
    state["Y" if element[0] == "Y" else "X"] = found
    return fits & ~(is_kind & phrases.is_among(phrases.step(found, 1), phrases.language.after_kinds))


def _is_predicate(phrases: Phrases, first: np.ndarray, found: np.ndarray, definite: bool) -> np.ndarray:
    """Return whether each phrase, which starts at `first`, says what the subject is."""
    after = phrases.after(found)
    modifies = (phrases.role[after] == ADJECTIVE) & (phrases.shard.head[found] == 1)
    has_the = phrases.is_among(first, phrases.language.definite)
    indefinite = phrases.is_among(first, phrases.language.indefinite) | (phrases.is_plural(found) & ~has_the)
    measures = (phrases.role[first] == NUMBER) | (
        phrases.role[phrases.step(first, 1)] == NUMBER
    ) & phrases.is_plural(found)
    return (has_the if definite else indefinite) & ~modifies & ~measures


def _with_conjuncts(phrases: Phrases, pairs: np.ndarray, slot: int, direction: int) -> Iterator[np.ndarray]:
    for _ in range(MAX_CONJUNCTS):
        yield pairs
        pairs = pairs.copy()
        pairs[slot] = phrases.coordinated(pairs[slot], direction)
        pairs = pairs[:, (pairs[slot] != NONE) & ~phrases.negated(pairs[slot])]
        if not pairs.size:
            return
