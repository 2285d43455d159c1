"""Dividing a corpus into jobs, from file sizes alone, so that the whole run is known before it starts."""

import glob
import math
import os
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from kindof.errors import InputError
from kindof.pipeline.recipes import files_below
from kindof.pipeline.sections import Source
from kindof.pipeline.study import SAMPLE

_EXPANSION = {".gz": 6, ".zst": 9, ".bz2": 8, ".xz": 9}  # of parsed text; prose packs half as well
_BYTES_PER_TOKEN = {"conllu": 35, "wacky": 25, "text": 5}
_SAMPLE_BYTES = 22_000_000  # six jobs, which two or three cores share evenly
BATCH_TOKENS = 64_000_000


@dataclass(frozen=True)
class Part:
    """One job's work: whole files, or share [i, n] of one large file."""

    name: str
    source: Source
    files: tuple[Path, ...]
    size: float
    share: tuple[int, int] | None = None

    @property
    def tokens(self) -> float:
        return self.size / _BYTES_PER_TOKEN[self.source.format]

    @property
    def whole(self) -> str:
        """The name that the shares of one file have in common."""
        return self.name.partition("-")[0]

    @property
    def block_bytes(self) -> int:
        most = 1 << 18 if self.source.format == "text" else 1 << 22
        return int(max(min(most, _chunk_bytes(self.source) / 8), 64))


def plan_parts(sources: list[Source], results: Path) -> dict[str, Part]:
    parts: list[Part] = []
    listed: set[tuple[int, int]] = set()
    for source in sources:
        if source.path == SAMPLE:
            parts += _shares(source, Path(SAMPLE), _SAMPLE_BYTES)
            continue
        sizes = {}
        for file in corpus_files(source.path, results):
            status = file.stat()
            if (status.st_dev, status.st_ino) in listed:
                raise InputError(f"study: corpus: {file} is listed twice, which would count it twice")
            listed.add((status.st_dev, status.st_ino))
            expansion = _EXPANSION.get(file.suffix.lower(), 6 if file.suffix == ".parquet" else 1)
            sizes[file] = status.st_size * max(expansion / (2 if source.format == "text" else 1), 1)
        # Splitting costs a pass of its own, which two shares would not repay.
        for file in [file for file, size in sizes.items() if size > 2 * _chunk_bytes(source)]:
            parts += _shares(source, file, sizes.pop(file))
        parts += _groups(source, sorted((_hash(file), file, size) for file, size in sizes.items()))
    return {part.name: part for part in parts}


def plan_batches(parts: list[Part]) -> list[list[Part]]:
    """Parts that one job counts together: fewer, larger runs are quicker to merge."""
    jobs = min(math.ceil(sum(part.tokens for part in parts) / BATCH_TOKENS), len(parts)) or 1
    return [parts[job::jobs] for job in range(jobs)]


def _chunk_bytes(source: Source) -> float:
    return (source.chunk_mb or (4 if source.format == "text" else 512)) * 1e6


def corpus_files(pattern: str, results: Path) -> list[Path]:
    pattern = os.path.expanduser(pattern)
    matches = map(Path, [pattern] if os.path.exists(pattern) else glob.glob(pattern, recursive=True))
    files = {file for match in matches for file in (files_below(match) if match.is_dir() else [match])}
    own = os.path.join(os.path.abspath(results), "")
    files = {file for file in files if not os.path.abspath(file).startswith(own)}
    if not files:
        raise InputError(f"study: corpus: no file matches {pattern!r} (paths start from {Path.cwd()})")
    if broken := [file for file in files if not file.is_file()]:
        raise InputError(f"study: corpus: {min(broken)} is not a regular file; is it a broken link?")
    return sorted(files)


def _hash(*files: Path) -> int:
    return int.from_bytes(sha256(b"\0".join(map(os.fsencode, files))).digest()[:6])


def _shares(source: Source, file: Path, size: float) -> Iterator[Part]:
    count = math.ceil(size / _chunk_bytes(source))
    for number in range(count):
        yield Part(f"{_hash(file):012x}-{number}", source, (file,), size / count, (number, count))


def _groups(source: Source, files: list[tuple[int, Path, float]], bit: int = 0) -> Iterator[Part]:
    """Halve by the bits of each name's hash, so that adding a file disturbs only the group that it joins."""
    size = sum(size for *_, size in files)
    if size > _chunk_bytes(source) and len(files) > 1 and bit < 48:
        for side in (0, 1):
            yield from _groups(source, [file for file in files if file[0] >> bit & 1 == side], bit + 1)
    elif files:
        paths = tuple(sorted(path for _, path, _ in files))
        yield Part(f"{_hash(*paths):012x}", source, paths, size)
