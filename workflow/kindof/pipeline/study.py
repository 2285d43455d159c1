"""A study: every key that it may hold, with its meaning. `config.yaml` gives those without a default."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    Field,
    PositiveInt,
    ValidationError,
    model_validator,
)

from kindof.errors import InputError, unknown_name
from kindof.pipeline.sections import (
    Acquisition,
    ByName,
    Dataset,
    Discovery,
    Distinct,
    ImportedSpace,
    MeasureChoice,
    PartChoice,
    Section,
    Selection,
    Source,
    Supervised,
    UserPath,
)
from kindof.registry import COUNTS, built_in_files, context_pattern, find
from kindof.storage.layout import NEEDS

SAMPLE = "builtin:sample"
BUILT_IN, CORPUS = "builtin", "corpus"  # among the files of patterns, and of their counts
# Not in config.yaml, where they would shrink every study that is laid over it.
_DEFAULTS_FOR_THE_SAMPLE: dict[str, dict[str, Any]] = {
    "supervised": {"strengths": [0.3, 3.0], "folds": 2},
    "acquisition": {"seeds": 2, "rounds": 1000, "max_instances": 50_000},
}


def _usable_folder(path: Path) -> Path:
    if set("{}") & set(str(path)):
        raise ValueError("Snakemake cannot write below a path with { or }")
    return path


class Study(Section):
    results: Annotated[UserPath, AfterValidator(_usable_folder)]
    """The output folder."""
    title: str | None = None
    """The report's title. Default: "Hypernyms in", and the name of the corpus."""
    corpus: Annotated[list[Source], Field(min_length=1)]
    """The sources, which are concatenated."""
    corpus_share: Annotated[float, Field(gt=0, le=1)] = 1
    """The share of the corpus that is read, as a fixed sample of its blocks.

    A larger share holds a smaller.
    """
    language_folder: UserPath | None = None
    """A folder with the `words.yaml` and `patterns.yaml` of the corpus's language, in place of
    kindof's own.
    """
    min_count: PositiveInt
    """How often a word must occur to be in the vocabulary."""
    min_context_count: PositiveInt
    """The least total count of a context."""
    contexts: Annotated[list[Annotated[PartChoice, ByName]], *Selection]
    """`winK` and `winKd` for any K, `dep`, `joint`, or your own."""
    spaces: Annotated[list[ImportedSpace], Distinct] = []
    """Existing matrices, which join the grid beside `contexts`."""
    weightings: Annotated[list[Annotated[PartChoice, ByName]], *Selection]
    """`freq`, `ppmi`, `plmi`, `shifted_ppmi`, `smoothed_ppmi`, or your own."""
    patterns: Annotated[list[UserPath], *Selection] = [Path(BUILT_IN)]
    """Files of patterns; `builtin` is the language's own.

    A later pattern replaces an earlier one of its name.
    """
    pattern_counts: Annotated[list[UserPath], *Selection] = [Path(CORPUS)]
    """What the pattern scorers count: the matches in the `corpus`, and tables of hyponym, hypernym
    and count.
    """
    datasets: Annotated[list[Annotated[Dataset, ByName]], Distinct]
    """BLESS, EVALution, LenciBenotto, Weeds, ROOT09, WordNetConcepts, WordNetPairs, or your own.

    With `[]`, nothing is evaluated.
    """
    measures: Annotated[list[Annotated[MeasureChoice, ByName]], *Selection] = [MeasureChoice(name="all")]
    """Names from `kindof --help`, `all` for all of those, or your own."""
    suite: Annotated[list[Literal["corpus", "published"]], Distinct] = []
    """`[corpus]` runs the 2018 benchmark with the study's pattern counts, `[published]` with its authors'."""
    discovery: Discovery = Discovery()
    """The search for terms and their hypernyms."""
    supervised: Supervised = Supervised()
    """The supervised baselines."""
    acquisition: Acquisition = Acquisition()
    """Classes for unknown nouns."""
    mirror: UserPath | None = None
    """A folder that is searched, by file name, before any download."""
    wordnet: UserPath | None = None
    """A folder of WordNet database files, in place of the downloaded WordNet 3.0."""
    memory_mb: Annotated[int, Field(ge=1)] = 2000
    """What a counting job may hold before it writes to disk. Results do not depend on it."""
    resamples: PositiveInt = 1000
    """Bootstrap resamples."""
    seed: Annotated[int, Field(ge=0)] = 0
    """The seed of every split and sample."""

    @model_validator(mode="after")
    def _small_for_the_sample(self) -> Self:
        if all(source.path == SAMPLE for source in self.corpus):
            for name, defaults in _DEFAULTS_FOR_THE_SAMPLE.items():
                section = getattr(self, name)
                unset = {key: value for key, value in defaults.items() if key not in section.model_fields_set}
                setattr(self, name, section.model_copy(update=unset))
        return self

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        own = [choice.name for choice in self.contexts if choice.path] + [space.name for space in self.spaces]
        for name in own:
            if re.fullmatch(context_pattern(), name) or name in ("none", *NEEDS) or own.count(name) > 1:
                raise ValueError(f"{name} is a built-in context, or is taken; give yours another name")
        for choice in self.contexts:
            find("context", choice.name, choice.path)
        for choice in self.weightings:
            if choice.path and choice.name in (COUNTS, "none", "entropies", *built_in_files("weighting")):
                raise ValueError(f"{choice.name} is a built-in weighting; give yours another name")
            if choice.name != COUNTS:
                find("weighting", choice.name, choice.path)
        return self


def read_study(config: Mapping[str, Any]) -> Study:
    try:
        return Study.model_validate(config)
    except ValidationError as error:
        # A misspelt key also makes the right one go missing; the misspelling is the cause.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"]).lstrip(
            "."
        )
        if fault["type"] == "extra_forbidden":
            cause = str(unknown_name("key", str(fault["loc"][-1]), _keys_beside(fault["loc"])))
        else:
            cause = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"study: {key}: {cause}" if key else f"study: {cause}") from None


def _keys_beside(location: tuple[int | str, ...]) -> list[str]:
    section: type[Section] = Study
    for key in location[:-1]:
        if isinstance(key, str):
            section = section_in(section.model_fields[key].annotation) or section
    return list(section.model_fields)


def section_in(annotation: Any) -> type[Section] | None:
    """Return the section that a key holds, or holds a list of."""
    if isinstance(annotation, type) and issubclass(annotation, Section):
        return annotation
    return next(filter(None, map(section_in, get_args(annotation))), None)
