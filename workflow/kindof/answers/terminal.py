"""Printing tables, for people and for scripts."""

import csv
import sys
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import groupby, islice
from pathlib import Path
from typing import Any


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    json = "json"


_PIPED_WIDTH = 200
_SHOWN_FOUND, _SHOWN_GRADED = 8, 3
_LONGEST_DRAWN = 500  # rows; Rich takes a millisecond for each


def show(tables: dict[str, Any], format: Format) -> None:
    """Print data frames, given by title.

    In JSON one is a list of records, and several are an object of those.
    """
    if format == Format.json:
        parts = {
            title: table.to_json(orient="records", force_ascii=False, double_precision=15)
            for title, table in tables.items()
        }
        members = ", ".join(f'"{title}": {records}' for title, records in parts.items())
        print(f"{{{members}}}" if len(parts) > 1 else next(iter(parts.values())))
    elif format == Format.tsv:
        import pyarrow as pa

        from kindof.storage.tsv import tsv

        sys.stdout.buffer.write(
            b"\n".join(tsv(pa.Table.from_pandas(table, preserve_index=False)) for table in tables.values())
        )
    else:
        for title, table in tables.items():
            if len(table) > _LONGEST_DRAWN:
                print(table.to_string(index=False, float_format="{:.3f}".format, na_rep=""))
            else:
                show_table(title + ": none" * table.empty, table.columns, table.itertuples(index=False))


def show_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def text(cell: object) -> Text:
        if isinstance(cell, float):
            return Text("" if cell != cell else f"{cell:.3f}", justify="right")
        return Text("".join(filter(str.isprintable, str(cell))))

    headers = (Column(Text(name), overflow="fold") for name in columns)
    table = Table(*headers, title=Text(title), title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*map(text, row))
    console = Console()
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    console.print(table)


def show_found(path: Path) -> None:
    """Print the surest of the hypernyms that are not part of their term, each hypernym once."""
    with open(path, encoding="utf-8", newline="") as file:
        rows = [
            row
            for row in csv.DictReader(file)
            if row["basis"] == "matched" and row["hypernym"] not in row["term"]
        ]
    first = {row["hypernym"]: row for row in reversed(rows)}
    shown = [
        (row["term"], row["hypernym"], float(row["confidence"]))
        for row in rows
        if first[row["hypernym"]] is row
    ]
    if shown:
        show_table(
            "Some of the hypernyms found", ("term", "is a kind of", "confidence"), shown[:_SHOWN_FOUND]
        )


def show_best(path: Path) -> None:
    with open(path, encoding="utf-8", newline="") as file:
        rows = [
            (
                row["dataset"],
                row["versus"],
                row["scorer"],
                float(row["AP@all"]),
                row["AP@all interval"],
                float(row["chance"]),
                float(row["coverage"]),
            )
            for row in csv.DictReader(file)
        ]
    columns = ("dataset", "hypernyms versus", "scorer", "AP@all", "95% interval", "chance", "coverage")
    show_table("The best scorer on the validation split, with its test figure", columns, rows)


def show_graded(path: Path) -> None:
    """Print the best few scorers on each graded dataset."""
    with open(path, encoding="utf-8", newline="") as file:
        datasets = groupby(csv.DictReader(file), lambda row: row["dataset"])
        best = [row for _, rows in datasets for row in islice(rows, _SHOWN_GRADED) if row["rho"]]
    rows = [
        (
            row["dataset"],
            row["scorer"],
            float(row["rho"]),
            row["interval"].lstrip("'"),
            float(row["coverage"]),
        )
        for row in best
    ]
    show_table(
        "Spearman's rho with the test ratings", ("dataset", "scorer", "rho", "95% interval", "coverage"), rows
    )
