"""The words seen often enough, commonest first."""

import sys
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.shards import shards_in
from kindof.errors import InputError
from kindof.storage.parquet import write_table
from kindof.storage.tally import Tally


def write_vocabulary(out: Path, *, parts: list[Path], min_count: int) -> None:
    words = Tally(pa.schema({"word": pa.string()}))
    totals = Counter({"tokens": 0, "sentences": 0, "skipped_lines": 0})
    relations: set[str] = set()
    for shard in shards_in(parts):
        words.add(shard.types("word", "count").drop_null())
        totals.update({name: shard.metadata[name] for name in totals})
        relations.update(shard.metadata["relations"])
    seen = words.total()
    kept = seen.filter(pc.greater_equal(seen["count"], min_count))
    if not len(kept):
        raise InputError(
            f"the vocabulary is empty: of {totals['tokens']:,} tokens, no noun, verb or adjective is seen "
            f"`min_count` = {min_count} times (the commonest: {pc.max(seen['count']).as_py() or 0})"
        )
    if totals["skipped_lines"]:
        print(f"kindof: skipped {totals['skipped_lines']:,} broken token lines", file=sys.stderr)
    ordered = kept.sort_by([("count", "descending"), ("word", "ascending")])
    write_table(out, ordered, **totals, relations=sorted(relations))
