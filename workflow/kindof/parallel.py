"""Threads and progress for the loops of a job. Kernels release the GIL, so threads are enough."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor


def thread_count() -> int:
    """Return the threads that Snakemake gave the job, or else the cores that this process may use."""
    return int(os.environ.get("OMP_NUM_THREADS") or os.process_cpu_count() or 1)


def in_threads[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Map in order, holding at most one unclaimed result per thread."""
    threads = thread_count()
    if threads == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def with_progress[Item](items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """Show a bar on a terminal, once the loop has proved to be a long one."""
    if not (sys.__stderr__ and sys.__stderr__.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, total=total, delay=5, leave=False, file=sys.__stderr__)
