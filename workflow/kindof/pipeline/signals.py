"""Closed pipes and Ctrl-C, in the process that runs Snakemake."""

import io
import logging
import os
import signal
import sys
from pathlib import Path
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


def stop_jobs_on_ctrl_c() -> None:
    if signal.getsignal(signal.SIGINT) is _exit:
        signal.signal(signal.SIGINT, lambda *caught: signal.default_int_handler(*caught))


def _exit(*_: Any) -> None:
    os._exit(130)
