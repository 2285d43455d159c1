"""The terms of one search: the corpus's, and after them the user's that the corpus lacks."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kindof.discovery.index import TermIndex, shares
from kindof.spaces.vectors.unit import unit_rows
from kindof.storage.parquet import positions_in, strings

_NGRAMS = (3, 4, 5)
_NGRAM_BITS = 20
_MODIFIER_WEIGHT = 0.6


class Universe:
    """A term is an index into `keys`. An abbreviation or a synonym stands for its term `in_full`."""

    def __init__(self, index: TermIndex, *more: Any) -> None:
        self.index = index
        given = pc.unique(pa.concat_arrays(list(map(strings, more))))
        self.keys = pa.concat_arrays([index.keys, given.filter(positions_in(index.keys, given) < 0)])
        self.in_full = np.concatenate([index.in_full, np.arange(len(index), len(self.keys))])
        self._unknown_vectors: dict[int, np.ndarray] = {}

    def __len__(self) -> int:
        return len(self.keys)

    def ids(self, keys: Any) -> np.ndarray:
        return positions_in(self.keys, keys)

    def padded(self, values: np.ndarray, terms: np.ndarray) -> np.ndarray:
        """Return the entries of an array of the corpus's terms, with 0 for a term that it lacks."""
        known = (terms >= 0) & (terms < len(values))
        found = np.zeros((len(terms), *values.shape[1:]), np.float32)
        found[known] = values[terms[known]]
        return found

    def rows(self, name: str, terms: np.ndarray) -> sparse.csr_array:
        """Return rows of one of the index's matrices, which are empty for a term that the corpus lacks."""
        known = (terms >= 0) & (terms < len(self.index))
        found = self.index.matrix(name)[terms[known]]
        lengths = np.zeros(len(terms), np.int64)
        lengths[known] = np.diff(found.indptr)
        indptr = np.cumulative_sum(lengths, include_initial=True)
        return sparse.csr_array((found.data, found.indices, indptr), (len(terms), len(self)))

    def vectors(self, terms: np.ndarray) -> np.ndarray:
        """Return each term's vector. One that the corpus lacks is made from those of its heads and words."""
        stored = self.index.arrays["vectors"]
        found = self.padded(stored, self.in_full[terms])
        unknown = np.flatnonzero(self.in_full[terms] >= len(self.index))
        if new := sorted(set(terms[unknown].tolist()) - self._unknown_vectors.keys()):
            keys = self.keys.take(new)
            words = pc.split_pattern(keys, " ")
            columns, rows = (
                positions_in(self.index.keys, words.flatten()),
                np.array(pc.list_parent_indices(words)),
            )
            cells = (
                np.full((columns >= 0).sum(), _MODIFIER_WEIGHT),
                (rows[columns >= 0], columns[columns >= 0]),
            )
            parts = sparse.csr_array(cells, (len(new), len(self.index))) + self.index.grammar.head_matrix(
                keys.to_pylist(), self.index.keys
            )
            used = np.unique(parts.indices)
            made = unit_rows(parts[:, used] @ stored[used].astype(np.float32))
            self._unknown_vectors |= zip(new, made, strict=True)
        for at in unknown:
            found[at] = self._unknown_vectors[terms[at]]
        return found


def letter_counts(keys: Sequence[str]) -> sparse.csr_array:
    """Return each key's hashed letter n-grams, with its two ends marked."""
    texts = [f"< {key} >".encode() for key in keys]
    letters = np.frombuffer(b"".join(texts), np.uint8).astype(np.uint64)
    owner = np.repeat(np.arange(len(keys)), list(map(len, texts)))
    rows, columns, code = [], [], letters
    for size in range(2, max(_NGRAMS) + 1):
        code = code[:-1] * np.uint64(257) + letters[size - 1 :]
        if size in _NGRAMS:
            inside = owner[: len(code)] == owner[size - 1 :]
            rows.append(owner[: len(code)][inside])
            columns.append((code[inside] * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - _NGRAM_BITS))
    cells = (
        np.ones(sum(map(len, rows)), np.float32),
        (np.concatenate(rows), np.concatenate(columns).astype(np.int32)),
    )
    return sparse.csr_array(cells, (len(keys), 1 << _NGRAM_BITS))


class TfIdf:
    """Cosines between rows of counts and a fixed set of such rows."""

    def __init__(self, counts: sparse.csr_array) -> None:
        seen = np.bincount(counts.indices, minlength=counts.shape[1])
        self._idf = np.log((counts.shape[0] + 2) / (seen + 1)).astype(np.float32)
        self._columns = self._unit(counts).T.tocsr()

    def cosines(self, counts: sparse.csr_array) -> np.ndarray:
        return (self._unit(counts) @ self._columns).toarray()

    def between(self, left: sparse.csr_array, right: sparse.csr_array) -> np.ndarray:
        """Return the cosines between two other sets of rows, with the fixed set's weights."""
        return (self._unit(left) @ self._unit(right).T).toarray()

    def _unit(self, counts: sparse.csr_array) -> sparse.csr_array:
        weighted = sparse.csr_array(
            (counts.data * self._idf[counts.indices], counts.indices, counts.indptr), counts.shape
        )
        return shares(weighted, 1e-9)
