"""Raw text as passages of bounded length, which a parser takes one by one."""

import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import regex

from kindof.corpus.blocks import Block
from kindof.corpus.documents import documents
from kindof.corpus.lines import SENTENCE_END, UNSPACED, joined_lines

MAX_PASSAGE_CHARACTERS = 5_000
NEW_DOCUMENT = "\t"  # opens a line of a block that names a document; no passage holds a tab
# A passage that is too long is cut at the last of these that it has.
_CUTS = [
    regex.compile(f"(?r){pattern}")
    for pattern in (rf"{SENTENCE_END}(?: |(?<=[^\x00-\x7f])(?=\w)|(?={UNSPACED}))", r" |[，、；]", ".")  # noqa: RUF001
]
# The gap in `Surgery     Surgery is ...`, where a heading has lost its line break. Bora Bora has no such gap.
_AFTER_A_HEADING = regex.compile(r"(?<=\S) {3,}+(?=(\p{Lu}[\w'’ -]{2,80})\b(?<=\b(?i:\1) +\1))")


def passage_blocks(path: Path, encoding: str | None, column: str, lines: str, size: int) -> Iterator[Block]:
    """Yield blocks of about `size` characters, with a passage or a document's name on each line."""
    held: list[str] = []
    length = 0
    for document in documents(path, encoding, column):
        name: str | None = NEW_DOCUMENT + " ".join(document.name.split())
        heading = name
        for passage in passages(
            document.lines, lines if document.may_wrap or lines != "auto" else "sentences"
        ):
            held += [heading, passage] if heading else [passage]
            heading, length = None, length + len(passage)
            if length >= size:
                yield Block(str(path), 1, "\n".join(held).encode(errors="replace"))
                held, length, heading = [], 0, name
    if held:
        yield Block(str(path), 1, "\n".join(held).encode(errors="replace"))


def passages(lines: Iterable[str], mode: str = "auto") -> Iterator[str]:
    """Yield the text in pieces that no sentence crosses, with composed accents and single spaces."""
    for text in joined_lines(_tidied(lines), mode):
        start = 0
        while len(text) - start > MAX_PASSAGE_CHARACTERS:
            cuts = (cut.search(text, start + 1, start + MAX_PASSAGE_CHARACTERS) for cut in _CUTS)
            end = next(filter(None, cuts)).end()
            yield text[start:end].strip()
            start = end
        yield text[start:].strip()


def _tidied(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        text = unicodedata.normalize("NFC", line).replace("\ufeff", "")
        start = 0
        for gap in _AFTER_A_HEADING.finditer(text) if "   " in text else ():
            yield from (" ".join(text[start : gap.start()].split()), "")  # a blank line ends a sentence
            start = gap.end()
        yield " ".join(text[start:].split())


def passages_of(block: Block) -> list[str]:
    """Return a block's passages, without the names of its documents."""
    return [line for line in block.data.decode().split("\n") if not line.startswith(NEW_DOCUMENT)]
