"""Where each result is kept. The rules, the commands and the API all take their paths from here."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any

from kindof.registry import BASE_WEIGHTINGS


class _Wildcards(dict):
    def __missing__(self, name: str) -> str:
        return f"{{{name}}}"


class Template:
    """A path with `{wildcards}`. Calling it fills those that are given, and leaves the rest to Snakemake."""

    def __init__(self, pattern: str, root: Path = Path()) -> None:
        self.pattern, self.root = pattern, root

    def __get__(self, layout: Layout | None, _owner: type) -> Template:
        return Template(self.pattern, layout.root) if layout else self

    def __call__(self, **wildcards: Any) -> Path:
        return self.root / self.pattern.format_map(_Wildcards(wildcards))

    def each(self, **wildcards: Iterable[Any]) -> list[Path]:
        """Return the path for every combination of the wildcards' values."""
        return [self(**dict(zip(wildcards, values, strict=True))) for values in product(*wildcards.values())]


class Layout:
    """One study's results folder."""

    download = Template("downloads/files/{file}")
    package = Template("downloads/packages/{package}")
    nltk_data = Template("downloads/nltk_data.zip")
    stanza_models = Template("downloads/stanza/{language}")
    sample = Template("downloads/sample.parquet")
    wordnet = Template("wordnet/{edition}.parquet")

    blocks = Template("scratch/{part}.parquet")
    tokens = Template("tokens/{part}")
    vocabulary = Template("vocabulary.parquet")
    spellings = Template("spellings.parquet")

    runs = Template("scratch/{counter}-{batch}")
    matrix = Template("spaces/{context}/{weighting}.npz")
    words = Template("spaces/{context}/words.parquet")
    contexts = Template("spaces/{context}/contexts.parquet")
    vectors = Template("vectors/svd_{context}.npz")
    neighbours = Template("vectors/neighbours.npz")

    matches = Template("patterns/matches/{batch}.parquet")
    pattern_terms = Template("patterns/{counts}/terms.parquet")
    pattern_counts = Template("patterns/{counts}/counts.npz")
    pattern_factors = Template("patterns/{counts}/factors.npz")

    listed_terms = Template("discovery/listed.parquet")
    examples = Template("discovery/examples.parquet")
    terms = Template("discovery/terms.parquet")
    term_vectors = Template("discovery/vectors.npz")
    term_index = Template("discovery/index.npz")
    term_evidence = Template("discovery/evidence.parquet")
    encodings = Template("discovery/encodings.npz")

    dataset = Template("datasets/{dataset}.parquet")
    rows = Template("pairs/rows.parquet")
    graded_rows = Template("pairs/graded.parquet")
    switched = Template("pairs/switched.parquet")
    pairs = Template("pairs/distinct.parquet")
    scores = Template("scores/{measure}.parquet")
    given_scores = Template("pairs/given/{measure}.parquet")
    model_card = Template("pairs/given/{measure}.{use}")
    suite_rows = Template("suite/rows.parquet")
    suite_pairs = Template("suite/pairs.parquet")
    suite_scores = Template("suite/{counts}/{measure}.parquet")

    chosen_vectors = Template("supervised/vectors/{vectors}.npz")
    splits = Template("supervised/splits.parquet")
    classifiers = Template("supervised/runs/{dataset}/{source}.parquet")

    classes = Template("acquisition/classes/{classes}.parquet")
    instances = Template("acquisition/instances.npz")
    nouns = Template("acquisition/nouns.parquet")
    collocations = Template("acquisition/collocations.parquet")
    profiles = Template("acquisition/profiles.npz")
    profile_features = Template("acquisition/profile_features.parquet")
    predictions = Template("acquisition/runs/{classes}/{seed}.parquet")
    weights = Template("acquisition/models/{classes}/weights.npz")
    features = Template("acquisition/models/{classes}/features.parquet")
    proposals = Template("acquisition/proposals/{classes}.{suffix}")

    grid = Template("tables/average_precision.parquet")
    table = Template("tables/{name}.{suffix}")
    figure = Template("figures/{name}.{suffix}")
    checksums = Template("checksums.parquet")
    report = Template("report.html")

    logs = Template("logs/{job}.log")
    benchmarks = Template("benchmarks/{job}.tsv")
    lineage = Template(".lineage/{output}.json")
    lock = Template(".lock")

    def __init__(self, root: Path) -> None:
        self.root = root

    def log(self, job: str) -> Path:
        return self.logs(job=job)

    def benchmark(self, job: str) -> Path:
        return self.benchmarks(job=job)

    def data(self, name: str) -> Path:
        """Return the Parquet file of a table for programs."""
        return self.table(name=name, suffix="parquet")

    def tables(self, *names: str) -> dict[str, list[Path]]:
        """Return the CSV, Markdown and LaTeX files of tables for people, as a rule's named files."""
        return {f"tables.{name}": self.table.each(name=[name], suffix=["csv", "md", "tex"]) for name in names}

    def figures(self, *names: str) -> dict[str, list[Path]]:
        """Return the PNG and PDF files of figures, as a rule's named files."""
        return {f"figures.{name}": self.figure_files(name) for name in names}

    def figure_files(self, name: str) -> list[Path]:
        return self.figure.each(name=[name], suffix=["png", "pdf"])

    def space(self, context: str, weightings: Iterable[str] = ()) -> list[Path]:
        """Return the files of a space, with any weightings beyond the three that all have."""
        matrices = self.matrix.each(
            context=[context], weighting=dict.fromkeys([*BASE_WEIGHTINGS, *weightings])
        )
        return [self.words(context=context), self.contexts(context=context), *matrices]

    def index_files(self) -> dict[str, Path]:
        """Return the files that a search for hypernyms reads."""
        words = {"vocabulary": self.vocabulary(), "spellings": self.spellings()}
        return words | {"terms": self.terms(), "index": self.term_index(), "evidence": self.term_evidence()}

    def instance_files(self) -> dict[str, Path]:
        return {"instances": self.instances(), "nouns": self.nouns(), "collocations": self.collocations()}

    def profile_files(self) -> dict[str, Path]:
        return {"matrix": self.profiles(), "features": self.profile_features()}

    def model(self, classes: str = "{classes}") -> dict[str, Path]:
        """Return the files of the saved model of one set of classes."""
        own = {"weights": self.weights, "features": self.features, "class_table": self.classes}
        return {name: template(classes=classes) for name, template in own.items()} | {"nouns": self.nouns()}

    def need(self, name: str, counts: str = "corpus") -> list[Path]:
        """Return the files behind a name in a measure's NEEDS. `counts` says whose pattern counts."""
        evidence = "corpus" if counts == "corpus" else "both"
        named = {
            "vocabulary": [self.vocabulary(), self.spellings()],
            "counts": [self.pattern_terms(counts=counts), self.pattern_counts(counts=counts)],
            "evidence": [self.pattern_terms(counts=evidence), self.pattern_counts(counts=evidence)],
            "factors": [self.pattern_factors(counts=counts)],
            "neighbours": [self.neighbours()],
        }
        return named.get(name) or self.space(name)


NEEDS = ("vocabulary", "counts", "evidence", "factors", "neighbours")  # any other name is a context
