"""Reading the wanted rows of a file of vectors: word2vec's text or binary, or text without a header."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np

from kindof.errors import InputError
from kindof.storage.streams import inner_suffix, open_bytes, open_zip

MAX_ROW_BYTES = 1 << 20
Wanted = Callable[[str], bool]
Row = tuple[str, np.ndarray]


def read_vectors(path: Path, member: str | None, wanted: Wanted) -> Iterator[Row]:
    """A name that ends in .bin, before any compression suffix, means binary."""
    with _opened(path, member) as (stream, name):
        lines = iter(partial(stream.readline, MAX_ROW_BYTES), b"")
        opening = next(lines, b"").removeprefix(b"\xef\xbb\xbf")
        fields = opening.split()
        header = (int(fields[0]), int(fields[1])) if len(fields) == 2 and b"".join(fields).isdigit() else None
        if inner_suffix(Path(name)) == ".bin":
            if not header or not 0 < header[1] < MAX_ROW_BYTES:
                raise InputError(
                    f"{path}:1: a binary file must start with its numbers of words and dimensions"
                )
            yield from _binary_rows(path, stream, *header, wanted)
        else:
            yield from _text_rows(path, chain([b"" if header else opening], lines), header, wanted)


@contextmanager
def _opened(path: Path, member: str | None) -> Iterator[tuple[IO[bytes], str]]:
    if path.suffix.lower() != ".zip":
        with open_bytes(path) as stream:
            yield io.BufferedReader(stream, MAX_ROW_BYTES), path.name  # type: ignore[type-var]
        return
    with open_zip(path) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
        if (name := member or (names[0] if len(names) == 1 else "")) not in names:
            raise InputError(f"{path}: give one of {', '.join(names)} as `member`")
        with archive.open(name) as inner:
            yield io.BufferedReader(inner, MAX_ROW_BYTES), name  # type: ignore[type-var]


def _text_rows(
    path: Path, lines: Iterator[bytes], header: tuple[int, int] | None, wanted: Wanted
) -> Iterator[Row]:
    rows, dimensions = 0, header[1] if header else 0
    for number, line in enumerate(lines, 1):
        if b"\0" in line or len(line) >= MAX_ROW_BYTES:
            raise InputError(f"{path}:{number}: not a row of text; a binary file's name must end in .bin")
        if not (line := line.replace(b"\t", b" ").rstrip()):
            continue
        rows, dimensions = rows + 1, dimensions or len(line.split()) - 1
        word, _, numbers = line.partition(b" ")
        if numbers.count(b" ") + 1 != dimensions or not numbers:
            word, numbers = _irregular_row(line, dimensions, f"{path}:{number}", bool(header) and rows == 1)
        if wanted(text := word.decode(errors="replace")):
            try:
                vector = np.array(numbers.split(), np.float32)
            except ValueError:
                raise InputError(
                    f"{path}:{number}: the vector of {text!r} holds something that is no number"
                ) from None
            yield text, vector
    if header and rows != header[0]:
        raise InputError(f"{path}:1: the header promises {header[0]:,} words, but the file holds {rows:,}")


def _irregular_row(line: bytes, dimensions: int, index: str, after_header: bool) -> tuple[bytes, bytes]:
    """GloVe has a few words with spaces in them."""
    fields = line.split()
    words = fields[: len(fields) - dimensions]
    if len(fields) <= dimensions or not dimensions or (len(words) > 1 and _is_number(words[-1])):
        source = "the header promises" if after_header else "earlier rows have"
        raise InputError(
            f"{index}: the row has {len(fields) - 1} numbers, but {source} {dimensions or 'some'}"
        )
    return b" ".join(words), b" ".join(fields[len(words) :])


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _binary_rows(path: Path, stream: IO[bytes], words: int, dimensions: int, wanted: Wanted) -> Iterator[Row]:
    held, at, size = b"", 0, 4 * dimensions
    wrong = InputError(
        f"{path}: does not hold the {words:,} words of {dimensions} dimensions that its header promises"
    )
    for _ in range(words):
        if len(held) - at < size + MAX_ROW_BYTES // 16:
            held, at = held[at:] + stream.read(size + MAX_ROW_BYTES), 0
        space = held.find(b" ", at)
        if space < 0 or space + size >= len(held):
            raise wrong
        if wanted(word := held[at:space].lstrip(b"\n").decode(errors="replace")):
            yield word, np.frombuffer(held, "<f4", dimensions, space + 1).copy()
        at = space + 1 + size
    if (held[at:] + stream.read(2)).strip():
        raise wrong
