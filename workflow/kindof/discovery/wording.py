"""How alike a query and a candidate are by the words that they are made of."""

from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kindof.discovery.index import shares
from kindof.discovery.universe import Universe, letter_counts
from kindof.storage.parquet import positions_in


class Wording:
    """Some terms, word by word. `bags` has a row for each term, and a column for each of `words`."""

    def __init__(self, universe: Universe, keys: list[str]) -> None:
        self.universe, self.keys = universe, keys
        split = pc.split_pattern(pa.array(keys, pa.string()), " ")
        coded = split.flatten().dictionary_encode()
        self.words, self.size = coded.dictionary, np.diff(split.offsets.to_numpy())
        cells = np.ones(len(coded), np.float32), coded.indices.to_numpy(), split.offsets.to_numpy()
        self.bags = sparse.csr_array(cells, (len(keys), len(self.words)), copy=True).sign()
        self.letters = letter_counts(keys)
        self.nouns = list(map(universe.index.grammar.head_noun, keys))
        self._rows = positions_in(universe.index.keys, self.words)

    @cached_property
    def vectors(self) -> np.ndarray:
        return self.universe.padded(self.universe.index.arrays["vectors"], self._rows)

    def features(self) -> dict[str, np.ndarray]:
        """Return how many of each term's words the corpus has, and how often they are names."""
        index, padded = self.universe.index, self.universe.padded
        count = padded(index.count, self._rows)
        as_name = padded(index.table["name"].to_numpy(), self._rows) / (count + 1)
        return {
            "words_known": self.bags @ (count > 0) / self.size,
            "words_name_share": self.bags @ as_name / self.size,
        }

    def nearest_word(self, cosines: np.ndarray) -> np.ndarray:
        """Return the largest of the rows of each term's words."""
        return np.maximum.reduceat(cosines[self.bags.indices], self.bags.indptr[:-1])


def compared(queries: Wording, terms: Wording, row: np.ndarray, column: np.ndarray) -> dict[str, np.ndarray]:
    """Return how much of each pair's two terms is worded alike."""
    grammar = queries.universe.index.grammar
    same = positions_in(terms.words, queries.words)[:, None] == np.arange(len(terms.words))
    cosines = np.maximum(queries.vectors @ terms.vectors.T, same)
    shared = (terms.bags @ queries.nearest_word(same).T)[column, row]
    ours, theirs = (shares(each.letters, 1e-9) for each in (queries, terms))
    nouns = pd.factorize(np.array([*queries.nouns, *terms.nouns], object))[0]
    ends = [
        queries.keys[at].endswith(terms.keys[to])
        for at, to in zip(row.tolist(), column.tolist(), strict=True)
    ]
    size, its_size = queries.size[row], terms.size[column]
    below = np.zeros(len(row), bool)
    for pair in np.flatnonzero((shared >= size) & (its_size > size)):
        below[pair] = queries.keys[row[pair]] in grammar.heads(terms.keys[column[pair]])
    return {
        "letters_alike": (ours @ theirs.T).toarray()[row, column],
        "share_of_its_words": shared / its_size,
        "share_of_query": shared / size,
        "like_its_words": (terms.bags @ queries.nearest_word(cosines).T)[column, row] / its_size,
        "like_query_words": (queries.bags @ terms.nearest_word(cosines.T).T)[row, column] / size,
        "same_head": nouns[row] == nouns[column + len(queries.keys)],
        "ends_query": np.array(ends, bool),
        "query_is_its_head": below,
    }
