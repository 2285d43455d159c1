"""All datasets in one table, and their distinct pairs in another, so that no pair is scored twice."""

from pathlib import Path

import pandas as pd

from kindof.storage.parquet import metadata_of, open_table, read_table, write_table


def gather(*, datasets: dict[str, Path], rows: Path, pairs: Path) -> None:
    """Write every row with the number of its `pair`, and the pairs in the order of those numbers."""
    table = pd.concat(read_table(path).to_pandas().assign(dataset=name) for name, path in datasets.items())
    table["pair"] = table.groupby(["x", "y"]).ngroup()
    write_table(
        rows, table, datasets={name: metadata_of(open_table(path)) for name, path in datasets.items()}
    )
    write_table(pairs, table.drop_duplicates("pair").sort_values("pair")[["x", "y"]])
