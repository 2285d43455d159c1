"""A finished study, for Python and for the command line."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from kindof.answers.lookup import Lookup
from kindof.corpus.words import split_word
from kindof.errors import InputError, unknown_name
from kindof.registry import GIVEN_SCORES, built_in, read_measure
from kindof.scoring import scorer as scoring_function
from kindof.spaces.space import Space, distinct_words
from kindof.storage.lineage import require_current
from kindof.storage.parquet import metadata_of, open_table, positions_in, read_table
from kindof.storage.scores import chosen_configuration, chosen_configurations
from kindof.terms import Terms


class Results:
    """Words may be typed in any case, with or without `-n`, `-v` or `-j`. Every answer is a data frame.

    A scorer runs in the configuration that did best on the validation splits; `context`, `weighting` and
    hyper-parameters, given by name, override that.
    """

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder).expanduser().absolute()
        if not (self.folder / "vocabulary.parquet").exists():
            raise InputError(f"{folder} holds no study; name its results folder, or run it first")

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r})"

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.folder / "vocabulary.parquet")

    @property
    def scorers(self) -> list[str]:
        return list(chosen_configurations(self.folder))

    @property
    def contexts(self) -> list[str]:
        return sorted(path.parent.name for path in self.folder.glob("spaces/[!.]*/plmi.npz"))

    def score(
        self, pairs: Iterable[Sequence[str]], scorers: str | Sequence[str] = "blend", **settings: Any
    ) -> pd.DataFrame:
        """How far y is a hypernym of x: a column for each scorer, or for `all`.

        `known` is whether the vocabulary has both words.
        """
        names = [scorers] if isinstance(scorers, str) else list(scorers)
        typed, (x, y) = distinct_words(pairs)
        words, x, y = self.lookup.tagged_pairs(typed, x, y)
        used, indices = np.unique(np.concatenate([x, y]), return_inverse=True)
        terms = Terms(words.take(used), indices[: len(x)], indices[len(x) :], self.folder)
        scores = {
            name: self._scores(name, terms, **settings)
            for name in (self.scorers if "all" in names else names)
        }
        known = np.minimum(*terms.spread(self.lookup.count(terms.words))) > 0
        return pa.table({"x": words.take(x), "y": words.take(y), **scores, "known": known}).to_pandas()

    def hypernyms(self, word: str, scorer: str = "blend", top: int = 10, **settings: Any) -> pd.DataFrame:
        """The best of all the vocabulary's words of the same part of speech."""
        return self._best(word, "hypernym", scorer, top, settings)

    def hyponyms(self, word: str, scorer: str = "blend", top: int = 10, **settings: Any) -> pd.DataFrame:
        return self._best(word, "hyponym", scorer, top, settings)

    def explain(self, x: str, y: str, context: str | None = None, top: int = 8) -> dict[str, pd.DataFrame]:
        """The `pair`, its `contexts` and, if the study has them, the terms of `blend` and `sentences`."""
        from kindof.answers import explanation

        pair = self.score([(x, y)], [])
        x, y = pair["x"][0], pair["y"][0]
        for word in (x, y):
            self._require(word)
        space = Space(self._space(context or next(iter(self.contexts), "dep")), "plmi")
        parts = {"pair": pair.drop(columns="known")}
        if (self.folder / "scores/blend.parquet").exists():
            require_current(self.folder, "scores/blend.parquet")
            parts["blend"] = explanation.blend_terms(self.folder, x, y)
            parts["pair"]["blend"] = parts["blend"]["adds"].sum()
        parts["contexts"] = explanation.contexts(space, x, y, top)
        if (self.folder / "patterns/corpus/terms.parquet").exists():
            require_current(self.folder, "patterns/corpus/terms.parquet")
            parts["sentences"] = explanation.sentences(self.folder, x, y, top)
        return parts

    def classify(
        self, words: str | Iterable[str], classes: str = "supersenses", top: int = 3
    ) -> pd.DataFrame:
        """Each noun's likeliest classes, with the features behind them. `listed` marks the lexicon's own."""
        from kindof.acquisition.classifier import Classifier

        nouns = [split_word(word)[0] for word in ([words] if isinstance(words, str) else words)]
        if not all(nouns):
            raise InputError("a word to classify is empty")
        require_current(self.folder, f"acquisition/models/{classes}/weights.npz")
        return Classifier(self.folder / "acquisition", classes).rank(nouns, _positive(top))

    def _best(self, typed: str, role: str, scorer: str, top: int, settings: dict[str, Any]) -> pd.DataFrame:
        word = self.lookup.tagged(typed)
        self._require(word)
        candidates = self.lookup.like(word)
        others, itself = np.arange(len(candidates)), np.full(len(candidates), len(candidates))
        x, y = (itself, others) if role == "hypernym" else (others, itself)
        scores = self._scores(
            scorer, Terms(pa.concat_arrays([candidates, pa.array([word])]), x, y, self.folder), **settings
        )
        best = np.argsort(-scores, kind="stable")[: min(_positive(top), np.count_nonzero(~np.isnan(scores)))]
        found = candidates.take(best)
        return pd.DataFrame(
            {"word": word, role: found.to_pandas(), "score": scores[best], "count": self.lookup.count(found)}
        )

    def _space(self, context: str) -> Path:
        if context not in self.contexts:
            raise unknown_name("context of this study", context, self.contexts)
        require_current(self.folder, f"spaces/{context}/plmi.npz")
        return self.folder / "spaces" / context

    def _require(self, word: str) -> None:
        """The vocabulary must have the word or its last part, or else patterns must have matched it."""
        if self.lookup.count([word, word.rpartition("_")[2]]).any():
            return
        terms = self.folder / "patterns/corpus/terms.parquet"
        if not terms.exists() or positions_in(read_table(terms)["term"], [word])[0] < 0:
            raise InputError(self.lookup.absence(word))

    def _scores(
        self, name: str, pairs: Terms, context: str | None = None, weighting: str | None = None, **params: Any
    ) -> np.ndarray:
        chosen = chosen_configuration(self.folder, name)
        require_current(self.folder, f"scores/{name}.parquet")
        if context:
            self._space(context)
        source = metadata_of(open_table(self.folder / "scores" / f"{name}.parquet"))
        pairs.given = source["given"] and Path(source["given"])
        own = GIVEN_SCORES if pairs.given else source["file"]
        measure = read_measure(Path(own), name) if own else built_in(name)
        if not len(pairs):
            return np.empty(0)
        score = scoring_function(measure, pairs, context or chosen.context, weighting or chosen.weighting)
        return score(**chosen.settings | params)


def _positive(top: int) -> int:
    if top < 1:
        raise InputError(f"top must be 1 or more, not {top}")
    return top
