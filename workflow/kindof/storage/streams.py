"""Reading users' files, plain or compressed, with their faults turned into messages."""

import io
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from charset_normalizer.utils import identify_sig_or_bom
from xopen import xopen

from kindof.errors import InputError

COMPRESSED_SUFFIXES = {".gz", ".bz2", ".xz", ".zst"}


def inner_suffix(path: Path) -> str:
    """Return `.jsonl` for both `a.jsonl` and `a.jsonl.gz`."""
    inner = path.with_suffix("") if path.suffix.lower() in COMPRESSED_SUFFIXES else path
    return inner.suffix.lower()


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    with _damage_named(path), xopen(path, "rb", threads=0) as stream:
        yield stream


@contextmanager
def open_zip(path: Path) -> Iterator[ZipFile]:
    with _damage_named(path), ZipFile(path) as archive:
        yield archive


@contextmanager
def _damage_named(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(f"{error.filename}: No such file (paths start from {Path.cwd()})") from error
    except Exception as error:
        # Each compression library has an exception of its own.
        from_codec = type(error).__name__ in ("BadZipFile", "ZstdError", "IsalError", "error")
        if from_codec or isinstance(error, EOFError | OSError | lzma.LZMAError | zlib.error):
            raise InputError(f"{path}: cannot be read; it may be truncated or damaged ({error})") from error
        raise


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[IO[str]]:
    """Open a file in the encoding that its byte order mark says, or else in the one given."""
    try:
        with open_bytes(path) as stream:
            buffered = io.BufferedReader(stream)  # type: ignore[type-var]
            encoding = marked_encoding(buffered.peek(4)) or encoding
            yield io.TextIOWrapper(buffered, encoding)
    except UnicodeError as error:
        raise InputError(
            f"{path}: not valid {encoding}; give the file's `encoding` in the study, or save it as UTF-8"
        ) from error


def marked_encoding(opening: bytes) -> str | None:
    """Return the codec that reads past the byte order mark with which these bytes open, if they do."""
    marked, _ = identify_sig_or_bom(opening)
    return "utf-8-sig" if marked == "utf_8" else marked
