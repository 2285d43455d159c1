"""The saved model at work: ranked classes for any word, and the features behind them."""

from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.special import softmax

from kindof.acquisition.combined import Model, Profiles, Shares
from kindof.acquisition.spelling import spelled
from kindof.acquisition.terms import TermEvidence
from kindof.discovery.index import TermIndex
from kindof.languages.language import Language
from kindof.storage.npz import load_npz
from kindof.storage.parquet import metadata_of, open_table, positions_in, read_table

SHOWN_FEATURES = 5
NONE_OF_THESE = "none of these"
BASIS = {"corpus": "corpus and morphology", "spelling": "morphology alone"}
_WORDS_AT_ONCE = 20_000


class Classifier:
    """With `terms`, the files of a `TermIndex`, it also reads terms that have no profile of their own."""

    def __init__(
        self,
        weights: Path,
        features: Path,
        class_table: Path,
        nouns: Path,
        profiles: dict[str, Path],
        terms: dict[str, Path] | None = None,
    ) -> None:
        self._profile_files, self._term_files = profiles, terms
        own = read_table(features)
        self.classes = np.array(metadata_of(open_table(features))["classes"])
        self.listed = Shares(read_table(class_table).to_pandas(), list(self.classes))
        self.nouns = read_table(nouns)
        self._models = {
            name: Model(own["feature"].filter(pc.equal(own["model"], name)), self.listed, array)
            for name, array in load_npz(weights).items()
        }

    @cached_property
    def _profiles(self) -> Profiles:
        return Profiles.load(**self._profile_files)

    @cached_property
    def _terms(self) -> TermEvidence | None:
        return TermEvidence(TermIndex(**self._term_files), self.listed.nouns) if self._term_files else None

    def rank(self, words: list[str], top: int, explain: bool = True, doubt: bool = False) -> pd.DataFrame:
        """Return the `top` classes of each word, in the order given. With `doubt`, NONE_OF_THESE is one.

        The index is each word's position.
        """
        row = positions_in(self.nouns["noun"], words)
        tables = (
            [pd.DataFrame(columns=["word", "class", "probability", "basis", "features"])] if not words else []
        )
        for start in range(0, len(words), _WORDS_AT_ONCE):
            index = np.arange(start, min(start + _WORDS_AT_ONCE, len(words)))
            if len(seen := index[row[index] >= 0]):
                tables.append(self._ranked("corpus", self._profiles.of(row[seen]), seen, top, explain))
            unseen = index[row[index] < 0]
            if len(unseen) and self._terms:
                found = self._terms.rows([words[at] for at in unseen])
                if len(terms := unseen[found >= 0]):
                    profiles = self._spelled(words, terms).beside(self._terms.profiles(found[found >= 0]))
                    tables.append(self._ranked("corpus", profiles, terms, top, explain))
                unseen = unseen[found < 0]
            if len(unseen):
                tables.append(self._ranked("spelling", self._spelled(words, unseen), unseen, top, explain))
        table = pd.concat(tables).sort_values("word", kind="stable", ignore_index=True)
        if doubt and words and self._terms:
            table = _with_doubt(table, self._terms.belonging(words), top)
        table = table.set_index(table["word"].to_numpy(int)).assign(word=[words[at] for at in table["word"]])
        if len(table):
            label = positions_in(self.classes, table["class"])
            shares = self.listed.of(table["word"])[np.arange(len(table)), label]
            table.insert(3, "listed", (shares > 0) & (label >= 0))
        return table

    def _spelled(self, words: list[str], chosen: np.ndarray) -> Profiles:
        stored = metadata_of(open_table(self._profile_files["features"]))
        derivations = stored["derivations"] if "derivations" in stored else Language.listed(None).derivations
        asked = [words[at] for at in chosen]
        matrix, names = spelled(
            self._terms.uninverted(asked) if self._terms else asked, self.listed.nouns, derivations
        )
        return Profiles(matrix, pa.array(names, pa.string()))

    def _ranked(
        self, model: str, profiles: Profiles, words: np.ndarray, top: int, explain: bool
    ) -> pd.DataFrame:
        weights = self._models[model].feature_weights(profiles)
        probability = softmax(profiles.values @ weights, axis=1)
        best = np.argsort(-probability, axis=1, kind="stable")[:, :top]
        row, label = np.arange(len(words)).repeat(best.shape[1]), best.ravel()
        table = pd.DataFrame({"word": words[row], "class": self.classes[label]})
        table = table.assign(probability=probability[row, label].astype(float), basis=BASIS[model])
        if explain:
            table["features"] = _strongest(profiles, weights, row, label)
        return table


def _with_doubt(table: pd.DataFrame, belonging: np.ndarray, top: int) -> pd.DataFrame:
    """Return the rows with one more for each word that likelier belongs to no class, and shares
    that sum to 1.
    """
    belonging = np.where(belonging < 0.5, belonging, 1)
    none = table.drop_duplicates("word").assign(probability=1 - belonging, **{"class": NONE_OF_THESE})
    if "features" in none:
        none["features"] = "its contexts and hypernyms are unlike the listed nouns'"
    both = pd.concat(
        [none[belonging < 1], table.assign(probability=table["probability"] * belonging[table["word"]])]
    )
    return both.sort_values("word", kind="stable").groupby("word").head(top).reset_index(drop=True)


def _strongest(profiles: Profiles, weights: np.ndarray, rows: np.ndarray, labels: np.ndarray) -> list[str]:
    """Return the names of the features that speak most for each label. A vector counts as one feature."""
    names = pc.replace_substring_regex(profiles.names, r"^(\w+_vector)=\d+$", r"\1").dictionary_encode()
    shown, values = names.dictionary.to_pylist(), profiles.values[rows]
    products = values.data * weights[values.indices, labels.repeat(np.diff(values.indptr))]
    cells = products.astype(float), names.indices.to_numpy()[values.indices], values.indptr
    support = sparse.csr_array(cells, (len(rows), len(shown)))
    support.sum_duplicates()
    reasons = []
    for start, stop in pairwise(support.indptr.tolist()):
        strongest = start + np.argsort(-support.data[start:stop])[:SHOWN_FEATURES]
        reasons.append(", ".join(shown[at] for at in support.indices[strongest[support.data[strongest] > 0]]))
    return reasons
