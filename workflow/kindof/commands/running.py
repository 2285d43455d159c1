"""The commands that start a study."""

import glob
import json
import os
import re
import signal
import sys
from difflib import get_close_matches
from importlib.util import find_spec
from itertools import chain, count, pairwise
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from kindof.commands.options import Force
from kindof.errors import InputError, notice, unknown_name
from kindof.storage.downloads.catalogue import PUBLISHED_DATASETS
from kindof.storage.streams import COMPRESSED_SUFFIXES
from kindof.storage.whole import whole_files

TARGETS = ("all", "spaces", "unsupervised", "supervised", "patterns", "discovery", "acquisition", "downloads")
_PACKAGE = Path(__file__).parent.parent
# A wheel carries the workflow inside the package; a checkout has it at its top.
WORKFLOW = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent.parent


def run(context: Context) -> None:
    """Run targets: spaces, unsupervised, supervised, patterns, discovery, acquisition or downloads;
    by default all.

    Options go to Snakemake, such as --configfile study.yaml, --cores 8 or --profile slurm.
    """
    from kindof.pipeline.signals import exit_on_ctrl_c

    exit_on_ctrl_c()
    from snakemake.cli import main

    from kindof.pipeline.study_file import read_study_file

    arguments = list(context.args)
    for option, value in pairwise(arguments):
        if option.startswith("--configfile") and "=" not in option:
            read_study_file(Path(value))  # whose faults Snakemake would not locate
    targets = []
    # Snakemake would take a target after --configfile for one more file.
    for index in reversed(range(len(arguments))):
        earlier = arguments[index - 2 : index] if index > 1 else [""]
        if arguments[index] in TARGETS and earlier[0].startswith("--configfile"):
            targets.append(arguments.pop(index))
    for index, argument in enumerate(arguments[:-1]):
        if argument == "--profile" and (shipped := WORKFLOW / "profiles" / arguments[index + 1]).is_dir():
            arguments[index + 1] = str(shipped)
    sized = any(
        re.match("--profile|--executor|--cores|--jobs|-[a-z]*[cje]", argument) for argument in arguments
    )
    defaults = [] if sized or "SNAKEMAKE_PROFILE" in os.environ else ["--cores", "all"]
    if sys.stderr.isatty() and not any(argument.startswith("--logger") for argument in arguments):
        defaults += ["--logger", "kindof"]
    workflow = [
        "--workflow-profile",
        str(WORKFLOW / "profiles/default"),
        "--snakefile",
        str(WORKFLOW / "Snakefile"),
    ]
    opening = next(
        (index for index, argument in enumerate(arguments) if argument.startswith("-")), len(arguments)
    )
    for target in set(arguments[:opening]) - set(TARGETS):
        # Any other may be a rule or a file, which Snakemake knows.
        if target.isalpha() and get_close_matches(target, TARGETS, cutoff=0.85):
            raise unknown_name("target", target, TARGETS)
    command = [*targets, *arguments[:opening], *defaults, *workflow, *arguments[opening:]]
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # a run goes on when its reader has gone
    main(command)


def init(
    corpus: Annotated[list[str] | None, Argument(help="Files, folders or globs.")] = None,
    format: Annotated[
        str | None, Option(help="conllu, wacky or text. Default: by what the files hold.")
    ] = None,
    language: Annotated[str, Option(help="A code such as de.")] = "en",
    parser: Annotated[
        str | None, Option(help="stanza or spacy. Default: stanza, if it is installed.")
    ] = None,
    pairs: Annotated[
        list[Path] | None, Option(help="A list of labelled pairs of your own; may repeat.")
    ] = None,
    out: Annotated[Path, Option("--out", "-o")] = Path("study.yaml"),
    force: Force = False,
) -> None:
    """Write a commented study for your corpus."""
    from jinja2 import Template

    if format not in (None, "conllu", "wacky", "text"):
        raise InputError(f"--format must be conllu, wacky or text, not {format!r}")
    if parser not in (None, "stanza", "spacy"):
        raise InputError(f"--parser must be stanza or spacy, not {parser!r}")
    name = "".join(filter(str.isalnum, out.stem)) or "study"
    sources = [
        found for path in corpus or [] for found in ([(path, format)] if format else _sources(path, name))
    ]
    text = Template(Path(__file__).with_name("study.yaml.jinja").read_text(), trim_blocks=True).render(
        name=name,
        file=out,
        sources=sources or [("corpus", format or "text")],
        parser=parser or ("stanza" if find_spec("stanza") else "spacy"),
        language=language,
        pairs=_dataset_names(pairs or []),
        quoted=lambda value: json.dumps(value, ensure_ascii=False),
    )
    with whole_files(out, overwrite=force) as (draft,):
        draft.write_text(text, "utf-8")
    print(f"Wrote {out}. Read it, then: kindof run --configfile {out}")


def _dataset_names(paths: list[Path]) -> dict[str, str]:
    """Return each file's stem, with a number where that is taken."""
    names: dict[str, str] = {}
    for path in paths:
        stem = "".join(filter(str.isalnum, path.stem)) or "pairs"
        numbered = (f"{stem}{number}" for number in count(2))
        taken = {*names, *PUBLISHED_DATASETS}
        names[next(name for name in chain([stem], numbered) if name not in taken)] = str(path)
    return names


def _sources(path: str, study: str) -> list[tuple[str, str]]:
    """Return paths and their formats. Where a folder has parsed files, the rest only come with them."""
    from kindof.corpus.formats import format_of
    from kindof.pipeline.user_files import corpus_files

    formats: dict[Path, str] = {}
    faults = []
    files = corpus_files(os.path.expanduser(path), Path("results", study))
    for file in files:
        try:
            formats[file] = format_of(file)
        except InputError as fault:
            faults.append(fault)
    parsed = {file: format for file, format in formats.items() if format != "text"}
    if faults and not parsed:
        raise faults[0]
    if not parsed or (len(parsed) == len(files) and len(set(parsed.values())) == 1):
        return [(path, formats[files[0]])]
    if left := [file for file in files if file not in parsed]:
        notice(f"{path}: leaving out {len(left):,} files that are not parsed text, such as {left[0]}")
    # A glob for each ending, where that finds just these files; otherwise each file by name.
    globs = {
        os.path.join(
            glob.escape(path),
            "**",
            "*" + "".join(file.suffixes[-2:] if file.suffix in COMPRESSED_SUFFIXES else [file.suffix]),
        ): format
        for file, format in parsed.items()
    }
    found = {
        Path(file): format for pattern, format in globs.items() for file in glob.glob(pattern, recursive=True)
    }
    return (
        list(globs.items()) if found == parsed else [(str(file), format) for file, format in parsed.items()]
    )
