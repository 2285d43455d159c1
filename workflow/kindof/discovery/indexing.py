"""The job that turns matches and vectors into what a search reads."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy import sparse

from kindof.corpus.lookup import Lookup
from kindof.discovery.index import ending_codes, head_matrix, shares
from kindof.discovery.keys import keys_of, word_counts
from kindof.patterns.definitions import DEFINING, PRECISION
from kindof.spaces.vectors.unit import unit_rows
from kindof.storage.matrix import narrow
from kindof.storage.npz import load_npz, write_npz
from kindof.storage.parquet import positions_in, read_table, stamped

MOST_NEIGHBOURS = 80_000  # the terms that may stand in for another
_OWN_CONTEXTS = 6  # occurrences at which a term's own vector weighs as much as its head's
_EVIDENCE_ROWS = 4096


def write_index(
    *,
    vocabulary: Path,
    spellings: Path,
    terms: Path,
    vectors: Path,
    matches: list[Path],
    matrices: Path,
    evidence: Path,
) -> None:
    """Write the matrices that `TermIndex` describes, and the best sentence for each matched pair."""
    table, lookup = read_table(terms), Lookup(vocabulary, spellings)
    keys, count, long_form = (
        table["key"].combine_chunks(),
        table["count"].to_numpy(),
        table["long_form"].to_numpy(),
    )
    size, words = len(keys), word_counts(keys)
    heads = head_matrix(keys.to_pylist(), keys)
    in_full = np.where(long_form < 0, np.arange(size), long_form)
    found = pa.concat_tables(read_table(path).filter(pc.field("whole") > 0) for path in matches)
    phrases = keys_of(found["y"], lookup).dictionary_encode()
    x = positions_in(keys, keys_of(found["x"], lookup))
    # A match with `rare genetic disorder` counts for that, for `genetic disorder` and for `disorder`.
    named = _one_hot(positions_in(keys, phrases.dictionary), size) + head_matrix(
        phrases.dictionary.to_pylist(), keys
    )
    precision = np.array(list(PRECISION.values()))[positions_in(list(PRECISION), found["pattern"])]
    weight, defines = (
        found["whole"].to_numpy() * precision,
        positions_in(sorted(DEFINING), found["pattern"]) >= 0,
    )
    to_long = _one_hot(in_full, size)
    made: dict[str, Any] = {"heads": heads}
    for name, rows in (("defined", defines & (x >= 0)), ("exemplified", ~defines & (x >= 0))):
        cells = weight[rows], (in_full[x[rows]], phrases.indices.to_numpy()[rows])
        matrix = sparse.csr_array(cells, (size, named.shape[0])) @ named @ to_long
        made[name] = (matrix - matrix * sparse.eye_array(size)).log1p()
    matched = made["defined"] + made["exemplified"]
    is_name = table["name"].to_numpy() > count / 2
    made["matched"], made["hyponyms"] = matched, matched.T
    made["of_compounds"] = (heads.T @ (shares(matched) * ~is_name[:, None])).log1p()
    single = np.flatnonzero((words == 1) & (np.diff(narrow(matched).indptr) > 0))
    made["of_endings"] = (ending_codes(keys.take(single).to_pylist()).T @ shares(matched[single])).log1p()

    own = load_npz(vectors)["vectors"].astype(np.float32)
    own[in_full] += own * (long_form >= 0)[:, None] * (count / (count + count[in_full]))[:, None]
    own = unit_rows(own - own[:MOST_NEIGHBOURS].mean(axis=0)) * own.any(axis=1, keepdims=True)
    blended = unit_rows(
        own * (count / _OWN_CONTEXTS)[:, None].astype(np.float32)
        + unit_rows(heads @ own) * np.where(is_name, 0.3, 1).astype(np.float32)[:, None]
    )
    as_hyponym, as_hypernym = matched.sum(axis=1), matched.sum(axis=0)
    classes = np.flatnonzero(as_hypernym)
    sums = narrow(matched.T)[classes] @ blended
    coherence = np.zeros(size, np.float32)
    coherence[classes] = np.linalg.norm(sums, axis=1) / (as_hypernym[classes] + 1)
    centroids = np.zeros((size, own.shape[1]), np.float16)
    centroids[classes] = unit_rows(sums)
    usefulness = np.minimum(count, 30) * np.sqrt(as_hyponym)
    neighbours = np.sort(
        np.argsort(-usefulness, kind="stable")[: min(MOST_NEIGHBOURS, np.count_nonzero(usefulness))]
    )
    arrays = {"vectors": blended.astype(np.float16), "centroids": centroids, "coherence": coherence}
    arrays |= {"neighbours": neighbours, "neighbour_vectors": blended[neighbours]}
    arrays |= {"as_hyponym": as_hyponym, "as_hypernym": as_hypernym, "as_head": heads.sum(axis=0)}
    for name, matrix in made.items():
        rows = narrow(matrix)
        arrays |= {f"{name}.{part}": getattr(rows, part) for part in ("indptr", "indices", "data")}
    write_npz(matrices, arrays)
    _write_evidence(evidence, found, np.where(x < 0, -1, in_full[x]), phrases, precision)


def _one_hot(columns: np.ndarray, width: int) -> sparse.csr_array:
    rows = np.flatnonzero(columns >= 0)
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns[rows])), (len(columns), width))


def _write_evidence(
    path: Path, found: pa.Table, x: np.ndarray, phrases: pa.Array, precision: np.ndarray
) -> None:
    """Write a row for each term and hypernym phrase, in the order of the terms, with its surest sentence."""
    rows = pd.DataFrame(
        {"x": x, "y": phrases.indices.to_numpy(), "precision": -precision, "count": found["whole"]}
    )
    rows["length"] = pc.binary_length(found["sentence"]).to_numpy()
    rows["count"] = rows.groupby(["x", "y"])["count"].transform("sum")
    best = rows[x >= 0].sort_values(["x", "y", "precision", "length"]).drop_duplicates(["x", "y"])
    chosen = best.index.to_numpy()
    table = found.select(["pattern", "sentence", "document"]).take(chosen)
    for name, column in (
        ("count", best["count"].to_numpy()),
        ("hypernym", phrases.take(chosen).cast(pa.string())),
        ("term", x[chosen]),
    ):
        table = table.add_column(0, name, pa.array(column))
    options = {"compression": "zstd", "use_dictionary": ["pattern"], "write_statistics": ["term"]}
    with pq.ParquetWriter(path, stamped(table.schema), **options) as writer:
        writer.write_table(table, _EVIDENCE_ROWS)
