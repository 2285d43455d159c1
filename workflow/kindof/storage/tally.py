"""Summing counts by key over many shards."""

import pyarrow as pa


class Tally:
    """Holds about twice the distinct keys at most, and takes time linear in what is added."""

    def __init__(self, keys: pa.Schema) -> None:
        self._keys = keys.names
        self._schema = keys.append(pa.field("count", pa.int64()))
        self._tables = [self._schema.empty_table()]

    def add(self, table: pa.Table) -> None:
        self._tables.append(table.select(self._schema.names).cast(self._schema))
        if sum(map(len, self._tables[1:])) > max(len(self._tables[0]), 4_000_000):
            self.total()

    def total(self) -> pa.Table:
        groups = pa.concat_tables(self._tables).group_by(self._keys, use_threads=False)
        summed = groups.aggregate([("count", "sum")]).select([*self._keys, "count_sum"])
        self._tables = [summed.rename_columns(self._schema.names)]
        return self._tables[0]
