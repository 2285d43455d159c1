"""A measure's scores: a row for each pair in each configuration, and a row group for each configuration."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from kindof.storage.parquet import metadata_of, open_table, stamped

NO_SPACE = "none"  # the context and weighting of a scorer that has neither


class Configuration(NamedTuple):
    measure: str
    params: str  # JSON
    context: str
    weighting: str

    @classmethod
    def of(
        cls, measure: str, params: dict[str, Any], context: str = NO_SPACE, weighting: str = NO_SPACE
    ) -> Configuration:
        return cls(measure, json.dumps(params, sort_keys=True), context, weighting)

    @property
    def settings(self) -> dict[str, Any]:
        return json.loads(self.params)


def write_scores(
    out: Path,
    pairs: pa.Table,
    configurations: list[Configuration],
    scores: Iterable[np.ndarray],
    **metadata: Any,
) -> None:
    words = {slot: pairs[slot].combine_chunks().dictionary_encode() for slot in ("x", "y")}
    labels = [*Configuration._fields, *words]
    fields = [*((name, pa.dictionary(pa.int32(), pa.string())) for name in labels), ("score", pa.float64())]
    same = pa.array(np.zeros(len(pairs), np.int32))
    options = {
        "compression": dict.fromkeys([*words, "score"], "zstd"),
        "use_dictionary": labels,
        "write_statistics": Configuration._fields,
    }
    with pq.ParquetWriter(
        out, stamped(pa.schema(fields), configurations=configurations, **metadata), **options
    ) as writer:
        for configuration, values in zip(configurations, scores, strict=True):
            constants = [pa.DictionaryArray.from_arrays(same, [value]) for value in configuration]
            table = pa.table([*constants, *words.values(), values], schema=writer.schema)
            writer.write_table(table, row_group_size=max(len(table), 1))


class StoredScores:
    def __init__(self, path: Path) -> None:
        self._file = open_table(path)
        metadata = metadata_of(self._file)
        self.configurations = [Configuration(*row) for row in metadata["configurations"]]
        self.note: str = metadata.get("note", "")
        """What a reader must know before comparing these scores with others."""
        self.is_table: bool = metadata.get("is_table", False)
        """Whether the user gave them as a table, which may lack pairs that a scorer would know."""

    def __getitem__(self, configuration: Configuration) -> np.ndarray:
        group = self.configurations.index(configuration)
        return self._file.read_row_group(group, ["score"], use_threads=False)["score"].to_numpy()

    def items(self) -> Iterator[tuple[Configuration, np.ndarray]]:
        return ((configuration, self[configuration]) for configuration in self.configurations)


def chosen_configurations(grid: Path) -> dict[str, Configuration]:
    """Return each measure's configuration with the best mean AP@all on the study's validation splits."""
    return {name: Configuration(*row) for name, row in metadata_of(open_table(grid))["chosen"].items()}
