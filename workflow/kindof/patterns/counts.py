"""How often each term was matched as a hyponym of each other."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from kindof.kernels import kernel
from kindof.languages.language import Language
from kindof.spaces.information import pmi
from kindof.storage.matrix import Rows
from kindof.storage.npz import load_npz
from kindof.storage.parquet import metadata_of, open_table, positions_in, read_table


class PatternCounts:
    """`up` has a row of hypernyms for each term, and `down` a row of hyponyms."""

    def __init__(self, terms: Path, counts: Path) -> None:
        self._terms_path = terms
        arrays = load_npz(counts)
        self.as_hyponym, self.as_hypernym = arrays["as_hyponym"], arrays["as_hypernym"]
        self.unknown = len(self.as_hyponym) - 1
        self.up, self.down = (
            Rows(
                arrays[f"{side}_indptr"], arrays[f"{side}_indices"], arrays[f"{side}_data"], self.unknown + 1
            )
            for side in ("up", "down")
        )

    @cached_property
    def terms(self) -> pa.ChunkedArray:
        return read_table(self._terms_path)["term"]

    @cached_property
    def language(self) -> Language:
        return Language.listed(metadata_of(open_table(self._terms_path)).get("language"))

    def ids(self, words: Any) -> np.ndarray:
        found = positions_in(self.terms, words)
        return np.where(found < 0, self.unknown, found)

    def count(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Return the matches of each x as a hyponym of y, or NaN if either was matched with nothing."""
        matched = self.as_hyponym + self.as_hypernym > 0
        return np.where(matched[x] & matched[y], _cells(self.up, x, y), np.nan)

    def ppmi(self, x: np.ndarray, y: np.ndarray, count: np.ndarray) -> np.ndarray:
        with np.errstate(divide="ignore", invalid="ignore"):
            association = pmi(count, self.as_hyponym[x], self.as_hypernym[y], self.as_hyponym.sum())
        return np.where(count > 0, np.maximum(association, 0), count)


@kernel()
def _cells(rows: Rows, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    values = np.zeros(len(x))
    for pair in range(len(x)):
        start, stop = rows.indptr[x[pair]], rows.indptr[x[pair] + 1]
        cell = start + np.searchsorted(rows.indices[start:stop], y[pair])
        if cell < stop and rows.indices[cell] == y[pair]:
            values[pair] = rows.data[cell]
    return values
