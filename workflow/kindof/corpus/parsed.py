"""Jobs for corpora that are parsed already: CoNLL-U and WaCky."""

from functools import partial
from pathlib import Path

from kindof.corpus.blocks import sentence_blocks
from kindof.corpus.parts import blocks_of_part, sampled, write_blocks
from kindof.corpus.scanner import scan
from kindof.corpus.shard_writer import write_shards
from kindof.parallel import with_progress


def split(*, files: list[Path], blocks: Path, format: str, encoding: str | None, block_bytes: int) -> None:
    """Write the sentences of a large file as blocks that several jobs can share."""
    read = partial(sentence_blocks, layout=format, encoding=encoding, size=block_bytes)
    write_blocks(blocks, with_progress(blocks_of_part(files, None, read), "splitting"))


def tokenise(
    *,
    files: list[Path],
    tokens: Path,
    share: list[int] | None,
    format: str,
    encoding: str | None,
    block_bytes: int,
    corpus_share: float = 1,
) -> None:
    """Read files, or a `share` of one that was split, and write a folder of token shards."""
    read = partial(sentence_blocks, layout=format, encoding=encoding, size=block_bytes)
    blocks = with_progress(sampled(blocks_of_part(files, share, read), corpus_share), "reading")
    write_shards(tokens, (scan(block, format) for block in blocks))
