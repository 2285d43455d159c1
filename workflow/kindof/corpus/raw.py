"""Jobs for raw text."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import cache, partial
from importlib import import_module
from itertools import islice
from pathlib import Path

from kindof.corpus.blocks import Block
from kindof.corpus.parsers.gpus import own_gpu
from kindof.corpus.parsers.shared import SharedParses
from kindof.corpus.parts import blocks_of_part, sampled, write_blocks
from kindof.corpus.passages import NEW_DOCUMENT, passage_blocks, passages_of
from kindof.corpus.scanner import scan
from kindof.corpus.shard_writer import write_shards
from kindof.parallel import with_progress


def split(
    *, files: list[Path], blocks: Path, encoding: str | None, text_column: str, lines: str, block_bytes: int
) -> None:
    """Write the passages of a large file as blocks that several jobs can share."""
    read = partial(passage_blocks, encoding=encoding, column=text_column, lines=lines, size=block_bytes)
    write_blocks(blocks, with_progress(blocks_of_part(files, None, read), "splitting"))


def tokenise(
    *,
    files: list[Path],
    tokens: Path,
    share: list[int] | None,
    encoding: str | None,
    text_column: str,
    lines: str,
    block_bytes: int,
    parser: str,
    language: str,
    gpu: bool,
    share_parse: bool,
    corpus_share: float = 1,
    model: Path | None = None,
    installed: str | None = None,
) -> None:
    """Parse files, or a `share` of one that was split, and write a folder of token shards.

    The parser's model is the folder `model`, or else the `installed` package.
    """
    module = import_module(f"kindof.corpus.parsers.{parser}")
    loaded = cache(partial(module.load, model or installed, language, gpu))
    shared = (
        SharedParses(Path(str(module.__file__)), module.model_folder(model or installed, language), language)
        if share_parse
        else None
    )
    read = partial(passage_blocks, encoding=encoding, column=text_column, lines=lines, size=block_bytes)
    blocks = with_progress(
        sampled(blocks_of_part(files, share, read), corpus_share), f"parsing with {parser}"
    )
    with own_gpu() if gpu else nullcontext():
        if gpu:
            loaded()  # so that a missing GPU is reported even if all is in the cache
        parsed = _parsed(blocks, lambda passages: loaded()(passages), shared, block_bytes)
        write_shards(tokens, (scan(block, "conllu") for block in parsed))


def _parsed(
    blocks: Iterable[Block], parse: Callable[[list[str]], list[str]], shared: SharedParses | None, size: int
) -> Iterator[Block]:
    """Yield CoNLL-U. The blocks of small files are parsed together, as parsers are fast only on large
    batches.
    """
    for batch in _batches(blocks, size):
        texts = list(map(passages_of, batch))
        found = [shared.get(passages) if shared else None for passages in texts]
        missing = [at for at, parses in enumerate(found) if parses is None]
        new = iter(parse([passage for at in missing for passage in texts[at]]) if missing else [])
        for at in missing:
            found[at] = parses = list(islice(new, len(texts[at])))
            if shared:
                shared.put(texts[at], parses)
        print(f"Parsed {len(missing)} blocks, and took {len(batch) - len(missing)} from an earlier parse.")
        sentences = (parse for parses in found for parse in parses or [])
        pieces = (
            f"\n# newdoc id = {line[1:]}\n" if line.startswith(NEW_DOCUMENT) else next(sentences)
            for block in batch
            for line in block.data.decode().split("\n")
        )
        yield Block(f"the parse of {batch[0].path}", 1, "".join(pieces).encode())


def _batches(blocks: Iterable[Block], size: int) -> Iterator[list[Block]]:
    held, length = [], 0
    for block in blocks:
        held.append(block)
        if (length := length + len(block.data)) >= size:
            yield held
            held, length = [], 0
    if held:
        yield held
