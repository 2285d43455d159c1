"""A study's files and the arguments of its jobs. The rules hold no logic; what they need is here."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from kindof.pipeline.corpus_plan import Part, plan_batches, plan_parts
from kindof.pipeline.costs import Costs
from kindof.pipeline.recipes import Hint, Recipes, UserFile, fingerprint
from kindof.pipeline.sections import Source
from kindof.pipeline.study import SAMPLE, read_study
from kindof.spaces.counting.kinds import WEIGHTINGS, context_kind
from kindof.storage.downloads.catalogue import FILES, PACKAGES, PUBLISHED_DATASETS
from kindof.storage.whole import dissect_files

Arguments = dict[str, Any]


def one_of(names: Iterable[str]) -> str:
    """A wildcard constraint."""
    return "|".join(map(re.escape, names)) or "(?!)"


class Plan:
    def __init__(self, config: Mapping[str, Any]) -> None:
        self.study = study = read_study(config)
        self.call = Recipes(study.results / ".recipes").call
        self.parts = plan_parts(study.corpus, study.results)
        self.batches = plan_batches(list(self.parts.values()))
        self.costs = Costs(sum(part.tokens for part in self.parts.values()))
        self.datasets = {dataset.name: dataset for dataset in study.datasets}
        self.imported = {space.name: space for space in study.spaces}
        self.contexts = [*study.contexts, *self.imported]
        self.mirror = Hint(study.mirror and str(study.mirror))
        for dataset in study.datasets:
            for path in filter(None, (dataset.path, dataset.val)):
                fingerprint(path)  # a missing file is a message now, not a traceback from inside a rule
        for space in study.spaces:
            for path in dissect_files(space.path).values():
                fingerprint(path)
        self.uses_sample = any(source.path == SAMPLE for source in study.corpus)
        self.uses_stanza = any(
            source.format == "text" and source.parser == "stanza" for source in study.corpus
        )

    # Files

    def out(self, name: str) -> Path:
        return self.study.results / name

    def log(self, job: str) -> Path:
        return self.out(f"logs/{job}.json")

    def tables(self, *names: str) -> list[Path]:
        return [self.out(f"tables/{name}.{suffix}") for name in names for suffix in ("csv", "md", "tex")]

    def figures(self, *names: str) -> list[Path]:
        return [self.out(f"figures/{name}.{suffix}") for name in names for suffix in ("png", "pdf")]

    def package(self, name: str) -> Path:
        return self.out(f"downloads/packages/{name}")

    def download(self, name: str) -> Path:
        return self.out(f"downloads/files/{name}")

    def published(self, dataset: str) -> list[Path]:
        return [self.download(f"{dataset}.{split}") for split in ("test", "val")]

    def published_pairs(self) -> list[Path]:
        return [file for name in self.datasets if name in PUBLISHED_DATASETS for file in self.published(name)]

    def token_folders(self, parts: Iterable[Part] | None = None) -> list[Path]:
        return [self.out(f"tokens/{part.name}") for part in parts or self.parts.values()]

    def space_files(self, *contexts: str) -> list[Path]:
        names = [
            "words.parquet",
            "contexts.parquet",
            "entropies.npz",
            *(f"{name}.npz" for name in WEIGHTINGS),
        ]
        return [self.out(f"spaces/{context}/{name}") for context in contexts for name in names]

    def dataset_files(self) -> dict[str, Path]:
        return {name: self.out(f"datasets/{name}.parquet") for name in self.datasets}

    def import_mb(self) -> float:
        """An imported matrix is held whole."""
        sizes = (dissect_files(space.path)["cells"] for space in self.study.spaces)
        return max(
            (path.stat().st_size * (3 if path.suffix == ".sm" else 15) / 1e6 for path in sizes), default=0
        )

    # Names that wildcards may take

    def part_names(self, raw: bool) -> str:
        parts = [part for part in self.parts.values() if (part.source.format == "text") == raw]
        return f"(?:{one_of({part.whole for part in parts})})(?:-[0-9]+)?"

    # Arguments, from a job's wildcards

    def to_download(self, wildcards: Any) -> Arguments:
        for vectors in self.study.supervised.vectors:
            if vectors.download_name == wildcards.file:
                return {"url": vectors.url, "sha256": vectors.sha256}
        folder, sha256 = FILES[wildcards.file]
        return {"url": folder + wildcards.file, "sha256": sha256}

    def to_unpack(self, wildcards: Any) -> Arguments:
        return {"package": PACKAGES[wildcards.package]}

    def to_split(self, wildcards: Any) -> Arguments:
        part = self.parts[f"{wildcards.part}-0"]
        file = self.out("downloads/sample.parquet") if part.source.path == SAMPLE else UserFile(part.files[0])
        return {"file": file, **_reading(part)}

    def to_tokenise(self, wildcards: Any) -> Arguments:
        part = self.parts[wildcards.part]
        files = [self.out(f"scratch/{part.whole}.parquet")] if part.share else list(map(UserFile, part.files))
        parsing = self.parsing(part.source) if part.source.format == "text" else {}
        return {"files": files, "share": part.share, **_reading(part), **parsing}

    def to_count(self, wildcards: Any) -> Arguments:
        return {"counter": wildcards.counter, "parts": self.token_folders(self.batches[int(wildcards.batch)])}

    def to_match(self, wildcards: Any) -> Arguments:
        return {"parts": self.token_folders(self.batches[int(wildcards.batch)])}

    def to_tally(self, wildcards: Any) -> Arguments:
        matches = [self.out(f"patterns/matches/{batch}.parquet") for batch in range(len(self.batches))]
        published = self.download("hearst_counts.txt.gz")
        return {
            "matches": [] if wildcards.counts == "published" else matches,
            "published": None if wildcards.counts == "corpus" else published,
        }

    def to_merge(self, wildcards: Any) -> Arguments:
        counter = context_kind(wildcards.context).counter
        runs = [self.out(f"scratch/{counter}-{batch}") for batch in range(len(self.batches))]
        return {"context": wildcards.context, "run_folders": runs}

    def to_import(self, wildcards: Any) -> Arguments:
        space = self.imported[wildcards.context]
        return {role: UserFile(path) for role, path in dissect_files(space.path).items()} | {
            "encoding": space.encoding
        }

    def to_prepare(self, wildcards: Any) -> Arguments:
        dataset = self.datasets[wildcards.dataset]
        if dataset.path is None:
            files: list[Any] = self.published(dataset.name)
        else:
            files = [path and UserFile(path) for path in (dataset.path, dataset.val)]
        return {"test": files[0], "val": files[1], "encoding": dataset.encoding}

    def to_read_wordnet(self, wildcards: Any) -> Arguments:
        if self.study.wordnet and wildcards.edition == "wordnet":
            return {"root": UserFile(self.study.wordnet), "folder": "."}
        return {"root": self.package("nltk_data"), "folder": wildcards.edition}

    def gpus(self, wildcards: Any) -> int:
        return int(self.parts[wildcards.part].source.gpu)

    def parsing(self, source: Source) -> Arguments:
        model: Any
        if source.parser == "stanza" and source.model:
            model = UserFile(Path(source.model).expanduser())
        elif source.parser == "stanza":
            model = self.out(f"downloads/stanza/{source.language}")
        elif (name := source.model or "en_core_web_sm") in PACKAGES:
            model = self.package(name)
        else:
            model = UserFile(folder) if (folder := Path(name).expanduser()).exists() else name
        return {"parser": source.parser, "model": model, "language": source.language, "gpu": source.gpu}


def _reading(part: Part) -> Arguments:
    source = part.source
    layout = {"column": source.text_column} if source.format == "text" else {"layout": source.format}
    return {"encoding": source.encoding, "block_bytes": part.block_bytes, **layout}
