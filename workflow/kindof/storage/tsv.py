"""Arrow columns as lines of text, without a Python loop."""

import pyarrow as pa
import pyarrow.compute as pc


def tsv(table: pa.Table, header: bool = True) -> bytes:
    """Return the rows as lines. Nothing is quoted, since no word holds a tab. NaN is an empty cell."""
    cells = []
    for column in table.columns:
        values = column.combine_chunks()
        values = pc.if_else(pc.is_nan(values), None, values) if pa.types.is_floating(values.type) else values
        cells.append(values.cast(pa.string()).fill_null(""))
    names = [pa.array(["\t".join(table.column_names)])] if header else []
    return lines(pa.concat_arrays([*names, pc.binary_join_element_wise(*cells, "\t")]))


def lines(text: pa.Array) -> bytes:
    whole = pa.ListArray.from_arrays([0, len(text)], pc.binary_join_element_wise(text, "", "\n"))
    return pc.binary_join(whole, "")[0].as_buffer().to_pybytes()
