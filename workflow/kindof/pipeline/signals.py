"""Closed pipes and Ctrl-C, in the process that runs Snakemake."""

import io
import logging
import os
import signal
import sys
from _thread import start_new_thread
from pathlib import Path
from threading import current_thread, main_thread
from typing import Any


class _Pipe(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def outlive_closed_pipes(logger: logging.Logger) -> None:
    """Let a run go on when whatever reads its output, such as `head`, has gone.

    Snakemake would raise BrokenPipeError while reporting a job's end, and then wait for that job for ever.
    """
    for name, descriptor in (("stdout", 1), ("stderr", 2)):
        old = getattr(sys, name)
        if old is getattr(sys, f"__{name}__") and Path(f"/dev/fd/{descriptor}").is_fifo():
            pipe = io.BufferedWriter(_Pipe(descriptor, "w", closefd=False))
            setattr(sys, name, new := io.TextIOWrapper(pipe, old.encoding, old.errors, line_buffering=True))
            for handler in logger.handlers:
                if isinstance(handler, logging.StreamHandler) and handler.stream is old:
                    handler.setStream(new)


def exit_on_ctrl_c() -> None:
    """Until jobs start there is nothing to clean up, and asyncio would swallow the interrupt."""
    signal.signal(signal.SIGINT, _exit)


def stop_jobs_on_ctrl_c(workflow: Any) -> None:
    """Have Snakemake's scheduler take Ctrl-C at the start of its next round, where it cancels the jobs.

    Raised at any other moment, the interrupt may be swallowed, and the run would go on.
    """

    def interrupt() -> None:
        raise KeyboardInterrupt

    def stop(*_: Any) -> None:
        signal.signal(signal.SIGINT, _exit)  # a second one does not wait
        if workflow.scheduler is None:
            _exit()
        workflow.scheduler._finish_jobs = interrupt
        # From a thread, since this one may have been stopped while it held the semaphore's lock.
        start_new_thread(workflow.scheduler._open_jobs.release, ())

    if (
        signal.getsignal(signal.SIGINT) in (_exit, signal.default_int_handler)
        and current_thread() is main_thread()
    ):
        signal.signal(signal.SIGINT, stop)


def _exit(*_: Any) -> None:
    os._exit(130)
