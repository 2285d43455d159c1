"""What the corpus's terms add to a classifier: features for a term of several words, and doubt about a word
that is like no listed noun.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.special import expit

from kindof.acquisition.combined import Profiles
from kindof.discovery.index import TermIndex, shares
from kindof.discovery.universe import Universe
from kindof.discovery.votes import Queries, corpus_votes, largest
from kindof.storage.parquet import positions_in

NEIGHBOURS = 30
_SAMPLED = 400  # listed nouns, and other terms, from which likeness is calibrated
_NEAREST = 5
_FEWEST_LISTED = 10  # that the corpus must have for a word to be doubted


class TermEvidence:
    """A study's terms, beside the `listed` nouns of one set of classes."""

    def __init__(self, index: TermIndex, listed: Sequence[str]) -> None:
        self._index = index
        rows = self.rows(listed)
        self._listed, first = np.unique(rows[rows >= 0], return_index=True)
        self._names = pa.array(np.array(listed, object)[rows >= 0][first], pa.string())

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """Return each word's term, or -1."""
        return positions_in(self._index.keys, self._index.keys_of(words))

    def uninverted(self, words: Sequence[str]) -> list[str]:
        """Return `oral_thrush` for `thrush,_oral`."""
        return pc.replace_substring(self._index.grammar.uninverted(words), " ", "_").to_pylist()

    def profiles(self, rows: np.ndarray) -> Profiles:
        """Return the terms' matches and their nearest listed nouns, named as the features of a noun are."""
        index, queries = self._index, Queries(Universe(self._index, []), rows, None)
        best, cosines = queries.nearest(
            queries.vectors @ self._vectors(self._listed).T, self._listed, NEIGHBOURS
        )
        near = np.zeros((len(rows), len(self._listed)), np.float32)
        np.put_along_axis(near, best, cosines**8, axis=1)
        blocks, names = [sparse.csr_array(near)], [pc.binary_join_element_wise("neighbour", self._names, "=")]
        for kind, matrix in (("hypernym", "matched"), ("hyponym", "hyponyms")):
            matches = index.matrix(matrix)[queries.terms]
            used = np.unique(matches.indices)
            blocks.append(matches[:, used])
            nouns = pc.replace_substring(index.keys.take(used), " ", "_").cast(pa.string())
            names.append(pc.binary_join_element_wise(kind, nouns, "="))
        return Profiles(sparse.hstack(blocks, "csr", np.float32), pa.concat_arrays(names))

    def belonging(self, words: Sequence[str]) -> np.ndarray:
        """Return the probability that each word is of some class, with even odds beforehand.

        Listed nouns are told from other terms by their likeness to the rest of the list, in contexts and in
        hypernyms. A word that the corpus says nothing of is not doubted.
        """
        index, chance = self._index, np.random.default_rng(0)
        others = np.setdiff1d(index.arrays["neighbours"][:20_000], self._listed)
        if min(len(self._listed), len(others)) < _FEWEST_LISTED:
            return np.ones(len(words))
        keys = index.keys_of(words)
        universe = Universe(index, keys)
        inside, outside = (chance.permutation(each)[:_SAMPLED] for each in (self._listed, others))
        known, strange = (Queries(universe, each, None) for each in (inside, outside))
        usual = _hypernyms(known)

        def likeness(queries: Queries) -> np.ndarray:
            close = queries.nearest(queries.vectors @ self._vectors(self._listed).T, self._listed, _NEAREST)[
                1
            ]
            shared = queries.nearest((_hypernyms(queries) @ usual.T).toarray(), known.terms, _NEAREST)[1]
            return np.column_stack([close.mean(axis=1), shared.mean(axis=1)])

        # Fisher's discriminant.
        ins, outs = likeness(known), likeness(strange)
        spread = (np.cov(ins.T) + np.cov(outs.T)) / 2 + 1e-3 * np.eye(2)
        direction = np.linalg.solve(spread, ins.mean(axis=0) - outs.mean(axis=0))
        middle, terms = (ins.mean(axis=0) + outs.mean(axis=0)) / 2, universe.ids(keys)
        found = np.concatenate(
            [
                likeness(Queries(universe, terms[at : at + _SAMPLED], None))
                for at in range(0, len(terms), _SAMPLED)
            ]
        )
        return np.where(
            (found[:, 0] == 0) | np.isin(terms, self._listed), 1, expit((found - middle) @ direction)
        )

    def _vectors(self, rows: np.ndarray) -> np.ndarray:
        return self._index.arrays["vectors"][rows].astype(np.float32)


def _hypernyms(queries: Queries) -> sparse.csr_array:
    votes = corpus_votes(queries, None)
    return shares(largest(votes["own"] + votes["near"] + votes["wide"] + votes["of_heads"], 25), 0.01)
