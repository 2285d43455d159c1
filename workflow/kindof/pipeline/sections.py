"""The entries and sections of a study, each key with its meaning."""

import codecs
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args, get_origin
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    field_validator,
    model_validator,
)

from kindof.errors import InputError, unknown_name
from kindof.registry import WORDNET_CLASSES, built_in_files, find
from kindof.storage.downloads.catalogue import PUBLISHED_DATASETS, default_spacy_model
from kindof.storage.headers import column_roles

WORDNET_DATASETS = ("WordNetConcepts", "WordNetPairs")
PACKAGED_VECTORS = (
    "word2vec_sample",
    "en_core_web_md",
    "en_core_web_lg",
    "de_core_news_md",
    "de_core_news_lg",
)


def _known_encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise ValueError(f"unknown encoding {name!r}") from None


def _distinct(entries: list) -> list:
    name, times = Counter(
        getattr(entry, "name", entry) if isinstance(entry, Section) else str(entry)
        for entry in entries or [""]
    ).most_common(1)[0]
    if times > 1:
        raise ValueError(f"{name!r} is listed twice")
    return entries


def _check_name(kind: str, name: str, path: Path | None, built_in: tuple[str, ...]) -> None:
    if path is None and name not in built_in:
        raise InputError(f"{unknown_name(kind, name, built_in)} (your own needs a `path`)")
    if (
        path and name in built_in and name != "ROOT09"
    ):  # which studies listed as their own before it was built in
        raise ValueError(f"{name} is a built-in {kind}; give yours another name")


Name = Annotated[str, Field(pattern=r"^\w[\w.-]*$")]
UserPath = Annotated[Path, AfterValidator(Path.expanduser)]
Encoding = Annotated[str, AfterValidator(_known_encoding)]
Distinct = AfterValidator(_distinct)
Selection = Field(min_length=1), Distinct
# YAML reads `no`, the code of Norwegian, as false.
Word = BeforeValidator(lambda word: {False: "no", True: "yes"}[word] if isinstance(word, bool) else word)
ByPath = BeforeValidator(lambda entry: {"path": entry} if isinstance(entry, str) else entry)
ByName = BeforeValidator(lambda entry: {"name": entry} if isinstance(entry, str) else entry)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, coerce_numbers_to_str=True)

    @field_validator("*", mode="before")
    @classmethod
    def _one_entry_is_a_list(cls, given: Any, info: ValidationInfo) -> Any:
        annotation = cls.model_fields[str(info.field_name)].annotation
        takes_a_list = list in map(get_origin, (annotation, *get_args(annotation)))
        return [given] if takes_a_list and not isinstance(given, list | tuple | None) else given


class Source(Section):
    path: str
    """A file, a folder or a glob; or `builtin:sample`, the default study's text."""
    format: Literal["conllu", "wacky", "text"]
    """`text` is plain text, HTML, Markdown, a MediaWiki dump, WikiExtractor output, JSON, CSV or Parquet."""
    encoding: Encoding | None = None
    """Of files with no byte order mark. Default: UTF-8, or Latin-1 for `wacky`."""
    text_column: str = "text"
    """The key or column that holds the text, in JSON, CSV and Parquet."""
    lines: Literal["auto", "sentences", "wrapped"] = "auto"
    """In raw text: `sentences` if no sentence goes past a line's end, `wrapped` if only blank lines end one.
    """
    parser: Literal["stanza", "spacy"] = "stanza"
    """What parses `text`."""
    language: Annotated[Name, Word] = "en"
    """The language, as a code such as `de`. Parsed files need it too."""
    check_language: bool = True
    """Whether to refuse text that reads as another language."""
    model: str | None = None
    """A folder of Stanza models, or a spaCy model's folder or package. Default: a download."""
    gpu: bool = False
    """Whether the parser uses a GPU."""
    chunk_mb: PositiveFloat | None = None
    """Uncompressed megabytes for each job. Default: 4 for `text`, or 1 for Stanza on a CPU; otherwise 512."""
    size_mb: PositiveFloat | None = None
    """About how large a `path` that a rule of yours makes will be, uncompressed. Default: one job's worth."""
    share_parse: bool = True
    """Whether the parse is kept in your cache folder, for other studies of the same text."""

    @model_validator(mode="before")
    @classmethod
    def _not_a_bare_path(cls, entry: Any) -> Any:
        if isinstance(entry, str):
            raise ValueError(f"say its format too, as in {{path: {entry}, format: text}}; or conllu or wacky")
        return entry

    @model_validator(mode="after")
    def _spacy_needs_a_model_for_other_languages(self) -> Self:
        if self.parser == "spacy" and not self.model and not default_spacy_model(self.language):
            raise ValueError(f"give a spaCy `model` for language {self.language!r}")
        return self


