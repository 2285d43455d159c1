"""Users' lists of word pairs: bare, labelled or scored."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from kindof.corpus.words import split_word
from kindof.errors import InputError
from kindof.storage.columns import HYPERNYM_NAMES, VALUES, WordTable, read_word_table
from kindof.storage.parquet import write_table

HYPERNYM, GRADED = "hyper", "graded"
_SHOWN_RELATIONS = 12


def read_pairs(path: Path, wanted: Sequence[str] = (), **reading: Any) -> pd.DataFrame:
    """Return x and y, normalised and with their tags if given, and those `wanted` columns that the file has.

    The index is the line number, and `attrs["reading"]` says how the columns were understood.
    """
    return _pairs_in(read_word_table(path, **reading), wanted)


def _pairs_in(table: WordTable, wanted: Sequence[str]) -> pd.DataFrame:
    roles = ["x", "y", "pos", "x_pos", "y_pos", *wanted]
    pairs = pd.DataFrame({role: _checked(table, role) for role in roles if role in table.cells})
    for slot in ("x", "y"):
        words = {typed: split_word(typed) for typed in pairs[slot].unique()}
        letter = pairs[slot].map({typed: letter for typed, (_, letter) in words.items()})
        letter = letter.where(letter != "", pairs.get(f"{slot}_pos", pairs.get("pos", "")))
        lemma = pairs[slot].map({typed: lemma for typed, (lemma, _) in words.items()})
        pairs[slot] = lemma.where(letter == "", lemma + "-" + letter)
    pairs = pairs.drop(columns=["pos", "x_pos", "y_pos"], errors="ignore")
    pairs.attrs["reading"] = table.reading()
    return pairs


def read_labelled(path: Path, hypernym: Sequence[str] | None = None, **reading: Any) -> pd.DataFrame:
    """Return x, y, `relation`, whether a label is in `conflict` with it, and any `split`.

    `hypernym` lists the relations that mean "x is a kind of y", which all become `hyper`.
    """
    pairs = read_pairs(path, ["label", "relation", "type", "split"], **reading)
    names = [name.lower() for name in hypernym or HYPERNYM_NAMES]
    relation, label = pairs.get("relation", pairs.get("type")), pairs.get("label")
    if relation is None and label is None:
        raise InputError(
            f"{path}: needs a column of labels (True or False) or of relations (hyper, ...), or `graded: "
            "true`"
        )
    if relation is None:
        positive, relation = label, "other"
        if hypernym:
            raise InputError(f"{path}: has labels and no relations, so `hypernym` does not apply")
    else:
        positive = relation.isin(names)
        if not positive.any() and not hypernym and label is not None:
            if set(relation[label]).isdisjoint(relation[~label]):
                positive = label
            elif "relation" not in pairs:  # a `type` of something else
                positive, relation = label, "other"
        if not positive.any() or (hypernym and not set(names) <= set(relation)):
            raise InputError(
                f"{path}: no row has the relation {' or '.join(map(repr, hypernym or ['hyper']))}; "
                "its relations are "
                f"{_listed(relation)}; name the one that means 'x is a kind of y' as `hypernym`"
            )
    others = pd.Series(relation, pairs.index).replace(HYPERNYM, "hyper, as written")
    pairs["relation"] = np.where(positive, HYPERNYM, others)
    if (reserved := pairs["relation"] == "all").any():
        raise InputError(f"{path}:{reserved.idxmax()}: 'all' stands for all relations; rename this one")
    pairs["conflict"] = False if label is None else positive != label
    return pairs.drop(columns=["label", "type"], errors="ignore")


def is_graded(path: Path, hypernym: Sequence[str] | None = None, **reading: Any) -> bool:
    """Return whether a dataset's rows have a score, and nothing else that says which are hypernyms."""
    cells = read_word_table(path, **reading).cells
    names_hypernyms = "type" in cells and cells["type"].str.lower().isin(HYPERNYM_NAMES).any()
    return "score" in cells and not (hypernym or names_hypernyms or {"label", "relation"} & set(cells))


