"""Finding the matches of a few words again, each with its sentence."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kindof.storage.parquet import open_table

_COLUMNS = ["x", "y", "pattern", "count", "sentence"]


def matches_between(files: Iterable[Path], lemmas: Sequence[str]) -> pd.DataFrame:
    """Return the matches whose two terms are both among the lemmas, the shortest sentence first."""
    found, wanted = [], pa.array(lemmas, pa.string())
    for file in map(open_table, files):
        for group in range(file.num_row_groups):
            span = file.metadata.row_group(group).column(0).statistics
            if span and span.has_min_max and any(span.min <= lemma <= span.max for lemma in lemmas):
                rows = file.read_row_group(group, _COLUMNS)
                found.append(rows.filter(pc.field("x").isin(wanted) & pc.field("y").isin(wanted)))
    table = (
        pa.concat_tables(found).to_pandas()
        if found
        else pd.DataFrame(columns=_COLUMNS, dtype=str).astype({"count": int})
    )
    return table.query("x != y").sort_values("sentence", key=lambda text: text.str.len(), kind="stable")
