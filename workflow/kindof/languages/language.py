"""A language's function words and affixes, as its words.yaml lists them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, Self

from kindof.errors import InputError, unknown_name

Words = tuple[str, ...]
Listing = Mapping[str, Any]  # the same as plain data, which a rule takes as a param and a result keeps


@dataclass(frozen=True)
class Language:
    """docs/languages.md explains each field. The defaults are all that is assumed of any language."""

    code: str
    head: Words = ("last",)
    inflected: Words = ("n",)
    links: Words = ()
    stem_endings: Words = ()
    common: Words = ()
    definite: Words = ()
    indefinite: Words = ()
    possessives: Words = ()
    genitives: Words = ()
    conjunctions: Words = ()
    negations: Words = ()
    prepositions: Words = ()
    of: Words = ()
    kinds: Words = ()
    after_kinds: Words = ()
    not_in_phrases: Words = ()
    not_in_terms: Words = ()
    numbered: Words = ()
    denials: Words = ()
    vague_openings: Words = ()
    vague_nouns: Words = ()
    collectives: Words = ()
    subject_relations: Words = ("nsubj",)
    conjunct_relations: Words = ("conj",)
    titles: Words = ()
    company_endings: Words = ()
    derivations: Words = ()
    suffixes: Words = ()
    prefixes: Words = ()

    @classmethod
    def listed(cls, listing: Listing | None) -> Self:
        """Return the language of a listing. A result of release 0.1 has none, and is English."""
        given = dict(listing or read_words(built_in_folders()["en"], "en"))
        return cls(given.pop("code"), **{name: tuple(words) for name, words in given.items()})

    @property
    def head_first(self) -> bool:
        return self.head == ("first",)


@cache
def built_in_folders() -> dict[str, Path]:
    """Return the folder of each language that comes with kindof, by its code."""
    return {file.parent.name: file.parent for file in sorted(Path(__file__).parent.glob("*/words.yaml"))}


def read_words(folder: Path, code: str) -> Listing:
    """Return the listing of a folder's words.yaml, once it is checked."""
    path, known = folder / "words.yaml", [field.name for field in fields(Language)][1:]
    given = read_yaml(path)
    if not isinstance(given, dict):
        raise InputError(f"{path}: must be a mapping, with a line such as `definite: the`")
    listing: dict[str, Any] = {"code": code}
    for name, words in given.items():
        if name not in known:
            raise InputError(f"{path}: {unknown_name('key', name, known)}")
        listing[name] = (words if isinstance(words, str) else " ".join(map(str, words))).lower().split()
    if listing.get("head", ["last"]) not in (["first"], ["last"]):
        raise InputError(f"{path}: head must be first or last")
    return listing


def read_yaml(path: Path) -> Any:
    """Return a YAML file with every value as text, so that `no` and `on` stay words."""
    from unicodedata import normalize

    import yaml

    from kindof.storage.sheets import read_text

    try:
        return yaml.load(normalize("NFC", read_text(path)), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from error
