"""Files known by their checksum: taken from the mirror, the user's cache or their source, in that order."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from kindof.errors import InputError


def cache_folder() -> Path:
    folder = Path(os.environ.get("KINDOF_CACHE") or user_cache_path("kindof")).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def cache_entry(name: str) -> Iterator[Path]:
    """Give a path in the cache, which no other study touches meanwhile."""
    with FileLock(cache_folder() / f"{name}.lock"):
        yield cache_folder() / name


def from_mirror(name: str, sha256: str | None, mirror: str | None) -> Path | None:
    """Return the mirror's file of this name and checksum, if it has one."""
    import pooch

    found = [Path(top, name) for top, _, files in os.walk(mirror or "", followlinks=True) if name in files]
    for path in sorted(found):
        if sha256 is None or pooch.file_hash(str(path)) == sha256:
            return path
    if found:
        raise InputError(f"{found[0]}: its SHA-256 is not {sha256}; replace it or remove it from the mirror")
    return None


def obtain(name: str, sha256: str | None, url: Callable[[], str], mirror: str | None) -> Path:
    """Return a file from the mirror or the cache, downloading it first if need be."""
    import pooch

    if mirrored := from_mirror(name, sha256, mirror):
        return mirrored
    address = url()
    with cache_entry(f"{(sha256 or pooch.utils.unique_file_name(address))[:16]}-{name}") as path:
        try:
            pooch.retrieve(address, sha256, path.name, path.parent, progressbar=sys.stderr.isatty())
        except (OSError, ValueError) as error:
            cause = (
                "it was cut short or has changed" if isinstance(error, ValueError) else type(error).__name__
            )
            raise InputError(
                f"could not download {address} ({cause}); run again, or put {name} in the study's `mirror`"
            ) from error
    return path


def copy_file(*, download: Path, file: str, url: str, sha256: str | None, mirror: str | None) -> None:
    """Write a copy of a download, which the mirror would hold under the name of `file`."""
    shutil.copyfile(obtain(Path(file).name, sha256, lambda: url, mirror), download)
