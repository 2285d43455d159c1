"""A finished study, for Python and for the command line."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from kindof.answers.finished import FinishedStudy
from kindof.answers.ranking import best_answers, listed, searches
from kindof.corpus.words import split_word
from kindof.discovery.ontology import Ontology
from kindof.errors import InputError, unknown_name
from kindof.registry import WORDNET_CLASSES
from kindof.spaces.space import Space
from kindof.storage.lineage import is_current, require_current
from kindof.storage.parquet import positions_in
from kindof.storage.scores import NO_SPACE, chosen_configurations


class Results(FinishedStudy):
    """Words may be typed in any case, with or without `-n`, `-v` or `-j`. Every answer is a data frame.

    A scorer runs in the configuration that did best on the validation splits; `context`, `weighting` and
    hyper-parameters, given by name, override that.
    """

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r})"

    def score(
        self, pairs: Iterable[Sequence[str]], scorers: str | Sequence[str] | None = None, **settings: Any
    ) -> pd.DataFrame:
        """Return how far y is a hypernym of x, in a column for each scorer, or for `all`.

        The default is `blend`, or the best in a study without it. `known` is whether the vocabulary has
        both words.
        """
        names = [scorers] if isinstance(scorers, str) else list(scorers or [self.default_scorer])
        asked = self.typed_pairs(pairs)
        scores = self.scores(self.scorers if "all" in names else names, asked, **settings)
        known = np.minimum(*asked.spread(self.lookup.count(asked.terms))) > 0
        words = {"x": asked.typed.take(asked.x), "y": asked.typed.take(asked.y)}
        return pa.table({**words, **scores, "known": known}).to_pandas()

    def terms(self, top: int | None = None) -> pd.DataFrame:
        """Return the corpus's terms, the best first."""
        from kindof.discovery.terminology import main_terms

        return main_terms(self.search.index, top and _positive(top))

    def hypernyms(
        self,
        word: str | Iterable[str],
        scorer: str | None = None,
        top: int = 10,
        candidates: Iterable[str] | None = None,
        **settings: Any,
    ) -> pd.DataFrame:
        """Return the likeliest hypernyms of one term or several, among any `candidates`.

        The default scorer is `search`; for verbs and adjectives, and in a study without terms, it is `blend`.
        """
        return best_answers(self, "hypernym", word, scorer, _positive(top), candidates, settings)

    def hyponyms(
        self,
        word: str | Iterable[str],
        scorer: str | None = None,
        top: int = 10,
        candidates: Iterable[str] | None = None,
        **settings: Any,
    ) -> pd.DataFrame:
        """Return the likeliest hyponyms, as `hypernyms` does."""
        return best_answers(self, "hyponym", word, scorer, _positive(top), candidates, settings)

    def taxonomy(
        self,
        terms: Iterable[str] | None = None,
        into: str | PathLike[str] | Ontology | None = None,
        min_confidence: float | None = None,
    ) -> pd.DataFrame:
        """Return a row for each edge between the terms, or from them `into` an ontology or `wordnet`.

        By default the terms are the corpus's main ones.
        """
        from kindof.discovery.taxonomy import build_taxonomy, default_terms

        ontology = self.ontology(into) if isinstance(into, str | PathLike) else into
        chosen = default_terms(self.search, ontology) if terms is None else listed(terms)
        return build_taxonomy(self.search, chosen, ontology, min_confidence)

    def explain(self, x: str, y: str, context: str | None = None, top: int = 8) -> dict[str, pd.DataFrame]:
        """Return the `pair`, and what the study has on it that is up to date.

        That is the `support` for the search's confidence, the terms of `blend`, the two words' `contexts`,
        and the `sentences` that match the pair itself.
        """
        from kindof.answers import explanation
        from kindof.spaces.shared_contexts import heaviest_contexts

        pair = self.typed_pairs([(x, y)])
        parts = {
            "pair": pd.DataFrame({"x": pair.typed.take(pair.x), "y": pair.typed.take(pair.y)}, dtype=str)
        }
        words = [pair.terms[int(slot[0])].as_py() for slot in (pair.x, pair.y)]
        searched = searches(self, x)
        for typed, word in zip((x, y), words, strict=True):
            if not (searched and self.search.stand_in(typed)):
                self.require_word(word)
        if searched:
            from kindof.discovery.explanation import supporting_matches

            parts["pair"] = parts["pair"].join(self.search.judged(x, y))
            parts["support"] = supporting_matches(self.search, x, y, top)
        grid = self.layout.grid()
        # After a run of `discovery` alone, the search is current and the scorers may not be.
        if grid.exists() and "blend" in self.scorers and (not searched or is_current(self.layout, grid)):
            scorers = self.scorers_for("blend", NO_SPACE)
            parts["pair"]["blend"] = scorers.scores(chosen_configurations(grid)["blend"], pair)
            parts["blend"] = explanation.blend_terms(scorers.needs, pair)
        if context or self.contexts or not searched:
            space = Space(self.space_folder(context or next(iter(self.contexts), "dep")), "plmi")
            parts["contexts"] = heaviest_contexts(space, self.lookup, words[0], words[1], top)
        if files := self.match_files:
            parts["sentences"] = explanation.sentences(files, self.lookup, words[0], words[1], top)
        return parts

    def errors(
        self,
        scorer: str | None = None,
        dataset: str | None = None,
        relation: str | None = None,
        split: str = "test",
        top: int = 5,
    ) -> pd.DataFrame:
        """Return the worst false positives and misses of each dataset and relation, with counts and evidence.

        The scorer runs in its configuration that is best on each dataset's validation split. By default it is
        the one that is best there.
        """
        from kindof.evaluation.mistakes import with_evidence, worst_errors
        from kindof.evaluation.tables import relation_name

        rows, grid = self.labelled_rows(), self.grid()
        for name, given in (("dataset", dataset), ("split", split)):
            if given and given not in set(rows[name]):
                raise unknown_name(name, given, rows[name].unique())
            rows = rows[rows[name] == given] if given else rows
        relations = rows["relation"].map(relation_name).unique()
        if relation and relation_name(relation.lower()) not in relations:
            raise unknown_name("relation", relation, relations)
        files = self.score_files([scorer] if scorer else self.scorers)
        found = worst_errors(rows, grid[grid["measure"].isin(files)], files, _positive(top))
        found = found[found["relation"] == relation_name(relation.lower())] if relation else found
        space = self.space_folder(self.contexts[0]) if self.contexts else None
        return with_evidence(found.reset_index(drop=True), self.lookup, self.match_files, space)

    def classify(self, words: str | Iterable[str], classes: str | None = None, top: int = 3) -> pd.DataFrame:
        """Return each noun's likeliest classes, with the features behind them.

        `listed` marks the lexicon's own.

        `classes` may be left out for the supersenses, or for a study's only set.
        """
        from kindof.acquisition.classifier import Classifier

        typed = [split_word(word)[0] for word in ([words] if isinstance(words, str) else words)]
        if not all(typed):
            raise InputError("a word to classify is empty")
        layout, classes = self.layout, self.class_set(classes)
        terms = layout.index_files() if layout.term_index().exists() else None
        if terms:
            require_current(layout, terms["index"])
        classifier = Classifier(**layout.model(classes), profiles=layout.profile_files(), terms=terms)
        resolved = self.lookup.resolve([f"{word}-n" for word in typed])
        nouns = np.array(typed, object)
        for choices in (resolved, self.lookup.spelled(resolved)):
            lemmas = np.array([word[:-2] for word in choices.to_pylist()], object)
            nouns = np.where(positions_in(classifier.nouns["noun"], lemmas) >= 0, lemmas, nouns)
        # WordNet's classes leave no noun out.
        table = classifier.rank(nouns.tolist(), _positive(top), doubt=classes not in WORDNET_CLASSES)
        return table.assign(word=[typed[at] for at in table.index]).reset_index(drop=True)


def _positive(top: int) -> int:
    if top < 1:
        raise InputError(f"top must be 1 or more, not {top}")
    return top
