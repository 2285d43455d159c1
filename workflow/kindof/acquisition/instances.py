"""Instances: tokens of nouns, each with the ten tokens on either side."""

from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from kindof.storage.matrix import one_hot
from kindof.storage.npz import load_npz
from kindof.storage.parquet import read_table

REACH = 10
MOST_TOKENS = 300  # of a listed noun, about; one with no more than this keeps all


class Instances:
    """Sorted by noun. `around[:, REACH - 1]` is the feature to the left, `around[:, REACH]` to the right."""

    def __init__(self, instances: Path, nouns: Path, collocations: Path) -> None:
        self._nouns_path, self._collocations_path = nouns, collocations
        arrays = load_npz(instances)
        self.noun, self.around = arrays["noun"], arrays["around"]
        self.plural, self.upper = arrays["plural"], arrays["upper"]

    @cached_property
    def nouns(self) -> pd.DataFrame:
        """`noun`, its `count` in the corpus, and how many of those tokens are `proper`."""
        return read_table(self._nouns_path).to_pandas()

    @cached_property
    def features(self) -> pa.ChunkedArray:
        return read_table(self._collocations_path)["label"]

    def counts(self, rows: np.ndarray | slice, left: int, right: int) -> sparse.csr_array:
        """Return how often each feature stands in each instance's window, with shape (rows, features)."""
        around = self.around[rows, REACH - left : REACH + right]
        present = around >= 0
        indptr = np.cumulative_sum(present.sum(axis=1), include_initial=True)
        cells = np.ones(indptr[-1], np.float32), around[present], indptr
        matrix = sparse.csr_array(cells, shape=(len(around), len(self.features)))
        matrix.sum_duplicates()
        return matrix


def grouping(group: np.ndarray, groups: int) -> sparse.csr_array:
    """Return the matrix that sums the rows of each group."""
    return one_hot(group, groups).T.tocsr()
