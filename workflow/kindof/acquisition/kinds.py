"""The kinds of feature that `combined` reads, and how much each weighs."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kindof.kernels import kernel
from kindof.storage.parquet import positions_in


class Kind(NamedTuple):
    scale: float
    spelling: bool = False  # whether it needs no corpus
    votes: bool = False  # whether its value is a noun, whose classes then count


KINDS = {
    "letters": Kind(1.0, spelling=True),
    "ending": Kind(1.0, spelling=True),
    "words": Kind(0.5, spelling=True),
    "length": Kind(0.3, spelling=True),
    "head": Kind(1.0, spelling=True, votes=True),
    "joined_head": Kind(0.7, spelling=True, votes=True),
    "modifier": Kind(0.5, spelling=True, votes=True),
    "same_letters": Kind(0.7, spelling=True, votes=True),
    "stem": Kind(0.5, spelling=True, votes=True),
    "before": Kind(1.0),
    "after": Kind(1.0),
    "near": Kind(1.0),
    "written": Kind(1.0),
    "dep": Kind(1.0),
    "dep_vector": Kind(1.0),
    "win5_vector": Kind(1.0),
    "hypernym": Kind(1.0, votes=True),
    "hyponym": Kind(0.7, votes=True),
    "neighbour": Kind(1.0, votes=True),
}


def kinds_of(names: pa.Array) -> np.ndarray:
    """Return for each `kind=value` its kind's index in KINDS."""
    return positions_in(list(KINDS), pc.list_element(pc.split_pattern(names, "=", max_splits=1), 0))


def values_of(names: pa.Array) -> pa.Array:
    return pc.list_element(pc.split_pattern(names, "=", max_splits=1), 1)


def property_of(field: str, kinds: np.ndarray) -> np.ndarray:
    return np.array([getattr(kind, field) for kind in KINDS.values()])[kinds]


def balanced(matrix: sparse.csr_array, kinds: np.ndarray) -> sparse.csr_array:
    """Return the rows with each kind's features scaled to its size: by their sum if it votes, or else by
    length.
    """
    every = np.arange(len(KINDS))
    data = _balanced(
        matrix.indptr.astype(np.int64),
        kinds.astype(np.uint8)[matrix.indices],
        matrix.data,
        property_of("scale", every),
        property_of("votes", every),
    )
    return sparse.csr_array((data, matrix.indices, matrix.indptr), matrix.shape)


@kernel()
def _balanced(
    indptr: np.ndarray, kind: np.ndarray, data: np.ndarray, scale: np.ndarray, votes: np.ndarray
) -> np.ndarray:
    scaled, factor = np.empty(len(data), np.float32), np.empty(len(scale))
    for row in range(len(indptr) - 1):
        size = np.zeros(len(scale))
        for cell in range(indptr[row], indptr[row + 1]):
            size[kind[cell]] += data[cell] if votes[kind[cell]] else data[cell] ** 2
        for each in range(len(scale)):
            factor[each] = scale[each] / max(size[each] if votes[each] else np.sqrt(size[each]), 1e-9)
        for cell in range(indptr[row], indptr[row + 1]):
            scaled[cell] = data[cell] * factor[kind[cell]]
    return scaled
