"""Finding the columns of a list of word pairs, by their header or by what they hold."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from kindof.corpus.words import split_word
from kindof.errors import InputError
from kindof.storage.sheets import Row, read_sheet

HYPERNYM = "hyper"
_TITLE_ROWS = 20
_NUMBER = re.compile(r"-?[\d.,]+")


def _meanings(**spellings: str) -> dict[str, str]:
    return {spelling: meaning for meaning, listed in spellings.items() for spelling in listed.split()}


_HEADERS = _meanings(
    x="x word1 w1 term1 hyponym hypo child source left",
    y="y word2 w2 term2 hypernym hyper parent target right",
    label="label gold ishypernym isa",
    relation="relation rel relationship type",
    pos="pos partofspeech",
    x_pos="xpos posx pos1",
    y_pos="ypos posy pos2",
    split="split fold set",
    score="score",
)
_POS = _meanings(n="n noun nn propn", v="v verb vb", j="j a adj adjective jj")
_VALUES: dict[str, Mapping[str, str]] = {
    "label": _meanings(true="true t yes y 1 1.0", false="false f no n 0 0.0"),
    "pos": _POS,
    "x_pos": _POS,
    "y_pos": _POS,
    "split": _meanings(val="val valid validation dev", train="train training", test="test"),
}
_HYPERNYM_SPELLINGS = (
    "hyper",
    "hypernym",
    "hypernyms",
    "hypernymy",
    "hyperonym",
    "isa",
    "is-a",
    "is_a",
    "is a",
)


def read_pairs(path: Path, encoding: str | None = None, ignore: tuple[str, ...] = ()) -> pd.DataFrame:
    """Columns x, y, x_pos and y_pos ("" if not given), and those of label, relation, split and score found.

    The index is the line number. Columns in `ignore` are kept as text, unchecked.
    """
    rows = read_sheet(path, encoding)
    header = _header_place(rows)
    body = rows[header + 1 :] if header is not None else _without_title(rows)
    if not body:
        raise InputError(f"{path}: holds no pairs; each row needs two words, in columns of their own")
    cells = pd.DataFrame([row.cells for row in body], [row.line for row in body], dtype=str).fillna("")
    if header is None:
        cells = cells.loc[:, (cells != "").any()]
        names = _names_by_content(path, cells)
    else:
        names = _names_by_header(path, rows[header], cells)
    pairs = cells[list(names)].rename(columns=names)
    for column in pairs.columns.difference(ignore):
        pairs[column] = _checked(path, column, pairs[column])
    for slot in ("x", "y"):
        words = {typed: split_word(typed) for typed in pairs[slot].unique()}
        suffix = pairs[slot].map({typed: letter for typed, (_, letter) in words.items()})
        pairs[f"{slot}_pos"] = suffix.where(suffix != "", pairs.get(f"{slot}_pos", pairs.get("pos", "")))
        pairs[slot] = pairs[slot].map({typed: lemma for typed, (lemma, _) in words.items()})
    return pairs.drop(columns="pos", errors="ignore")


def _header_name(cell: str) -> str | None:
    return _HEADERS.get(re.sub(r"[\W_]", "", cell.lower()))


def _header_place(rows: list[Row]) -> int | None:
    """Pairs such as `left right antonym` must not be taken for a header."""
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        named = {_header_name(cell) for cell in row.cells}
        rest = [(column, cell.lower()) for column, cell in enumerate(row.cells) if cell][2:]
        if {"x", "y"} <= named or {"label", "relation", "score"} & {_header_name(cell) for _, cell in rest}:
            follows_pairs = any(_width(earlier) >= _width(row) for earlier in rows[:index])
            values = {
                (column, cell.lower())
                for later in rows[index + 1 :]
                for column, cell in enumerate(later.cells)
            }
            is_pair = rest and (
                rest[-1] in values
                or rest[-1][1] in _VALUES["label"].keys() - {"y"}
                or _NUMBER.fullmatch(rest[-1][1])
            )
            return None if follows_pairs or is_pair else index
    return None


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _without_title(rows: list[Row]) -> list[Row]:
    start = next((index for index, row in enumerate(rows) if _width(row) > 1), len(rows))
    return rows[start:]


def _names_by_header(path: Path, header: Row, cells: pd.DataFrame) -> dict[int, str]:
    names: dict[int, str] = {}
    for column, cell in enumerate(header.cells[: cells.shape[1]]):
        name = _header_name(cell)
        if name == "y" and "y" in names.values():
            name = "label"  # as in: word1, word2, hypernym
        if name in names.values():
            raise InputError(f"{path}:{header.line}: two columns are named as {name!r}")
        if name:
            names[column] = name
    unnamed = [
        column for column, cell in enumerate(header.cells[: cells.shape[1]]) if cell and column not in names
    ]
    missing = [slot for slot in ("x", "y") if slot not in names.values()]
    if len(unnamed) < len(missing) or (missing and len(unnamed) > len(missing)):
        raise InputError(f"{path}:{header.line}: name the two columns of words x and y")
    names |= dict(zip(unnamed, missing, strict=False))
    if (surplus := (cells.iloc[:, len(header.cells) :] != "").any(axis=1)).any():
        raise InputError(f"{path}:{surplus.idxmax()}: more cells than the header has")
    return names


def _names_by_content(path: Path, cells: pd.DataFrame) -> dict[int, str]:
    names: dict[int, str] = {}
    for column in cells:
        values = Counter(cells[column].str.lower())
        del values[""]
        shares = {
            name: sum(values[spelling] for spelling in _VALUES[name]) / values.total()
            for name in ("pos", "label", "split")
        }
        name = max(shares, key=shares.__getitem__)
        taken = list(names.values())
        if name == "pos" and shares[name] > 0.5 and taken and taken != ["x"]:
            name = "y_pos" if "x_pos" in taken else "pos"
        elif "y" not in taken:
            is_tag = taken == ["x"] and shares["pos"] == 1 and cells.shape[1] > 3
            name = "x_pos" if is_tag else "y" if taken else "x"
        elif shares[name] <= 0.5 or (
            name == "label" and set(values) - set(_VALUES[name]) and _numeric(values)
        ):
            name = "score" if _numeric(values) else "relation"
        if name in taken:
            line = cells.index[(cells[column] != "").argmax()]
            raise InputError(
                f"{path}:{line}: cannot tell what column {column + 1} holds; "
                "add a header that names x, y, and label or relation"
            )
        names[column] = name
    return names


def _numeric(values: Counter[str]) -> bool:
    return bool(
        pd.to_numeric(pd.Series(list(values)).str.replace(",", "."), errors="coerce").notna().mean() > 0.5
    )


def _checked(path: Path, column: str, cells: pd.Series) -> pd.Series:
    lower = cells.str.normalize("NFKC").str.lower().str.replace("−", "-").str.rstrip(".")
    if column in _VALUES:
        values = lower.map(_VALUES[column])
        values = values.mask(lower == "", "") if column.endswith("pos") else values
        expected = f"one of {', '.join(_VALUES[column])}"
    elif column == "score":
        values = pd.to_numeric(lower.str.replace(",", "."), errors="coerce")
        faulty = values.isna() & ~lower.isin(["", "nan", "na", "n/a"])
        if faulty.any():
            raise InputError(
                f"{path}:{faulty.idxmax()}: the score {cells[faulty.idxmax()]!r} is not a number"
            )
        return values
    else:
        values = lower.mask(lower.isin(_HYPERNYM_SPELLINGS), HYPERNYM) if column == "relation" else cells
        values, expected = values.mask(cells == ""), "a word"
    if values.isna().any():
        line = values.isna().idxmax()
        raise InputError(f"{path}:{line}: {column} is {cells[line]!r}, but should be {expected}")
    return values == "true" if column == "label" else values
