"""All datasets in one table, and their distinct pairs in another, so that no pair is scored twice."""

from pathlib import Path

import pandas as pd

from kindof.storage.parquet import metadata_of, open_table, read_table, write_table


def gather(rows_out: Path, pairs_out: Path, *, datasets: dict[str, Path]) -> None:
    rows = pd.concat(read_table(path).to_pandas().assign(dataset=name) for name, path in datasets.items())
    rows["pair"] = rows.groupby(["x", "y"]).ngroup()
    write_table(
        rows_out, rows, datasets={name: metadata_of(open_table(path)) for name, path in datasets.items()}
    )
    write_table(pairs_out, rows.drop_duplicates("pair").sort_values("pair")[["x", "y"]])
