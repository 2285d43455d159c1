"""A study as the report describes it, without the defaults that it does not use."""

import glob
from pathlib import Path
from typing import Any

from kindof.pipeline.language import language_of, spacy_meta
from kindof.pipeline.plan import Plan
from kindof.pipeline.sections import Source
from kindof.pipeline.study import SAMPLE

_FORMATS = {"conllu": "CoNLL-U", "wacky": "WaCky", "text": "raw text"}


def described_study(plan: Plan) -> dict[str, Any]:
    """Return the keys that could have changed a result. An entry of a list has those that were given."""
    study, options = plan.study, {"mode": "json", "exclude_none": True}
    unused = {
        "memory_mb",
        "mirror",
        *["acquisition"] * (not plan.classes),
        *["supervised"] * (not plan.datasets),
    }
    keys = study.model_dump(**options, exclude=unused)  # type: ignore[arg-type]
    for name, given in study.model_dump(**options, exclude_unset=True).items():  # type: ignore[arg-type]
        if isinstance(given, list):
            keys[name] = given
    return _plain(keys)


def described_sources(plan: Plan) -> list[dict[str, str]]:
    return [
        {
            "name": _name(source),
            "path": source.path,
            "format": _FORMATS[source.format],
            "language": language_of(source, plan.files),
            "parser": _parser(plan, source),
        }
        for source in plan.study.corpus
    ]


def _plain(value: Any) -> Any:
    """Return keys as a person would write them: `dep` for an entry that only names it, and nothing empty."""
    if isinstance(value, dict):
        kept = {
            key: _plain(each)
            for key, each in value.items()
            if each not in ([], {}) and not (key in ("gpu", "plus_blend") and not each)
        }
        return kept["name"] if list(kept) == ["name"] else kept
    return list(map(_plain, value)) if isinstance(value, list) else value


def _name(source: Source) -> str:
    if source.path == SAMPLE:
        return "the sample corpus"
    plain = [part for part in Path(source.path).expanduser().absolute().parts if not glob.has_magic(part)]
    return plain[-1].partition(".")[0] or plain[-1]


def _parser(plan: Plan, source: Source) -> str:
    if source.format != "text":
        return "none; the files were parsed already"
    if source.parser == "stanza":
        return f"Stanza, {f'the models in {source.model}' if source.model else 'its default models'}"
    meta = spacy_meta(source, plan.files)
    return "spaCy, {lang}_{name} {version}".format(**meta) if meta else f"spaCy, {source.model}"
