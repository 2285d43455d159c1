"""What a corpus file holds, from its first bytes and its name."""

import re
from pathlib import Path

import filetype

from kindof.errors import InputError
from kindof.storage.streams import inner_suffix, marked_encoding, open_bytes

PARSED = {"conllu": "CoNLL-U", "wacky": "WaCky"}
_OPENING_BYTES = 1 << 14
_BY_SUFFIX = {
    ".parquet": "parquet",
    ".csv": "table",
    ".tsv": "table",
    ".md": "markdown",
    ".markdown": "markdown",
}
_BY_SUFFIX |= dict.fromkeys([".html", ".htm", ".xhtml"], "html") | dict.fromkeys(
    [".json", ".jsonl", ".ndjson"], "json"
)
_UNREAD_SUFFIXES = {".xml": "XML", ".tei": "XML", ".sgm": "SGML", ".sgml": "SGML", ".tex": "LaTeX"}
_UNREAD_SUFFIXES |= {
    ".rst": "reStructuredText",
    ".srt": "subtitles",
    ".vtt": "subtitles",
    ".ipynb": "a notebook",
}
_PROLOGUE = r"\A\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*)*+"
# The first that fits decides.
_BY_OPENING = {
    "conllu": r"(?m)\A(?:#[^\n]*\n|\s*\n|[\d.-]+\t[^\n]*\n)*?1(?:\t[^\t\n]*){5}\t(?:\d+|_)(?:\t[^\t\n]*){3}$",
    "wacky": r"(?m)^<s>\s*\n(?:[^\t\n]*\t){3}\d+\t\d+\t",
    "wikiextractor": r"\A\s*<doc\s[^\n]*\bid=",
    "mediawiki": _PROLOGUE + r"<mediawiki\b",
    "html": _PROLOGUE
    + r"(?i:<!doctype html|<(?:html|head|body|meta|p|div|h[1-6]|article|section|ul|table)[\s>])",
    "json": r'\A\s*(?:\{\s*"[^\n]*"\s*:|\[\s*\{\s*"|\[\s*"[^\n]*"\s*[,\]])',
}
_UNREAD_OPENINGS = {
    "XML": r"\A\s*(?:<\?xml|<!DOCTYPE|<([A-Za-z][\w:.-]*)[^>]*>(?=\s*<[A-Za-z]|.*</\1>))",
    "LaTeX": r"\A(?:\s|%[^\n]*\n)*\\documentclass",
}
_NAMES = {"zip": "a zip archive", "tar": "a tar archive", "7z": "a 7z archive", "rar": "a RAR archive"}
_NAMES |= {"pdf": "a PDF", "docx": "a Word document", "doc": "a Word document", "xlsx": "an Excel workbook"}
_NAMES |= {"epub": "an EPUB book", "rtf": "RTF", "odt": "an OpenDocument text"}


def content_of(path: Path, encoding: str | None = None) -> str:
    """Return conllu, wacky, plain, wikiextractor, mediawiki, html, markdown, json, table or parquet.

    Anything else is refused by its name.
    """
    with open_bytes(path) as stream:
        opening = stream.read(_OPENING_BYTES)
    if opening.startswith(b"PAR1"):
        return "parquet"
    encoding = marked_encoding(opening) or encoding
    binary, suffix = filetype.guess(opening) if opening else None, inner_suffix(path)
    # Prose may open with the two or three letters that mark a rare format.
    if binary and (
        binary.extension in ("pdf", "rtf")
        or (b"\0" in opening and not encoding)
        or binary.extension in _NAMES
    ):
        raise _unread(path, _NAMES.get(binary.extension, f"a {binary.extension} file"))
    text = opening.decode(encoding or "utf-8", "ignore").replace("\ufeff", "").replace("\r", "")
    for content, pattern in _BY_OPENING.items():
        if re.search(pattern, text, re.DOTALL):
            return content
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    for name, pattern in _UNREAD_OPENINGS.items():
        if re.search(pattern, text, re.DOTALL) and not text.startswith("<s>"):
            raise _unread(path, name)
    if suffix in _UNREAD_SUFFIXES:
        raise _unread(path, _UNREAD_SUFFIXES[suffix])
    return "plain"


def format_of(path: Path, encoding: str | None = None) -> str:
    """Return the `format` under which a study reads this file."""
    content = content_of(path, encoding)
    return content if content in PARSED else "text"


def require_format(path: Path, declared: str, encoding: str | None) -> None:
    """Refuse a file that is plainly of another format."""
    try:
        found = format_of(path, encoding)
    except InputError:
        if declared == "wacky" and path.suffix != ".zip":  # which looks like XML; its reader names any fault
            return
        raise
    if found != declared and found in PARSED:
        raise InputError(
            f"{path}: is {PARSED[found]}, not {PARSED.get(declared, 'raw text')}; set `format: {found}`"
        )


def _unread(path: Path, name: str) -> InputError:
    advice = (
        "unpack it, and name the folder" if "archive" in name else "convert it to plain text, or leave it out"
    )
    return InputError(f"{path}: is {name}, which kindof does not read; {advice}")
