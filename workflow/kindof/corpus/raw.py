"""Jobs for raw text."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from kindof.corpus.blocks import Block
from kindof.corpus.parsers import spacy_parser, stanza_parser
from kindof.corpus.parts import blocks_of_part, write_blocks
from kindof.corpus.passages import passage_blocks
from kindof.corpus.scanner import scan
from kindof.corpus.shard_writer import write_shards
from kindof.parallel import with_progress


def split(out: Path, *, file: Path, encoding: str | None, column: str, block_bytes: int) -> None:
    blocks = passage_blocks(file, encoding, column, block_bytes)
    write_blocks(out, iter(with_progress(blocks, f"splitting {file.name}")))


def tokenise(
    out: Path,
    *,
    files: list[Path],
    share: list[int] | None,
    encoding: str | None,
    column: str,
    block_bytes: int,
    parser: str,
    model: Path | str,
    language: str,
    gpu: bool,
) -> None:
    parse = spacy_parser(model, gpu) if parser == "spacy" else stanza_parser(Path(model), language, gpu)
    read = partial(passage_blocks, encoding=encoding, column=column, size=block_bytes)
    blocks = with_progress(_filled(blocks_of_part(files, share, read), block_bytes), f"parsing with {parser}")
    parses = (
        Block(f"the parse of {block.path}", 1, parse(block.data.decode().split("\n"))) for block in blocks
    )
    write_shards(out, (scan(block, "conllu") for block in parses))


def _filled(blocks: Iterable[Block], size: int) -> Iterator[Block]:
    """Join the blocks of small files, since parsers are fast only on large batches."""
    held = None
    for block in blocks:
        held = held._replace(data=held.data + b"\n" + block.data) if held else block
        if len(held.data) >= size:
            yield held
            held = None
    if held:
        yield held
