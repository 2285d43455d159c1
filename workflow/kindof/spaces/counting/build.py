"""The merging job: runs in, a space's counts and labels out."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.parallel import with_progress
from kindof.spaces.counting.kinds import context_kind
from kindof.spaces.counting.merge import frequent_contexts, merged_rows
from kindof.spaces.counting.run import Run
from kindof.spaces.counting.tree import dep_labels, joint_labels
from kindof.spaces.counting.window import window_labels
from kindof.storage.matrix import write_counts
from kindof.storage.npz import open_npz
from kindof.storage.parquet import metadata_of, open_table, read_table, write_table


def write_space(
    freq: Path,
    words_out: Path,
    contexts_out: Path,
    *,
    run_folders: list[Path],
    vocabulary: Path,
    context: str,
    min_count: int,
) -> None:
    runs = [Run(**open_npz(path)) for folder in run_folders for path in sorted(folder.glob("*.npz"))]
    words = read_table(vocabulary)
    shift = int(context_kind(context).ignores_side)
    keys, totals = frequent_contexts(runs, min_count, shift)
    relations = metadata_of(open_table(vocabulary))["relations"]
    labels, word_ids = _labels(context, keys, words["word"].combine_chunks(), relations)
    contexts = pa.table({"context": labels, "count": totals, "word_id": word_ids.astype(np.int32)})
    order = tie_break_order(contexts)
    write_table(words_out, words)
    write_table(contexts_out, contexts.take(order))
    rows = merged_rows(runs, len(words), keys[order], shift)
    write_counts(freq, with_progress(rows, f"merging {context}"), totals[order])


def tie_break_order(contexts: pa.Table) -> np.ndarray:
    """Columns stand in the order that breaks ties, so that ranking a row is a stable sort by weight."""
    return pc.sort_indices(contexts, [("count", "ascending"), ("context", "ascending")]).to_numpy()


def _labels(
    context: str, keys: np.ndarray, words: pa.Array, relations: list[str]
) -> tuple[pa.Array, np.ndarray]:
    """Each key's label, and the word that it stands for."""
    if context == "dep":
        return dep_labels(keys, words, relations)
    if context == "joint":
        return joint_labels(keys, words)
    if context_kind(context).ignores_side:
        return words.take(keys), keys
    return window_labels(keys, words)
