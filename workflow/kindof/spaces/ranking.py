"""Each word's contexts in order of weight."""

from typing import NamedTuple

import numpy as np
from numba import njit

from kindof.storage.matrix import Rows


class Ranking(NamedTuple):
    """Word i's contexts are `contexts[starts[i] : starts[i + 1]]`, the heaviest first."""

    starts: np.ndarray
    contexts: np.ndarray
    width: int

    def top(self, n: int) -> np.ndarray:
        """A row for each word with its first n contexts, padded with -1."""
        lengths = np.diff(self.starts)
        ranks = np.arange(min(n, lengths.max(initial=1)))
        filled = ranks < lengths[:, None]
        top = np.full(filled.shape, -1, np.int32)
        top[filled] = self.contexts[(self.starts[:-1, None] + ranks)[filled]]
        return top


def rank_rows(rows: Rows, words: np.ndarray) -> Ranking:
    """Ties keep the order of the columns, which is the rarer context first, then by label."""
    starts = np.cumulative_sum(rows.indptr[words + 1] - rows.indptr[words], include_initial=True)
    # The bits of a positive number, integer or float, sort as the number does.
    bits = rows.data.view(f"u{rows.data.itemsize}")
    return Ranking(starts, _radix_sort_rows(rows.indptr, rows.indices, bits, words, starts), rows.width)


@njit(cache=True, nogil=True)
def _radix_sort_rows(
    indptr: np.ndarray, indices: np.ndarray, bits: np.ndarray, words: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    ranked = np.empty(starts[-1], np.int32)
    longest = np.diff(starts).max() if len(words) else 0
    order, spare = np.empty(longest, np.uint32), np.empty(longest, np.uint32)
    places = np.empty(256, np.uint32)
    for number, word in enumerate(words):
        keys, columns = bits[indptr[word] : indptr[word + 1]], indices[indptr[word] : indptr[word + 1]]
        varying = np.uint64(0)
        for cell in range(len(keys)):
            order[cell] = cell
            varying |= np.uint64(keys[cell] ^ keys[0])
        for shift in range(np.uint64(0), np.uint64(64), np.uint64(8)):
            if not (varying >> shift) & np.uint64(255):
                continue
            places[:] = 0
            for key in keys:
                places[np.uint8(key >> shift)] += 1
            before = 0
            for digit in range(255, -1, -1):
                places[digit], before = before, before + places[digit]
            for rank in range(len(keys)):
                cell = order[rank]
                byte = np.uint8(keys[cell] >> shift)
                spare[places[byte]] = cell
                places[byte] += 1
            order, spare = spare, order
        out = ranked[starts[number] : starts[number + 1]]
        for rank in range(len(keys)):
            out[rank] = columns[order[rank]]
    return ranked
