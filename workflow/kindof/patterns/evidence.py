"""The terms of `blend`: pattern matches, spread through distributional neighbours, and what vectors add.

Throughout, a match count c weighs log(1 + c).
"""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.lookup import Lookup
from kindof.corpus.words import PARTS_OF_SPEECH
from kindof.kernels import kernel
from kindof.languages.compounds import Compounds
from kindof.languages.language import Language
from kindof.pairs import Pairs
from kindof.patterns.counts import PatternCounts
from kindof.spaces.overlap import row_sums
from kindof.spaces.vectors.unit import distinct, paired_dots
from kindof.storage.matrix import Rows
from kindof.storage.parquet import positions_in

Arrays = dict[str, np.ndarray]


def blend_terms(pairs: Pairs, counts: PatternCounts, model: Arrays, vocabulary: Lookup) -> Arrays:
    """Return each term's value for each pair, and whether there is `no_evidence` on one of its words."""
    up, down = (
        rows._replace(data=np.log1p(rows.data, dtype=np.float32)) for rows in (counts.up, counts.down)
    )
    vectors, x, y = model["vectors"], pairs.x, pairs.y
    heads, unknown = _heads(pairs, vocabulary.words, counts.language), len(vectors) - 1
    unprefixed, stems = _without_affixes(pairs.lemmas, counts.language)
    own_row, row = _rows(pairs, [*heads, *stems, unprefixed], vocabulary.words)
    term = _terms([pairs.lemmas, heads[0]], counts, vocabulary.words)
    term = np.where((term == counts.unknown) & (row < unknown), row, term)

    def spread(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Return four weights of x → y: as matched, and with x, y or both replaced by their neighbours."""
        arrays = term, row, model["neighbours"], model["weights"]
        if len(distinct(x, len(row))[0]) <= len(distinct(y, len(row))[0]):
            return _smoothed(up, *arrays, x, y, np.argsort(x, kind="stable"))
        return _smoothed(down, *arrays, y, x, np.argsort(y, kind="stable"))[[0, 2, 1, 3]]

    def likeness(rows: Rows, word: np.ndarray, other: np.ndarray) -> np.ndarray:
        """Return the cosine between each `other` and the centroid of the terms matched with its `word`."""
        words, index = distinct(word, len(row))
        return paired_dots(_centroids(rows, term[words], vectors), vectors, index, row[other])

    forward, backward = spread(x, y), spread(y, x)
    terms, of_word = np.unique(term, return_inverse=True)
    as_hyponym, as_hypernym = (row_sums(rows, terms)[0, of_word].astype(np.float32) for rows in (up, down))
    entropy_x, entropy_y = pairs.spread(model["dep_entropy"][row].astype(np.float32))
    letter, y_heads_x = positions_in(PARTS_OF_SPEECH, pairs.letters), _is_head(pairs, heads)
    of_words = {
        "is_a_class": np.log1p(as_hypernym) - np.log1p(as_hyponym),
        "is_matched": np.log1p(as_hyponym + as_hypernym),
        "is_rare": np.log(row + 100, dtype=np.float32) - 8,
        "is_unknown": own_row == unknown,
    }
    return {
        "matches": np.sqrt(forward[0] / (as_hyponym + 1)[x]),
        "neighbours_of_x": np.log1p(100 * forward[1]),
        "neighbours_of_y": np.log1p(100 * forward[2]),
        "share_of_y_near_x": np.log1p(1e4 * forward[1] / (as_hypernym + 20)[y]),
        "share_of_y_near_both": np.log1p(1e5 * forward[3] / (as_hypernym + 20)[y]),
        "reversed_neighbours_of_y": np.log1p(100 * backward[1]),
        "reversed_neighbours_of_both": np.log1p(1000 * backward[3]),
        "x_like_hyponyms_of_y": likeness(down, y, x),
        "x_like_hypernyms_of_y": likeness(up, y, x),
        "y_like_hypernyms_of_x": likeness(up, x, y),
        "x_like_y": paired_dots(vectors, vectors, row[x], row[y]),
        "y_more_general": np.nan_to_num(entropy_y - entropy_x),
        **{f"x_{name}": values[x] for name, values in of_words.items()},
        **{f"y_{name}": values[y] for name, values in of_words.items()},
        "y_heads_x": y_heads_x,
        "y_is_x_unprefixed": _is_head(pairs, [unprefixed]),
        "both_verbs": np.logical_and(*pairs.spread(letter == 1)),
        "both_nouns": np.logical_and(*pairs.spread(letter == 0)),
        "different_pos": np.not_equal(*pairs.spread(letter)),
        "no_evidence": np.logical_or(*pairs.spread((row == unknown) & (term == counts.unknown))) & ~y_heads_x,
    }


def _tagged(lemmas: pa.Array, letter: str) -> pa.Array:
    return pc.binary_join_element_wise(lemmas, letter, "-")


def _terms(choices: list[pa.Array], counts: PatternCounts, vocabulary: pa.Array) -> np.ndarray:
    """Return for each word the first of its `choices` that is a term of the counts.

    The vocabulary's words are the first terms, so most queries need not read the millions of others.
    """
    term = np.full(len(choices[0]), counts.unknown, np.int32)
    for lemmas in choices:
        if (missing := term == counts.unknown).any():
            nouns = _tagged(lemmas.filter(missing), "n")
            found = positions_in(vocabulary, nouns)
            if (rare := found < 0).any():
                found[rare] = counts.ids(nouns.filter(rare))
            term[missing] = found
    return term


def _heads(pairs: Pairs, vocabulary: pa.Array, language: Language) -> list[pa.Array]:
    """Return each term's head word, or the term itself; and for compounds, the head of that head."""
    words = pc.replace_substring_regex(pairs.lemmas, "[_-].*" if language.head_first else ".*[_-]", "")
    if not language.links:
        return [words]
    compounds = Compounds(vocabulary.to_pylist(), language)
    chains = [
        [word] * (word != lemma) + compounds.heads(word, letter) or [word]
        for lemma, word, letter in zip(
            *(each.to_pylist() for each in (pairs.lemmas, words, pairs.letters)), strict=True
        )
    ]
    return [pa.array([chain[end] for chain in chains], pa.string()) for end in (0, -1)]


def _without_affixes(lemmas: pa.Array, language: Language) -> tuple[pa.Array, list[pa.Array]]:
    """Return each word without its prefix, and the words from which it may be derived."""
    prefixes, endings = (
        "|".join(map(re.escape, sorted(affixes, key=len, reverse=True))) or "\n"
        for affixes in (language.prefixes, language.derivations)
    )
    unprefixed = pc.replace_substring_regex(lemmas, f"^(?:{prefixes})(.{{4,}})$", r"\1")
    stems = [
        pc.replace_substring_regex(lemmas, f"^(.{{4,}}?)(?:{endings})$", rf"\1{ending}")
        for ending in ("", *language.stem_endings)
    ]
    return unprefixed, stems


def _rows(pairs: Pairs, relatives: list[pa.Array], vocabulary: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Return each word's own row, and the row that stands in for it.

    That is the commonest under any tag: of the word, or else of its first known relative, or else of an end.
    """
    unknown = len(vocabulary)
    own = positions_in(vocabulary, pairs.terms) % (unknown + 1)
    row, ends = (
        own.copy(),
        (pc.replace_substring_regex(pairs.lemmas, rest, "") for rest in ("[_-].*", ".*[_-]")),
    )
    for lemmas in (pairs.lemmas, *relatives, *ends):
        if (missing := row == unknown).any():
            tagged = (_tagged(lemmas.filter(missing), letter) for letter in PARTS_OF_SPEECH)
            row[missing] = np.min([positions_in(vocabulary, each) % (unknown + 1) for each in tagged], axis=0)
    return own, row


def _is_head(pairs: Pairs, heads: list[pa.Array]) -> np.ndarray:
    """Return whether y is the head of x, as in pine tree and tree."""
    lemma, *others = (positions_in(pairs.lemmas, words) for words in (pairs.lemmas, *heads))
    return np.any([(head != lemma)[pairs.x] & (head[pairs.x] == lemma[pairs.y]) for head in others], axis=0)


@kernel(fastmath=True)
def _centroids(rows: Rows, terms: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Return the weighted mean vector of the words in each term's row, shrunk where matches are few."""
    centroids = np.zeros((len(terms), vectors.shape[1]), np.float32)
    for centroid, term in zip(centroids, terms):  # noqa: B905
        for cell in range(rows.indptr[term], rows.indptr[term + 1]):
            if rows.indices[cell] < len(vectors) - 1:
                vector, weight = vectors[rows.indices[cell]], rows.data[cell]
                for dimension in range(len(vector)):
                    centroid[dimension] += weight * vector[dimension]
        centroid *= np.float32(1 / (np.sqrt((centroid * centroid).sum()) + 1))
    return centroids


@kernel()
def _smoothed(
    rows: Rows,
    term: np.ndarray,
    row: np.ndarray,
    neighbours: np.ndarray,
    weights: np.ndarray,
    outer: np.ndarray,
    inner: np.ndarray,
    order: np.ndarray,
) -> np.ndarray:
    """Spread out each outer word's row and its neighbours' mean row, and read both for each inner word."""
    dense = np.zeros((rows.width, 2), np.float32)
    found = np.empty((4, len(order)), np.float32)
    touched, size = np.empty(2 * rows.width, np.int32), 0
    for turn, pair in enumerate(order):
        word, other = outer[pair], inner[pair]
        if turn == 0 or word != outer[order[turn - 1]]:
            dense[touched[:size]], size = 0, 0
            for index in range(-1, neighbours.shape[1]):
                source = term[word] if index < 0 else neighbours[row[word], index]
                weight = np.float32(1) if index < 0 else weights[row[word], index]
                for cell in range(rows.indptr[source], rows.indptr[source + 1] if weight else 0):
                    column, side = rows.indices[cell], int(index >= 0)
                    touched[size] = column
                    size += dense[column, side] == 0
                    dense[column, side] += weight * rows.data[cell]
        own = smoothed = np.float32(0)
        for index in range(neighbours.shape[1]):
            column, weight = np.uint32(neighbours[row[other], index]), weights[row[other], index]
            own += weight * dense[column, 0]
            smoothed += weight * dense[column, 1]
        found[0, pair], found[1, pair] = dense[term[other], 0], dense[term[other], 1]
        found[2, pair], found[3, pair] = own, smoothed
    return found
