"""A weighted word-by-context matrix on disk."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa

from kindof.corpus.words import normalise
from kindof.errors import InputError, unknown_name
from kindof.registry import Part, find
from kindof.spaces.pairs import SpacePairs, apply_measure
from kindof.storage.headers import rank_of
from kindof.storage.layout import NEEDS, Layout
from kindof.storage.lineage import require_current
from kindof.storage.matrix import load_rows
from kindof.storage.npz import load_npz
from kindof.storage.parquet import StoredRows, positions_in, read_table


class Space:
    """Opening is quick: the matrix is mapped, and only the rows in use are read."""

    def __init__(self, folder: Path, weighting: str) -> None:
        self.folder, self.weighting = folder, weighting
        self.path = folder / Layout.matrix(weighting=weighting).name
        if not self.path.exists() and (known := weightings_in(folder)):
            raise unknown_name("weighting", weighting, known)
        self.rows = load_rows(self.path)
        self._reweighted: dict[str, Space] = {}

    @classmethod
    def load(cls, folder: str | PathLike[str], weighting: str = "ppmi") -> Self:
        """Open a folder under a study's `spaces`, or one that `kindof import` made."""
        space = cls(Path(folder).expanduser().absolute(), weighting)
        require_current(space.results, space.path)
        return space

    def __repr__(self) -> str:
        return f"Space.load({str(self.folder)!r}, weighting={self.weighting!r})"

    def score(
        self, measure: str | PathLike[str], pairs: Iterable[Sequence[str]], **params: Any
    ) -> np.ndarray:
        """How far y is a hypernym of x, for each (x, y) such as ("dog-n", "animal-n"); NaN for no score.

        `measure` is a built-in name, or the path of a Python file.
        """
        from kindof.needs import Needs

        own = Path(measure) if str(measure).endswith(".py") else None
        chosen = find("measure", own.stem if own else str(measure), own)
        if not chosen.per_space:
            raise InputError(f"{chosen.name} reads more than one space; use kindof.Results.score")
        files = {
            need: self.results.need(need) if need in NEEDS else [self.sibling(need, "ppmi").path]
            for need in chosen.needs
        }
        require_current(self.results, *(path for paths in files.values() for path in paths))
        needs = {need: Needs(files).open(need) for need in chosen.needs if need in chosen.arguments}
        words, indices = distinct_words(pairs)
        x, y = self.ids([normalise(word) for word in words])[indices]
        return self.pairs(x, y).score(chosen, needs, **params)

    def ids(self, words: Any) -> np.ndarray:
        """Return the row of each word, or -1."""
        return positions_in(self.words, words)

    def pairs(self, x: np.ndarray, y: np.ndarray) -> Batch:
        return Batch(self, x, y)

    @property
    def results(self) -> Layout:
        """The study that the space belongs to, if any."""
        return Layout(self.folder.parent.parent)

    @cached_property
    def words(self) -> pa.ChunkedArray:
        return read_table(self.folder / Layout.words().name, ["word"])["word"]

    @cached_property
    def contexts(self) -> pa.ChunkedArray:
        return read_table(self.folder / Layout.contexts().name, ["context"])["context"]

    @cached_property
    def context_words(self) -> np.ndarray:
        """The row of the word that each context stands for, or -1."""
        return np.array(read_table(self.folder / Layout.contexts().name, ["word_id"])["word_id"])

    @cached_property
    def columns(self) -> StoredRows:
        """The `context` and `word_id` of each column, for when only a few are wanted."""
        return StoredRows(self.folder / Layout.contexts().name)

    @cached_property
    def context_entropies(self) -> np.ndarray:
        """The entropy of each column."""
        arrays = load_npz(self.path)
        if "column_entropies" in arrays:
            return arrays["column_entropies"]
        return load_npz(self.folder / "entropies.npz")[self.weighting]  # where release 0.1 kept them

    def reweighted(self, weighting: str) -> Space:
        if weighting != self.weighting and weighting not in self._reweighted:
            self._reweighted[weighting] = Space(self.folder, weighting)  # mapped once, for all threads
        return self._reweighted.get(weighting, self)

    def sibling(self, context: str, weighting: str) -> Space:
        """Return another space of the same study."""
        return Space(self.folder.parent / context, weighting)


class Batch:
    """Pairs of rows, some of them unknown or empty. Scores of one batch share their sums and rankings."""

    def __init__(self, space: Space, x: np.ndarray, y: np.ndarray) -> None:
        filled = np.append(np.diff(space.rows.indptr) > 0, False)
        self.scorable = filled[x] & filled[y]
        self.pairs = SpacePairs(space, x[self.scorable], y[self.scorable])

    def score(self, measure: Part, needs: Mapping[str, Any], /, **params: Any) -> np.ndarray:
        """Return a score for each pair, with NaN where a row is unknown or empty."""
        scores = np.full(len(self.scorable), np.nan)
        scores[self.scorable] = apply_measure(measure, self.pairs, needs, **params)
        return scores


def weightings_in(folder: Path) -> list[str]:
    """Return the names of the matrices in a space's folder."""
    return sorted({path.stem for path in folder.glob("[!.]*.npz")} - {"entropies"})


def distinct_words(pairs: Iterable[Sequence[str]]) -> tuple[list[str], np.ndarray]:
    """Return the words of the pairs, and the indices of the x and of the y among them."""
    rows = pairs.to_numpy().tolist() if hasattr(pairs, "to_numpy") else list(pairs)
    ranks = [rank_of(str(name)) for name in getattr(pairs, "columns", ())]
    if len(ranks) == 2 and (ranks[0] or 0) > (ranks[1] or 0) and (None not in ranks or {2, -2} & set(ranks)):
        rows = [row[::-1] for row in rows]  # a data frame that names the hypernym first
    message = 'pairs must be a list of (x, y) strings, such as [("dog-n", "animal-n")]'
    try:
        flat = pa.array(rows, pa.list_(pa.string(), 2)).flatten()
    except (pa.ArrowException, TypeError) as error:
        raise InputError(message) from error
    if flat.null_count or len(flat) != 2 * len(rows) or (rows and isinstance(rows[0], str)):
        raise InputError(message)
    coded = flat.dictionary_encode()
    return coded.dictionary.to_pylist(), coded.indices.to_numpy().reshape(-1, 2).T
