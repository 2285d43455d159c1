"""A study: every key that it may hold, with its meaning. `config.yaml` gives those without a default."""

import codecs
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from kindof.contexts.kinds import context_kind
from kindof.downloads.catalogue import PUBLISHED_DATASETS
from kindof.errors import InputError, unknown_name
from kindof.registry import built_in_files

SAMPLE = "builtin:sample"
WORDNET_DATASETS = ("WordNetConcepts", "WordNetPairs")


def _known_encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise ValueError(f"unknown encoding {name!r}") from None


def _usable_folder(path: Path) -> Path:
    if set("{}") & set(str(path)):
        raise ValueError("Snakemake cannot write below a path with { or }")
    return path


def _distinct(entries: list) -> list:
    name, times = Counter(getattr(entry, "name", entry) for entry in entries or [""]).most_common(1)[0]
    if times > 1:
        raise ValueError(f"{name!r} is listed twice")
    return entries


Name = Annotated[str, Field(pattern=r"^\w[\w.-]*$")]
UserPath = Annotated[Path, AfterValidator(Path.expanduser)]
Encoding = Annotated[str, AfterValidator(_known_encoding)]
Selection = Field(min_length=1), AfterValidator(_distinct)
ByName = BeforeValidator(lambda entry: {"name": entry} if isinstance(entry, str) else entry)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, coerce_numbers_to_str=True)


class Source(Section):
    path: str
    """A file, a folder or a glob; or `builtin:sample`, the default study's text."""
    format: Literal["conllu", "wacky", "text"]
    """`text` is plain text, WikiExtractor output, JSON Lines or Parquet."""
    encoding: Encoding | None = None
    """Default: UTF-8, or Latin-1 for `wacky`."""
    text_column: str = "text"
    """The key or column that holds the text, in JSON Lines and Parquet."""
    parser: Literal["stanza", "spacy"] = "stanza"
    """What parses `text`."""
    language: Name = "en"
    """Stanza's language code."""
    model: str | None = None
    """A folder of Stanza models, or a spaCy model's folder or package. Default: a download."""
    gpu: bool = False
    """Whether the parser uses a GPU."""
    chunk_mb: PositiveFloat | None = None
    """Uncompressed megabytes for each job. Default: 4 for `text`, otherwise 512."""

    @model_validator(mode="after")
    def _spacy_needs_a_model_for_other_languages(self) -> Self:
        if self.parser == "spacy" and self.language != "en" and not self.model:
            raise ValueError(f"give a spaCy `model` for language {self.language!r}")
        return self


class Dataset(Section):
    name: Name
    """A built-in dataset, or what the tables call your own."""
    path: UserPath | None = None
    """Your list of pairs."""
    val: UserPath | None = None
    """A second list to validate on; `path` is then the test split."""
    encoding: Encoding | None = None
    """Default: UTF-8, UTF-16 or Windows-1252, whichever the file is."""

    @model_validator(mode="after")
    def _built_in_or_a_file(self) -> Self:
        built_in = PUBLISHED_DATASETS + WORDNET_DATASETS
        if self.path is None and self.name not in built_in:
            raise InputError(f"{unknown_name('dataset', self.name, built_in)} (your own needs a `path`)")
        if self.path and self.name in built_in:
            raise ValueError(f"{self.name} is a built-in dataset; give yours another name")
        return self


class MeasureChoice(Section):
    name: Name
    """A built-in measure, or what the tables call your own."""
    path: UserPath | None = None
    """The Python file of your own measure."""
    scores: UserPath | None = None
    """A file of x, y and score from any other model, to be evaluated like a measure."""
    params: dict[str, Any] = {}
    """Values to try for each hyper-parameter, in place of the measure's own."""

    @model_validator(mode="after")
    def _built_in_or_a_file(self) -> Self:
        own, built_in = self.path or self.scores, [*built_in_files(), "all"]
        if self.path and self.scores:
            raise ValueError("give `path` or `scores`, not both")
        if not own and self.name not in built_in:
            raise unknown_name("measure", self.name, built_in)
        if own and self.name in built_in:
            raise ValueError(f"{self.name} is a built-in measure; give yours another name")
        return self


class Discovery(Section):
    scorers: list[Name] = ["blend", "hearst_count", "hearst_ppmi", "hearst_svd", "frequency_diff"]
    """Those of the study's measures that are tried; `[]` leaves this out."""
    queries: PositiveInt = 200
    """The nouns whose hypernyms are sought."""


class Study(Section):
    results: Annotated[UserPath, AfterValidator(_usable_folder)]
    """The output folder."""
    corpus: Annotated[list[Source], Field(min_length=1)]
    """The sources, which are concatenated."""
    min_count: PositiveInt
    """How often a word must occur to be in the vocabulary."""
    min_context_count: PositiveInt
    """The least total count of a context."""
    contexts: Annotated[list[str], *Selection]
    """`winK` and `winKd` for any K, `dep` and `joint`."""
    weightings: Annotated[list[Literal["freq", "ppmi", "plmi"]], *Selection]
    """The weightings that are scored."""
    datasets: Annotated[list[Annotated[Dataset, ByName]], *Selection]
    """BLESS, EVALution, LenciBenotto, Weeds, WordNetConcepts, WordNetPairs, or your own."""
    measures: Annotated[list[Annotated[MeasureChoice, ByName]], *Selection] = [MeasureChoice(name="all")]
    """Names from `kindof --help`, `all` for all of those, or your own."""
    suite: Annotated[list[Literal["corpus", "published"]], AfterValidator(_distinct)] = []
    """Run the 2018 benchmark with these pattern counts."""
    discovery: Discovery = Discovery()
    """The search for hypernyms in the whole vocabulary."""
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
    def _consistent(self) -> Self:
        for context in self.contexts:
            context_kind(context)
        if self.mirror and not self.mirror.is_dir():
            raise ValueError(f"mirror: {self.mirror} is not a folder")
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
    for part in location[:-1]:
        section = SECTIONS.get(str(part), section)
    return list(section.model_fields)


SECTIONS: dict[str, type[Section]] = {"corpus": Source, "datasets": Dataset, "measures": MeasureChoice, "discovery": Discovery}
