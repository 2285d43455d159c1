"""The `combined` model: one linear softmax over all of a noun's features.

A feature that names another noun, such as `neighbour=poodle` or `head=company`, also votes for that noun's
classes, so it is of use even if no training noun had it.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from kindof.acquisition.kinds import KINDS, balanced, kinds_of, property_of, values_of
from kindof.storage.matrix import as_sparse, load_rows, narrow
from kindof.storage.parquet import positions_in, read_table

_VOTING = [number for number, kind in enumerate(KINDS.values()) if kind.votes]


@dataclass
class Profiles:
    """A row for each noun, and the names of the columns."""

    matrix: sparse.csr_array
    names: pa.Array

    @classmethod
    def load(cls, matrix: Path, features: Path) -> Self:
        return cls(as_sparse(load_rows(matrix)), read_table(features)["feature"].combine_chunks())

    def of(self, rows: np.ndarray) -> Profiles:
        """Return these rows, with only the features that they have."""
        matrix = self.matrix[rows]
        return Profiles(matrix, self.names).only(np.bincount(matrix.indices, minlength=1) > 0)

    def only(self, features: np.ndarray) -> Profiles:
        """Return the profiles with only the features in this mask."""
        kept = np.flatnonzero(features)
        return Profiles(self.matrix[:, kept], self.names.take(kept))

    def beside(self, other: Profiles) -> Profiles:
        """Return the same nouns with the features of both."""
        return Profiles(
            sparse.hstack([self.matrix, other.matrix], "csr"), pa.concat_arrays([self.names, other.names])
        )

    def spelling_alone(self) -> Profiles:
        return self.only(property_of("spelling", self.kinds))

    @cached_property
    def kinds(self) -> np.ndarray:
        return kinds_of(self.names)

    @cached_property
    def values(self) -> sparse.csr_array:
        return balanced(self.matrix, self.kinds)


class Shares:
    """A class table as a matrix, with one more row, of zeros, for a noun that it lacks."""

    def __init__(self, table: pd.DataFrame, classes: list[str]) -> None:
        row, self.nouns = pd.factorize(table["noun"])
        cells = table["share"].to_numpy(np.float32), (row, positions_in(classes, table["class"]))
        self.matrix = sparse.csr_array(cells, shape=(len(self.nouns) + 1, len(classes)))

    def of(self, nouns: object) -> sparse.csr_array:
        return self.matrix[positions_in(self.nouns, nouns)]


def parameters_of(profiles: Profiles, own: pa.Array, voters: Shares) -> sparse.csr_array:
    """Return the map from features to parameters, with shape (features, parameters).

    A feature maps to its own parameter, if it has one, and to the classes that it votes for.
    """
    index = positions_in(own, profiles.names)
    known = np.flatnonzero(index >= 0)
    itself = sparse.csr_array(
        (np.ones(len(known), np.float32), (known, index[known])), (len(index), len(own))
    )
    votes = voters.of(values_of(profiles.names))
    parts = (narrow(votes * (profiles.kinds == kind)[:, None]) for kind in _VOTING)
    return sparse.hstack([narrow(itself), *parts], "csr")


def head_votes(own: pa.Array, voters: Shares) -> np.ndarray:
    """Return for each class the parameter that holds the vote of a compound's head for it."""
    classes = voters.matrix.shape[1]
    return len(own) + _VOTING.index(list(KINDS).index("head")) * classes + np.arange(classes)


@dataclass
class Model:
    own: pa.Array  # the features that have a parameter of their own
    voters: Shares
    weights: np.ndarray  # by parameter and class

    def feature_weights(self, profiles: Profiles) -> np.ndarray:
        return parameters_of(profiles, self.own, self.voters) @ self.weights

    def scores(self, profiles: Profiles) -> np.ndarray:
        return profiles.values @ self.feature_weights(profiles)
