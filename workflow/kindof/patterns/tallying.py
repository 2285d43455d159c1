"""The jobs that turn matches into a hyponym-by-hypernym matrix, and factorise it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv
from scipy import sparse
from scipy.sparse.linalg import svds

from kindof.languages.language import Listing
from kindof.patterns.counts import PatternCounts
from kindof.storage.npz import write_npz
from kindof.storage.parquet import positions_in, read_table, write_table
from kindof.storage.tally import Tally

_COLUMNS = {"x": pa.string(), "y": pa.string(), "count": pa.int64()}
MOST_FACTORED_TERMS = 400_000  # on each side, so that memory stops growing; the rest score 0
_DENSE_CELLS = 1_000_000


def write_counts(
    *,
    vocabulary: Path,
    terms: Path,
    matrix: Path,
    language: Listing,
    matches: Sequence[Path] = (),
    own: Sequence[Path] = (),
    published: Path | None = None,
) -> None:
    """Write the matrix and its terms, which are the vocabulary in its order and then the other
    matched nouns.
    """
    tally = Tally(pa.schema(_COLUMNS).remove(2))
    for path in matches:
        tally.add(read_table(path, list(_COLUMNS)))
    for path in own:
        from kindof.patterns.given import read_counts

        tally.add(read_counts(path))
    if published:
        layout = csv.ParseOptions(delimiter="\t", quote_char=False)
        names, types = csv.ReadOptions(column_names=list(_COLUMNS)), csv.ConvertOptions(column_types=_COLUMNS)
        tally.add(csv.read_csv(published, names, layout, types))
    pairs = tally.total()
    x, y = (pc.binary_join_element_wise(pairs[slot], "n", "-") for slot in ("x", "y"))
    words = read_table(vocabulary, ["word"])["word"]
    matched = pc.unique(pa.chunked_array(x.chunks + y.chunks, pa.string()))
    labels = pa.chunked_array([*words.chunks, matched.filter(positions_in(words, matched) < 0).sort()])
    cells = pairs["count"].to_numpy().astype(float), (positions_in(labels, x), positions_in(labels, y))
    # One more row and column, both empty, stand for an unknown term.
    up = sparse.csr_array(cells, shape=(len(labels) + 1, len(labels) + 1))
    arrays = {
        f"{side}_{name}": getattr(rows, name)
        for side, rows in (("up", up), ("down", up.T.tocsr()))
        for name in ("indptr", "indices", "data")
    }
    write_table(terms, {"term": labels}, matches=[path.name for path in matches], language=language)
    write_npz(matrix, {**arrays, "as_hyponym": up.sum(axis=1), "as_hypernym": up.sum(axis=0)})


def write_factors(*, terms: Path, matrix: Path, factors: Path, rank: int) -> None:
    """Write the PPMI matrix's truncated SVD, as U S and V, for the rows and columns that hold anything."""
    source = PatternCounts(terms, matrix)
    up = source.up
    x = np.repeat(np.arange(up.width), np.diff(up.indptr))
    ppmi = sparse.csr_array(
        (source.ppmi(x, up.indices, up.data), up.indices, up.indptr), (up.width, up.width)
    )
    rows, columns = (
        _commonest(source.as_hyponym, ppmi.sum(axis=1)),
        _commonest(source.as_hypernym, ppmi.sum(axis=0)),
    )
    left, strengths, right = _svd(ppmi[rows][:, columns], rank)
    order = np.argsort(-strengths)[:rank]
    arrays: dict[str, Any] = {"rank": rank}
    for name, filled, factor in (("left", rows, left * strengths), ("right", columns, right.T)):
        arrays[name] = np.pad(factor[:, order].astype(np.float32), ((0, 1), (0, 0)))
        arrays[f"{name}_row"] = np.full(up.width, len(filled), np.int32)
        arrays[f"{name}_row"][filled] = np.arange(len(filled))
    write_npz(factors, arrays)


def _commonest(matches: np.ndarray, weights: np.ndarray) -> np.ndarray:
    filled = np.flatnonzero(weights)
    return np.sort(filled[np.argsort(-matches[filled], kind="stable")[:MOST_FACTORED_TERMS]])


def _svd(matrix: sparse.csr_array, rank: int) -> tuple[np.ndarray, ...]:
    if min(matrix.shape) <= rank + 1 or np.prod(matrix.shape) <= _DENSE_CELLS:
        return np.linalg.svd(matrix.toarray(), full_matrices=False)
    return svds(matrix.astype(np.float32), rank, tol=1e-2, random_state=0)
