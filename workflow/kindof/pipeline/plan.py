"""What the rules need to know of a study: which jobs there are, and which files each one reads."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from kindof.digest import EVERYTHING, code_digests, module_file
from kindof.errors import InputError, unknown_name
from kindof.pipeline.costs import Costs
from kindof.pipeline.language import StudyLanguage
from kindof.pipeline.parts import CorpusPart, chunk_bytes, plan_batches, plan_parts, uncompressed
from kindof.pipeline.sections import Dataset, MeasureChoice, Source
from kindof.pipeline.study import CORPUS, SAMPLE, Study
from kindof.pipeline.user_files import UserFiles
from kindof.registry import Part, built_in_files, find, find_measure
from kindof.storage.downloads.catalogue import PACKAGES, default_spacy_model
from kindof.storage.layout import NEEDS, Layout

_SAMPLE_BYTES = 22_000_000  # six jobs, which two or three cores share evenly


def code_of(function: str, *files: Path | None) -> dict[str, str]:
    """Return a rule's `code`: the `module:function` that it calls, and digests of what that and
    `files` use.
    """
    module, name = function.split(":")
    roots = [(module_file(module), name), *((file.absolute(), EVERYTHING) for file in files if file)]
    return {"function": function, **code_digests(*roots)}


def one_of(names: Iterable[str]) -> str:
    """Return the wildcard constraint that allows just these names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def named(group: str, files: Mapping[str, Any]) -> dict[str, Any]:
    """Return a rule's named files that reach its function as one mapping, `group`."""
    return {f"{group}.{name}": paths for name, paths in files.items()}


def by_name(choices: Iterable[Any]) -> dict[str, Any]:
    return {choice.name: choice for choice in choices}


