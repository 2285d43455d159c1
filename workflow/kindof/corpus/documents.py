"""The documents in a file of raw text, whatever its format."""

import csv
import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from kindof.corpus.formats import content_of, require_format
from kindof.corpus.markup import html_prose, markdown_prose, wiki_prose
from kindof.errors import InputError
from kindof.storage.sheets import delimiter_of
from kindof.storage.streams import inner_suffix, open_bytes, open_text

MAX_LINE_CHARACTERS = 100_000_000


class Document(NamedTuple):
    name: str
    lines: Iterable[str]
    may_wrap: bool = True  # whether a line may end inside a sentence


def documents(path: Path, encoding: str | None, column: str) -> Iterator[Document]:
    """Yield a file's documents. `column` holds the text of a record."""
    require_format(path, "text", encoding)
    content, lines = content_of(path, encoding), _lines(path, encoding or "utf-8")
    if content == "parquet":
        yield from _of_records(path, _parquet_records(path, column), column)
    elif content == "mediawiki":
        yield from _articles(path)
    elif content == "html" and not encoding:
        with open_bytes(path) as stream:  # as bytes, since a page declares its own encoding
            yield Document(path.name, html_prose(stream.read()).split("\n"), False)
    elif content in ("html", "markdown"):
        prose = html_prose if content == "html" else markdown_prose
        yield Document(path.name, prose("".join(lines)).split("\n"), False)
    elif content == "wikiextractor":
        yield from _extracted_articles(lines)
    elif content == "json":
        yield from _of_records(path, _json_records(path, lines), column)
    elif content == "table":
        yield from _of_records(path, _table_records(path, lines, column), column)
    else:
        yield Document(path.name, map(_unescaped, lines))


def _lines(path: Path, encoding: str) -> Iterator[str]:
    with open_text(path, encoding) as text:
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise InputError(
                    f"{path}:{number}: the line is longer than {MAX_LINE_CHARACTERS:,} characters"
                )
            if "\0" in line:
                raise InputError(f"{path}:{number}: holds a NUL byte; it is not text, or needs an `encoding`")
            yield line


def _of_records(path: Path, records: Iterable[tuple[int, Any]], column: str) -> Iterator[Document]:
    for number, given in records:
        record = {column: given} if isinstance(given, str) else given
        if not isinstance(record, Mapping) or not isinstance(record.get(column, 0), str | None):
            keys = f", which may be {', '.join(map(str, record))}" if isinstance(record, Mapping) else ""
            raise InputError(
                f"{path}:{number}: no text under {column!r}; name the key as `text_column`{keys}"
            )
        text, name = record[column] or "", record.get("id")
        # WikiExtractor's JSON has a paragraph on each line.
        extracted = "curid=" in str(record.get("url"))
        lines = _unescaped(text).splitlines()
        yield Document(f"{path.name}:{number}" if name in (None, "") else str(name), lines, not extracted)


def _unescaped(text: str) -> str:
    """Return text without the HTML escapes that extractors leave, at times twice over."""
    return re.sub(r"&(?:amp;)?#?\w{1,32};", lambda entity: html.unescape(html.unescape(entity[0])), text)


def _extracted_articles(lines: Iterable[str]) -> Iterator[Document]:
    name = ""

    def article(line: str) -> str:
        nonlocal name
        if opening := re.match(r'\s*<doc\s.*?\bid="(.*?)"(?:.*\btitle="(.*)")?', line):
            name = _unescaped(opening[2] or opening[1])
        return name

    for title, text in groupby(lines, article):
        yield Document(
            title, (_unescaped(line) for line in text if not re.match(r"\s*</?doc[\s>]", line)), False
        )


def _articles(path: Path) -> Iterator[Document]:
    """Yield the last revision of each article in a MediaWiki dump, without redirects and talk pages."""
    from lxml import etree

    with open_bytes(path) as stream:
        try:
            for _, page in etree.iterparse(stream, tag="{*}page", resolve_entities=False, huge_tree=True):
                texts = page.findall("{*}revision/{*}text")
                if texts and page.findtext("{*}ns", "0") == "0" and page.find("{*}redirect") is None:
                    yield Document(
                        page.findtext("{*}title", ""), wiki_prose(texts[-1].text or "").split("\n"), False
                    )
                page.getparent().remove(page)
        except etree.XMLSyntaxError as error:
            raise InputError(f"{path}: not a whole MediaWiki dump ({error.msg})") from error


def _json_records(path: Path, lines: Iterator[str]) -> Iterator[tuple[int, Any]]:
    """Yield the lines of JSON Lines, or the members of an array, each with its number."""
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    opening = list(islice(filled, 1))
    start = opening[0][1].strip() if opening else "{}"
    if start.startswith("{") and start.endswith("}"):
        for number, line in chain(opening, filled):
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError) as error:
                raise InputError(f"{path}:{number}: not a line of JSON ({error})") from None
        return
    import ijson

    source = ijson.from_iter(line.encode() for _, line in chain(opening, filled))
    try:
        yield from enumerate(ijson.items(source, "item" if start[0] == "[" else "", multiple_values=True), 1)
    except ijson.JSONError as error:
        raise InputError(f"{path}: not valid JSON ({str(error).splitlines()[0]})") from None


def _table_records(path: Path, lines: Iterator[str], column: str) -> Iterator[tuple[int, Any]]:
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    header = next(filter(str.strip, lines), "")
    delimiter = delimiter_of(header) or ("\t" if inner_suffix(path) == ".tsv" else ",")
    names = [name.strip() for name in next(csv.reader([header], delimiter=delimiter), [])]
    names = [
        column if name.lower() == column.lower() else "id" if name.lower() == "id" else name for name in names
    ]
    if names and column not in names:
        raise InputError(
            f"{path}: no column {column!r}; give one of {', '.join(names)[:200]} as `text_column`"
        )
    sample = list(islice(lines, 200))
    # Between tabs, a quotation mark is text unless every field that opens with one is quoted as in CSV.
    literal = delimiter == "\t" and any(re.search(r'(^|\t)"([^"]|"")*+"[^\t\r\n]', line) for line in sample)
    quoting: Any = csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL
    rows = csv.reader(chain(sample, lines), delimiter=delimiter, quoting=quoting, strict=True)
    try:
        for cells in filter(any, rows):
            if any(cells[len(names) :]) and len(names) > 1:
                raise csv.Error("more cells than the header has")
            values = [delimiter.join(cells)] if len(names) == 1 else cells
            yield rows.line_num + 1, {column: ""} | dict(zip(names, values, strict=False))
    except csv.Error as error:
        raise InputError(f"{path}:{rows.line_num + 1}: {error}") from None


def _parquet_records(path: Path, column: str) -> Iterator[tuple[int, Any]]:
    try:
        file = pq.ParquetFile(path)
        names = file.schema_arrow.names
        if column not in names:
            raise InputError(f"{path}: no column {column!r}; give one of {', '.join(names)} as `text_column`")
        text = pa.schema(dict.fromkeys({column, "id"} & set(names), pa.large_string()))
        batches = file.iter_batches(256, columns=text.names)
        yield from enumerate(
            (row for batch in batches for row in batch.select(text.names).cast(text).to_pylist()), 1
        )
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path}: cannot be read as Parquet ({error})") from error
