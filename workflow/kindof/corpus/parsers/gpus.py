"""Giving each parsing job on a machine a GPU of its own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kindof.storage.downloads.cache import cache_folder


def visible_gpus() -> list[str]:
    """Return the cards that this process may use, as CUDA names them."""
    listed = os.environ.get("CUDA_VISIBLE_DEVICES")
    if listed is None:
        return [str(number) for number, _ in enumerate(Path("/dev").glob("nvidia[0-9]*"))]
    return [card for card in listed.replace(" ", "").split(",") if card not in ("", "-1")]


@contextmanager
def own_gpu() -> Iterator[None]:
    """Hide all cards but one that no other job holds. If all are held, share one."""
    cards = visible_gpus()
    for card in cards if len(cards) > 1 else []:
        lock = FileLock(cache_folder() / f"gpu-{os.uname().nodename}-{card.replace('/', '-')}.lock")
        with suppress(Timeout):
            lock.acquire(timeout=0)
        if lock.is_locked:
            os.environ["CUDA_VISIBLE_DEVICES"] = card
            try:
                yield
            finally:
                lock.release()
            return
    if len(cards) > 1:
        os.environ["CUDA_VISIBLE_DEVICES"] = cards[os.getpid() % len(cards)]
    yield
