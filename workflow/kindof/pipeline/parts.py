"""Dividing a corpus into jobs, from file sizes alone, so that the whole run is known before it starts."""

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from kindof.pipeline.sections import Source

_EXPANSION = {".gz": 6, ".zst": 9, ".bz2": 8, ".xz": 9}  # of parsed text; prose packs half as well
_BYTES_PER_TOKEN = {"conllu": 35, "wacky": 25, "text": 5}
BATCH_TOKENS = 64_000_000


@dataclass(frozen=True)
class CorpusPart:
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
        return int(max(min(most, chunk_bytes(self.source) / 8), 64))


def plan_parts(source: Source, sizes: dict[Path, float]) -> Iterator[CorpusPart]:
    """Yield the jobs that read a source, given the uncompressed size of each of its files."""
    # Splitting costs a pass of its own, which two shares would not repay.
    large = {file: size for file, size in sizes.items() if size > 2 * chunk_bytes(source)}
    for file, size in large.items():
        yield from _shares(source, file, size)
    yield from _groups(
        source, sorted((_hash(file), file, size) for file, size in sizes.items() if file not in large)
    )


def uncompressed(source: Source, file: Path, size: int) -> float:
    """Return about how many bytes a file of this size holds."""
    expansion = _EXPANSION.get(file.suffix.lower(), 6 if file.suffix == ".parquet" else 1)
    return size * max(expansion / (2 if source.format == "text" else 1), 1)


def plan_batches(parts: list[CorpusPart]) -> list[list[CorpusPart]]:
    """Return the parts that each counting job takes. Fewer, larger runs are quicker to merge."""
    jobs = min(math.ceil(sum(part.tokens for part in parts) / BATCH_TOKENS), len(parts)) or 1
    return [parts[job::jobs] for job in range(jobs)]


def chunk_bytes(source: Source) -> float:
    of_text = 1 if source.parser == "stanza" and not source.gpu else 4
    return (source.chunk_mb or (of_text if source.format == "text" else 512)) * 1e6


def _hash(*files: Path) -> int:
    return int.from_bytes(sha256(b"\0".join(map(os.fsencode, files))).digest()[:6])


def _name(source: Source, *files: Path) -> str:
    return f"{'text' if source.format == 'text' else ''}{_hash(*files):012x}"


def _shares(source: Source, file: Path, size: float) -> Iterator[CorpusPart]:
    count = math.ceil(size / chunk_bytes(source))
    for number in range(count):
        yield CorpusPart(f"{_name(source, file)}-{number}", source, (file,), size / count, (number, count))


def _groups(source: Source, files: list[tuple[int, Path, float]], bit: int = 0) -> Iterator[CorpusPart]:
    """Halve by the bits of each name's hash, so that adding a file disturbs only the group that it joins."""
    size = sum(size for *_, size in files)
    if size > chunk_bytes(source) and len(files) > 1 and bit < 48:
        for side in (0, 1):
            yield from _groups(source, [file for file in files if file[0] >> bit & 1 == side], bit + 1)
    elif files:
        paths = tuple(sorted(path for _, path, _ in files))
        yield CorpusPart(_name(source, *paths), source, paths, size)
