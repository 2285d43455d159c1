"""Listing users' files, and telling whether they have changed."""

import os
import zlib
from collections.abc import Iterator
from hashlib import file_digest, sha256
from pathlib import Path

_SAMPLED_BYTES = 1 << 16
_SMALL_FILE_BYTES = 1 << 20
_CLUTTER = ("Thumbs.db", "desktop.ini", "__MACOSX", "__pycache__")


def is_clutter(name: str) -> bool:
    """Return whether a file or folder is hidden, or one that a system leaves behind."""
    return name.startswith(".") or name in _CLUTTER


def files_below(path: Path) -> Iterator[Path]:
    """Yield a folder's files in order, without clutter; or the path itself, if it is no folder."""
    if not path.is_dir():
        yield path
        return
    for entry in sorted(os.listdir(path)):
        if not is_clutter(entry):
            yield from files_below(path / entry)


def fingerprint(path: Path) -> list:
    """Return a checksum of a small file; or a large one's size, time and ends, as reading it all is
    too slow.
    """
    if path.is_dir():
        return [[str(file.relative_to(path)), fingerprint(file)] for file in files_below(path)]
    with open(path, "rb") as file:
        status = os.fstat(file.fileno())
        if status.st_size <= _SMALL_FILE_BYTES:
            return [status.st_size, zlib.crc32(file.read())]
        start = file.read(_SAMPLED_BYTES)
        file.seek(-_SAMPLED_BYTES, os.SEEK_END)
        return [status.st_size, status.st_mtime_ns, zlib.crc32(start + file.read())]


def content_digest(folder: Path) -> str:
    """Return a digest of all that a model's folder holds."""
    digest = sha256()
    for path in files_below(folder) if folder.is_dir() else []:
        with open(path, "rb") as file:
            digest.update(file_digest(file, "sha256").digest())
    return digest.hexdigest()