class Table(Section):
    """The keys that say how a user's table is read."""

    encoding: Encoding | None = None
    """Default: UTF-8, UTF-16 or Windows-1252, whichever the file is."""
    columns: Annotated[list[Annotated[str | None, Word]], AfterValidator(column_roles)] | None = None
    """What each column holds, in order, with `_` for one to skip. Default: by the header or the cells."""
    header: bool | None = None
    """Whether the table opens with a header. Default: by its cells."""

    def reading(self) -> dict[str, Any]:
        return self.model_dump(include={"encoding", "columns", "header", "hypernym"}, exclude_none=True)


class Dataset(Table):
    name: Name
    """A built-in dataset, or what the tables call your own."""
    path: UserPath | None = None
    """Your list of pairs."""
    train: UserPath | None = None
    """A list of training pairs, which validate too."""
    val: UserPath | None = None
    """A second list to validate on; `path` is then the test split."""
    hypernym: list[Annotated[str, Word]] | None = None
    """The relation, or relations, that mean "x is a kind of y". Default: `hyper`, `hypernym` or `is a`."""
    graded: bool | None = None
    """Whether the rows have ratings, which give Spearman's rho.

    Default: if they have a score and no label.
    """

    @model_validator(mode="after")
    def _built_in_or_a_file(self) -> Self:
        _check_name("dataset", self.name, self.path, (*PUBLISHED_DATASETS, *WORDNET_DATASETS))
        return self


class MeasureChoice(Table):
    name: Name
    """A built-in measure, or what the tables call your own."""
    path: UserPath | None = None
    """The Python file of your own measure."""
    scores: UserPath | None = None
    """A file of x, y and score from any other model, to be evaluated like a measure."""
    model: str | None = None
    """A masked or causal language model to prompt: its name on the Hugging Face hub, or its folder."""
    plus_blend: bool = False
    """Whether `blend` is added to that model's score."""
    gpu: bool = False
    """Whether that model uses a GPU."""
    params: dict[str, Any] = {}
    """Values to try for each hyper-parameter, in place of the measure's own."""

    @model_validator(mode="after")
    def _built_in_or_a_file(self) -> Self:
        own, built_in = self.path or self.scores or self.model, [*built_in_files("measure"), "all"]
        if self.path and self.path.suffix != ".py":
            raise ValueError(f"{self.path}: a measure's file must end in .py; a table goes under `scores`")
        if sum(map(bool, (self.path, self.scores, self.model))) > 1:
            raise ValueError("give only one of `path`, `scores` and `model`")
        if (self.plus_blend or self.gpu) and not self.model:
            raise ValueError("`plus_blend` and `gpu` need a `model`")
        if not own and self.name not in built_in:
            raise unknown_name("measure", self.name, built_in)
        if own and self.name in built_in:
            raise ValueError(f"{self.name} is a built-in measure; give yours another name")
        return self


class PartChoice(Section):
    name: Name
    """A built-in one, or what the tables call your own."""
    path: UserPath | None = None
    """The Python file of your own."""


class ImportedSpace(Section):
    name: Name
    """What the tables call this context."""
    path: UserPath
    """A `.sm` file of counts, with its `.rows` and `.cols` beside it."""
    encoding: Encoding = "utf-8"
    """Of the three files."""


class Examples(Table):
    path: UserPath
    """A table of hyponyms and hypernyms, an ontology, or the terms of a SemEval set."""
    gold: UserPath | None = None
    """The hypernyms of a SemEval set, line by line."""
    hypernym: list[Annotated[str, Word]] | None = None
    """As for a dataset, if the table has relations."""


class Benchmark(Section):
    name: Name
    """What the tables call it."""
    terms: UserPath
    """A term on each line."""
    gold: UserPath
    """Each term's hypernyms on its line, with tabs between."""
    candidates: UserPath | None = None
    """The vocabulary of answers."""


class Discovery(Section):
    terms: list[UserPath] = []
    """Lists of terms, which are counted beside those that kindof extracts."""
    examples: list[Annotated[Examples, ByPath]] = []
    """Known hypernyms to learn from. An entry may be just its `path`."""
    encoder: str | None = None
    """A sentence encoder's name on the Hugging Face hub, or its folder. It needs the `models` extra."""
    benchmarks: Annotated[list[Benchmark], Distinct] = []
    """Tests in the format of SemEval 2018 task 9."""
    scorers: list[Name] = ["blend", "hearst_count", "hearst_ppmi", "hearst_svd", "frequency_diff"]
    """Those of the study's measures that `patterns` tries against WordNet, beside the search; `[]`
    leaves this out.
    """
    queries: PositiveInt = 200
    """The nouns whose hypernyms are sought in that test."""


