"""The methods: how a pair becomes a classifier's features. A pair that has none gets NaN."""

import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from kindof.spaces.vectors.chosen import WordVectors
from kindof.storage.scores import StoredScores

# From the rows, and a mask of those that train.
Features = Callable[[pd.DataFrame, np.ndarray], np.ndarray]

VECTOR_METHODS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "concat": lambda x, y: np.hstack([x, y]),  # Baroni et al. 2012
    "diff": lambda x, y: y - x,  # Weeds et al. 2014
    "asym": lambda x, y: np.hstack([y - x, (y - x) ** 2]),  # Roller et al. 2014
    "y_only": lambda x, y: np.where(np.isnan(x), x, y),  # the control, on the same pairs as the others
}


def from_vectors(path: Path, method: str) -> Features:
    vectors = WordVectors(path)
    return lambda rows, _trains: VECTOR_METHODS[method](vectors.of(rows["x"]), vectors.of(rows["y"]))


def from_scores(paths: Sequence[Path]) -> Features:
    """Return features from each measure in each space.

    Tuned hyper-parameters have seen the 10%, so the first serve.
    """
    columns = []
    for stored in map(StoredScores, paths):
        firsts = (each for each in stored.configurations if each.params == stored.configurations[0].params)
        columns += [np.arcsinh(stored[configuration]).astype(np.float32) for configuration in firsts]
    table = np.column_stack(columns)

    def features(rows: pd.DataFrame, trains: np.ndarray) -> np.ndarray:
        scores = table[rows["pair"]]
        with warnings.catch_warnings(action="ignore"):  # of columns that are all NaN, and become 0
            low, middle, high = np.nanquantile(scores[trains], [0.1, 0.5, 0.9], axis=0).reshape(3, -1)
            scaled = np.arcsinh((scores - middle) / (high - low))
        # To about the length of a vector, so that the same strengths suit both.
        scaled = np.nan_to_num(scaled, posinf=0, neginf=0) * 4 / np.sqrt(table.shape[1])
        return np.where(np.isnan(scores).all(axis=1, keepdims=True), np.nan, scaled).astype(np.float32)

    return features
