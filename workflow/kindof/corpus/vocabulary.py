"""The words seen often enough, commonest first."""

from collections import Counter
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.shards import shards_in
from kindof.corpus.spellings import KEYS, spelling_table, written_forms
from kindof.errors import InputError, notice
from kindof.storage.parquet import write_table
from kindof.storage.tally import Tally


def write_vocabulary(*, parts: list[Path], vocabulary: Path, spellings: Path, min_count: int) -> None:
    """Write the words with their counts, and how the corpus spells them."""
    forms, words = Tally(KEYS), Tally(pa.schema({"word": pa.string()}))
    totals = Counter({"tokens": 0, "sentences": 0, "skipped_lines": 0})
    relations: set[str] = set()
    for shard in shards_in(parts):
        forms.add(written_forms(shard))
        totals.update({name: shard.metadata[name] for name in totals})
        relations.update(shard.metadata["relations"])
    words.add(written := forms.total())
    seen = words.total()
    kept = seen.filter(pc.greater_equal(seen["count"], min_count))
    if not len(seen) and totals["tokens"]:
        shard = next(shard for shard in shards_in(parts) if shard.metadata["tokens"])
        tags = pc.unique(shard.types("xpos")["xpos"]).to_pylist()[:8]
        raise InputError(
            f"the vocabulary is empty: none of {totals['tokens']:,} tokens is tagged as a noun, "
            "verb or adjective; "
            f"the tags must be universal or Penn ones, but are such as {' '.join(tags)}"
        )
    if not len(kept):
        raise InputError(
            f"the vocabulary is empty: of {totals['tokens']:,} tokens, no noun, verb or adjective is seen "
            f"`min_count` = {min_count} times (the commonest: {pc.max(seen['count']).as_py() or 0})"
        )
    if totals["skipped_lines"]:
        notice(f"skipped {totals['skipped_lines']:,} broken token lines")
    ordered = kept.sort_by([("count", "descending"), ("word", "ascending")])
    write_table(vocabulary, ordered, **totals, relations=sorted(relations))
    write_table(spellings, spelling_table(written, seen, kept))
