"""What `kindof export` takes from a finished study."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from kindof.answers.finished import FinishedStudy
from kindof.errors import InputError
from kindof.storage.lineage import read_record, require_current
from kindof.storage.parquet import open_table, read_table


def score_tables(study: FinishedStudy, scorers: Sequence[str]) -> Iterator[pa.Table]:
    """Yield a table for each configuration, with a row for each row of each dataset.

    The `relation` of a graded row is its rating.
    """
    files, columns = study.score_files(scorers), ["pair", "dataset", "split", "relation"]
    parts = [read_table(study.layout.rows(), columns)]
    if study.layout.graded_rows().exists() and len(graded := read_table(study.layout.graded_rows())):
        parts.append(
            graded.select(columns[:-1]).append_column("relation", graded["score"]).cast(parts[0].schema)
        )
    rows = pa.concat_tables(parts)
    for file in map(open_table, files.values()):
        for group in range(file.num_row_groups):
            scores = file.read_row_group(group).take(rows["pair"])
            yield pa.table([*scores.columns, *rows.columns[1:]], [*scores.column_names, *columns[1:]])


def token_folders(study: FinishedStudy) -> list[Path]:
    """Return the folders of the shards from which the vocabulary was counted, and not any older ones."""
    layout = study.layout
    require_current(layout, layout.vocabulary())
    sources = read_record(layout, str(layout.vocabulary().relative_to(layout.root))).get("sources", {})
    folders = [
        layout.root / name
        for name in sources
        if (layout.root / name).parent == layout.tokens(part="x").parent
    ]
    if not folders or not all(map(Path.is_dir, folders)):
        raise InputError(
            f"{study.folder} lacks its token shards, or their record; run the study's `spaces` target"
        )
    return folders
