"""All datasets in one table, and their distinct pairs in another, so that no pair is scored twice."""

from pathlib import Path

import pandas as pd

from kindof.evaluation.datasets.switched import SWITCHED, switched_pairs
from kindof.storage.parquet import metadata_of, open_table, read_table, write_table

_COLUMNS = {
    **dict.fromkeys(["split", "relation", "x", "y"], str),
    "x_count": int,
    "y_count": int,
    "dataset": str,
}


def gather(
    *,
    rows: Path,
    graded: Path,
    switched: Path,
    pairs: Path,
    seed: int,
    datasets: dict[str, Path] | None = None,
) -> None:
    """Write the labelled, graded and switched rows with the number of each one's `pair`, and those pairs."""
    files = datasets or {}
    read = [read_table(path).to_pandas().assign(dataset=name) for name, path in files.items()]
    labelled = [table for table in read if "score" not in table]
    added = [
        switched_pairs(table, split, seed).assign(
            split=split, relation=SWITCHED, dataset=table["dataset"].iloc[0]
        )
        for table in labelled
        for split in ("val", "test")
    ]
    none = pd.DataFrame(columns=list(_COLUMNS)).astype(_COLUMNS)
    tables = {
        rows: pd.concat([none, *labelled]),
        graded: pd.concat([none, *(table for table in read if "score" in table)]),
        switched: pd.concat([none.drop(columns=["x_count", "y_count"]), *added]),
    }
    distinct = (
        pd.concat(table[["x", "y"]] for table in tables.values()).drop_duplicates().sort_values(["x", "y"])
    )
    numbered = distinct.assign(pair=range(len(distinct))).astype({"pair": int})
    metadata = {name: metadata_of(open_table(path)) for name, path in files.items()}
    for path, table in tables.items():
        write_table(path, table.merge(numbered, "left", ["x", "y"]), datasets=metadata)
    write_table(pairs, distinct)
