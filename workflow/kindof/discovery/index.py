"""A study's terms, with all that the corpus says of them. Opening is quick, since the arrays are mapped."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kindof.corpus.lookup import Lookup
from kindof.discovery.grammar import Grammar
from kindof.languages.language import Language
from kindof.storage.npz import load_npz
from kindof.storage.parquet import metadata_of, open_table, positions_in, read_table, strings

_ENDING_LENGTHS = (3, 4, 5, 7)
_ENDING_CODES = 1 << 18


class TermIndex:
    """A term is its row in `table`.

    Each `matrix` has a column for each term, and weighs a count c log(1 + c).

    `defined`, `exemplified` and their sum `matched` have a row of hypernyms for each term, and `hyponyms` is
    the transpose. `heads` has the shorter terms that a term is a kind of by its words. `of_compounds` has the
    hypernyms of the longer terms that end in it, and `of_endings` those of the words with each ending.
    """

    def __init__(self, vocabulary: Path, spellings: Path, terms: Path, index: Path, evidence: Path) -> None:
        self.lookup, self.table, self.arrays = (
            Lookup(vocabulary, spellings),
            read_table(terms),
            load_npz(index),
        )
        self.keys, self._evidence = strings(self.table["key"]), evidence
        self.grammar = Grammar(self.lookup, Language.listed(metadata_of(open_table(terms))["language"]))
        self.matrix = cache(self._matrix)

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def count(self) -> np.ndarray:
        return self.table["count"].to_numpy()

    @cached_property
    def in_full(self) -> np.ndarray:
        """For each term, the one that it abbreviates, or else itself."""
        long_form = self.table["long_form"].to_numpy()
        return np.where(long_form < 0, np.arange(len(self)), long_form)

    def keys_of(self, typed: Any) -> pa.Array:
        """Return the key of each of a user's terms. An inverted one is turned round, unless the corpus
        prefers it as it stands, as with `Washington, D.C.`
        """
        typed = strings(typed)
        turned = self.grammar.uninverted(typed)
        keys, inverted = self.grammar.keys(turned), pc.not_equal(typed, turned)
        if not inverted.true_count:
            return keys
        choices = self.grammar.keys(typed.filter(inverted)), keys.filter(inverted)
        as_written, as_turned = (np.append(self.count, 0)[positions_in(self.keys, each)] for each in choices)
        return pc.replace_with_mask(keys, inverted, pc.if_else(as_written > as_turned, *choices))

    def evidence(self, terms: Sequence[int] | np.ndarray) -> pd.DataFrame:
        """Return the matches of these terms: `term`, `hypernym` (a key), `count`, `pattern`,
        `sentence`, `document`.
        """
        file, wanted = open_table(self._evidence), np.unique(np.asarray(terms, int))
        spans = [file.metadata.row_group(group).column(0).statistics for group in range(file.num_row_groups)]
        groups = [
            at
            for at, span in enumerate(spans)
            if span and span.has_min_max and ((span.min <= wanted) & (wanted <= span.max)).any()
        ]
        return file.read_row_groups(groups).filter(pc.field("term").isin(wanted)).to_pandas()

    def _matrix(self, name: str) -> sparse.csr_array:
        parts = [self.arrays[f"{name}.{part}"] for part in ("data", "indices", "indptr")]
        return sparse.csr_array(tuple(parts), (len(parts[2]) - 1, len(self)))


def ending_codes(keys: Sequence[str], grammar: Grammar) -> sparse.csr_array:
    """Return the last letters of each key's head noun, hashed, and weighted by their number."""
    nouns = list(map(grammar.head_noun, keys))
    codes = [
        crc32(f"{size}{noun[-size:]}".encode()) % _ENDING_CODES for noun in nouns for size in _ENDING_LENGTHS
    ]
    weights = np.tile(np.float32(_ENDING_LENGTHS) ** 2, len(keys)) / sum(size**2 for size in _ENDING_LENGTHS)  # type: ignore[arg-type]
    starts = np.arange(len(keys) + 1) * len(_ENDING_LENGTHS)
    return sparse.csr_array((weights, np.array(codes, int), starts), (len(keys), _ENDING_CODES))


def shares(rows: sparse.csr_array, damping: float = 0.5) -> sparse.csr_array:
    """Return each row divided by its length, which `damping` adds to so that thin evidence counts
    for less.
    """
    return sparse.csr_array(rows * (1 / (np.sqrt(rows.power(2).sum(axis=1)) + damping))[:, None])


def usefulness(count: np.ndarray, as_hyponym: np.ndarray) -> np.ndarray:
    """Return how well each term could stand in for another: it needs contexts, and hypernyms to lend."""
    return np.minimum(count, 30) * np.sqrt(as_hyponym)


def top_indices(values: np.ndarray, most: int) -> np.ndarray:
    """Return the indices of the largest values that are not 0, the largest first."""
    filled = np.flatnonzero(values)
    return filled[np.argsort(-values[filled], kind="stable")[:most]]