def read_dataset(path: Path, graded: bool, **reading: Any) -> pd.DataFrame:
    """Return a dataset's rows as `read_labelled` does. A graded one's have a `score`, and one relation."""
    if not graded:
        return read_labelled(path, **reading)
    rows = read_pairs(
        path, ["score", "split"], **{key: reading[key] for key in reading.keys() - {"hypernym"}}
    )
    if "score" not in rows:
        raise InputError(f"{path}: a graded dataset needs a column of ratings; name it `score` in `columns`")
    if (empty := rows["score"].isna()).any():
        raise InputError(f"{path}:{empty.idxmax()}: this pair has no rating")
    return rows.assign(relation=GRADED)


def read_scored(path: Path, **reading: Any) -> pd.DataFrame:
    """Return x, y and `score`, with each pair once."""
    table = read_word_table(path, **reading)
    if "score" not in table.cells and table.other_numbers:  # then a `label` is likely to be the gold one
        raise InputError(
            f"{path}: cannot tell whether {table.other_numbers[0]!r} holds the model's scores; "
            "give their column the heading `score`, or list the `columns`, such as [x, y, _, score]"
        )
    rows = _pairs_in(table, ["score", "label"])
    if "score" not in rows and "label" not in rows:
        raise InputError(f"{path}: needs three columns: x, y and score")
    rows = rows.assign(score=rows.get("score", rows.get("label")).astype(float))[
        ["x", "y", "score"]
    ].drop_duplicates()
    if (repeated := rows.duplicated(["x", "y"])).any():
        x, y = rows.loc[repeated.idxmax(), ["x", "y"]]
        first = ((rows["x"] == x) & (rows["y"] == y)).idxmax()
        raise InputError(f"{path}:{repeated.idxmax()}: the pair {x}, {y} has another score on line {first}")
    return rows


def write_given_scores(*, file: Path, table: Path, reading: dict[str, Any]) -> None:
    """Write a user's scores as a table of the study."""
    write_table(table, read_scored(file, **reading))


def understood(path: Path, pairs: pd.DataFrame) -> str:
    """Return a sentence that shows, with a row, how a list was read."""
    if "relation" in pairs and "score" in pairs:
        shown, size = (
            pairs.nlargest(1, "score"),
            f"{len(pairs):,} ratings from {pairs['score'].min():g} to {pairs['score'].max():g}",
        )
    elif "relation" in pairs:
        shown = pairs[pairs["relation"] == HYPERNYM]
        size = f"{len(shown):,} of {len(pairs):,} rows are hypernyms"
    else:
        shown, size = pairs.nlargest(1, "score") if "score" in pairs else pairs, f"{len(pairs):,} pairs"
    x, y = (split_word(word)[0].replace("_", " ") for word in [*shown.to_numpy()[:1].flat, "", ""][:2])
    example = f"{x} is a kind of {y}" if "relation" in pairs else f"is {x} a kind of {y}?"
    return f"{path}: {example}; {size} ({pairs.attrs['reading']})".replace("?;", "?")


def _listed(relation: pd.Series) -> str:
    counts = relation.value_counts()
    shown = [f"{name} ({count:,})" for name, count in counts.head(_SHOWN_RELATIONS).items()]
    return ", ".join(shown) + (f" and {len(counts) - len(shown)} more" if len(counts) > len(shown) else "")


def _checked(table: WordTable, role: str) -> pd.Series:
    cells = table.cells[role]
    lower = cells.str.normalize("NFKC").str.lower().str.replace("−", "-").str.rstrip(".")
    if role in VALUES:
        values, expected = lower.map(VALUES[role]), f"one of {', '.join(VALUES[role])}"
        faulty = values.isna() & ~((lower == "") & role.endswith("pos"))
        values = values == "true" if role == "label" else values.fillna("")
    elif role == "score":
        values, expected = pd.to_numeric(lower.str.replace(",", "."), errors="coerce"), "a number"
        faulty = values.isna() & ~lower.isin(["", "nan", "na", "n/a"])
    else:
        values, expected = cells if role in ("x", "y") else lower, "a word"
        faulty = (cells == "") & (role != "type")
    if faulty.any():
        line = faulty.idxmax()
        raise InputError(f"{table.path}:{line}: {role} is {cells[line]!r}, but should be {expected}")
    return values
