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
from kindof.discovery.grammar import Grammar, word_counts
from kindof.discovery.index import ending_codes, shares, top_indices, usefulness
from kindof.languages.language import Language
from kindof.patterns.templates import Pattern
from kindof.spaces.vectors.unit import unit_rows
from kindof.storage.matrix import narrow, one_hot
from kindof.storage.npz import load_npz, write_npz
from kindof.storage.parquet import metadata_of, open_table, positions_in, read_table, stamped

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
    patterns: dict[str, Pattern],
) -> None:
    """Write the matrices that `TermIndex` describes, and the best sentence for each matched pair."""
    table = read_table(terms)
    grammar = Grammar(
        Lookup(vocabulary, spellings), Language.listed(metadata_of(open_table(terms))["language"])
    )
    keys, count, long_form = (
        table["key"].combine_chunks(),
        table["count"].to_numpy(),
        table["long_form"].to_numpy(),
    )
    size, words = len(keys), word_counts(keys)
    heads = grammar.head_matrix(keys.to_pylist(), keys)
    in_full = np.where(long_form < 0, np.arange(size), long_form)
    found = pa.concat_tables(read_table(path).filter(pc.field("whole") > 0) for path in matches)
    phrases = grammar.keys(found["y"]).dictionary_encode()
    x = positions_in(keys, grammar.keys(found["x"]))
    # A match with `rare genetic disorder` counts for that, for `genetic disorder` and for `disorder`.
    named = one_hot(positions_in(keys, phrases.dictionary), size) + grammar.head_matrix(
        phrases.dictionary.to_pylist(), keys
    )
    pattern = positions_in(list(patterns), found["pattern"])
    precision = np.array([each["precision"] for each in patterns.values()], float)[pattern]
    weight, defines = (
        found["whole"].to_numpy() * precision,
        np.array([each["defines"] for each in patterns.values()], bool)[pattern],
    )
    to_long = one_hot(in_full, size)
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
    made["of_endings"] = (
        ending_codes(keys.take(single).to_pylist(), grammar).T @ shares(matched[single])
    ).log1p()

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
    neighbours = np.sort(top_indices(usefulness(count, as_hyponym), MOST_NEIGHBOURS))
    arrays = {"vectors": blended.astype(np.float16), "centroids": centroids, "coherence": coherence}
    arrays |= {"neighbours": neighbours, "neighbour_vectors": blended[neighbours]}
    arrays |= {"as_hyponym": as_hyponym, "as_hypernym": as_hypernym, "as_head": heads.sum(axis=0)}
    for name, matrix in made.items():
        rows = narrow(matrix)
        arrays |= {f"{name}.{part}": getattr(rows, part) for part in ("indptr", "indices", "data")}
    write_npz(matrices, arrays)
    _write_evidence(evidence, found, np.where(x < 0, -1, in_full[x]), phrases, precision)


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
