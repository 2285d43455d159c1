"""Numba kernels that are compiled once, however many jobs start together."""

import fcntl
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba import njit
from numba.core.compiler_lock import global_compiler_lock


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Return `njit` with these options, without the GIL, and with a cache wherever one can be written.

    A kernel may use only the kernels and constants of its own file, since the cache watches no other.
    """

    def decorate(function: Callable[..., Any]) -> Any:
        try:
            dispatcher = njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:  # the installation and the home folder are both read-only
            return njit(nogil=True, **options)(function)
        load_or_compile = dispatcher.compile

        def one_process_at_a_time(signature: Any) -> Any:
            lock_path = Path(dispatcher.stats.cache_path, f"{function.__module__}.{function.__name__}.lock")
            with global_compiler_lock, open(lock_path, "a") as lock:
                dispatcher.targetctx.refresh()  # slow, and needs no lock
                with suppress(OSError):  # some cluster file systems have no locks
                    fcntl.flock(lock, fcntl.LOCK_EX)
                return load_or_compile(signature)

        dispatcher.compile = one_process_at_a_time
        return dispatcher

    return decorate
