"""What is checked before the first job starts, so that a fault never shows after hours of parsing."""

import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from kindof.errors import InputError, notice
from kindof.models import NEEDS_EXTRA
from kindof.pipeline.language import language_of
from kindof.pipeline.plan import Plan
from kindof.pipeline.sections import Source
from kindof.pipeline.study import CORPUS, SAMPLE, Study
from kindof.storage.fingerprints import is_clutter
from kindof.storage.layout import Layout
from kindof.storage.whole import dissect_files


def own_files(study: Study) -> list[Path]:
    """Return the files and folders that a study names, apart from its corpus, models and code."""
    paths = [path for dataset in study.datasets for path in (dataset.path, dataset.train, dataset.val)]
    paths += [
        *study.discovery.terms,
        *(path for each in study.discovery.examples for path in (each.path, each.gold)),
    ]
    paths += [
        path for each in study.discovery.benchmarks for path in (each.terms, each.gold, each.candidates)
    ]
    paths += [path for space in study.spaces for path in dissect_files(space.path).values()]
    paths += [path for path in study.pattern_counts if str(path) != CORPUS]
    paths += [measure.scores for measure in study.measures]
    paths += [choice.path for choice in study.supervised.vectors]
    paths += [choice.path for choice in study.acquisition.classes]
    paths += [study.acquisition.suffixes, study.acquisition.prefixes, study.wordnet]
    return list(dict.fromkeys(filter(None, paths)))


def check_results_folder(results: Layout) -> None:
    """Refuse a folder that has files and is not kindof's."""
    root = results.root
    if root.exists() and not root.is_dir():
        raise InputError(f"study: results: {root} is a file; name a new or empty folder")
    marks = [results.lineage(output="x").parent, results.lock(), root / ".recipes"]
    if not root.exists() or any(mark.exists() for mark in marks):
        return
    others = [
        path
        for path in root.rglob("*")
        if path.is_file() and not any(map(is_clutter, path.relative_to(root).parts))
    ]
    if others and not (results.vocabulary().exists() and results.tokens(part="x").parent.exists()):
        raise InputError(
            f"study: results: {root} holds files that are not kindof's, such as {others[0]}; "
            "name a new or empty folder"
        )


def check_files(plan: Plan) -> None:
    """Refuse a file that is missing, listed twice or misnamed."""
    files, study = plan.files, plan.study
    for path in [*plan.corpus_files, *own_files(study)]:
        if re.search(r"\{\s*[.\w]+\s*(,.*)?\}", str(path)):
            raise InputError(
                f"{path}: Snakemake takes the braces in this name for a wildcard; rename the file"
            )
    if files.in_storage:
        return
    for path in own_files(study):
        if not files.local(path).exists() and not files.is_made(path):
            raise InputError(f"{path}: No such file or directory (paths start from {Path.cwd()})")
    if study.mirror and not study.mirror.is_dir():
        raise InputError(f"study: mirror: {study.mirror} is not a folder")
    seen = set()
    for file in filter(Path.exists, map(files.local, plan.corpus_files)):
        if (identity := (file.stat().st_dev, file.stat().st_ino)) in seen:
            raise InputError(f"study: corpus: {file} is listed twice, which would count it twice")
        seen.add(identity)


def check_tables(plan: Plan) -> None:
    """Read each of the user's tables, and say how it was understood."""
    for sentence in dict.fromkeys(_understood(plan)):
        notice(sentence)


def _understood(plan: Plan) -> Iterator[str]:
    def here(path: Path | None) -> Path | None:
        return (
            plan.files.local(path)
            if path and not plan.files.in_storage and not plan.files.is_made(path)
            else None
        )

    for dataset in plan.study.datasets:
        if test := here(dataset.path):
            from kindof.evaluation.datasets import pair_files, prepare

            others = list(filter(None, (dataset.train, dataset.val)))
            read = {
                path: pair_files.read_dataset(path, dataset.name in plan.graded, **dataset.reading())
                for path in (test, *map(here, others))
                if path
            }
            yield from (pair_files.understood(path, pairs) for path, pairs in read.items())
            if all(map(here, others)):
                prepare.with_splits(
                    str(test), read[test], [read[path] for path in map(here, others) if path], plan.study.seed
                )
    asked = plan.study.discovery
    if asked.terms or asked.examples or asked.benchmarks:
        from kindof.discovery import lists

        for file in filter(None, map(here, [*asked.terms, *(each.candidates for each in asked.benchmarks)])):
            terms = lists.read_terms(file)
            yield f"{file}: {len(terms):,} terms, such as {terms[0]}"
        for each in asked.benchmarks:
            if (path := here(each.terms)) and (gold := here(each.gold)):
                lists.read_gold(path, gold)
        for entry in asked.examples:
            if (path := here(entry.path)) and (here(entry.gold) or not entry.gold):
                examples = lists.read_examples(path, here(entry.gold), **entry.reading())
                yield "{}: {} is a kind of {}; {:,} examples".format(path, *examples.iloc[0], len(examples))
    for path in filter(None, (here(each) for each in plan.study.pattern_counts if str(each) != CORPUS)):
        from kindof.patterns.given import read_counts, understood_counts

        yield understood_counts(path, read_counts(path))
    for measure in plan.study.measures:
        if path := here(measure.scores):
            from kindof.evaluation.datasets import pair_files

            yield pair_files.understood(path, pair_files.read_scored(path, **measure.reading()))
    for classes in plan.study.acquisition.classes:
        if path := here(classes.path):
            from kindof.acquisition.classes import read_classes, understood_classes

            yield understood_classes(path, read_classes(path, **classes.reading()))


def check_source(plan: Plan, source: Source, files: list[Path], in_conda: bool) -> None:
    """Refuse files of another format or language than the study says, and a parser that is not installed."""
    from kindof.corpus.formats import require_format

    if source.format == "text" and source.parser == "stanza" and not in_conda and not find_spec("stanza"):
        raise InputError(
            'parsing with Stanza needs its extra, pip install ".[stanza]"; or set `parser: spacy`'
        )
    if source.path == SAMPLE or plan.files.in_storage:
        return
    present = [file for file in map(plan.files.local, files) if file.is_file()]
    for file in present:
        require_format(file, source.format, source.encoding)
    if source.check_language and present:
        from kindof.corpus.language import require_language, require_language_of_parsed

        language = language_of(source, plan.files)
        if source.format == "text":
            require_language(present, language, source.encoding, source.text_column)
        else:
            common = plan.language.words.get("common", []) if language == plan.language.code else []
            require_language_of_parsed(present, language, common, source.format, source.encoding)


def check_models_extra() -> None:
    if not find_spec("sentence_transformers"):
        raise InputError(NEEDS_EXTRA)
