"""Cutting parsed files into blocks of whole sentences, as UTF-8."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kindof.errors import InputError
from kindof.storage.streams import marked_encoding, open_bytes, open_text

MAX_SENTENCE_BYTES = 16 << 20
# A block may end just before either: the first token of a sentence, or the tag that closes one.
_BOUNDARY = {"conllu": b"\n1\t", "wacky": b"\n</s>"}
DOCUMENT_OPENINGS = {"conllu": b"# newdoc", "wacky": b"<text "}


class Block(NamedTuple):
    """A stretch of a file, with its position for error messages."""

    path: str
    first_line: int
    data: bytes
    document: str = ""  # the one that is open at its start


def sentence_blocks(path: Path, layout: str, encoding: str | None, size: int) -> Iterator[Block]:
    """Yield a parsed file in blocks of about `size` bytes."""
    line, rest, document = 1, b"", path.name
    for chunk in _utf8_chunks(path, layout, encoding, size):
        cut = chunk.rfind(_BOUNDARY[layout]) + 1
        # A short chunk is the end of the file, and a small file is best left whole.
        if cut and len(chunk) >= size:
            data, rest = b"".join((rest, memoryview(chunk)[:cut])), chunk[cut:]
            yield Block(str(path), line, data, document)
            if (opening := data.rfind(DOCUMENT_OPENINGS[layout])) >= 0:
                document = document_name(data[opening : opening + 2000]) or path.name
            line += int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
        else:
            rest += chunk
        if len(rest) > MAX_SENTENCE_BYTES + size:
            raise InputError(
                f"{path}:{line}: no sentence ends in the next {MAX_SENTENCE_BYTES >> 20} MB; "
                f"is this a {layout} file?"
            )
    if rest:
        yield Block(str(path), line, rest, document)


def document_name(opening: bytes) -> str:
    """Return the id on a `# newdoc id = ...` or `<text id="...">` line, or ""."""
    match = re.match(rb'.*?\bid ?= ?(?:"(.*?)"|(.*))', opening)
    return (match[1] or match[2] or b"").decode(errors="replace").strip() if match else ""


def _utf8_chunks(path: Path, layout: str, encoding: str | None, size: int) -> Iterator[bytes]:
    with open_bytes(path) as stream:
        encoding = marked_encoding(stream.read(4)) or encoding
    if encoding is None and layout == "wacky":
        _refuse_utf8_as_latin1(path)
        encoding = "latin-1"
    if codecs.lookup(encoding or "utf-8").name in ("utf-8", "utf-8-sig"):
        with open_bytes(path) as stream:
            while chunk := stream.read(size):
                yield chunk
    else:
        with open_text(path, str(encoding)) as text:
            while characters := text.read(size):
                yield characters.encode()


def _refuse_utf8_as_latin1(path: Path) -> None:
    """Any bytes are valid Latin-1, so a converted WaCky file would be garbled in silence."""
    with open_bytes(path) as stream:
        start = stream.read(4 << 20).rpartition(b"\n")[0]
    if not start.isascii() and start.decode(errors="ignore").encode() == start:
        raise InputError(
            f"{path}: looks like UTF-8, but WaCky files are Latin-1; "
            "say which with `encoding: utf-8` or `encoding: latin-1` in the study"
        )
