"""Printing tables on a terminal."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

_PIPED_WIDTH = 200


def show_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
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
            )
            for row in csv.DictReader(file)
        ]
    columns = ("dataset", "hypernyms versus", "scorer", "AP@all", "95% interval", "chance")
    show_table("The best scorer on the validation split, with its test figure", columns, rows)
