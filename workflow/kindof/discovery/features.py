"""Candidate hypernyms for each query, and the features by which they are ranked."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from kindof.discovery.encoder import Encodings
from kindof.discovery.grammar import word_counts
from kindof.discovery.index import TermIndex, shares, top_indices
from kindof.discovery.short_list import LONGEST, ShortList
from kindof.discovery.universe import Universe
from kindof.discovery.votes import Examples, Queries, Votes, corpus_votes, largest, mentions
from kindof.discovery.wording import Wording, compared
from kindof.spaces.vectors.unit import paired_dots
from kindof.storage.parquet import positions_in

_QUERIES_AT_ONCE = 250
# How much each kind of vote counts when candidates are gathered, and how many are.
_GATHERING = {
    "own": 1,
    "is_head": 1,
    "of_heads": 0.4,
    "of_longest_head": 0.4,
    "of_compounds": 0.4,
    "of_endings": 0.2,
}
_GATHERING |= {"near": 1, "wide": 2, "heads_of_near": 0.7, "is_near": 1, "two_steps": 0.3}
_GATHERING |= {"encoder_near": 2, "encoder_heads": 0.7, "encoder_is_near": 1}
_FROM_THE_CORPUS, _FROM_EXAMPLES, _MENTIONED, _COMMONEST, _SUGGESTED = 70, 40, 8, 12, 25


@dataclass
class Request:
    """What is asked, as keys."""

    queries: pa.Array
    candidates: pa.Array | None = None  # None allows any class of the corpus or the examples
    examples: pd.DataFrame | None = None  # `term` and `parent`
    synonyms: dict[str, str] = field(default_factory=dict)  # from a name to the candidate that it stands for
    always: str | None = None  # a candidate for every query


class Features:
    """Answers one request. `table` has a row for each `query`, by its number, and candidate `term`."""

    def __init__(self, index: TermIndex, request: Request, encodings: Encodings | None = None) -> None:
        self.index, self._encodings, self._restricted = index, encodings, request.candidates is not None
        examples = request.examples if request.examples is not None and len(request.examples) else None
        named = [
            request.candidates if self._restricted else [],
            list(request.synonyms),
            [request.always or ""],
        ]
        named += [examples["term"], examples["parent"]] if examples is not None else []
        self.universe = universe = Universe(index, request.queries, *named)
        self.queries = universe.ids(request.queries)
        listed = universe.ids(request.candidates) if self._restricted else np.empty(0, int)
        universe.in_full[listed] = listed  # a listed abbreviation is an answer of its own
        if request.synonyms:
            universe.in_full[universe.ids(list(request.synonyms))] = universe.ids(
                list(request.synonyms.values())
            )
        self._folding = None
        if request.synonyms:
            moved = universe.in_full, np.arange(len(universe) + 1)
            self._folding = sparse.csr_array(
                (np.ones(len(universe), np.float32), *moved), (len(universe),) * 2
            )
        self.examples = None
        if examples is not None:
            parents = universe.in_full[universe.ids(examples["parent"])]
            self.examples = Examples(universe, universe.ids(examples["term"]), parents, encodings)
        self._allowed = self._allowed_terms(listed)
        self._always = (
            universe.in_full[universe.ids([request.always])] if request.always else np.empty(0, int)
        )
        self._short_list = ShortList(universe, np.unique(listed)) if 0 < len(listed) <= LONGEST else None

    def table(self) -> pd.DataFrame:
        starts = range(0, len(self.queries), _QUERIES_AT_ONCE)
        return pd.concat(map(self._batch, starts), ignore_index=True)

    def _allowed_terms(self, listed: np.ndarray) -> np.ndarray:
        allowed, index = np.zeros(len(self.universe), bool), self.index
        if self._restricted:
            allowed[listed] = True
            return allowed
        is_class = (index.arrays["as_hypernym"] > 0) | (index.arrays["as_head"] > 1)
        allowed[: len(index)] = (
            is_class & (index.count > 2) & (index.table["name"].to_numpy() <= 0.8 * index.count)
        )
        classes = np.flatnonzero(allowed)
        allowed[classes[index.grammar.is_vague(index.keys.take(classes))]] = False
        return allowed | (self.examples.descendants > 0) if self.examples else allowed

    def _batch(self, start: int) -> pd.DataFrame:
        universe, examples, arrays = self.universe, self.examples, self.index.arrays
        asked = self.queries[start : start + _QUERIES_AT_ONCE]
        queries = Queries(universe, asked, self._encodings)
        votes = corpus_votes(queries, self._encodings) | {"mentioned": mentions(queries)}
        if self._folding is not None:
            votes = {name: matrix @ self._folding for name, matrix in votes.items()}
            queries.heads = votes["is_head"] = votes["is_head"].sign()
        of_examples, by_query = examples.votes(queries, votes) if examples else ({}, {})
        suggested = largest(
            votes["own"] + votes["near"] + (votes["of_heads"] + votes["is_head"]) / 2, _SUGGESTED
        )
        row, term = self._candidates(queries, votes, of_examples, suggested)
        values = _gathered(votes | of_examples, row, term)
        terms, column = np.unique(term, return_inverse=True)
        keys, vectors = universe.keys.take(terms), universe.vectors(terms)

        def cosines(left: np.ndarray, right: np.ndarray) -> np.ndarray:
            return paired_dots(left, right, row, column) if len(row) else np.empty(0)

        values["cosine"] = cosines(queries.vectors, vectors)
        values["like_hyponyms"] = cosines(queries.vectors, universe.padded(arrays["centroids"], terms))
        wording, its_wording = Wording(universe, queries.keys), Wording(universe, keys.to_pylist())
        values |= compared(wording, its_wording, row, column)
        values |= {name: each[row, column] for name, each in self._indirect(suggested, terms).items()}
        by_term = self._of_terms(terms, keys) | {
            "is_empty": positions_in(self.index.grammar.language.vague_nouns, keys) >= 0,
            "coherence": universe.padded(arrays["coherence"], terms),
        }
        if self._short_list:
            by_term |= self._short_list.features(terms, vectors)
            cosine = self._short_list.letters.between(wording.letters, its_wording.letters)
            values["like_rare_letters"] = cosine[row, column]
        of_queries = self._of_terms(queries.terms, pa.array(queries.keys)) | wording.features()
        by_query |= {f"query_{name}": each for name, each in of_queries.items()}
        by_query["nearest_neighbour"] = queries.neighbours[1].max(axis=1, initial=0)
        constants: dict[str, float] = {"restricted": self._restricted}
        if examples:
            size = len(examples.terms)
            constants |= {"has_examples": 1, "examples": np.log(size + 1)}
            by_term |= {
                "children": np.log1p(examples.children[terms]),
                "descendants": np.log1p(examples.descendants[terms]),
            }
            by_term |= {
                "share_below": np.sqrt(examples.descendants[terms] / max(size, 1)),
                "is_example": np.isin(terms, examples.terms),
            }
            values["like_examples"] = cosines(queries.vectors, examples.centroids(terms, examples.vectors))
            values |= _gathered({"listed": examples.of(queries.terms, examples.above)}, row, term)
        if self._encodings and queries.encoded is not None:
            constants["has_encoder"] = 1
            if self._short_list:
                encoded, known = self._encodings.of(keys.to_pylist(), terms), np.ones(len(terms), bool)
            else:
                encoded, known = self._encodings.stored(terms)
            values["encoder_cosine"], by_term["is_encoded"] = cosines(queries.encoded, encoded), known
            if examples and examples.encoded is not None:
                values["encoder_like_examples"] = cosines(
                    queries.encoded, examples.centroids(terms, examples.encoded)
                )
        values |= {name: each[column] for name, each in by_term.items()} | {
            name: each[row] for name, each in by_query.items()
        }
        return pd.DataFrame(values | constants, dtype=np.float32, index=range(len(row))).assign(
            query=start + row, term=term
        )

    def _candidates(
        self, queries: Queries, votes: Votes, of_examples: Votes, suggested: sparse.csr_array
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the query and the term of each pair that is worth ranking, in order."""
        universe, size = self.universe, len(queries.keys)

        def best(matrix: sparse.csr_array, most: int) -> np.ndarray:
            matrix.data *= self._allowed[matrix.indices]
            matrix.eliminate_zeros()
            rows, columns = largest(matrix, most).nonzero()
            return rows.astype(np.int64) * len(universe) + columns

        pairs = [
            best(
                sum(weight * votes[name] for name, weight in _GATHERING.items() if name in votes),
                _FROM_THE_CORPUS,
            )
        ]
        pairs.append(best(votes["is_head"].copy(), _FROM_THE_CORPUS))
        if self._restricted:  # without a list, a sentence also offers its function words
            pairs.append(best(votes["mentioned"].copy(), _MENTIONED))
        everywhere = [self._always]
        if self.examples:
            pairs.append(best(sum(of_examples.values()), _FROM_EXAMPLES))
            pairs.append(best(self.examples.of(queries.terms, self.examples.above), _FROM_THE_CORPUS))
            everywhere.append(top_indices(self.examples.descendants * self._allowed, _COMMONEST))
        if self._short_list:
            pairs.append(self._short_list.lookalikes(queries, suggested))
            everywhere.append(self._short_list.classes)
        pairs.append((np.arange(size)[:, None] * len(universe) + np.concatenate(everywhere)).ravel())
        row, term = np.divmod(np.unique(np.concatenate(pairs)), len(universe))
        differ = universe.in_full[term] != queries.terms[row]
        return row[differ], term[differ]

    def _indirect(self, suggested: sparse.csr_array, terms: np.ndarray) -> dict[str, np.ndarray]:
        """Return each query's votes for each term's heads and hypernyms, with shape (queries, terms).

        `natural science` may be right for a query that is only matched with `science`.
        """
        universe = self.universe
        above = {
            "of_its_heads": self.index.grammar.head_matrix(
                universe.keys.take(terms).to_pylist(), universe.keys
            ),
            "of_its_hypernyms": shares(universe.rows("matched", terms)),
        }
        return {name: (suggested @ theirs.T).toarray() for name, theirs in above.items()}

    def _of_terms(self, terms: np.ndarray, keys: pa.Array) -> dict[str, np.ndarray]:
        index, padded = self.index, self.universe.padded
        count = padded(index.count, terms)
        found = {
            name: np.log1p(padded(index.arrays[name], terms))
            for name in ("as_hyponym", "as_hypernym", "as_head")
        }
        found |= {
            f"{name}_share": padded(index.table[name].to_numpy(), terms) / (count + 1)
            for name in ("name", "whole")
        }
        return found | {"count": np.log1p(count), "is_known": count > 0, "words": np.log(word_counts(keys))}


def _gathered(votes: Votes, row: np.ndarray, term: np.ndarray) -> dict[str, np.ndarray]:
    """Return each matrix's value for each pair."""
    shape = next(iter(votes.values())).shape
    numbers = sparse.csr_array((np.arange(1, len(row) + 1), (row, term)), shape)
    wanted, values = numbers.sign(), {}
    for name, matrix in votes.items():
        found = sparse.coo_array(matrix * wanted)
        values[name] = np.zeros(len(row), np.float32)
        values[name][
            np.searchsorted(row * shape[1] + term, found.row.astype(np.int64) * shape[1] + found.col)
        ] = found.data
    return values
