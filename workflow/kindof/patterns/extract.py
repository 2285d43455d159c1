"""The extraction job: token shards in, counted matches with an example sentence out."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from kindof.corpus.shards import Shard, shards_in
from kindof.languages.language import Language, Listing
from kindof.parallel import in_threads, with_progress
from kindof.patterns.matching import Matches, find_matches
from kindof.patterns.phrases import NAME, Phrases
from kindof.storage.parquet import stamped

KEYS = ["x", "y", "pattern"]
_COUNTS = {"count": pa.int64(), "whole": pa.int64()}
_SCHEMA = pa.schema(
    {**dict.fromkeys(KEYS, pa.string()), **_COUNTS, "sentence": pa.string(), "document": pa.string()}
)
_EXAMPLE_REACH = 60  # tokens on each side of the hyponym
_ROW_GROUP = 8192  # a shard's rows are sorted, so a pair is found by reading one group


def write_matches(
    *, parts: list[Path], matches: Path, language: Listing, patterns: Mapping[str, list[str]]
) -> None:
    """Write a row for each pair and pattern in each shard.

    A match counts for its head nouns and for its whole terms. `whole` counts those in which both are whole.
    """
    match = partial(counted_matches, language=Language.listed(language), patterns=patterns)
    options = {"compression": "zstd", "use_dictionary": ["pattern"], "write_statistics": ["x"]}
    with pq.ParquetWriter(matches, stamped(_SCHEMA), **options) as writer:
        for table in with_progress(in_threads(match, shards_in(parts)), "matching patterns"):
            writer.write_table(table, _ROW_GROUP)


def counted_matches(shard: Shard, language: Language, patterns: Mapping[str, list[str]]) -> pa.Table:
    if not shard.metadata["tokens"] or not patterns:
        return _SCHEMA.empty_table()
    phrases = Phrases(shard, language)
    found = pa.concat_tables(_heads_and_terms(phrases, find_matches(phrases, patterns)))
    tokens = found["token"].to_numpy()
    bounds = np.append(np.flatnonzero(shard.first), len(shard.first))
    sentence = np.searchsorted(bounds, tokens, "right")
    start = np.maximum(bounds[sentence - 1], tokens - _EXAMPLE_REACH)
    length = np.minimum(bounds[sentence], tokens + _EXAMPLE_REACH) - start
    # The shortest sentence shows the match best.
    groups = found.append_column("span", pa.array(length << 32 | start)).group_by(KEYS, use_threads=False)
    counted = groups.aggregate([("span", "count"), ("whole", "sum"), ("span", "min")]).sort_by("x")
    spans, indices = np.unique(counted["span_min"].to_numpy(), return_inverse=True)
    first = spans & 0xFFFFFFFF
    examples = (
        shard.texts(first, first + (spans >> 32) - 1).take(indices),
        shard.documents(first).take(indices),
    )
    columns = counted.select([*KEYS, "span_count", "whole_sum"]).columns
    return pa.table([*columns, *examples], names=_SCHEMA.names).cast(_SCHEMA)


def _heads_and_terms(phrases: Phrases, found: Matches) -> Iterator[pa.Table]:
    (x_head, x_term), (y_head, y_term) = phrases.terms(found.x), phrases.terms(found.y)
    x_longer, y_longer = (np.array(pc.not_equal(*pair)) for pair in ((x_head, x_term), (y_head, y_term)))
    # A bush is no president, although George Bush is.
    head_stands_for_x = ~(x_longer & (phrases.role[found.x] == NAME))
    for hyponym, x_given, x_whole in ((x_head, head_stands_for_x, ~x_longer), (x_term, x_longer, x_longer)):
        for hypernym, y_given, y_whole in ((y_head, True, ~y_longer), (y_term, y_longer, y_longer)):
            columns = {"x": hyponym, "y": hypernym, "pattern": found.pattern, "token": found.x}
            table = pa.table(columns | {"whole": (x_whole & y_whole).astype(int)})
            yield table.filter(x_given & y_given & np.array(pc.not_equal(hyponym, hypernym)))
