"""The jobs that turn matches into a hyponym-by-hypernym matrix, and factorise it."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv
from scipy import sparse
from scipy.sparse.linalg import svds

from kindof.patterns.counts import PatternCounts
from kindof.storage.npz import write_npz
from kindof.storage.parquet import positions_in, read_table, write_table
from kindof.storage.tally import Tally

_COLUMNS = {"x": pa.string(), "y": pa.string(), "count": pa.int64()}
MOST_FACTORED_TERMS = 400_000  # on each side, so that memory stops growing; the rest score 0
_DENSE_CELLS = 1_000_000


def write_counts(
    terms_out: Path, counts_out: Path, *, vocabulary: Path, matches: list[Path], published: Path | None
) -> None:
    """The terms are the vocabulary, in its order, and then the other matched nouns."""
    tally = Tally(pa.schema(_COLUMNS).remove(2))
    for path in matches:
        tally.add(read_table(path, list(_COLUMNS)))
    if published:
        layout = csv.ParseOptions(delimiter="\t", quote_char=False)
        names, types = csv.ReadOptions(column_names=list(_COLUMNS)), csv.ConvertOptions(column_types=_COLUMNS)
        tally.add(csv.read_csv(published, names, layout, types))
    pairs = tally.total()
    x, y = (pc.binary_join_element_wise(pairs[slot], "n", "-") for slot in ("x", "y"))
    words = read_table(vocabulary, ["word"])["word"]
    matched = pc.unique(pa.chunked_array(x.chunks + y.chunks, pa.string()))
    terms = pa.chunked_array([*words.chunks, matched.filter(positions_in(words, matched) < 0).sort()])
    cells = pairs["count"].to_numpy().astype(float), (positions_in(terms, x), positions_in(terms, y))
    # One more row and column, both empty, stand for an unknown term.
    matrix = sparse.csr_array(cells, shape=(len(terms) + 1, len(terms) + 1))
    arrays = {
        f"{side}_{name}": getattr(rows, name)
        for side, rows in (("up", matrix), ("down", matrix.T.tocsr()))
        for name in ("indptr", "indices", "data")
    }
    write_table(terms_out, {"term": terms}, matches=[path.name for path in matches])
    write_npz(counts_out, {**arrays, "as_hyponym": matrix.sum(axis=1), "as_hypernym": matrix.sum(axis=0)})


def write_factors(out: Path, *, counts: Path, rank: int) -> None:
    """The PPMI matrix's truncated SVD, as U S and V, for the rows and columns that hold anything."""
    source = PatternCounts(counts.parent)
    up = source.up
    x = np.repeat(np.arange(up.width), np.diff(up.indptr))
    matrix = sparse.csr_array(
        (source.ppmi(x, up.indices, up.data), up.indices, up.indptr), (up.width, up.width)
    )
    rows, columns = (
        _commonest(source.as_hyponym, matrix.sum(axis=1)),
        _commonest(source.as_hypernym, matrix.sum(axis=0)),
    )
    left, strengths, right = _svd(matrix[rows][:, columns], rank)
    order = np.argsort(-strengths)[:rank]
    arrays: dict[str, Any] = {"rank": rank}
    for name, filled, factor in (("left", rows, left * strengths), ("right", columns, right.T)):
        arrays[name] = np.pad(factor[:, order].astype(np.float32), ((0, 1), (0, 0)))
        arrays[f"{name}_row"] = np.full(up.width, len(filled), np.int32)
        arrays[f"{name}_row"][filled] = np.arange(len(filled))
    write_npz(out, arrays)


def _commonest(matches: np.ndarray, weights: np.ndarray) -> np.ndarray:
    filled = np.flatnonzero(weights)
    return np.sort(filled[np.argsort(-matches[filled], kind="stable")[:MOST_FACTORED_TERMS]])


def _svd(matrix: sparse.csr_array, rank: int) -> tuple[np.ndarray, ...]:
    if min(matrix.shape) <= rank + 1 or np.prod(matrix.shape) <= _DENSE_CELLS:
        return np.linalg.svd(matrix.toarray(), full_matrices=False)
    return svds(matrix.astype(np.float32), rank, tol=1e-2, random_state=0)
