"""What a job asks the scheduler for, from the size of the corpus, of its vocabulary and of its spaces."""

import csv
import math
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from kindof.registry import COUNTS
from kindof.storage.layout import Layout

_STARTUP_MINUTES = 5  # an empty Numba cache on a slow shared disk
_TOKENS_PER_THREAD = 100_000_000
_TYPES, _MATRIX_MB = 20, 4000  # generous guesses, for a machine that cannot see the results
_CELL_GROWTH = 0.75  # a space's cells grow as the corpus's tokens to about this power


@dataclass(frozen=True)
class Costs:
    """Its answers are functions, since the corpus's size is known only once all rules are."""

    tokens: Callable[[], float]
    results: Layout  # as it is on this machine
    min_context_count: int

    def threads(self, most: int, least: int = 1) -> Callable[[Any], int]:
        """Return a rule's threads. Small corpora run best as many single-threaded jobs side by side."""
        return lambda wildcards: max(least, min(most, math.ceil(self.tokens() / _TOKENS_PER_THREAD)))

    def __call__(
        self,
        mb: float = 500,
        minutes: float | Callable[[Any], float] = 0,
        mb_per_billion: float = 0,
        minutes_per_billion: float = 0,
        mb_per_million_words: float = 0,
        mb_per_million_contexts: float = 0,
        matrices: float = 0,
        most_mb: float = math.inf,
    ) -> dict[str, Callable[..., int]]:
        """Return a rule's `mem_mb` and `runtime`, which double with each retry.

        `matrices` is how many times the largest matrix a job holds, with the pages of it that it maps.
        `most_mb` is for a job that stops growing at some limit of its own.
        """

        def memory(wildcards: Any, attempt: int) -> int:
            needed = mb + mb_per_billion * (self.tokens() / 1e9) ** _CELL_GROWTH
            if mb_per_million_words:
                needed += mb_per_million_words * self._words() / 1e6
            if mb_per_million_contexts:
                needed += mb_per_million_contexts * self._contexts(wildcards.context) / 1e6
            if matrices:
                needed += matrices * self._largest_matrix_mb()
            return math.ceil(min(needed, most_mb)) << attempt - 1

        def runtime(wildcards: Any, attempt: int) -> int:
            own = minutes(wildcards) if callable(minutes) else minutes
            return (
                math.ceil(_STARTUP_MINUTES + own + minutes_per_billion * self.tokens() / 1e9) << attempt - 1
            )

        return {"mem_mb": memory, "runtime": runtime}

    def _words(self) -> float:
        """Return the size of the vocabulary. Snakemake asks again once a job's inputs exist."""
        return _rows(self.results.vocabulary()) or _TYPES * math.sqrt(self.tokens())

    def _contexts(self, context: str) -> float:
        """Return a generous estimate of a space's width, which is needed before the space is counted."""
        if re.fullmatch(r"win\d+d?", context):
            return 2 * self._words()
        return min(4 * self._words() + self.tokens() / (10 * self.min_context_count**2), self.tokens())

    def _largest_matrix_mb(self) -> float:
        pattern = self.results.matrix(context="*", weighting=COUNTS).relative_to(self.results.root)
        found = max((path.stat().st_size / 1e6 for path in self.results.root.glob(str(pattern))), default=0)
        return found or _MATRIX_MB * (self.tokens() / 1e9) ** _CELL_GROWTH


def _rows(path: Path) -> int:
    return _rows_then(path, path.stat().st_mtime_ns) if path.exists() else 0


@cache
def _rows_then(path: Path, _modified: int) -> int:
    from pyarrow import ArrowException, parquet

    try:
        return parquet.read_metadata(path).num_rows
    except ArrowException, OSError:  # the job that reads it says what is wrong
        return 0


def usable_memory_mb(root: Path = Path("/")) -> int:
    """Return what all local jobs together may take: most of the machine's, container's or allocation's."""
    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") >> 20]
    membership = root / "proc/self/cgroup"
    for line in membership.read_text().splitlines() if membership.exists() else []:
        group = Path(line.split(":", 2)[2].lstrip("/"))
        for tree, name in (("", "memory.max"), ("memory", "memory.limit_in_bytes")):
            files = (root / "sys/fs/cgroup" / tree / folder / name for folder in (group, *group.parents))
            texts = [file.read_text().strip() for file in files if file.is_file()]
            limits += [int(text) >> 20 for text in texts if text.isdigit()]
    slurm = {
        name: int(os.environ.get(f"SLURM_{name}") or 0)
        for name in ("MEM_PER_NODE", "MEM_PER_CPU", "CPUS_ON_NODE")
    }
    limits += filter(None, [slurm["MEM_PER_NODE"], slurm["MEM_PER_CPU"] * slurm["CPUS_ON_NODE"]])
    return int(0.8 * min(limits))


def job_costs(results: Layout) -> list[dict[str, str]]:
    """Return the last benchmark of each job, with its `rule`, in the order in which they ran."""
    folder = results.benchmark("x").parent
    return [
        {"rule": path.relative_to(folder).parts[0].removesuffix(".tsv"), **row}
        for path in sorted(folder.rglob("*.tsv"), key=lambda path: path.stat().st_mtime)
        for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t")
    ]
