"""A finished study, for Python and for the command line."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.lookup import Lookup
from kindof.corpus.words import split_word
from kindof.errors import InputError, unknown_name
from kindof.pairs import Pairs
from kindof.registry import BASE_WEIGHTINGS, WORDNET_CLASSES, find_measure
from kindof.scoring import Scorers
from kindof.spaces.space import Space, distinct_words
from kindof.storage.layout import Layout
from kindof.storage.lineage import is_current, require_current
from kindof.storage.parquet import metadata_of, open_table, positions_in, read_table
from kindof.storage.scores import NO_SPACE, Configuration, chosen_configurations

if TYPE_CHECKING:
    from kindof.discovery.ontology import Ontology
    from kindof.discovery.search import Search

_ANSWER = ["query", "answer", "confidence", "basis"]


class Results:
    """Words may be typed in any case, with or without `-n`, `-v` or `-j`. Every answer is a data frame.

    A scorer runs in the configuration that did best on the validation splits; `context`, `weighting` and
    hyper-parameters, given by name, override that.
    """

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.layout = Layout(self.folder)
        if not self.layout.vocabulary().exists():
            raise InputError(f"{folder} holds no study; name its results folder, or run it first")

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r})"

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(*self.layout.need("vocabulary"))

    @cached_property
    def search(self) -> "Search":
        """The study's terms and examples, once they are known to be up to date."""
        from kindof.discovery.search import open_search

        layout = self.layout
        if not layout.term_index().exists():
            raise InputError(f"{self.folder} holds no terms; run the study's `discovery` target first")
        require_current(layout, layout.term_index(), layout.examples())
        encodings = layout.encodings()
        is_encoded = metadata_of(open_table(layout.examples()))["encoder"]
        if is_encoded:
            require_current(layout, encodings)
        return open_search(layout.index_files(), layout.examples(), encodings if is_encoded else None)

    @property
    def scorers(self) -> list[str]:
        return list(chosen_configurations(self.layout.grid()))

    @property
    def contexts(self) -> list[str]:
        """The spaces that are up to date."""
        return self._current(self.layout.matrix(context="*", weighting="plmi"))

    @property
    def classes(self) -> list[str]:
        """The sets of classes whose models are up to date."""
        return self._current(self.layout.weights(classes="*"))

    def score(
        self, pairs: Iterable[Sequence[str]], scorers: str | Sequence[str] = "blend", **settings: Any
    ) -> pd.DataFrame:
        """Return how far y is a hypernym of x, in a column for each scorer, or for `all`.

        `known` is whether the vocabulary has both words.
        """
        names = [scorers] if isinstance(scorers, str) else list(scorers)
        asked = self._pairs(pairs)
        scores = self._scores(self.scorers if "all" in names else names, asked, **settings)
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
        return self._find("hypernym", word, scorer, _positive(top), candidates, settings)

    def hyponyms(
        self,
        word: str | Iterable[str],
        scorer: str | None = None,
        top: int = 10,
        candidates: Iterable[str] | None = None,
        **settings: Any,
    ) -> pd.DataFrame:
        """Return the likeliest hyponyms, as `hypernyms` does."""
        return self._find("hyponym", word, scorer, _positive(top), candidates, settings)

    def taxonomy(
        self,
        terms: Iterable[str] | None = None,
        into: "str | PathLike[str] | Ontology | None" = None,
        min_confidence: float | None = None,
    ) -> pd.DataFrame:
        """Return a row for each edge between the terms, or from them `into` an ontology or `wordnet`.

        By default the terms are the corpus's main ones.
        """
        from kindof.discovery.taxonomy import build_taxonomy, default_terms

        ontology = self.ontology(into) if isinstance(into, str | PathLike) else into
        chosen = default_terms(self.search, ontology) if terms is None else _listed(terms)
        return build_taxonomy(self.search, chosen, ontology, min_confidence)

    def ontology(self, source: str | PathLike[str], **reading: Any) -> "Ontology":
        """Return the ontology in a file, or the study's own WordNet for `wordnet`."""
        from kindof.discovery.ontology import read_ontology

        path = Path(source).expanduser()
        if str(source).lower() == "wordnet" and not path.exists():
            path = self.layout.wordnet(edition="wordnet")
            if not path.exists():
                raise InputError(f"{self.folder} holds no WordNet; run the study's `patterns` target first")
        return read_ontology(path, **reading)

    def explain(self, x: str, y: str, context: str | None = None, top: int = 8) -> dict[str, pd.DataFrame]:
        """Return the `pair`, and what the study has on it.

        That is the `support` for the search's confidence, the terms of `blend`, the two words' `contexts`,
        and the `sentences` that match the pair itself.
        """
        from kindof.answers import explanation

        pair = self._pairs([(x, y)])
        parts = {
            "pair": pd.DataFrame({"x": pair.typed.take(pair.x), "y": pair.typed.take(pair.y)}, dtype=str)
        }
        words = [pair.terms[int(slot[0])].as_py() for slot in (pair.x, pair.y)]
        searched = self._searches(x)
        for typed, word in zip((x, y), words, strict=True):
            if not (searched and self.search.stand_in(typed)):
                self._require(word)
        if searched:
            from kindof.discovery.explanation import supporting_matches

            parts["pair"] = parts["pair"].join(self.search.judged(x, y))
            parts["support"] = supporting_matches(self.search, x, y, top)
        if self.layout.grid().exists() and "blend" in self.scorers:
            parts["pair"]["blend"] = self._scores(["blend"], pair)["blend"]
            parts["blend"] = explanation.blend_terms(self._scorers("blend", NO_SPACE).needs, pair)
        if context or self.contexts or not searched:
            space = Space(self.space_folder(context or next(iter(self.contexts), "dep")), "plmi")
            parts["contexts"] = explanation.contexts(space, self.lookup, words[0], words[1], top)
        if (terms := self.layout.pattern_terms(counts="corpus")).exists() and is_current(self.layout, terms):
            parts["sentences"] = explanation.sentences(self.layout, self.lookup, words[0], words[1], top)
        return parts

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

    def class_set(self, classes: str | None) -> str:
        """Return the name of the set of classes that is meant, once its model is known to be up to date."""
        saved = self.classes
        classes = classes or (saved[0] if len(saved) == 1 else "supersenses")
        if (weights := self.layout.weights(classes=classes)).exists():
            require_current(self.layout, weights)
        elif not saved:
            raise InputError(
                f"{self.folder} holds no current model; run the study's `acquisition` target first"
            )
        else:
            raise unknown_name("set of classes", classes, saved)
        return classes

    def space_folder(self, context: str) -> Path:
        """Return the folder of one of the study's spaces, once it is known to be up to date."""
        matrices = self.layout.matrix.each(context=[context], weighting=BASE_WEIGHTINGS)
        if not matrices[0].exists():
            raise unknown_name("context of this study", context, self.contexts)
        require_current(self.layout, *matrices)
        return matrices[0].parent

    def _current(self, pattern: Path) -> list[str]:
        found = self.folder.glob(str(pattern.relative_to(self.folder)))
        return sorted(path.parent.name for path in found if is_current(self.layout, path))

    def _pairs(self, pairs: Iterable[Sequence[str]]) -> Pairs:
        typed, (x, y) = distinct_words(pairs)
        words, x, y = self.lookup.tagged_pairs(typed, x, y)
        used, indices = np.unique(np.concatenate([x, y]), return_inverse=True)
        tagged = words.take(used)
        return Pairs(self.lookup.resolve(tagged), indices[: len(x)], indices[len(x) :], tagged)

    def _searches(self, term: str) -> bool:
        """Return whether the search answers for a term by default, which it does for any that can
        be a noun.
        """
        if not self.layout.term_index().exists() or term.strip().endswith(("-v", "-j")):
            return False
        index, key = self.search.index, self.search.keys([term])
        return positions_in(index.keys, key)[0] >= 0 or self.lookup.tagged(term).endswith("-n")

    def _find(
        self,
        role: str,
        word: str | Iterable[str],
        scorer: str | None,
        top: int,
        candidates: Iterable[str] | None,
        settings: dict[str, Any],
    ) -> pd.DataFrame:
        terms, allowed = _listed(word), None if candidates is None else _listed(candidates)
        if scorer is None:
            searches = self._searches(terms[0]) if len(terms) == 1 else self.layout.term_index().exists()
            by_blend = self.layout.grid().exists() and (not searches or any(settings.values()))
            scorer = "blend" if by_blend else "search"
        if scorer != "search":
            return pd.concat(
                [self._best(term, role, scorer, top, allowed, settings) for term in terms], ignore_index=True
            )
        if any(settings.values()):
            raise InputError("search takes no context, weighting or hyper-parameter; choose another scorer")
        found = getattr(self.search, f"{role}s")(list(dict.fromkeys(terms)), allowed, top)
        if found.empty and len(terms) == 1 and not self.search.stand_in(terms[0]):
            raise InputError(self.lookup.absence(self.lookup.tagged(terms[0])))
        words = {"word": self.search.keys(found["query"]).to_pandas(), role: found["key"]}
        table = pd.DataFrame({name: keys.str.replace(" ", "_") + "-n" for name, keys in words.items()})
        return table.assign(score=found["confidence"]).join(found[["count", *_ANSWER]])

    def _best(
        self,
        asked: str,
        role: str,
        scorer: str,
        top: int,
        allowed: list[str] | None,
        settings: dict[str, Any],
    ) -> pd.DataFrame:
        """Return the best of the vocabulary's words of the same part of speech, or of the `allowed` ones."""
        typed = pa.array([self.lookup.tagged(asked)])
        self._require(word := self.lookup.resolve(typed)[0].as_py())
        if allowed is None:
            names = self.lookup.spelled(candidates := self.lookup.like(word))
            answers = pc.replace_substring(pc.utf8_slice_codeunits(names, 0, -2), "_", " ")
        else:
            names, answers = (
                pa.array([split_word(each)[0] + word[-2:] for each in allowed]),
                pa.array(allowed),
            )
            candidates = self.lookup.resolve(names)
        terms, spellings = pa.concat_arrays([candidates, pa.array([word])]), pa.concat_arrays([names, typed])
        others, itself = np.arange(len(candidates)), np.full(len(candidates), len(candidates))
        x, y = (itself, others) if role == "hypernym" else (others, itself)
        scores = self._scores([scorer], Pairs(terms, x, y, spellings), **settings)[scorer]
        best = np.argsort(-scores, kind="stable")[: min(top, np.count_nonzero(~np.isnan(scores)))]
        found, counts = spellings.take(best).to_pandas(), self.lookup.count(candidates.take(best))
        table = pd.DataFrame({"word": typed[0].as_py(), role: found, "score": scores[best], "count": counts})
        return table.assign(
            query=asked, answer=answers.take(best).to_pandas(), confidence=np.nan, basis=scorer
        )

    def _require(self, word: str) -> None:
        """Refuse a word unless the vocabulary has it or its last part, or patterns have matched it."""
        if self.lookup.count([word, word.rpartition("_")[2]]).any():
            return
        terms = self.layout.pattern_terms(counts="corpus")
        if not terms.exists() or positions_in(read_table(terms)["term"], [word])[0] < 0:
            raise InputError(self.lookup.absence(word))

    def _scores(
        self,
        names: list[str],
        pairs: Pairs,
        /,
        context: str | None = None,
        weighting: str | None = None,
        **params: Any,
    ) -> dict[str, np.ndarray]:
        chosen = chosen_configurations(self.layout.grid()) if names else {}
        for name in set(names) - chosen.keys():
            raise unknown_name("scorer of this study", name, chosen)
        if context:
            self.space_folder(context)
        if (context or weighting) and all(chosen[name].context == NO_SPACE for name in names):
            raise InputError(
                f"{', '.join(names)} has no one space, so it takes no context or weighting; "
                "choose another scorer"
            )
        scores = {}
        for name in names:
            best = chosen[name]
            space = (
                (NO_SPACE, NO_SPACE)
                if best.context == NO_SPACE
                else (context or best.context, weighting or best.weighting)
            )
            scorers = self._scorers(name, space[0])
            configuration = Configuration.of(name, best.settings, *space)
            scores[name] = scorers.scores(configuration, pairs, params) if len(pairs) else np.empty(0)
        return scores

    def _scorers(self, name: str, context: str) -> Scorers:
        """Return what scores with one measure, once its scores are known to be up to date."""
        stored = self.layout.scores(measure=name)
        require_current(self.layout, stored, self.layout.grid())
        source = metadata_of(open_table(stored))
        nearby = source.get("nearby") and stored.parent / source["nearby"]
        file = nearby if nearby and nearby.exists() else source.get("given") or source.get("file")
        needs = {*find_measure(name, file and Path(file)).needs, context} - {NO_SPACE}
        return Scorers({need: self.layout.need(need) for need in needs}, {name: Path(file)} if file else {})


def _listed(terms: str | Iterable[str]) -> list[str]:
    if not (listed := [terms] if isinstance(terms, str) else list(terms)):
        raise InputError("a list of terms is empty")
    return listed


def _positive(top: int) -> int:
    if top < 1:
        raise InputError(f"top must be 1 or more, not {top}")
    return top
