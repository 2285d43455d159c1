"""Reading a file of patterns, whose notation docs/languages.md explains."""

import re
from pathlib import Path
from typing import Any, TypedDict

from kindof.errors import InputError, unknown_name
from kindof.languages.language import read_yaml

SLOTS = ("X", "X+", "S", "Y", "Y+", "Ys", "Ya+", "Ythe+", "Y<", "KIND")
_USUAL_PRECISION = 0.6


class Pattern(TypedDict):
    templates: list[str]
    precision: float  # the share of its matches that are right, by which the search weighs them
    defines: bool  # whether it says what a thing is; the others give examples


def read_patterns(path: Path) -> dict[str, Pattern]:
    """Return a file's patterns by name, with its lists of words written out."""
    given = read_yaml(path)
    if isinstance(given, list) and all(isinstance(each, str) for each in given):
        given = {template: template for template in given}
    if not isinstance(given, dict) or not given:
        raise InputError(
            f"{path}: must give each pattern a name, with a line such as `such as: Y such as X+`"
        )
    lists = {
        name: words for name, words in given.items() if name.isupper() and re.fullmatch(r"\S+", str(words))
    }
    try:
        return {name: _pattern(name, entry, lists) for name, entry in given.items() if name not in lists}
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def anchor_of(elements: list[str]) -> int | None:
    """Return the index of a template's first word that must be there, from which matching starts."""
    return next((at for at, each in enumerate(elements) if each not in SLOTS and each[-1] != "?"), None)


def _pattern(name: str, entry: Any, lists: dict[str, str]) -> Pattern:
    keys = entry if isinstance(entry, dict) else {"templates": entry}
    for key in keys.keys() - Pattern.__annotations__.keys():
        raise InputError(f"{name}: {unknown_name('key', key, Pattern.__annotations__)}")
    templates, precision = keys.get("templates") or "", str(keys.get("precision", _USUAL_PRECISION))
    if not re.fullmatch(r"0?\.\d*[1-9]\d*|1(\.0*)?", precision):
        raise InputError(f"{name}: precision must be a number above 0 and up to 1, not {precision!r}")
    return Pattern(
        templates=[
            _template(str(each), lists)
            for each in (templates if isinstance(templates, list) else [templates])
        ],
        precision=float(precision),
        defines=str(keys.get("defines")).lower() in ("true", "yes"),
    )


def _template(text: str, lists: dict[str, str]) -> str:
    elements = []
    for element in text.split():
        name, optional = element.removesuffix("?"), "?" * element.endswith("?")
        if (
            element not in SLOTS
            and name not in lists
            and re.fullmatch(r"[A-Z]{2,}|[XYS][a-z]*[+<*]|[XYSZ]\d?", name)
        ):
            raise InputError(f"{text!r}: {unknown_name('slot or list', element, [*SLOTS, *lists])}")
        elements.append(element if element in SLOTS else str(lists.get(name, name)).lower() + optional)
    ends = sorted(each[0].replace("S", "X") for each in elements if each in SLOTS and each != "KIND")
    if ends != ["X", "Y"]:
        raise InputError(f"{text!r}: needs one hyponym, X or S, and one hypernym, Y")
    if anchor_of(elements) is None:
        raise InputError(f"{text!r}: needs a word that must be there")
    if "S" in elements and (elements[0], anchor_of(elements)) != ("S", 1):
        raise InputError(f"{text!r}: S must come first, with its verb after it")
    return " ".join(elements)
