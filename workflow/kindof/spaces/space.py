"""A weighted word-by-context matrix on disk."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa

from kindof.corpus.words import normalise
from kindof.errors import InputError, unknown_name
from kindof.registry import Measure, built_in, read_measure
from kindof.spaces.counting.kinds import WEIGHTINGS
from kindof.spaces.pairs import Pairs
from kindof.storage.lineage import require_current
from kindof.storage.matrix import load_rows
from kindof.storage.npz import load_npz
from kindof.storage.parquet import positions_in, read_table


class Space:
    """Opening is quick: the matrix is mapped, and only the rows in use are read."""

    def __init__(self, folder: Path, weighting: str) -> None:
        if weighting not in WEIGHTINGS:
            raise unknown_name("weighting", weighting, WEIGHTINGS)
        self.folder, self.weighting = folder, weighting
        self.rows = load_rows(self.path)

    @classmethod
    def load(cls, folder: str | PathLike[str], weighting: str = "ppmi") -> Self:
        space = cls(Path(folder).expanduser().absolute(), weighting)
        # An older space of a study is still whole; weights of other counts than those beside them are not.
        if weighting != "freq":
            require_current(space.folder.parent.parent, f"spaces/{space.folder.name}/{weighting}.npz", False)
        return space

    def __repr__(self) -> str:
        return f"Space.load({str(self.folder)!r}, weighting={self.weighting!r})"

    def score(
        self, measure: str | PathLike[str], pairs: Iterable[Sequence[str]], **params: Any
    ) -> np.ndarray:
        """How far y is a hypernym of x, for each (x, y) such as ("dog-n", "animal-n"); NaN for no score.

        `measure` is a built-in name, or the path of a Python file.
        """
        chosen = read_measure(Path(measure)) if str(measure).endswith(".py") else built_in(str(measure))
        if not chosen.per_space:
            raise InputError(f"{chosen.name} reads more than one space; use kindof.Results.score")
        words, indices = distinct_words(pairs)
        x, y = self.ids([normalise(word) for word in words])[indices]
        return self.pairs(x, y).score(chosen, **params)

    def ids(self, words: Any) -> np.ndarray:
        """The row of each word, or -1."""
        return positions_in(self.words, words)

    def pairs(self, x: np.ndarray, y: np.ndarray) -> "Batch":
        return Batch(self, x, y)

    @property
    def path(self) -> Path:
        return self.folder / f"{self.weighting}.npz"

    @cached_property
    def words(self) -> pa.ChunkedArray:
        return read_table(self.folder / "words.parquet", ["word"])["word"]

    @cached_property
    def contexts(self) -> pa.ChunkedArray:
        return read_table(self.folder / "contexts.parquet", ["context"])["context"]

    @cached_property
    def context_words(self) -> np.ndarray:
        """The row of the word that each context stands for, or -1."""
        return np.array(read_table(self.folder / "contexts.parquet", ["word_id"])["word_id"])

    @cached_property
    def context_entropies(self) -> np.ndarray:
        return load_npz(self.folder / "entropies.npz")[self.weighting]

    def reweighted(self, weighting: str) -> "Space":
        return self if weighting == self.weighting else Space(self.folder, weighting)

    def sibling(self, context: str, weighting: str) -> "Space":
        """Another space of the same study."""
        return Space(self.folder.parent / context, weighting)


class Batch:
    """Pairs of rows, some of them unknown or empty. Scores of one batch share their sums and rankings."""

    def __init__(self, space: Space, x: np.ndarray, y: np.ndarray) -> None:
        filled = np.append(np.diff(space.rows.indptr) > 0, False)
        self._scorable = filled[x] & filled[y]
        self._pairs = Pairs(space, x[self._scorable], y[self._scorable])

    def score(self, measure: Measure, **params: Any) -> np.ndarray:
        scores = np.full(len(self._scorable), np.nan)
        scores[self._scorable] = measure.apply(self._pairs, **params)
        return scores


def distinct_words(pairs: Iterable[Sequence[str]]) -> tuple[list[str], np.ndarray]:
    """The words of the pairs, and the indices of the x and of the y among them."""
    rows = pairs.to_numpy().tolist() if hasattr(pairs, "to_numpy") else list(pairs)
    message = 'pairs must be a list of (x, y) strings, such as [("dog-n", "animal-n")]'
    try:
        flat = pa.array(rows, pa.list_(pa.string(), 2)).flatten()
    except (pa.ArrowException, TypeError) as error:
        raise InputError(message) from error
    if flat.null_count or len(flat) != 2 * len(rows) or (rows and isinstance(rows[0], str)):
        raise InputError(message)
    coded = flat.dictionary_encode()
    return coded.dictionary.to_pylist(), coded.indices.to_numpy().reshape(-1, 2).T
