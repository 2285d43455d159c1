"""Opening the parts of a finished study, each once it is known to be up to date."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from kindof.corpus.lookup import Lookup
from kindof.discovery.ontology import Ontology, read_ontology
from kindof.errors import InputError, unknown_name
from kindof.pairs import Pairs
from kindof.registry import BASE_WEIGHTINGS, find_measure
from kindof.scoring import Scorers
from kindof.spaces.space import distinct_words
from kindof.storage.layout import Layout
from kindof.storage.lineage import is_current, require_current
from kindof.storage.parquet import metadata_of, open_table, positions_in, read_table
from kindof.storage.scores import NO_SPACE, Configuration, chosen_configurations

if TYPE_CHECKING:
    from kindof.discovery.search import Search


class FinishedStudy:
    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.layout = Layout(self.folder)
        if not self.layout.vocabulary().exists():
            raise InputError(f"{folder} holds no study; name its results folder, or run it first")

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(*self.layout.need("vocabulary"))

    @cached_property
    def search(self) -> Search:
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
    def default_scorer(self) -> str:
        """`blend`, or else the scorer with the best mean AP@all on the validation splits."""
        if "blend" in self.scorers:
            return "blend"
        validated = self.grid().query("split == 'val' and versus == 'all'")
        if validated.empty:
            return "inv_cl" if "inv_cl" in self.scorers else self.scorers[0]
        return validated.groupby(list(Configuration._fields))["ap_at_all"].mean().fillna(0).idxmax()[0]

    @property
    def match_files(self) -> list[Path]:
        """The files of the corpus's pattern matches, if they are up to date."""
        terms = self.layout.pattern_terms(counts="corpus")
        names = (
            metadata_of(open_table(terms))["matches"]
            if terms.exists() and is_current(self.layout, terms)
            else []
        )
        return self.layout.matches.each(batch=[Path(name).stem for name in names])

    def grid(self) -> pd.DataFrame:
        """Return the metrics of every configuration."""
        require_current(self.layout, self.layout.grid())
        return read_table(self.layout.grid()).to_pandas()

    def labelled_rows(self) -> pd.DataFrame:
        """Return the rows of the datasets that have labels."""
        require_current(self.layout, self.layout.grid())
        if (rows := read_table(self.layout.rows()).to_pandas()).empty:
            raise InputError(f"{self.folder} has no labelled pairs; list some under the study's `datasets`")
        return rows

    def score_files(self, names: Sequence[str]) -> dict[str, Path]:
        """Return the stored scores of these scorers, once they are known to be up to date."""
        for name in set(names) - set(self.scorers):
            raise unknown_name("scorer of this study", name, self.scorers)
        files = {name: self.layout.scores(measure=name) for name in names}
        require_current(self.layout, *files.values())
        return files

    @property
    def contexts(self) -> list[str]:
        """The spaces that are up to date."""
        return self._current(self.layout.matrix(context="*", weighting="plmi"))

    @property
    def classes(self) -> list[str]:
        """The sets of classes whose models are up to date."""
        return self._current(self.layout.weights(classes="*"))

    def ontology(self, source: str | PathLike[str], **reading: Any) -> Ontology:
        """Return the ontology in a file, or the study's own WordNet for `wordnet`."""
        path = Path(source).expanduser()
        if str(source).lower() == "wordnet" and not path.exists():
            path = self.layout.wordnet(edition="wordnet")
            if not path.exists():
                raise InputError(f"{self.folder} holds no WordNet; run the study's `patterns` target first")
        return read_ontology(path, **reading)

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

    def typed_pairs(self, pairs: Iterable[Sequence[str]]) -> Pairs:
        typed, (x, y) = distinct_words(pairs)
        words, x, y = self.lookup.tagged_pairs(typed, x, y)
        used, indices = np.unique(np.concatenate([x, y]), return_inverse=True)
        tagged = words.take(used)
        return Pairs(self.lookup.resolve(tagged), indices[: len(x)], indices[len(x) :], tagged)

    def require_word(self, word: str) -> None:
        """Refuse a word unless the vocabulary has it or its last part, or patterns have matched it."""
        if self.lookup.count([word, word.rpartition("_")[2]]).any():
            return
        terms = self.layout.pattern_terms(counts="corpus")
        if not terms.exists() or positions_in(read_table(terms)["term"], [word])[0] < 0:
            raise InputError(self.lookup.absence(word))

    def scores(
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
            scorers = self.scorers_for(name, space[0])
            configuration = Configuration.of(name, best.settings, *space)
            scores[name] = scorers.scores(configuration, pairs, params) if len(pairs) else np.empty(0)
        return scores

    def scorers_for(self, name: str, context: str) -> Scorers:
        """Return what scores with one measure, once its scores are known to be up to date."""
        stored = self.layout.scores(measure=name)
        require_current(self.layout, stored, self.layout.grid())
        source = metadata_of(open_table(stored))
        nearby = source.get("nearby") and stored.parent / source["nearby"]
        file = nearby if nearby and nearby.exists() else source.get("given") or source.get("file")
        needs = {*find_measure(name, file and Path(file)).needs, context} - {NO_SPACE}
        return Scorers({need: self.layout.need(need) for need in needs}, {name: Path(file)} if file else {})

    def _current(self, pattern: Path) -> list[str]:
        found = self.folder.glob(str(pattern.relative_to(self.folder)))
        return sorted(path.parent.name for path in found if is_current(self.layout, path))
