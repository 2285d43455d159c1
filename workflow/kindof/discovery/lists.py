"""Users' lists of terms, and the examples that a search learns from."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from kindof.discovery.abbreviations import without_abbreviation
from kindof.discovery.ontology import is_ontology, read_ontology
from kindof.errors import InputError
from kindof.storage.headers import names_an_id, rank_of
from kindof.storage.parquet import write_table
from kindof.storage.sheets import Row, read_lines, read_sheet

MAX_TERM_CHARACTERS = 300
_TITLE_ROWS = 5
_TABLES = (".csv", ".xlsx", ".xlsm", ".xls", ".ods")
_HEADING = re.compile(
    r"(pref(erred)?[ _]?)?(term|word|name|label|query|concept|noun|lemma|candidate)s?( ?\(.*\))?", re.I
)
_ID = r"[\d.]+|\S+[:_/#]\d+|[A-Z]+-?0\d\d+"  # 7, DOID:4 or T001; not CD4, which is a term
_LIST_MARK = re.compile(r"(\(?\d+[.)]|[-*•–]) ")


def read_terms(path: Path) -> list[str]:
    """Return the terms of a file with one on each line, or of a table's column of terms, in order."""
    if is_ontology(path):
        return list(read_ontology(path).labels.values())
    is_table = path.suffix.lower() in _TABLES
    if is_table:
        rows = read_sheet(path, spaced=False)
    else:  # a comma is part of a term
        rows = [
            row for row in read_lines(path) if any(row.cells) and not row.cells[0].startswith(("# ", "```"))
        ]
    if header := _header(rows, is_table):
        rows, column = rows[header[0] + 1 :], header[1]
    elif len(rows) > 1 and names_an_id(rows[0].cells[0]) and _all_open_with(r"\S*\d\S*", rows[1:]):
        rows, column = rows[1:], 1
    else:
        column = int(_all_open_with(_ID, rows))
    terms = [
        (row.line, row.cells[column]) for row in rows if row.cells[column : column + 1] not in ([], [""])
    ]
    for line, term in terms:
        if len(term) > MAX_TERM_CHARACTERS:
            raise InputError(
                f"{path}:{line}: a term may have {MAX_TERM_CHARACTERS} characters; give one on each line"
            )
    if not terms:
        raise InputError(f"{path}: holds no terms; give one on each line")
    texts = [" ".join(term.split()) for _, term in terms]
    return [_LIST_MARK.sub("", text) for text in texts] if all(map(_LIST_MARK.match, texts)) else texts


def _all_open_with(code: str, rows: list[Row]) -> bool:
    return all(len(row.cells) > 1 and re.fullmatch(code, row.cells[0]) for row in rows)


def _header(rows: list[Row], is_table: bool) -> tuple[int, int] | None:
    """Return the row and the column of the terms' heading, which may stand under a title."""
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        names = [cell.lower().removesuffix("s") for cell in row.cells]
        # In a plain list, `name` and `word` are terms.
        wide = sum(map(bool, names)) > 1 and (
            is_table or all(names_an_id(each) or rank_of(each) is not None for each in names[:2])
        )
        headings = [column for column, cell in enumerate(row.cells) if _HEADING.fullmatch(cell)]
        if (wide or (not at and (is_table or names == ["term"]))) and headings:
            return at, headings[0]
        if at and wide and all(sum(map(bool, earlier.cells)) > 1 for earlier in rows[:at]):
            break
    return None


def read_gold(terms: Path, gold: Path) -> list[tuple[str, list[str]]]:
    """Return each term with its hypernyms, from the two files of SemEval 2018 task 9."""
    queries, answers = ([row.cells for row in read_lines(path)] for path in (terms, gold))
    for rows in (queries, answers):
        while rows and not any(rows[-1]):
            rows.pop()
    if len(queries) != len(answers) or not queries:
        raise InputError(
            f"{gold}: has {len(answers):,} lines of hypernyms, but {terms} has {len(queries):,} terms"
        )
    return [
        (query[0], list(filter(None, found)))
        for query, found in zip(queries, answers, strict=True)
        if query[0]
    ]


def read_examples(path: Path, gold: Path | None = None, **reading: Any) -> pd.DataFrame:
    """Return `term` and `parent`, from an ontology, a table of pairs, or terms and their `gold` lines."""
    if gold:
        edges = [(term, parent) for term, parents in read_gold(path, gold) for parent in parents]
    elif is_ontology(path):
        edges = read_ontology(path).edges()
    else:
        from kindof.evaluation.datasets.pair_files import HYPERNYM, read_labelled
        from kindof.storage.columns import read_word_table

        cells = read_word_table(
            path, **{key: value for key, value in reading.items() if key != "hypernym"}
        ).cells
        if "label" in cells or "relation" in cells:
            cells = cells[read_labelled(path, **reading)["relation"] == HYPERNYM]
        names = cells[["x", "y"]].replace("(?<=.)-n$", "", regex=True).replace("_", " ", regex=True)
        edges = [(term, parent) for term, parent in names.to_numpy() if term and parent]
    if not edges:
        raise InputError(f"{path}: holds no term with a hypernym")
    return pd.DataFrame(edges, columns=["term", "parent"], dtype=str).drop_duplicates()


def write_examples(
    *, table: Path, reading: list[dict[str, Any]], encoder: bool, files: dict[str, Path] | None = None
) -> None:
    """Write all of a study's examples. `files` has each entry's `path` and any `gold`, by its number.

    The table records whether the study has an `encoder`, so that one that was dropped is not used.
    """
    given = files or {}
    read = [
        read_examples(given[f"path{at}"], given.get(f"gold{at}"), **keys) for at, keys in enumerate(reading)
    ]
    write_table(
        table,
        pd.concat([pd.DataFrame(columns=["term", "parent"], dtype=str), *read]).drop_duplicates(),
        encoder=encoder,
    )


def write_listed(*, examples: Path, table: Path, files: Sequence[Path] = ()) -> None:
    """Write the terms that are counted whether or not kindof would extract them."""
    known = pd.read_parquet(examples)
    terms = {*known["term"], *known["parent"], *(term for path in files for term in read_terms(path))}
    write_table(table, pd.DataFrame({"term": sorted(set(map(without_abbreviation, terms)))}, dtype=str))
