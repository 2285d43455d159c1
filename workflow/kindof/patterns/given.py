"""Pattern counts from elsewhere: a table of hyponym, hypernym and count."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from kindof.errors import InputError
from kindof.evaluation.datasets.pair_files import read_pairs


def read_counts(path: Path) -> pa.Table:
    """Return `x` and `y` as lemmas, and `count`."""
    rows = read_pairs(path, ["count", "score", "label"])
    count = rows.get("count", rows.get("score", rows.get("label")))  # counts of 1 alone look like labels
    if count is None:
        raise InputError(f"{path}: needs three columns: hyponym, hypernym and count")
    if (faulty := ~(count.astype(float) >= 0) | (count.astype(float) % 1 != 0)).any():
        raise InputError(f"{path}:{faulty.idxmax()}: a count must be a whole number from 0")
    nouns = {
        slot: pc.replace_substring_regex(pa.array(rows[slot], pa.string()), "(.)-n$", r"\1") for slot in "xy"
    }
    return pa.table({**nouns, "count": count.astype("int64").to_numpy()}).filter(pc.field("count") > 0)


def understood_counts(path: Path, counts: pa.Table) -> str:
    """Return a sentence that shows, with a row, how a table of counts was read."""
    if not len(counts):
        raise InputError(f"{path}: holds no count above 0")
    top = counts.slice(int(counts["count"].to_numpy().argmax()), 1).to_pylist()[0]
    return f"{path}: {top['x']} is a kind of {top['y']}, by {top['count']:,} matches; {len(counts):,} pairs"
