"""Each word's contexts in order of weight."""

from typing import NamedTuple

import numpy as np

from kindof.kernels import kernel
from kindof.storage.matrix import Rows


class Ranking(NamedTuple):
    """Word i's contexts are `contexts[starts[i] : starts[i + 1]]`, the heaviest first."""

    starts: np.ndarray
    contexts: np.ndarray
    width: int

    def top(self, n: int) -> np.ndarray:
        """Return each word's first n contexts, padded with -1, with shape (words, up to n)."""
        lengths = np.diff(self.starts)
        ranks = np.arange(min(n, lengths.max(initial=1)))
        filled = ranks < lengths[:, None]
        top = np.full(filled.shape, -1, np.int32)
        top[filled] = self.contexts[(self.starts[:-1, None] + ranks)[filled]]
        return top


def rank_rows(rows: Rows, words: np.ndarray, most: int) -> Ranking:
    """Return each word's `most` heaviest contexts.

    Ties keep the columns' order: the rarer context first, then by label.
    """
    starts = np.cumulative_sum(
        np.minimum(rows.indptr[words + 1] - rows.indptr[words], most), include_initial=True
    )
    # The bits of a positive number, integer or float, sort as the number does.
    bits = rows.data.view(f"u{rows.data.itemsize}")
    return Ranking(starts, _radix_sort_rows(rows.indptr, rows.indices, bits, words, starts), rows.width)


@kernel()
def _radix_sort_rows(
    indptr: np.ndarray, indices: np.ndarray, bits: np.ndarray, words: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    ranked = np.empty(starts[-1], np.int32)
    longest = (indptr[words + 1] - indptr[words]).max() if len(words) else 0
    order, spare = np.empty(longest, np.uint32), np.empty(longest, np.uint32)
    positions = np.empty(256, np.uint32)
    for number, word in enumerate(words):
        keys, columns = bits[indptr[word] : indptr[word + 1]], indices[indptr[word] : indptr[word + 1]]
        out = ranked[starts[number] : starts[number + 1]]
        floor = _floor(keys, len(out))
        varying, size = np.uint64(0), 0
        for cell in range(len(keys)):
            order[size] = cell
            size += keys[cell] >= floor
            varying |= np.uint64(keys[cell] ^ keys[0])
        for shift in range(np.uint64(0), np.uint64(64), np.uint64(8)):
            if not (varying >> shift) & np.uint64(255):
                continue
            positions[:] = 0
            for rank in range(size):
                positions[np.uint8(keys[order[rank]] >> shift)] += 1
            before = 0
            for digit in range(255, -1, -1):
                positions[digit], before = before, before + positions[digit]
            for rank in range(size):
                cell = order[rank]
                byte = np.uint8(keys[cell] >> shift)
                spare[positions[byte]] = cell
                positions[byte] += 1
            order, spare = spare, order
        for rank in range(len(out)):
            out[rank] = columns[order[rank]]
    return ranked


@kernel()
def _floor(keys: np.ndarray, wanted: int) -> int:
    """Return a key that at least `wanted` keys reach, from a sample, so that the rest need no sorting."""
    step = int(np.sqrt(len(keys) / max(wanted, 1)))
    if step < 2:
        return np.uint64(0)  # type: ignore[return-value]
    sample = keys[::step]
    return np.uint64(np.partition(sample, len(sample) - wanted)[len(sample) - wanted])  # type: ignore[return-value]
