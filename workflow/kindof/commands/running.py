"""The commands that start a study."""

import json
import os
import sys
from importlib.util import find_spec
from itertools import chain, count, pairwise
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from kindof.commands.options import Force
from kindof.errors import InputError
from kindof.storage.downloads.catalogue import PUBLISHED_DATASETS
from kindof.storage.whole import whole_files

TARGETS = ("all", "spaces", "unsupervised", "supervised", "patterns", "acquisition", "downloads")
_PACKAGE = Path(__file__).parent.parent
# A wheel carries the workflow inside the package; a checkout has it at its top.
WORKFLOW = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent.parent


def run(context: Context) -> None:
    """Run targets: spaces, unsupervised, supervised, patterns, acquisition or downloads; by default all.

    Options go to Snakemake, such as --configfile study.yaml, --cores 8 or --profile slurm.
    """
    from kindof.pipeline.study_file import read_study_file

    arguments = list(context.args)
    for option, value in pairwise(arguments):
        if option.startswith("--configfile") and "=" not in option:
            read_study_file(Path(value))  # whose faults Snakemake would not place
    targets = []
    # Snakemake would take a target after --configfile for one more file.
    for index in reversed(range(len(arguments))):
        earlier = arguments[index - 2 : index] if index > 1 else [""]
        if arguments[index] in TARGETS and earlier[0].startswith("--configfile"):
            targets.append(arguments.pop(index))
    for index, argument in enumerate(arguments[:-1]):
        if argument == "--profile" and (shipped := WORKFLOW / "profiles" / arguments[index + 1]).is_dir():
            arguments[index + 1] = str(shipped)
    elsewhere = any(argument.startswith(("--profile", "--executor")) for argument in arguments)
    defaults = [] if elsewhere or "SNAKEMAKE_PROFILE" in os.environ else ["--cores", "all"]
    workflow = [
        "--workflow-profile",
        str(WORKFLOW / "profiles/default"),
        "--snakefile",
        str(WORKFLOW / "Snakefile"),
    ]
    opening = next(
        (index for index, argument in enumerate(arguments) if argument.startswith("-")), len(arguments)
    )
    command = [*targets, *arguments[:opening], *defaults, *workflow, *arguments[opening:]]
    os.execv(sys.executable, [sys.executable, "-P", "-m", "snakemake", *command])


def init(
    corpus: Annotated[list[str] | None, Argument(help="Files, folders or globs.")] = None,
    format: Annotated[str | None, Option(help="conllu, wacky or text. Default: by the files' names.")] = None,
    pairs: Annotated[
        list[Path] | None, Option(help="A list of labelled pairs of your own; may repeat.")
    ] = None,
    out: Annotated[Path, Option("--out", "-o")] = Path("study.yaml"),
    force: Force = False,
) -> None:
    """Write a commented study for your corpus."""
    from jinja2 import Template

    from kindof.pipeline.corpus_plan import corpus_files

    if format not in (None, "conllu", "wacky", "text"):
        raise InputError(f"--format must be conllu, wacky or text, not {format!r}")
    name = "".join(filter(str.isalnum, out.stem)) or "study"
    sources = [
        (path, format or _format_by_name(corpus_files(path, Path("results", name))[0]))
        for path in corpus or []
    ]
    text = Template(Path(__file__).with_name("study.yaml.jinja").read_text(), trim_blocks=True).render(
        name=name,
        file=out,
        sources=sources or [("corpus", format or "text")],
        parser="stanza" if find_spec("stanza") else "spacy",
        pairs=_dataset_names(pairs or []),
        quoted=lambda value: json.dumps(value, ensure_ascii=False),
    )
    with whole_files(out, overwrite=force) as (draft,):
        draft.write_text(text, "utf-8")
    print(f"Wrote {out}. Read it, then: kindof run --configfile {out}")


def _dataset_names(paths: list[Path]) -> dict[str, str]:
    """Each file's stem, with a number where that is taken."""
    names: dict[str, str] = {}
    for path in paths:
        stem = "".join(filter(str.isalnum, path.stem)) or "pairs"
        numbered = (f"{stem}{number}" for number in count(2))
        taken = {*names, *PUBLISHED_DATASETS}
        names[next(name for name in chain([stem], numbered) if name not in taken)] = str(path)
    return names


def _format_by_name(path: Path) -> str:
    name = path.name.lower()
    return "conllu" if ".conll" in name else "wacky" if "wac" in name else "text"
