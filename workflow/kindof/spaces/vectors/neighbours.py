"""Each word's nearest common nouns, by window and dependency vectors together."""

from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from kindof.kernels import kernel
from kindof.parallel import in_threads, with_progress
from kindof.spaces.information import entropy
from kindof.spaces.overlap import weighted_logs
from kindof.spaces.vectors.unit import unit_rows
from kindof.storage.matrix import load_rows
from kindof.storage.npz import open_npz, write_npz
from kindof.storage.parquet import read_table

DIMENSIONS_OF_EACH = 128
CANDIDATE_NOUNS = 16_000
NEIGHBOURS = 50
SHARPNESS = 8  # a neighbour weighs exp(SHARPNESS × cosine)
_BLOCK_WORDS = 512


def write_neighbours(*, vectors: list[Path], vocabulary: Path, dep_counts: Path, neighbours: Path) -> None:
    """Write each word's vector and weighted neighbours, with a last row of zeros for an unknown word."""
    parts = [open_npz(path)["vectors"] for path in vectors]
    joined = np.zeros((len(parts[0]) + 1, len(parts) * DIMENSIONS_OF_EACH), np.float32)
    spans = [
        slice(start, min(start + _BLOCK_WORDS, len(joined) - 1))
        for start in range(0, len(joined) - 1, _BLOCK_WORDS)
    ]
    for span in spans:
        joined[span] = unit_rows(np.hstack([part[span][:, :DIMENSIONS_OF_EACH] for part in parts]))
    nouns = np.flatnonzero(pc.ends_with(read_table(vocabulary, ["word"])["word"], "-n"))
    candidates = nouns[:CANDIDATE_NOUNS].astype(np.int32)
    columns = np.ascontiguousarray(joined[candidates].T)

    def nearest(start: int) -> tuple[np.ndarray, np.ndarray]:
        return _largest(joined[start : start + _BLOCK_WORDS] @ columns, candidates, start, NEIGHBOURS)

    blocks = with_progress(in_threads(nearest, range(0, len(joined), _BLOCK_WORDS)), "finding neighbours")
    nearest_nouns, cosines = map(np.concatenate, zip(*blocks, strict=True))
    weights = np.exp(SHARPNESS * cosines) * (cosines > 0)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1)
    # What all nouns have in common says nothing about any two of them.
    mean = np.isin(np.arange(len(joined)), nouns).astype(np.float32) @ joined / max(len(nouns), 1)
    for span in spans:
        joined[span] = unit_rows(joined[span] - mean) * joined[span].any(axis=1, keepdims=True)
    row_entropies = entropy(*weighted_logs(load_rows(dep_counts), np.arange(len(joined) - 1)))
    arrays = {"vectors": joined, "neighbours": nearest_nouns, "weights": weights}
    write_npz(neighbours, {**arrays, "dep_entropy": np.append(row_entropies, np.nan)})


@kernel()
def _largest(
    cosines: np.ndarray, candidates: np.ndarray, first: int, k: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's k nearest words and their cosines, in order, without the word itself."""
    words, best = np.zeros((len(cosines), k), np.int32), np.zeros((len(cosines), k), np.float32)
    for row in range(len(cosines)):
        least = np.float32(0)
        for column, cosine in enumerate(cosines[row]):
            if cosine > least and candidates[column] != first + row:
                index = k - 1
                while index and best[row, index - 1] < cosine:
                    best[row, index], words[row, index] = best[row, index - 1], words[row, index - 1]
                    index -= 1
                best[row, index], words[row, index] = cosine, candidates[column]
                least = best[row, k - 1]
    return words, best
