"""What the cells of a header row mean."""

import re
from collections.abc import Sequence

from kindof.errors import InputError


def meanings(**spellings: str) -> dict[str, str]:
    """Return a mapping from each of the space-separated spellings to its keyword."""
    return {spelling: meaning for meaning, listed in spellings.items() for spelling in listed.split()}


# Of two columns of words, the one whose name ranks lower is x, the hyponym.
_RANKED = {
    -2: "x w1 t1 hyponym hypo child children narrower narrow subclass subtype subcategory subconcept subterm "
    "sub specific species instance member left nt daughter subordinate",
    -1: "term word noun lemma name item concept entity source query subject from label entry example token",
    0: "target",
    1: "category categories class classes type kind group supersense candidate object to tag",
    2: "y w2 t2 hypernym hyperonym hyper parent broader broad superclass supertype supercategory "
    "superconcept superterm super general generic genus ancestor right bt relatum relata isa superordinate",
}
_RANK = {name: rank for rank, names in _RANKED.items() for name in names.split()}
_ORDINAL = {**dict.fromkeys(["1", "a", "first"], -2), **dict.fromkeys(["2", "b", "second"], 2)}
_ROLES = meanings(
    label="label gold goldlabel ishypernym isa hypernym hyper class answer truth target y",
    relation="relation rel relationship relationtype reltype",
    type="type",
    count="count",
    pos="pos partofspeech",
    x_pos="xpos posx pos1",
    y_pos="ypos posy pos2",
    split="split fold set",
    score="score goldscore rating avg avgscore averagescore meanscore avgrating meanrating",
)
_IDS = {"id", "ids", "uri", "iri", "url", "code", "index", "no", "nr", "number", "unnamed"}


IGNORED = "_"
_ROLE_NAMES = meanings(x="x hyponym noun term", y="y hypernym class", _="_ id skip ignore")
_ROLE_NAMES |= {role: role for role in ("label", "relation", "pos", "x_pos", "y_pos", "split", "score")}


def column_roles(names: Sequence[str | None]) -> list[str]:
    """Return the roles that a user's `columns` stands for, once they are checked."""
    given = [(name or IGNORED).strip().lower() for name in names]
    for name in set(given) - _ROLE_NAMES.keys():
        raise InputError(f"{name!r} is no role of a column; choose from {', '.join(_ROLE_NAMES)}")
    roles = [_ROLE_NAMES[name] for name in given]
    if not {"x", "y"} <= set(roles) or any(roles.count(role) > 1 for role in set(roles) - {IGNORED}):
        raise InputError("`columns` must name x and y, and nothing twice")
    return roles


def _words(cell: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell).lower())
    return [
        word if word in _RANK or word in _IDS or word == "pos" else re.sub("(?<=..)s$", "", word)
        for word in words
    ]


def role_of(cell: str) -> str | None:
    """Return the role of a column that holds no words, such as `label` or `score`, if its name gives one."""
    return _ROLES.get("".join(_words(cell)))


def names_a_mean(cell: str) -> bool:
    return cell.lower().startswith(("avg", "average", "mean"))


def names_an_id(cell: str) -> bool:
    return not _IDS.isdisjoint(_words(cell))


def rank_of(cell: str) -> int | None:
    """Return how general the words under this name are, from -2 to 2, or None if the name does not say."""
    words = _words(cell)
    if words[-1:] == ["of"]:  # subClassOf holds the superclass
        rank = rank_of(" ".join(words[:-1]))
        return None if not rank else -rank if abs(rank) == 2 else 2
    if (whole := "".join(words)) in _RANK:
        return _RANK[whole]
    ranks = {_RANK[word] for word in words if word in _RANK}
    ordinals = {_ORDINAL[word] for word in words if word in _ORDINAL}
    if (
        ordinals
        and ranks <= {-1}
        and len(whole) > 2
        and all(word in _RANK or word in _ORDINAL or word == "w" for word in words)
    ):
        ranks = ordinals
    strongest = {rank for rank in ranks if abs(rank) == max(map(abs, ranks))}
    return 1 if strongest == {-1, 1} else strongest.pop() if len(strongest) == 1 else None
