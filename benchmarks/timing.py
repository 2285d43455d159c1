"""Clocks, and the rows of the benchmark's table."""

import subprocess
import time
from collections.abc import Callable
from typing import Any, NamedTuple


class Timing(NamedTuple):
    work: str
    program: str
    value: float
    unit: str = "s"


def seconds(work: Callable[[], Any], repeats: int = 1) -> tuple[float, Any]:
    """The least wall time, and the result."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return min(times), result


def command_seconds(command: list[Any], repeats: int = 1, **options: Any) -> float:
    def run() -> None:
        streams: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE} | options
        if (finished := subprocess.run(list(map(str, command)), **streams)).returncode:
            raise RuntimeError(finished.stderr.decode(errors="replace")[-3000:])

    return seconds(run, repeats)[0]
