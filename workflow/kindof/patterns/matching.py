"""Matching the patterns: all places of a pattern's first word advance together, an element at a time."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.patterns.definitions import KINDS, PATTERNS
from kindof.patterns.phrases import NAME, NONE, Phrases
from kindof.storage.parquet import positions_in

_SLOTS = ("X", "X+", "Y", "Y+", "Y<", "S", "KIND")
MAX_CONJUNCTS = 12


def find_matches(phrases: Phrases) -> pa.Table:
    """Return x, y, the pattern and the hyponym's token for each match, by head noun and by whole term."""
    templates = [(name, template.split()) for name, listed in PATTERNS.items() for template in listed]
    cue_words = [word for _, elements in templates for word in elements[_anchor(elements)].split("|")]
    cues = np.flatnonzero((positions_in(cue_words, phrases.forms) >= 0)[phrases.shard.type])
    found = [_match(phrases, elements, cues) for _, elements in templates]
    x, y = np.concatenate(found, axis=1)
    template = np.repeat(np.arange(len(templates)), [pairs.shape[1] for pairs in found])
    # "Such as" also ends "as well as", and so on: two phrases match once, by the first template.
    _, first = np.unique(x.astype(np.int64) * len(phrases.role) + y, return_index=True)
    names = pa.array([name for name, _ in templates]).take(template[first])
    return pa.concat_tables(_heads_and_terms(phrases, x[first], y[first], names))


def _anchor(elements: list[str]) -> int:
    return next(index for index, each in enumerate(elements) if each not in _SLOTS and each[-1] != "?")


def _match(phrases: Phrases, elements: list[str], cues: np.ndarray) -> np.ndarray:
    """Return the hyponym and hypernym phrases of each match, with shape (2, matches)."""
    anchor = _anchor(elements)
    state = {"anchor": cues[phrases.is_among(cues, elements[anchor].split("|"))]}
    lists = {}
    for direction, side in ((1, elements[anchor + 1 :]), (-1, elements[:anchor][::-1])):
        state["at"] = phrases.step(state["anchor"], direction)
        for element in side:
            fits = _advance(phrases, state, element, direction)
            state = {name: values[fits] for name, values in state.items()}
            if element in ("X+", "Y+", "S"):
                lists[element[0].replace("S", "X")] = 1 if element == "S" else direction
    pairs = np.array([state["X"], state["Y"]])
    for slot, direction in lists.items():
        pairs = np.concatenate(list(_with_conjuncts(phrases, pairs, "XY".index(slot), direction)), axis=1)
    return pairs[:, pairs[0] != pairs[1]]


def _advance(phrases: Phrases, state: dict[str, np.ndarray], element: str, direction: int) -> np.ndarray:
    """Move past one element, noting what fills a slot. Return which candidates have it."""
    at = state["at"]
    if element not in _SLOTS:
        present = phrases.is_among(at, element.removesuffix("?").split("|"))
        state["at"] = np.where(present, phrases.step(at, direction), at)
        return present | element.endswith("?")
    if element == "S":
        found = phrases.subject(state["anchor"])
    else:
        found = phrases.head_from[at] if direction > 0 else phrases.ending_at(at)
    state["at"] = phrases.step(found if direction > 0 else phrases.start[found], direction)
    fits = (found != NONE) & ~phrases.negated(found)
    if element == "Y<":
        fits &= phrases.shard.head[found] < 0
    is_kind = phrases.is_among(found, KINDS, lemmas=True)
    if element == "KIND":
        return fits & is_kind
    state["Y" if element[0] == "Y" else "X"] = found
    return fits & ~(is_kind & phrases.is_among(phrases.step(found, 1), ["of", "for"]))


def _with_conjuncts(phrases: Phrases, pairs: np.ndarray, slot: int, direction: int) -> Iterator[np.ndarray]:
    for _ in range(MAX_CONJUNCTS):
        yield pairs
        pairs = pairs.copy()
        pairs[slot] = phrases.coordinated(pairs[slot], direction)
        pairs = pairs[:, (pairs[slot] != NONE) & ~phrases.negated(pairs[slot])]
        if not pairs.size:
            return


def _heads_and_terms(phrases: Phrases, x: np.ndarray, y: np.ndarray, pattern: pa.Array) -> Iterator[pa.Table]:
    (x_head, x_term), (y_head, y_term) = phrases.terms(x), phrases.terms(y)
    x_longer, y_longer = (np.array(pc.not_equal(*pair)) for pair in ((x_head, x_term), (y_head, y_term)))
    # A bush is no president, although George Bush is.
    head_stands_for_x = ~(x_longer & (phrases.role[x] == NAME))
    # "The winner was Paris" identifies, and does not classify.
    classifies = phrases.role[y] != NAME
    for hyponym, x_given in ((x_head, head_stands_for_x), (x_term, x_longer)):
        for hypernym, y_given in ((y_head, True), (y_term, y_longer)):
            differ = np.array(pc.not_equal(hyponym, hypernym))
            table = pa.table({"x": hyponym, "y": hypernym, "pattern": pattern, "token": x})
            yield table.filter(x_given & y_given & classifies & differ)
