"""The merging job: runs in, a space's counts and labels out."""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.errors import InputError
from kindof.parallel import with_progress
from kindof.registry import find
from kindof.spaces.counting.count import marks_of
from kindof.spaces.counting.merge import frequent_contexts, merged_rows
from kindof.spaces.counting.run import Run, mark_bits
from kindof.spaces.counting.tokens import Corpus
from kindof.spaces.weighting import write_counts
from kindof.storage.npz import open_npz
from kindof.storage.parquet import read_table, strings, write_table


def write_space(
    *,
    runs: list[Path],
    vocabulary: Path,
    counts: Path,
    words: Path,
    contexts: Path,
    context: str,
    min_context_count: int,
    own: Path | None = None,
) -> None:
    """Sum the runs, drop the rare contexts, and write the matrix with the labels of its rows and columns."""
    stored = [Run(**open_npz(path)) for folder in runs for path in sorted(folder.glob("*.npz"))]
    kind, corpus = find("context", context, own), Corpus(vocabulary)
    counter = find("context", kind.counter) if kind.sums else kind
    marks = strings(marks_of(counter, corpus))
    ignored_bits, kept_bits = (mark_bits(len(marks)), 0) if kind.sums else (0, mark_bits(len(marks)))
    keys, totals = frequent_contexts(stored, min_context_count, ignored_bits)
    word, mark = np.divmod(keys, 1 << kept_bits)
    fields = {"{word}": corpus.words.take(word), "{mark}": marks.take(mark)}
    pieces = re.split("({word}|{mark})", getattr(kind.module, "LABEL", "{word}"))
    if "{word}" not in pieces or (kept_bits and "{mark}" not in pieces):
        raise InputError(f"{kind.file}: LABEL must hold {{word}}, and {{mark}} if there are marks")
    labels = pc.binary_join_element_wise(*(fields.get(piece, piece) for piece in pieces), "")
    columns = pa.table({"context": labels, "count": totals, "word_id": word.astype(np.int32)})
    order = tie_break_order(columns)
    write_table(words, read_table(vocabulary))
    write_table(contexts, columns.take(order), group_rows=1 << 15)
    rows = merged_rows(stored, len(corpus.words), keys[order], ignored_bits)
    write_counts(counts, with_progress(rows, f"merging {context}"), totals[order])


def tie_break_order(contexts: pa.Table) -> np.ndarray:
    """Return the order of the columns that breaks ties, so that ranking a row is a stable sort by weight."""
    return pc.sort_indices(contexts, [("count", "ascending"), ("context", "ascending")]).to_numpy()
