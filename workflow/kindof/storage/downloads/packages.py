"""The needed files of a conda-forge package, kept in the cache as one zip, which checks itself."""

import asyncio
import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from compression.zstd import ZstdError
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import indexed_bzip2
from conda_package_streaming.package_streaming import stream_conda_component

from kindof.errors import InputError
from kindof.parallel import thread_count, with_progress
from kindof.storage.downloads.cache import cache_entry, cache_folder, obtain
from kindof.storage.downloads.catalogue import Package


def unpack(*, folder: Path, pinned: list[str], mirror: str | None) -> None:
    """Write a folder with the needed files of the package that `pinned` describes."""
    with _cached_zip(Package(*pinned), mirror) as kept, zipfile.ZipFile(kept) as archive:
        archive.extractall(folder)  # which drops `..` and absolute paths, and makes no links


def copy_zip(*, archive: Path, pinned: list[str], mirror: str | None) -> None:
    """Write a zip with the needed files of the package that `pinned` describes."""
    with _cached_zip(Package(*pinned), mirror) as kept:
        shutil.copyfile(kept, archive)


@contextmanager
def _cached_zip(package: Package, mirror: str | None) -> Iterator[Path]:
    # Named apart from the zips of release 0.1, which may share the cache and cannot read Zstandard.
    with cache_entry(f"{package.name}-{zlib.crc32(repr(package).encode()):08x}.zstd.zip") as kept:
        if not _is_whole(kept):
            archive = obtain(package.file, package.sha256, lambda: asyncio.run(_address(package)), mirror)
            _keep_needed(archive, package, kept)
            if archive.parent == cache_folder():
                archive.unlink()
        yield kept


def _is_whole(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except FileNotFoundError, zipfile.BadZipFile, zlib.error, ZstdError, EOFError:
        return False


async def _address(package: Package) -> str:
    import rattler

    try:
        found = await rattler.Gateway().query(
            ["conda-forge"], [rattler.Subdir(package.subdir)], [package.name], False
        )
        return next(record.url for group in found for record in group if record.file_name == package.file)
    except Exception as error:
        raise InputError(
            f"could not find {package.name} on conda-forge; check the network, "
            f"or put {package.file} in the study's `mirror`"
        ) from error


def _keep_needed(archive: Path, package: Package, kept: Path) -> None:
    needed = re.compile(f"{package.root}(?P<name>{package.keep})")
    partial = kept.with_suffix(".partial")
    with zipfile.ZipFile(partial, "w", zipfile.ZIP_ZSTANDARD) as out:
        for tar, member in with_progress(_members(archive, package.file), f"unpacking {package.name}"):
            if member.isfile() and (match := needed.fullmatch(member.name)):
                with out.open(match["name"], "w") as copy:
                    shutil.copyfileobj(tar.extractfile(member), copy)
    partial.replace(kept)


def _members(archive: Path, name: str) -> Iterator[tuple[Any, Any]]:
    if archive.suffix == ".conda":
        with open(archive, "rb") as file:
            yield from stream_conda_component(name, file)
        return
    # On every core, since all else waits for these 3.6 GB.
    with (
        indexed_bzip2.open(str(archive), thread_count()) as stream,
        tarfile.open(fileobj=stream, mode="r|", bufsize=1 << 16) as tar,
    ):
        yield from ((tar, member) for member in tar)
