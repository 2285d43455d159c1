"""Evidence for each query's hypernyms, as sparse matrices with shape (queries, terms)."""

from functools import cached_property

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from kindof.discovery.encoder import Encodings
from kindof.discovery.index import ending_codes, shares
from kindof.discovery.universe import TfIdf, Universe, letter_counts
from kindof.spaces.vectors.unit import unit_rows
from kindof.storage.matrix import one_hot

Votes = dict[str, sparse.csr_array]
NEIGHBOURS = 100
_NEAREST_EXAMPLES = 60
_ANCESTOR_STEPS = 8
_INDIRECT_WEIGHT = 0.7
_SENTENCES, _LONGEST_MENTION = 6, 3  # for each query; in words
_POWER = 16  # so high that a sum of such powers is about that of the largest


class Queries:
    """A batch of terms whose hypernyms are sought."""

    def __init__(self, universe: Universe, terms: np.ndarray, encodings: Encodings | None) -> None:
        self.universe, self.terms, self.keys = (
            universe,
            universe.in_full[terms],
            universe.keys.take(terms).to_pylist(),
        )
        self.keys = [
            universe.keys[int(full)].as_py() if full < len(universe.index) and full != term else key
            for key, term, full in zip(self.keys, terms, self.terms, strict=True)
        ]
        self.heads, self.vectors = (
            universe.index.grammar.head_matrix(self.keys, universe.keys),
            universe.vectors(terms),
        )
        self.encoded = encodings.of(self.keys, self.terms) if encodings else None

    def nearest(self, cosines: np.ndarray, terms: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the indices of each row's largest cosines, and those, without the query itself."""
        most = min(most, cosines.shape[1])
        best = np.empty((len(cosines), most), int)
        for at, row in enumerate(cosines if most else ()):  # all at once would take three times the memory
            row[terms == self.terms[at]] = 0
            best[at] = np.argpartition(row, -most)[-most:]
        return best, np.maximum(np.take_along_axis(cosines, best, 1), 0)

    @cached_property
    def neighbours(self) -> tuple[np.ndarray, np.ndarray]:
        """Each query's nearest terms that have matches, and their cosines."""
        arrays = self.universe.index.arrays
        best, cosines = self.nearest(
            self.vectors @ arrays["neighbour_vectors"].T, arrays["neighbours"], NEIGHBOURS
        )
        return arrays["neighbours"][best], cosines


def corpus_votes(queries: Queries, encodings: Encodings | None) -> Votes:
    universe, terms, heads = queries.universe, queries.terms, queries.heads

    def through(weights: sparse.csr_array, name: str = "matched") -> sparse.csr_array:
        """Return the rows of the weighted terms, summed."""
        used = np.unique(weights.indices)
        rows = universe.rows(name, used)
        return weights[:, used] @ (shares(rows) if name == "matched" else rows)

    own = shares(universe.rows("matched", terms))
    has_matches = heads.copy()
    has_matches.data = universe.padded(universe.index.arrays["as_hyponym"], heads.indices).clip(max=1)
    rarer = has_matches.copy()
    rarer.data /= np.sqrt(1 + universe.padded(universe.index.count, heads.indices))
    near, wide = (_weights(*queries.neighbours, sharpness, len(universe)) for sharpness in (25, 6))
    endings = ending_codes(queries.keys, universe.index.grammar)
    votes = {
        "defined": universe.rows("defined", terms),
        "exemplified": universe.rows("exemplified", terms),
        "own": own,
        "reversed": universe.rows("hyponyms", terms),
        "is_head": heads,
        "of_heads": shares(through(has_matches)),
        "of_longest_head": through(largest(rarer, 1).sign()),
        "of_compounds": shares(universe.rows("of_compounds", terms)),
        "of_endings": shares(
            endings[:, (used := np.unique(endings.indices))]
            @ shares(_widened(universe.index.matrix("of_endings")[used], len(universe)), 3)
        ),
        "near": through(near),
        "wide": through(wide),
        "heads_of_near": through(wide, "heads"),
        "is_near": wide,
    }
    votes["two_steps"] = through(largest(own + votes["near"] + 0.3 * votes["of_heads"], 10))
    if encodings and queries.encoded is not None:
        pool = encodings.terms
        best, cosines = queries.nearest(queries.encoded @ encodings.vectors.T, pool, NEIGHBOURS)
        close = _weights(pool[best], cosines, 12, len(universe))
        votes |= {
            "encoder_near": through(close),
            "encoder_heads": through(close, "heads"),
            "encoder_is_near": close,
        }
    return votes


def mentions(queries: Queries) -> sparse.csr_array:
    """Return the terms in each query's best matched sentences. Those count most that closely follow it.

    No pattern takes `physics` from "Optics is the science of light, and a field in physics."
    """
    universe, index = queries.universe, queries.universe.index
    asked, first, row = np.unique(queries.terms, return_index=True, return_inverse=True)
    found = index.evidence(asked).sort_values("count", ascending=False, kind="stable")
    found = found.drop_duplicates(["term", "sentence"]).groupby("term").head(_SENTENCES)
    owners, sentences = np.searchsorted(asked, found["term"]), index.grammar.keys(found["sentence"])
    starts = [
        text[: max(text.find(queries.keys[at]), 0)].count(" ")
        for at, text in zip(first[owners], sentences.to_pylist(), strict=True)
    ]
    split = pc.split_pattern(sentences, " ")
    words, sentence = split.flatten(), np.array(pc.list_parent_indices(split))
    start = np.array(starts, int)[sentence]
    after = np.arange(len(words)) - split.offsets.to_numpy()[sentence] - start
    # A sentence that opens with the query is likelier to define it.
    weight = np.where(after > 0, 8 / (8 + np.abs(after)), 0.3) * 4 / (4 + start)
    total, phrases = sparse.csr_array((len(asked), len(universe)), dtype=np.float32), words
    for more in range(_LONGEST_MENTION):
        if more:
            phrases = pc.binary_join_element_wise(phrases[:-1], words[more:], " ")
        terms = universe.ids(phrases)
        at = np.flatnonzero((terms >= 0) & (sentence[: len(terms)] == sentence[more:]))
        total += sparse.csr_array((weight[at], (owners[sentence[at]], terms[at])), total.shape)
    return sparse.csr_array(total / np.sqrt(np.bincount(owners, minlength=len(asked)) + 1)[:, None])[row]


class Examples:
    """Known pairs of a term and its parent."""

    def __init__(
        self, universe: Universe, terms: np.ndarray, parents: np.ndarray, encodings: Encodings | None
    ) -> None:
        self.universe, differ = universe, universe.in_full[terms] != parents
        self.terms, row = np.unique(terms[differ], return_inverse=True)
        self.direct = sparse.csr_array(
            (np.ones(len(row), np.float32), (row, parents[differ])), (len(self.terms), len(universe))
        ).sign()
        above = frontier = self.direct
        for _ in range(_ANCESTOR_STEPS):
            frontier = (frontier[:, self.terms] @ self.direct).sign()
            frontier = sparse.csr_array(frontier - frontier * above)
            above = above + frontier
        self.above = self.direct + _INDIRECT_WEIGHT * (above - self.direct)
        self.children, self.descendants = self.direct.sum(axis=0), self.above.sum(axis=0)
        keys = universe.keys.take(self.terms).to_pylist()
        self._letters = TfIdf(letter_counts(keys))
        self._heads = TfIdf(
            universe.index.grammar.head_matrix(keys, universe.keys) + one_hot(self.terms, len(universe))
        )
        self.vectors = universe.vectors(self.terms)
        self.encoded = encodings.of(keys, self.terms) if encodings else None

    def of(self, terms: np.ndarray, matrix: sparse.csr_array) -> sparse.csr_array:
        """Return the rows of `direct` or `above` for any terms."""
        return one_hot(terms, len(self.universe))[:, self.terms] @ matrix

    def centroids(self, terms: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        """Return the direction of the examples below each term."""
        return unit_rows(self.above[:, terms].T @ vectors)

    def votes(self, queries: Queries, corpus: Votes) -> tuple[Votes, dict[str, np.ndarray]]:
        """Return the votes of the examples that are like each query, and how like it the nearest is."""
        likeness = {
            "vectors": queries.vectors @ self.vectors.T,
            "letters": self._letters.cosines(letter_counts(queries.keys)),
            "heads": self._heads.cosines(queries.heads + one_hot(queries.terms, len(self.universe))),
        }
        suggested = largest(
            corpus["own"] + corpus["near"] + corpus["wide"] + 0.5 * (corpus["of_heads"] + corpus["is_head"]),
            25,
        )
        rarity = 1 / np.sqrt(self.descendants[suggested.indices] + 2)
        suggested = sparse.csr_array(
            (suggested.data * rarity, suggested.indices, suggested.indptr), suggested.shape
        )
        likeness["hypernyms"] = (shares(suggested, 0.01) @ shares(self.above, 0.01).T).toarray()
        if self.encoded is not None and queries.encoded is not None:
            likeness["encoder"] = queries.encoded @ self.encoded.T
        likeness["all"] = (sum(likeness.values()) + likeness.get("encoder", 0)) / len(likeness)
        votes, nearest, in_full = {}, {}, self.universe.in_full[self.terms]
        for name, cosines in likeness.items():
            best, found = queries.nearest(cosines, in_full, _NEAREST_EXAMPLES)
            nearest[f"nearest_by_{name}"] = found.max(axis=1, initial=0)
            weights = _weights(best, found, 14, len(self.terms))
            votes[f"parents_by_{name}"], votes[f"ancestors_by_{name}"] = (
                weights @ self.direct,
                weights @ self.above,
            )
            powers = _rows(best, found.astype(float) ** _POWER, len(self.terms))
            votes[f"best_by_{name}"] = (powers @ self.direct).power(1 / _POWER)
        votes["above_heads"] = shares(queries.heads[:, self.terms] @ self.above)
        return votes, nearest


def largest(matrix: sparse.csr_array, most: int) -> sparse.csr_array:
    """Return each row with only its largest cells."""
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    order = np.argsort(rows + 1 / (2 + matrix.data.astype(float)), kind="stable")
    kept = order[(np.arange(len(order)) - matrix.indptr[rows] < most) & (matrix.data[order] > 0)]
    return sparse.csr_array((matrix.data[kept], (rows[kept], matrix.indices[kept])), matrix.shape)


def _weights(columns: np.ndarray, cosines: np.ndarray, sharpness: float, width: int) -> sparse.csr_array:
    weights = np.exp(sharpness * (cosines - cosines.max(axis=1, keepdims=True, initial=0))) * (cosines > 0)
    return _rows(columns, weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9), width)


def _rows(columns: np.ndarray, values: np.ndarray, width: int) -> sparse.csr_array:
    starts = np.arange(len(columns) + 1) * columns.shape[1]
    return sparse.csr_array((values.ravel(), columns.ravel(), starts), (len(columns), width), copy=True)


def _widened(rows: sparse.csr_array, width: int) -> sparse.csr_array:
    return sparse.csr_array((rows.data, rows.indices, rows.indptr), (rows.shape[0], width))
