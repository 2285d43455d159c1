"""Parquet files that carry the format version and some metadata."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from kindof.errors import InputError, TooSmall
from kindof.storage.npz import FORMAT_VERSION, check_version
from kindof.storage.skipped import why_skipped


def stamped(schema: pa.Schema, **metadata: Any) -> pa.Schema:
    return schema.with_metadata({"kindof": json.dumps({"format": FORMAT_VERSION, **metadata})})


def write_table(path: Path, columns: Mapping[str, Any] | Any, **metadata: Any) -> None:
    """Write columns, an Arrow table or a data frame."""
    table = pa.table(columns)
    table = table.select([name for name in table.column_names if not name.startswith("__index")])
    with pq.ParquetWriter(path, stamped(table.schema, **metadata), compression="zstd") as writer:
        writer.write_table(table, row_group_size=1 << 26)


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


def positions_in(known: Any, values: Any) -> np.ndarray:
    """Return the index of each of `values` among the `known` strings, or -1."""
    if len(known) == 0:
        return np.full(len(values), -1, np.int32)
    known, values = strings(known), strings(values)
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
    return arrow.combine_chunks() if isinstance(arrow, pa.ChunkedArray) else arrow