class Plan:
    def __init__(self, study: Study, files: UserFiles) -> None:
        self.language = StudyLanguage(study, files)
        self.study = study = self.language.without_english(study)
        self.files, self.results, self.notices = files, Layout(study.results), list(self.language.notices)
        self.costs = Costs(
            lambda: study.corpus_share * sum(part.tokens for part in self.parts.values()),
            Layout(files.local(study.results)),
            study.min_context_count,
        )
        self.graded = by_name(filter(self._is_graded, study.datasets))
        self.datasets = by_name(each for each in study.datasets if each.name not in self.graded)
        self.imported = by_name(study.spaces)
        self.vectors, self.classes = by_name(study.supervised.vectors), by_name(study.acquisition.classes)
        self.contexts = [*by_name(study.contexts), *self.imported]
        self.weightings = list(by_name(study.weightings))
        self.choices = by_name(study.measures)
        if self.choices.pop("all", None):
            self.choices = {
                name: MeasureChoice(name=name) for name in built_in_files("measure")
            } | self.choices
        self.measures = {name: self._measure(choice) for name, choice in self.choices.items()}
        asked = study.discovery
        for name in set(asked.scorers) - self.measures.keys() if "scorers" in asked.model_fields_set else ():
            raise InputError(f"study: discovery.scorers: {unknown_name('measure', name, self.measures)}")
        if not self.language.patterns:
            self._leave_out_patterns()

    @cached_property
    def parts(self) -> dict[str, CorpusPart]:
        """The jobs that read the corpus, by name."""
        return {part.name: part for source, sizes in self.sources for part in plan_parts(source, sizes)}

    @cached_property
    def sources(self) -> list[tuple[Source, dict[Path, float]]]:
        """Each source of the corpus, with the uncompressed size of each of its files."""
        return [(source, self._sizes(source)) for source in self.study.corpus]

    @property
    def corpus_files(self) -> list[Path]:
        return [file for source, sizes in self.sources if source.path != SAMPLE for file in sizes]

    @cached_property
    def batches(self) -> list[list[CorpusPart]]:
        return plan_batches(list(self.parts.values()))

    def part(self, wildcards: Any) -> CorpusPart:
        """Return a job's part; for the job that splits a file, the first share."""
        return self.parts.get(wildcards.part) or self.parts[f"{wildcards.part}-0"]

    def tokens(self, wildcards: Any) -> list[Path]:
        """Return the token folders of a job's `batch`, or all if it has none."""
        chosen = self.batches[int(wildcards.batch)] if wildcards.get("batch") else self.parts.values()
        return self.results.tokens.each(part=[part.name for part in chosen])

    def model(self, source: Source) -> Path | None:
        """Return the folder of a source's parser, or None for an installed spaCy model."""
        if source.parser == "stanza" and not source.model:
            return self.results.stanza_models(language=source.language)
        if (
            source.parser == "spacy"
            and (name := source.model or default_spacy_model(source.language)) in PACKAGES
        ):
            return self.results.package(package=name)
        folder = Path(str(source.model)).expanduser()
        is_folder = (
            source.parser == "stanza" or not str(folder).isidentifier() or self.files.local(folder).exists()
        )
        return folder if is_folder or self.files.is_made(folder) else None

    def model_folder(self, name: str | None) -> Path | None:
        """Return the folder of a user's language model or encoder, unless the name is one on the hub."""
        folder = Path(name or "").expanduser()
        return folder if name and (self.files.local(folder).is_dir() or self.files.is_made(folder)) else None

    def own_measure(self, choice: MeasureChoice) -> Path | None:
        """Return the file that says what a user's measure is: code, a table of scores, or a model's card."""
        if choice.model:
            return self.results.model_card(
                measure=choice.name, use="prompt_blend" if choice.plus_blend else "prompt"
            )
        return self.results.given_scores(measure=choice.name) if choice.scores else choice.path

    def own(self, kind: str, name: str) -> Path | None:
        """Return the file of a user's context or weighting, if that is what the name is."""
        return getattr(by_name(getattr(self.study, f"{kind}s")).get(name), "path", None)

    def context(self, name: str) -> Part:
        return find("context", name, self.own("context", name))

    def spaces(self, measure: str) -> list[tuple[str, str]]:
        """Return the contexts and weightings in which a measure is scored."""
        return list(product(self.contexts, self.weightings)) if self.measures[measure].per_space else []

    def needs(self, measures: Iterable[str], counts: str = "corpus") -> dict[str, list[Path]]:
        """Return the files that these measures read, as named inputs."""
        chosen = [self.measures[name] for name in measures]
        needed = ["vocabulary", *(need for measure in chosen for need in measure.needs)]
        files = {need: self.results.need(need, counts) for need in needed}
        if any(measure.per_space for measure in chosen):
            files |= {context: self.results.space(context, self.weightings) for context in self.contexts}
        return named("needs", files)

    def _is_graded(self, dataset: Dataset) -> bool:
        if dataset.graded is not None or not dataset.path or not self.files.local(dataset.path).is_file():
            return bool(dataset.graded)
        from kindof.evaluation.datasets.pair_files import is_graded

        return is_graded(self.files.local(dataset.path), **dataset.reading())

    def _leave_out_patterns(self) -> None:
        has_counts = self.study.pattern_counts != [Path(CORPUS)]
        invalid = [
            name
            for name, each in self.measures.items()
            if {"counts", "evidence"} & set(each.needs) and not has_counts
        ]
        cause = f"kindof has no patterns for language {self.language.code!r}"
        if len(invalid) == len(self.measures):
            raise InputError(
                f"study: measures: {cause}, which {', '.join(invalid)} would need; see docs/languages.md"
            )
        for name in invalid:
            del self.measures[name], self.choices[name]
        self.notices.append(
            f"{cause}, so these are left out: {', '.join([*invalid, 'discovery'])}; "
            "docs/languages.md says how to add them"
        )

    def _sizes(self, source: Source) -> dict[Path, float]:
        if source.path == SAMPLE:
            return {Path(SAMPLE): _SAMPLE_BYTES}
        pattern = os.path.expanduser(source.path)
        if self.files.is_made(pattern):  # its jobs must be the same before it exists and after
            return {Path(pattern): source.size_mb * 1e6 if source.size_mb else chunk_bytes(source)}
        found = self.files.sizes(pattern, self.study.results)
        return {file: uncompressed(source, file, size) for file, size in found.items()}

    def _measure(self, choice: MeasureChoice) -> Part:
        measure = find_measure(choice.name, self.own_measure(choice))
        grid = {**measure.grid, **choice.params}
        grid = {
            name: list(given) if isinstance(given, list | tuple) else [given] for name, given in grid.items()
        }
        measure.check_parameters(grid)
        for name, values in grid.items():
            if not values or len(set(map(repr, values))) < len(values):
                raise InputError(f"study: measures: {choice.name}: {name} needs one or more different values")
        for need in set(measure.needs) - {*NEEDS, *self.contexts}:
            find("context", need)
        return replace(measure, grid=grid)
