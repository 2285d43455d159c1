"""The extraction job: token shards in, counted matches with an example sentence out."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from kindof.corpus.shards import Shard, shards_in
from kindof.parallel import in_threads, with_progress
from kindof.patterns.matching import find_matches
from kindof.patterns.phrases import Phrases
from kindof.storage.parquet import stamped

KEYS = ["x", "y", "pattern"]
_SCHEMA = pa.schema({**dict.fromkeys(KEYS, pa.string()), "count": pa.int64(), "sentence": pa.string()})
_EXAMPLE_REACH = 40  # tokens on each side of the hyponym
_ROW_GROUP = 8192  # a shard's rows are sorted, so a pair is found by reading one group


def write_matches(*, parts: list[Path], matches: Path) -> None:
    """Write a row for each pair and pattern in each shard."""
    options = {"compression": "zstd", "use_dictionary": ["pattern"], "write_statistics": ["x"]}
    with pq.ParquetWriter(matches, stamped(_SCHEMA), **options) as writer:
        for table in with_progress(in_threads(counted_matches, shards_in(parts)), "matching patterns"):
            writer.write_table(table, _ROW_GROUP)


def counted_matches(shard: Shard) -> pa.Table:
    if not shard.metadata["tokens"]:
        return _SCHEMA.empty_table()
    found = find_matches(Phrases(shard))
    tokens = found["token"].to_numpy()
    bounds = np.append(np.flatnonzero(shard.first), len(shard.first))
    sentence = np.searchsorted(bounds, tokens, "right")
    start = np.maximum(bounds[sentence - 1], tokens - _EXAMPLE_REACH)
    length = np.minimum(bounds[sentence], tokens + _EXAMPLE_REACH) - start
    # The shortest sentence shows the match best.
    groups = found.append_column("span", pa.array(length << 32 | start)).group_by(KEYS, use_threads=False)
    counted = groups.aggregate([("span", "count"), ("span", "min")]).sort_by("x")
    spans, indices = np.unique(counted["span_min"].to_numpy(), return_inverse=True)
    sentences = _texts(shard, spans & 0xFFFFFFFF, spans >> 32).take(indices)
    return pa.table([*counted.select(KEYS).columns, counted["span_count"], sentences], schema=_SCHEMA)


def _texts(shard: Shard, start: np.ndarray, length: np.ndarray) -> pa.Array:
    ends = np.cumulative_sum(length, include_initial=True)
    tokens = np.arange(ends[-1]) + np.repeat(start - ends[:-1], length)
    forms = shard.types("form")["form"].take(shard.type[tokens]).combine_chunks()
    return pc.binary_join(pa.ListArray.from_arrays(ends.astype(np.int32), forms), " ")
