"""What a noun's spelling says: the paper's affixes and head words."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from kindof.corpus.words import normalise
from kindof.errors import InputError
from kindof.storage.sheets import read_sheet

_SHORTEST_STEM = 2
_SHORTEST_PART = 3


@dataclass
class Morphology:
    suffixes: set[str]
    prefixes: set[str]
    nouns: Container[str]

    def features(self, noun: str) -> list[str]:
        """Return a noun's features under the paper's names: MS for a suffix, MP a prefix, MSHH and MSSH a
        head word.
        """
        stems = range(_SHORTEST_STEM, len(noun))
        found = [f"MS={suffix}" for suffix in sorted(self.suffixes & {noun[stem:] for stem in stems})]
        found += [f"MP={prefix}" for prefix in sorted(self.prefixes & {noun[:-stem] for stem in stems})]
        heads = {"MSHH": separate_head(noun, self.nouns), "MSSH": joined_head(noun, self.nouns)}
        return found + [f"{kind}={head}" for kind, head in heads.items() if head]


def separate_head(noun: str, nouns: Container[str]) -> str | None:
    """Return the last word if it is a noun: `age` for `drinking_age`."""
    last = re.split("[-_]", noun)[-1]
    return last if last != noun and last in nouns else None


def joined_head(noun: str, nouns: Container[str]) -> str | None:
    """Return the longest ending that is a noun and leaves one: `man` for `chairman`."""
    cuts = range(_SHORTEST_PART, len(noun) - _SHORTEST_PART + 1)
    return next((noun[cut:] for cut in cuts if noun[cut:] in nouns and noun[:cut] in nouns), None)


def read_affixes(path: Path) -> list[str]:
    rows = (row.cells for row in read_sheet(path) if not row.cells[0].startswith("#"))
    affixes = sorted({normalise(cell).strip("-") for cells in rows for cell in cells} - {""})
    if not affixes:
        raise InputError(f"{path}: holds no affixes; give one on each line")
    return affixes


def indicators(rows: Iterable[list[str]]) -> tuple[sparse.csr_array, list[str]]:
    """Return a matrix with a 1 for each feature that a row names, and the names of its columns."""
    column: dict[str, int] = {}
    numbered = [[column.setdefault(name, len(column)) for name in dict.fromkeys(row)] for row in rows]
    indptr = np.cumsum([0, *map(len, numbered)])
    indices = np.fromiter((number for row in numbered for number in row), np.int32, indptr[-1])
    cells = np.ones(len(indices), np.float32), indices, indptr
    return sparse.csr_array(cells, shape=(len(numbered), len(column))), list(column)
