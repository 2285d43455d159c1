"""win5 counts from token ids, on one core. All programs must find the same cells."""

from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from benchmarks.timing import Timing, command_seconds, seconds
from kindof.corpus.shards import shards_in
from kindof.spaces.counting.merge import frequent_contexts, merged_rows
from kindof.spaces.counting.window import BOUNDARY, count_windows, window_stream
from kindof.storage.parquet import read_table
from kindof.storage.tsv import lines

WINDOW = 5
WORK = "win5 counts from token ids"


def with_kindof(stream: np.ndarray, words: int) -> int:
    """The count also holds win5d, which the others would need a second run for."""
    runs = [count_windows(stream, words, WINDOW)]
    keys, _ = frequent_contexts(runs, 1, 1)
    return sum(len(columns) for _, columns, _ in merged_rows(runs, words, keys, 1))


def _couples(stream: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    sentence, word = (
        np.cumsum(stream == BOUNDARY, dtype=np.int32)[stream != BOUNDARY],
        stream[stream != BOUNDARY],
    )
    for offset in range(1, WINDOW + 1):
        same = sentence[offset:] == sentence[:-offset]
        yield word[:-offset][same], word[offset:][same]


def with_scipy(stream: np.ndarray, words: int) -> int:
    right = sum(
        sparse.csr_array((np.ones(len(a), np.int32), (a, b)), (words, words)) for a, b in _couples(stream)
    )
    return (right + right.T).nnz


def with_duckdb(stream: np.ndarray, _words: int) -> int:
    connection = duckdb.connect(config={"threads": 1})
    connection.register(
        "couples", pa.concat_tables(pa.table(list(each), ["a", "b"]) for each in _couples(stream))
    )
    both = "SELECT a, b FROM couples UNION ALL SELECT b, a FROM couples"
    return len(connection.sql(f"SELECT a, b, count(*) FROM ({both}) GROUP BY a, b").to_arrow_table())


def with_glove(stream: np.ndarray, counts: np.ndarray, program: Path, scratch: Path) -> tuple[float, int]:
    tokens = pc.if_else(stream == BOUNDARY, "\n", pa.array(stream).cast(pa.string()))
    (scratch / "ids.txt").write_bytes(
        lines(pc.binary_join(pa.ListArray.from_arrays([0, len(tokens)], tokens), " "))
    )
    (scratch / "vocab.txt").write_text("".join(f"{word} {count}\n" for word, count in enumerate(counts)))
    options = (
        f"-vocab-file vocab.txt -window-size {WINDOW} -distance-weighting 0 -memory 8 -verbose 0".split()
    )
    with open(scratch / "ids.txt") as text, open(scratch / "cells.bin", "wb") as cells:
        taken = command_seconds([program.absolute(), *options], stdin=text, stdout=cells, cwd=scratch)
    return taken, (scratch / "cells.bin").stat().st_size // 16


def timings(results: Path, scratch: Path, glove: Path | None) -> Iterator[Timing]:
    vocabulary = read_table(results / "vocabulary.parquet")
    shards = shards_in(sorted((results / "tokens").iterdir()))
    stream = np.concatenate(
        [window_stream(shard.word_ids(vocabulary["word"]), shard.first) for shard in shards]
    )
    counters = {"kindof": with_kindof, "SciPy": with_scipy, "DuckDB": with_duckdb}
    found = {
        name: seconds(lambda count=count: count(stream, len(vocabulary)), 2)
        for name, count in counters.items()
    }
    if glove:
        found["GloVe cooccur"] = with_glove(stream, vocabulary["count"].to_numpy(), glove, scratch)
    if len({cells for _, cells in found.values()}) > 1:
        raise RuntimeError(f"the programs count different cells: {found}")
    return (Timing(WORK, name, taken) for name, (taken, _) in found.items())
