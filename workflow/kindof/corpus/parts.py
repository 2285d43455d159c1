"""The blocks that one job reads: whole files, or its share of a large file that was split first."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from zlib import crc32

import pyarrow as pa
import pyarrow.parquet as pq

from kindof.corpus.blocks import Block
from kindof.storage.fingerprints import files_below
from kindof.storage.parquet import open_table, stamped

_SCHEMA = pa.schema(
    {"path": pa.string(), "first_line": pa.int64(), "data": pa.binary(), "document": pa.string()}
)
Reader = Callable[[Path], Iterator[Block]]


def write_blocks(out: Path, blocks: Iterable[Block]) -> None:
    """Write a row group for each block. Unlike a compressed file, those can be read in any order."""
    options = {"compression": "lz4", "use_dictionary": False, "write_statistics": False}
    with pq.ParquetWriter(out, stamped(_SCHEMA), **options) as writer:
        for block in blocks:
            writer.write_table(pa.table([[value] for value in block], schema=_SCHEMA))


def sampled(blocks: Iterable[Block], share: float) -> Iterable[Block]:
    """Return a hash sample of the blocks, which holds that of any smaller share."""
    return blocks if share == 1 else (block for block in blocks if crc32(block.data) < share * 2**32)


def blocks_of_part(files: list[Path], share: list[int] | None, read: Reader) -> Iterator[Block]:
    """Yield the blocks of files and folders; or, for a `share` of [i, n], every n-th from i of one split
    file.
    """
    if share is None:
        for path in (file for given in files for file in files_below(given)):
            yield from read(path)
        return
    split = open_table(files[0])
    for group in range(share[0], split.num_row_groups, share[1]):
        yield Block(**split.read_row_group(group, use_threads=False).to_pylist()[0])
