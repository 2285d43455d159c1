"""A run's progress by stage, on a terminal. The plugin `snakemake_logger_plugin_kindof` feeds it."""

import os
import sys
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from threading import Lock
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from kindof.errors import QUIET_JOBS
from kindof.pipeline.durations import in_words
from kindof.pipeline.job import notices


class Stages:
    """`jobs` has each job by its number, and `seconds` about how long each takes on one core.

    A job's stage is the file of rules that defines it.
    """

    def __init__(self, jobs: Mapping[int, Any], seconds: Mapping[int, float], cores: int) -> None:
        self._jobs, self._left, self._cores = jobs, dict(seconds), cores
        self._running: dict[int, float] = {}
        self._expected = self._taken = 30.0  # as if half a minute of work had taken as long as expected
        self._lock, self._said = Lock(), set[str]()
        columns = TextColumn("{task.description}"), BarColumn(24), MofNCompleteColumn()
        self._display = Progress(
            *columns,
            TextColumn("{task.fields[remark]}", markup=False),
            console=Console(stderr=True),
            refresh_per_second=2,
            redirect_stdout=False,
        )
        sizes = Counter(map(_stage, jobs.values()))
        files = list(
            dict.fromkeys(
                Path(rule.snakefile).stem for job in jobs.values() for rule in job.rule.workflow.rules
            )
        )
        self._bars = {
            stage: self._display.add_task(stage, total=sizes[stage], remark="")
            for stage in files
            if stage in sizes
        }
        self._all = self._display.add_task("all", total=len(jobs), remark="")
        os.environ[QUIET_JOBS] = "1"  # their notices are printed here, above the bars

    def started(self, numbers: Iterable[int]) -> None:
        with self._lock:
            if self._left:
                self._display.start()
            self._running |= {number: time.monotonic() for number in numbers if number in self._left}
            self._describe()

    def finished(self, number: int) -> None:
        with self._lock:
            if number not in self._left:
                return
            job, expected = self._jobs[number], self._left.pop(number)
            if number in self._running:
                self._expected += expected
                self._taken += (time.monotonic() - self._running.pop(number)) * job.threads
            for log in filter(Path.exists, map(Path, job.log)):
                for line in notices(log):
                    if line not in self._said:
                        print(line, file=sys.stderr)
                    self._said.add(line)
            for bar in (self._bars[_stage(job)], self._all):
                self._display.advance(bar)
            self._describe()

    def stop(self, finished: Iterable[int] = ()) -> None:
        """End the display, after the jobs whose end the plugin may not have heard of yet."""
        for number in finished:
            self.finished(number)
        with self._lock:
            self._left.clear()
            if self._display.live.is_started:
                self._display.stop()

    def _describe(self) -> None:
        for stage, bar in self._bars.items():
            rules = {
                self._jobs[number].rule.name
                for number in self._running
                if _stage(self._jobs[number]) == stage
            }
            self._display.update(bar, remark=", ".join(sorted(rules)))
        left = sum(self._left.values()) * self._taken / self._expected / self._cores
        self._display.update(self._all, remark=f"{in_words(left)} left" if self._left else "")


def _stage(job: Any) -> str:
    return Path(job.rule.snakefile).stem
