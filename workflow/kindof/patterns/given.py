"""Pattern counts from elsewhere: a table of hyponym, hypernym and count."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.words import normalise
from kindof.errors import InputError
from kindof.pairs import coded
from kindof.storage.columns import read_word_table


def read_counts(path: Path) -> pa.Table:
    """Return `x` and `y` as lemmas, and `count`."""
    cells = read_word_table(path).cells
    # Counts of 1 alone look like labels.
    if not (columns := [name for name in ("count", "score", "label") if name in cells]):
        raise InputError(f"{path}: needs three columns: hyponym, hypernym and count")
    count = cells[columns[0]]
    faults = {
        "a count must be a whole number, in digits alone": ~count.str.fullmatch(r"[0-9]{1,15}(\.0)?"),
        "a word is missing": (cells["x"] == "") | (cells["y"] == ""),
    }
    for cause, faulty in faults.items():
        if faulty.any():
            raise InputError(f"{path}:{faulty.idxmax()}: {cause}")
    typed, x, y = coded(cells["x"], cells["y"])
    lemmas = pa.array([normalise(word).removesuffix("-n") for word in typed.to_pylist()], pa.string())
    counts = pa.array(count).cast(pa.float64()).cast(pa.int64())
    return pa.table({"x": lemmas.take(x), "y": lemmas.take(y), "count": counts}).filter(pc.field("count") > 0)


def understood_counts(path: Path, counts: pa.Table) -> str:
    """Return a sentence that shows, with a row, how a table of counts was read."""
    if not len(counts):
        raise InputError(f"{path}: holds no count above 0")
    top = counts.slice(int(counts["count"].to_numpy().argmax()), 1).to_pylist()[0]
    return f"{path}: {top['x']} is a kind of {top['y']}, by {top['count']:,} matches; {len(counts):,} pairs"
