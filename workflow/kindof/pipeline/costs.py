"""What a job asks the scheduler for, from the size of the corpus."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

_STARTUP_MINUTES = 5  # an empty Numba cache on a slow shared disk
_TOKENS_PER_THREAD = 100_000_000
_CELL_GROWTH = 0.75  # a space's cells grow as the corpus's tokens to about this power


@dataclass(frozen=True)
class Costs:
    tokens: float

    def threads(self, most: int, least: int = 1) -> int:
        """Small corpora run best as many single-threaded jobs side by side."""
        return max(least, min(most, math.ceil(self.tokens / _TOKENS_PER_THREAD)))

    def __call__(
        self, mb: float = 500, minutes: float = 0, mb_per_billion: float = 0, minutes_per_billion: float = 0
    ) -> dict[str, Callable[..., int]]:
        """`mem_mb` and `runtime`, which grow with each retry."""
        billions = self.tokens / 1e9
        memory = mb + mb_per_billion * billions**_CELL_GROWTH
        runtime = _STARTUP_MINUTES + minutes + minutes_per_billion * billions
        return {"mem_mb": _by_attempt(memory), "runtime": _by_attempt(runtime)}


def _by_attempt(amount: float) -> Callable[..., int]:
    def request(wildcards: Any, attempt: int) -> int:
        return math.ceil(amount * 2 ** (attempt - 1))

    return request


def usable_memory_mb() -> int:
    """What all local jobs together may take."""
    return int(0.8 * os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")) >> 20
