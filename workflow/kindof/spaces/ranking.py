"""Each word's contexts in order of weight."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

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
        width = min(n, lengths.max(initial=1))
        onwards = sliding_window_view(np.pad(self.contexts, (0, width)), width)
        return np.where(np.arange(width) < lengths[:, None], onwards[self.starts[:-1]], -1)


def rank_rows(rows: Rows, words: np.ndarray, most: int) -> Ranking:
    """Return each word's `most` heaviest contexts.

    Ties keep the columns' order: the rarer context first, then by label.
    """
    starts = np.cumulative_sum(
        np.minimum(rows.indptr[words + 1] - rows.indptr[words], most), include_initial=True
    )
    # The bits of a positive number, integer or float, sort as the number does.
    bits = rows.data.view(f"u{rows.data.itemsize}")
    longest = (rows.indptr[words + 1] - rows.indptr[words]).max(initial=0)
    return Ranking(
        starts, _radix_sort_rows(rows.indptr, rows.indices, bits, words, starts, longest), rows.width
    )


@kernel()
def _radix_sort_rows(
    indptr: np.ndarray,
    indices: np.ndarray,
    bits: np.ndarray,
    words: np.ndarray,
    starts: np.ndarray,
    longest: int,
) -> np.ndarray:
    ranked = np.empty(starts[-1], np.int32)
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
    """Return a key that `wanted` keys reach, and few more unless they tie. The rest need no sorting."""
    low, high, reached = np.uint64(0), np.uint64(0), len(keys)
    if reached <= 2 * wanted:
        return low  # type: ignore[return-value]
    for at in range(len(keys)):
        high = max(high, np.uint64(keys[at]))
    while low < high and reached > 2 * wanted:
        middle, count = high - ((high - low) >> np.uint64(1)), 0
        for at in range(len(keys)):
            count += keys[at] >= middle
        if count >= wanted:
            low, reached = middle, count
        else:
            high = middle - np.uint64(1)
    return low  # type: ignore[return-value]
