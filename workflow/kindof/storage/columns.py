"""The one reader of users' tables of two words: which column is which, and whether there is a header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import pandas as pd

from kindof.errors import InputError
from kindof.storage.headers import IGNORED, meanings, names_a_mean, names_an_id, rank_of, role_of
from kindof.storage.sheets import Row, read_sheet

_POS = meanings(n="n noun nn propn", v="v verb vb", j="j a adj adjective jj")
VALUES = {
    "label": meanings(true="true t yes y 1 1.0 +1", false="false f no n 0 0.0 -1"),
    "pos": _POS,
    "x_pos": _POS,
    "y_pos": _POS,
    "split": meanings(val="val valid validation dev", train="train training", test="test"),
}
HYPERNYM_NAMES = ("hyper", "hypernym", "hypernyms", "hypernymy", "hyperonym", "isa", "is-a", "is_a", "is a")
_RELATIONS = {
    *HYPERNYM_NAMES,
    "hyp",
    "hypo",
    "hyponym",
    "coord",
    "cohyp",
    "mero",
    "syn",
    "synonym",
    "antonym",
}
_NUMBER = r"[-+−]?(?:[\d.,]*\d[\d.,]*(?:e[-+]?\d+)?|inf)"
_ID = r"\d+|[a-z]+[:_]\d+|https?://\S+"
_NUMERIC = ("label", "score", "id")
_TECHNICAL = "hyponym|hypero?nym|broader|narrower|(sub|super)class"
_TITLE_ROWS = 20
_MOST_RELATIONS = 60
_FEWEST_ROWS = 12  # for the shape of a column to mean anything
_SETTLE = (
    "name the columns in order with `columns`, such as [x, y, relation], where x is the more specific word"
)


@dataclass
class WordTable:
    """`cells` has a column of text for each role that was found, and the line numbers as its index."""

    path: Path
    cells: pd.DataFrame
    roles: list[str]
    header_line: int | None
    ids: pd.Series | None  # a column that is skipped because it holds ids
    other_numbers: list[str]  # the headings of columns of numbers or labels that were given no role

    def reading(self, **names: str) -> str:
        """Return how the file was understood, in a few words. `names` renames roles."""
        header = f"line {self.header_line} is a header" if self.header_line else "no header"
        listed = ", ".join(names.get(role, role) for role in self.roles)
        return f"columns: {re.sub('(, _){4,}$', ', _, …', listed)}; {header}"


def read_word_table(
    path: Path,
    encoding: str | None = None,
    columns: Sequence[str] | None = None,
    header: bool | None = None,
    classes: bool = False,
) -> WordTable:
    """Return a table's x and y, and any label, relation, type, parts of speech, split and score.

    `columns` and `header` settle what is otherwise found out. With `classes`, y is one of a few classes.
    """
    rows = read_sheet(path, encoding)
    start = _header_index(rows) if header is not False else None
    named = start is not None
    if start is None:
        start = next((index for index, row in enumerate(rows) if _width(row) > 1), len(rows))
    padded = zip_longest(*(row.cells for row in rows[start:]), fillvalue="")
    cells = pd.DataFrame(dict(enumerate(padded)), [row.line for row in rows[start:]], dtype=str)
    if not columns:
        cells = cells.loc[:, (cells != "").any()]
    if header is None:
        header = named or _opens_with_a_header(path, cells, classes)
    body = cells.iloc[int(header) :]
    if body.empty:
        raise InputError(f"{path}: holds no pairs; each row needs two words, in columns of their own")
    if columns:
        if len(columns) > cells.shape[1]:
            raise InputError(
                f"{path}: `columns` names {len(columns)} columns, but the file has {cells.shape[1]}"
            )
        roles = [*columns, *[IGNORED] * (cells.shape[1] - len(columns))]
    elif header:
        _refuse_surplus(path, body, len(rows[start].cells))
        roles = _roles_by_name(path, cells.iloc[0], body, classes)
    else:
        roles = _roles_by_content(path, body, classes)
    table = body.set_axis(roles, axis=1).drop(columns=IGNORED, errors="ignore")
    skipped = [column for column, role in zip(body, roles, strict=True) if role == IGNORED]
    ids = next(
        (
            body[each]
            for each in skipped
            if (names_an_id(cells[each].iloc[0]) if header else not body[each].str.isdigit().all())
        ),
        None,
    )
    headings = cells.iloc[0][skipped].items() if header and not columns else ()
    numbers = [
        name for at, name in headings if name and not names_an_id(name) and _content(body[at]) in _NUMERIC
    ]
    return WordTable(path, table, roles, cells.index[0] if header else None, ids, numbers)


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _header_index(rows: list[Row]) -> int | None:
    """Return where a header of known names is. A pair such as `left right antonym` is not one."""
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        filled = [(column, cell) for column, cell in enumerate(row.cells) if cell]
        # Beyond the second column, `hypernym` may be a relation.
        names = [cell for at, (_, cell) in enumerate(filled) if at < 2 or cell.lower() not in _RELATIONS]
        has_role = not {role_of(cell) for cell in names[2:]}.isdisjoint(["label", "relation", "score"])
        technical = any(re.search(_TECHNICAL, cell.lower()) for cell in names)
        if len(names) < 2 or not (
            sum(rank_of(cell) is not None for cell in names) > 1 or has_role or technical
        ):
            continue
        column, last = filled[-1][0], filled[-1][1].lower()
        below = {later.cells[column].lower() for later in rows[index + 1 :] if len(later.cells) > column}
        is_value = last in below or last in VALUES["label"].keys() - {"y"} or re.fullmatch(_NUMBER, last)
        if len(filled) > 2 and is_value:
            return None
        return None if any(_width(earlier) >= _width(row) for earlier in rows[:index]) else index
    return None


def _content(cells: pd.Series) -> str:
    """Return what most of a column holds: label, pos, split, id, score, relation or words."""
    counts = cells[cells != ""].str.lower().value_counts()
    values = counts.index.to_series()

    def share(fits: pd.Series) -> float:
        return counts[fits.to_numpy(bool)].sum() / max(counts.sum(), 1)

    shares = {name: share(values.isin(VALUES[name])) for name in ("pos", "label", "split")}
    name, numbers = max(shares, key=shares.__getitem__), share(values.str.fullmatch(_NUMBER))
    if shares[name] > 0.5 and (numbers < 1 or shares[name] == 1):
        return name
    if share(values.str.fullmatch(_ID)) == 1 and (numbers < 1 or counts.max() == 1):
        return "id"
    if numbers > 0.5:
        return "score"
    return "relation" if len(counts) <= _MOST_RELATIONS and share(values.isin(_RELATIONS)) > 0.01 else "words"


def _opens_with_a_header(path: Path, cells: pd.DataFrame, classes: bool) -> bool:
    """Return whether the first row is unlike the rest. Refuse where it may be either."""
    if len(cells) < 2:
        return False
    first, rest = cells.iloc[0].str.lower(), cells.iloc[1:]
    for column in cells:
        content, cell = _content(rest[column]), first[column]
        typed = content in _NUMERIC and len(rest) > 2 and (cells.shape[1] > 2 or classes)
        if (
            typed
            and cell not in ("", "nan", "na", "n/a")
            and _content(first[[column]]) in ("words", "relation")
        ):
            return True
    for column in cells.columns[0 if classes else 2 :] if len(rest) >= _FEWEST_ROWS else ():
        counts = rest[column].str.lower().value_counts()
        if first[column] not in ("", *counts.index, *_RELATIONS) and counts.min() > 1 and counts.mean() >= 4:
            if any(rank_of(cell) is not None for cell in first):
                return True
            raise InputError(
                f"{path}:{cells.index[0]}: cannot tell whether {', '.join(cells.iloc[0])!r} is a header; "
                f"say `header: true` or `header: false`, and {_SETTLE}"
            )
    return False


def _refuse_surplus(path: Path, body: pd.DataFrame, width: int) -> None:
    """Refuse cells beyond the header, as an unquoted comma makes, unless the rows end in a list of
    ratings.
    """
    surplus = body.loc[:, body.columns >= width]
    filled = (surplus != "").any(axis=1)
    if filled.any() and not (
        filled.mean() > 0.5 and surplus.stack().str.fullmatch(f"{_NUMBER}|").all() and width > 4
    ):
        raise InputError(f"{path}:{filled.idxmax()}: more cells than the header has")


def _roles_by_name(path: Path, names: pd.Series, body: pd.DataFrame, classes: bool) -> list[str]:
    contents = {column: _content(body[column]) for column in body}
    words = [
        column
        for column, name in names.items()
        if name and not names_an_id(name) and (contents[column] == "words" or classes or len(names) == 2)
        if rank_of(name) is not None or role_of(name) is None
    ]
    if len(words) < 2:  # short files of words such as `no` and `a`
        words = [column for column, name in names.items() if column in words or rank_of(name) in (-2, 2)]
    ranks = {column: rank_of(names[column]) for column in words}
    x, y = _ends(path, names, ranks, body if classes else None)
    roles = {column: role_of(name) or IGNORED for column, name in names.items()} | {x: "x", y: "y"}
    for column, role in roles.items():
        if role == "label" and contents[column] not in ("label", "pos", "score"):
            is_relation = names[column].lower() in ("label", "gold") and "relation" not in roles.values()
            roles[column] = "relation" if is_relation else IGNORED
    if not {"label", "relation"} & set(roles.values()):
        unnamed = [column for column, role in roles.items() if role == IGNORED and names[column]]
        roles |= {column: contents[column] for column in unnamed if contents[column] in ("label", "relation")}
    scored = [column for column, role in roles.items() if role == "score"]
    if len(means := [column for column in scored if names_a_mean(names[column])]) == 1:
        roles |= dict.fromkeys(
            set(scored) - set(means), IGNORED
        )  # HyperLex lists each rating after their mean
    listed = list(roles.values())
    for role in set(listed) - {IGNORED}:
        if listed.count(role) > 1:
            raise InputError(f"{path}:{names.name}: two columns hold the {role}; {_SETTLE}")
    return listed


def _ends(path: Path, names: pd.Series, ranks: dict, classed: pd.DataFrame | None) -> tuple[int, int]:
    """Return the columns of x and y, from the ranks of their names."""
    known = {column: rank for column, rank in ranks.items() if rank is not None}
    unknown = [column for column in ranks if column not in known and role_of(names[column]) is None]
    if len(known) == 1 and len(unknown) == 1:
        rank = next(iter(known.values()))
        known |= {unknown[0]: -rank} if abs(rank) == 2 or (classed is not None and rank) else {}
    if classed is not None and len(ranks) == 2 and len(set(known.values())) < 2:
        known = {column: -classed[column].nunique() for column in ranks}  # there are fewer classes than nouns
    ordered = sorted(known.values())
    if len(ordered) < 2 or ordered[0] == ordered[1] or ordered[-1] == ordered[-2]:
        raise InputError(
            f"{path}:{names.name}: cannot tell from {', '.join(names)!r} which word is the hyponym; {_SETTLE}"
        )
    return min(known, key=known.__getitem__), max(known, key=known.__getitem__)


def _roles_by_content(path: Path, body: pd.DataFrame, classes: bool) -> list[str]:
    contents = [_content(body[column]) for column in body]
    coded = [body[column].str.fullmatch(r"[A-Za-z]{1,4}-?\d+").all() for column in body]
    if len(contents) > 2 and coded[0] and not coded[1] and body.iloc[:, 0].is_unique:
        contents[0] = "id"  # such as Q42
    if contents.count("words") < 2:  # a short file, or numbered classes
        first = int(contents[0] == "id" and len(contents) > 2)
        contents[first : first + 2] = ["words", "words"]
    roles: list[str] = []
    for column, content in zip(body, contents, strict=True):
        role = content
        if content == "words":
            role = next((free for free in ("x", "y") if free not in roles), "relation")
        elif content == "id":
            role = "score" if "y" in roles and body[column].str.isdigit().all() else IGNORED
        elif content == "pos" and (roles[-1:] == ["x"] or "x_pos" in roles):
            role = "y_pos" if "x_pos" in roles else "x_pos"
        too_many = role == "relation" and (classes or body[column].nunique() > _MOST_RELATIONS)
        if too_many or (role in roles and role != IGNORED):
            line = body.index[(body[column] != "").argmax()]
            raise InputError(f"{path}:{line}: cannot tell what column {column + 1} holds; {_SETTLE}")
        roles.append(role)
    nouns, names = (body.iloc[:, roles.index(role)].nunique() for role in ("x", "y"))
    if classes and len(body) >= _FEWEST_ROWS and 2 * nouns <= names:
        raise InputError(
            f"{path}: has {nouns} nouns in {names} classes, so the class seems to come first; "
            "say which with `columns: [class, noun]` or `columns: [noun, class]`"
        )
    return roles
