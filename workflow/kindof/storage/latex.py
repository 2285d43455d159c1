"""Rows of text as LaTeX tables that fit a page: long cells wrap, and long tables continue."""

import math
from collections.abc import Iterator

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}"}
)
_PAGE_CHARACTERS, _PAGE_LINES = 86, 44
_GAP = 1.5  # between columns, in characters
_EM = 0.54  # the width of a character


def latex_tables(rows: list[list[str]], alignment: str, caption: str) -> str:
    """Return a float for each page.

    The first row is the header, and `alignment` has `l` or `r` for each column.
    """
    widths = _widths(rows)

    def line(row: list[str], hanging: str) -> str:
        return " & ".join(_cell(*each, hanging) for each in zip(row, widths, alignment, strict=True)) + r" \\"

    lines = [r"% Needs \usepackage{booktabs,graphicx}"]
    for number, page in enumerate(_pages(rows[1:], widths)):
        lines += [
            r"\begin{table}\centering\footnotesize\setlength{\tabcolsep}{3pt}",
            r"\addtocounter{table}{-1}\caption{Continued.}"
            if number
            else rf"\caption{{{caption.translate(_ESCAPES)}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{alignment}}}",
            *(
                r"\toprule",
                line(rows[0], "b"),
                r"\midrule",
                *(line(row, "t") for row in page),
                r"\bottomrule",
            ),
            r"\end{tabular}}",
            r"\end{table}",
        ]
    return "\n".join([*lines, ""])


def _widths(rows: list[list[str]]) -> list[float]:
    """Return each column's characters: its longest word, and a share of the room that is left."""
    columns = list(zip(*rows, strict=True))
    least = [
        min(max((len(word) for cell in column for word in cell.split()), default=1), 30) for column in columns
    ]
    wanted = [
        max(*map(len, column[1:]), shortest, 0) - shortest
        for column, shortest in zip(columns, least, strict=True)
    ]
    share = min(max(_PAGE_CHARACTERS - sum(least) - _GAP * len(columns), 0) / max(sum(wanted), 1), 1)
    return [shortest + share * more for shortest, more in zip(least, wanted, strict=True)]


def _cell(text: str, width: float, side: str, hanging: str) -> str:
    if len(text) <= width or " " not in text:
        return text.translate(_ESCAPES)
    ragged = "raggedright" if side == "l" else "raggedleft"
    return rf"\parbox[{hanging}]{{{_EM * width:.1f}em}}{{\{ragged} {text.translate(_ESCAPES)}\strut}}"


def _pages(rows: list[list[str]], widths: list[float]) -> Iterator[list[list[str]]]:
    start = filled = 0
    for at, row in enumerate(rows):
        height = max(math.ceil(len(cell) / width) for cell, width in zip(row, widths, strict=True))
        if filled + height > _PAGE_LINES and filled:
            yield rows[start:at]
            start, filled = at, 0
        filled += height
    yield rows[start:]
