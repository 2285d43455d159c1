"""Jobs for corpora that are parsed already: CoNLL-U and WaCky."""

from functools import partial
from pathlib import Path

from kindof.corpus.blocks import sentence_blocks
from kindof.corpus.parts import blocks_of_part, write_blocks
from kindof.corpus.scanner import scan
from kindof.corpus.shard_writer import write_shards
from kindof.parallel import with_progress


def split(out: Path, *, file: Path, layout: str, encoding: str | None, block_bytes: int) -> None:
    blocks = sentence_blocks(file, layout, encoding, block_bytes)
    write_blocks(out, iter(with_progress(blocks, f"splitting {file.name}")))


def tokenise(
    out: Path,
    *,
    files: list[Path],
    share: list[int] | None,
    layout: str,
    encoding: str | None,
    block_bytes: int,
) -> None:
    read = partial(sentence_blocks, layout=layout, encoding=encoding, size=block_bytes)
    blocks = with_progress(blocks_of_part(files, share, read), "reading")
    write_shards(out, (scan(block, layout) for block in blocks))
