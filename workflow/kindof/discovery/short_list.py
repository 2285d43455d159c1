"""A list of candidates that is short enough to compare each with each query."""

import numpy as np
from scipy import sparse

from kindof.discovery.index import shares, top_indices
from kindof.discovery.universe import TfIdf, Universe, letter_counts
from kindof.discovery.votes import Queries, largest
from kindof.spaces.vectors.unit import unit_rows

LONGEST = 30_000
_LOOKALIKES, _LIKELIEST = 8, 16


class ShortList:
    """`classes` are those of the `terms` that the others are likeliest to be kinds of."""

    def __init__(self, universe: Universe, terms: np.ndarray) -> None:
        self.universe, self.terms = universe, terms
        keys = universe.keys.take(terms).to_pylist()
        self.letters, self._vectors = TfIdf(letter_counts(keys)), universe.vectors(terms)
        self._heads = universe.index.grammar.head_matrix(keys, universe.keys)
        self._as_head = self._heads.sum(axis=0)
        self._as_hypernym = shares(universe.rows("matched", terms)).sum(axis=0)
        self._direction = unit_rows(self._vectors.sum(axis=0, keepdims=True))[0]
        in_corpus = universe.padded(universe.index.arrays["as_hypernym"], terms)
        prior = np.log1p(self._as_head[terms] + self._as_hypernym[terms]) + np.log1p(in_corpus) / 4
        self.classes = terms[top_indices(prior, _LIKELIEST)]

    def features(self, terms: np.ndarray, vectors: np.ndarray) -> dict[str, np.ndarray]:
        """Return how much each of these terms is a class of the list's own terms."""
        centroids = self.universe.padded(self.universe.index.arrays["centroids"], terms)
        return {
            "head_in_list": np.log1p(self._as_head[terms]),
            "hypernym_in_list": np.log1p(self._as_hypernym[terms]),
            "central_in_list": vectors @ self._direction,
            "hyponyms_central_in_list": centroids @ self._direction,
            "list_size": np.full(len(terms), np.log(len(self.terms))),
        }

    def lookalikes(self, queries: Queries, suggested: sparse.csr_array) -> np.ndarray:
        """Return each query's terms that are like it in spelling or in use, or have a `suggested` head.

        A pair is coded as query × terms of the universe + term.
        """
        cells = [largest(suggested @ self._heads.T, _LOOKALIKES).nonzero()]
        for cosines in (self.letters.cosines(letter_counts(queries.keys)), queries.vectors @ self._vectors.T):
            nearest, found = queries.nearest(cosines, self.terms, _LOOKALIKES)
            cells.append((found.nonzero()[0], nearest[found > 0]))
        rows, columns = np.concatenate(cells, axis=1)
        return rows.astype(np.int64) * len(self.universe) + self.terms[columns]