class Vectors(Section):
    name: Name
    """`svd_` and a context, `word2vec_sample`, `en_core_web_md` or `_lg`; or a name for your own."""
    path: UserPath | None = None
    """A file of vectors: word2vec's text or binary, GloVe's or Levy and Goldberg's text; or a spaCy model."""
    url: str | None = None
    """Where to download that file from."""
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None = None
    """The download's checksum."""
    member: str | None = None
    """The file to read, in a zip that holds several."""
    encoder: str | None = None
    """A sentence encoder: its name on the Hugging Face hub, or its folder."""
    gpu: bool = False
    """Whether that encoder uses a GPU."""

    @property
    def download_name(self) -> str:
        file = re.sub(r"[^\w.-]", "_", urlsplit(self.url or "").path.rpartition("/")[2])
        return f"{self.name}/{file.lstrip('.') or 'vectors'}"

    @model_validator(mode="after")
    def _built_in_or_a_file(self) -> Self:
        own = sum(map(bool, (self.path, self.url, self.encoder)))
        if own > 1:
            raise ValueError("give only one of `path`, `url` and `encoder`")
        built_in = self.name in PACKAGED_VECTORS or self.name.startswith("svd_")
        if own and built_in:
            raise ValueError(f"{self.name} is the name of built-in vectors; give yours another")
        if self.name.startswith("svd_"):
            find("context", self.name.removeprefix("svd_"))
        elif not (own or built_in):
            known = ["svd_win5", "svd_dep", *PACKAGED_VECTORS]
            raise InputError(
                f"{unknown_name('vectors', self.name, known)} (your own need a `path`, `url` or `encoder`)"
            )
        return self


class Supervised(Section):
    vectors: Annotated[list[Annotated[Vectors, ByName]], *Selection] = [
        Vectors(name=name) for name in ("svd_win5", "svd_dep", "word2vec_sample")
    ]
    """The word vectors that classifiers are trained on."""
    methods: Annotated[list[Literal["concat", "diff", "asym"]], *Selection] = ["concat", "diff", "asym"]
    """How a pair's two vectors become features. `y_only` and `measures` always run beside them."""
    penalties: Annotated[list[Literal["l1", "l2"]], *Selection] = ["l1", "l2"]
    """The regularisers."""
    strengths: Annotated[list[PositiveFloat], *Selection] = [0.1, 1.0, 10.0]
    """The values of scikit-learn's C; smaller is stronger. 0.3 and 3 for `builtin:sample`."""
    folds: Annotated[int, Field(ge=2)] = 3
    """The folds of cross-validation inside the training pairs. 2 for `builtin:sample`."""


class Classes(Table):
    name: Name
    """`level1` to `level5`, `supersenses`, or what the tables call your own."""
    path: UserPath | None = None
    """Your table, with a noun and its class on each row."""

    @model_validator(mode="after")
    def _built_in_or_a_file(self) -> Self:
        _check_name("set of classes", self.name, self.path, WORDNET_CLASSES)
        return self


class Acquisition(Section):
    classes: Annotated[list[Annotated[Classes, ByName]], Distinct] = [
        Classes(name=name) for name in WORDNET_CLASSES
    ]
    """The sets of classes; `[]` leaves acquisition out."""
    seeds: PositiveInt = 5
    """How many partitions are drawn. 2 for `builtin:sample`."""
    window: Annotated[int, Field(ge=1, le=10)] = 4
    """The tokens on each side of a noun."""
    rounds: PositiveInt = 3500
    """Rounds of boosting. 1,000 for `builtin:sample`."""
    max_instances: PositiveInt = 200_000
    """The most training instances. 50,000 for `builtin:sample`."""
    test_types: Annotated[int, Field(ge=10)] | None = None
    """Default: the paper's 400, 350, 300, 200 and 200; 1,000 for supersenses; 200 for your own."""
    min_feature_count: PositiveInt = 10
    """How often a feature must occur in the corpus."""
    suffixes: UserPath | None = None
    """A file with a suffix on each line, in place of the language's."""
    prefixes: UserPath | None = None
    """A file with a prefix on each line, in place of the language's."""
