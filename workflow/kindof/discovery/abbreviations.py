"""Abbreviations that the text defines, as in "cystic fibrosis (CF)" (Schwartz and Hearst 2003)."""

import re
from collections import Counter

import numpy as np
import pyarrow.compute as pc

from kindof.patterns.phrases import Phrases

_SHORT_FORM = r"^[A-Za-z0-9-]{0,4}[A-Z][A-Za-z0-9-]{0,3}[A-Z0-9][A-Za-z0-9]{0,3}$"
_REACH = 14  # tokens before the bracket


def definitions(phrases: Phrases) -> Counter[tuple[str, str]]:
    """Return how often each short form is defined as each long one."""
    shard = phrases.shard
    forms = shard.types("form")["form"]
    short = np.flatnonzero(np.array(pc.match_substring_regex(forms, _SHORT_FORM))[shard.type])
    before = phrases.step(short, -1)
    short = short[
        phrases.is_among(before, ["("]) & phrases.is_among(phrases.step(short, 1), [")"]) & (before > 0)
    ]
    starts = np.flatnonzero(shard.first)
    first = np.maximum(starts[np.searchsorted(starts, short, "right") - 1], short - _REACH)
    pairs = Counter(
        zip(forms.take(shard.type[short]).to_pylist(), shard.texts(first, short - 2).to_pylist(), strict=True)
    )
    found: Counter[tuple[str, str]] = Counter()
    for (letters, text), count in pairs.items():
        if long := long_form(letters, text):
            found[letters, long] += count
    return found


def without_abbreviation(term: str) -> str:
    """Return `cystic fibrosis` for `cystic fibrosis (CF)`. Any other bracket is part of its term."""
    text, _, short = term.rstrip().removesuffix(")").rpartition("(")
    readings = text.strip(), " ".join(part.strip() for part in reversed(text.split(",")))  # if it is inverted
    is_short = re.match(_SHORT_FORM, short) and short.strip("IVX")
    return text.strip() if is_short and any(long_form(short, each) for each in readings) else term


def long_form(short: str, text: str) -> str | None:
    """Return the shortest ending of the text that has the letters in order, and the first at a
    word's start.
    """
    text = re.split(r"[,;:()]", text)[-1]
    letters, lower, at = re.sub(r"\W", "", re.sub("(?<=[A-Z])s$", "", short)).lower(), text.lower(), len(text)
    for letter in reversed(letters[1:]):
        if (at := lower.rfind(letter, 0, at)) < 0:
            return None
    starts = [word.start() for word in re.finditer(r"\w+", lower[:at]) if word[0][0] == letters[0]]
    if not starts:
        return None
    long = text[lower.rfind(" ", 0, starts[-1]) + 1 :]
    return long if len(long) > 2 * len(short) and long.count(" ") < len(letters) + 2 else None
