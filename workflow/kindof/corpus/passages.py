"""Raw text as passages of bounded length, which a parser takes one by one."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from kindof.corpus.blocks import Block
from kindof.errors import InputError
from kindof.storage.streams import inner_suffix, open_text

MAX_PASSAGE_CHARACTERS = 5_000
MAX_LINE_CHARACTERS = 100_000_000
_SENTENCE_END = r"""[.!?。！？]["'”’)\]]*"""  # noqa: RUF001
_ENDS_SENTENCE = re.compile(_SENTENCE_END + "$")
_CUTS = (re.compile(f".*{_SENTENCE_END} "), re.compile(".+ "), re.compile(".*"))
_WIKI_MARKUP = re.compile(r"<doc\s.*>|</doc>")


def passage_blocks(path: Path, encoding: str | None, column: str, size: int) -> Iterator[Block]:
    """Blocks of about `size` characters, with a passage on each line."""
    held: list[str] = []
    length = 0
    for passage in passages(_lines(path, encoding or "utf-8", column)):
        held.append(passage)
        length += len(passage)
        if length >= size:
            yield Block(str(path), 1, "\n".join(held).encode(errors="replace"))
            held, length = [], 0
    if held:
        yield Block(str(path), 1, "\n".join(held).encode(errors="replace"))


def passages(lines: Iterable[str]) -> Iterator[str]:
    """A line break ends a passage, unless it falls inside a sentence, as in wrapped text."""
    open_text = ""
    for raw_line in chain(lines, [""]):
        line = " ".join(unicodedata.normalize("NFC", raw_line).replace("\ufeff", "").split())
        if _WIKI_MARKUP.fullmatch(line):
            line = ""
        text, start = f"{open_text} {line}".strip(), 0
        while len(text) - start > MAX_PASSAGE_CHARACTERS:
            fits = (cut.match(text, start, start + MAX_PASSAGE_CHARACTERS) for cut in _CUTS)
            piece = next(filter(None, fits))
            yield piece.group().strip()
            start = piece.end()
        open_text = text[start:]
        if open_text and (not line or _ENDS_SENTENCE.search(line[-8:])):
            yield open_text.strip()
            open_text = ""


def _lines(path: Path, encoding: str, column: str) -> Iterator[str]:
    if inner_suffix(path) == ".parquet":
        yield from _lines_of_documents(_parquet_documents(path, column))
        return
    with open_text(path, encoding) as stream:
        lines = _bounded(path, iter(partial(stream.readline, MAX_LINE_CHARACTERS + 1), ""))
        opening = next(lines, "")
        # WikiExtractor's JSON output has no suffix.
        if inner_suffix(path) in (".jsonl", ".ndjson", ".json") or opening.startswith('{"'):
            yield from _lines_of_documents(_json_documents(path, chain([opening], lines), column))
        else:
            yield from chain([opening], lines)


def _bounded(path: Path, lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(f"{path}:{number}: the line is longer than {MAX_LINE_CHARACTERS:,} characters")
        if "\0" in line:
            raise InputError(f"{path}:{number}: holds a NUL byte; it is not text, or needs an `encoding`")
        yield line


def _lines_of_documents(documents: Iterable[str | None]) -> Iterator[str]:
    for document in documents:
        yield from (document or "").splitlines()
        yield ""


def _json_documents(path: Path, lines: Iterable[str], column: str) -> Iterator[str | None]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}:{number}: not a line of JSON ({error})") from None
        if not isinstance(record, dict) or not isinstance(record.get(column, 0), str | None):
            raise InputError(f"{path}:{number}: no text under {column!r}; name the key as `text_column`")
        yield record[column]


def _parquet_documents(path: Path, column: str) -> Iterator[str | None]:
    try:
        file = pq.ParquetFile(path)
        if column not in file.schema_arrow.names:
            names = ", ".join(file.schema_arrow.names)
            raise InputError(f"{path}: no column {column!r}; give one of {names} as `text_column`")
        for batch in file.iter_batches(256, columns=[column]):
            yield from batch[0].cast(pa.large_string()).to_pylist()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path}: cannot be read as Parquet ({error})") from error
