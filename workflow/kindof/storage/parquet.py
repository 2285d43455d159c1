"""Parquet files that carry the format version and some metadata."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from kindof.errors import InputError, TooSmall
from kindof.storage.npz import FORMAT_VERSION, check_version
from kindof.storage.skipped import why_skipped

_FEW_VALUES = 4


def stamped(schema: pa.Schema, **metadata: Any) -> pa.Schema:
    return schema.with_metadata({"kindof": json.dumps({"format": FORMAT_VERSION, **metadata})})


def write_table(
    path: Path, columns: Mapping[str, Any] | Any, group_rows: int = 1 << 26, **metadata: Any
) -> None:
    """Write columns, an Arrow table or a data frame. `StoredRows` reads `group_rows` at a time."""
    table = pa.table(columns)
    table = table.select([name for name in table.column_names if not name.startswith("__index")])
    with pq.ParquetWriter(path, stamped(table.schema, **metadata), compression="zstd") as writer:
        writer.write_table(table, row_group_size=group_rows)


def open_table(path: Path) -> pq.ParquetFile:
    try:
        file = pq.ParquetFile(path)
        version = metadata_of(file)["format"]
    except FileNotFoundError:
        raise InputError(f"{path} does not exist; run the study first") from None
    except (pa.ArrowException, OSError, KeyError, TypeError) as error:
        if reason := why_skipped(path):
            raise TooSmall(reason) from None
        raise InputError(
            f"{path} is damaged or was not written by kindof; delete it and run the study again"
        ) from error
    check_version(path, version)
    return file


def metadata_of(file: pq.ParquetFile) -> dict[str, Any]:
    return json.loads(file.schema_arrow.metadata[b"kindof"])


def read_table(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    return open_table(path).read(columns, use_threads=False).combine_chunks()


class StoredRows:
    """A table of which only the row groups in use are read, each once."""

    def __init__(self, path: Path) -> None:
        file = open_table(path)
        sizes = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
        self._starts, self._schema = np.cumsum([0, *sizes]), file.schema_arrow
        self._group = cache(file.read_row_group)

    def __getitem__(self, rows: np.ndarray) -> pa.Table:
        groups = np.searchsorted(self._starts, rows, "right") - 1
        offsets = rows - self._starts[groups]
        found = (self._group(int(group)).slice(at, 1) for group, at in zip(groups, offsets, strict=True))
        return pa.concat_tables([self._schema.empty_table(), *found])


def positions_in(known: Any, values: Any) -> np.ndarray:
    """Return the index of each of `values` among the `known` strings, or -1."""
    if len(known) == 0:
        return np.full(len(values), -1, np.int32)
    known, values = strings(known), strings(values)
    if len(values) <= _FEW_VALUES:  # comparing is quicker than hashing, and stops at the first match
        return np.array([pc.index(known, value).as_py() for value in values], np.int32)
    if len(known) > 8 * len(values):  # hashing the few and scanning the many is quicker than the reverse
        present = np.flatnonzero(pc.is_in(known, values).to_numpy(zero_copy_only=False))
        found = pa.array(present, pa.int32()).take(pc.index_in(values, known.take(present)))
    else:
        found = pc.index_in(values, value_set=known)
    return np.array(found.fill_null(-1), np.int32)


def strings(values: Any) -> pa.Array:
    """Return any list or column of text, as one Arrow array."""
    arrow = values if isinstance(values, pa.Array | pa.ChunkedArray) else pa.array(values, pa.string())
    arrow = arrow.cast(pa.string())
    if isinstance(arrow, pa.ChunkedArray):
        return arrow.chunk(0) if arrow.num_chunks == 1 else arrow.combine_chunks()  # which always copies
    return arrow
