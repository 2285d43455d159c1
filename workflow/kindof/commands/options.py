"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from kindof.answers.terminal import Format
from kindof.errors import InputError
from kindof.storage.headers import column_roles
from kindof.storage.layout import Layout

Folder = Annotated[
    Path | None,
    Option(
        "--results",
        "-r",
        envvar="KINDOF_RESULTS",
        help="The study's results folder. Default: this folder if it is one, or the only one in results/.",
    ),
]
StudyFile = Annotated[Path | None, Option("--configfile", help="A study file, in place of --results.")]
As = Annotated[Format, Option("--format", "-f", help="A table to read, or TSV or JSON for scripts.")]
Top = Annotated[int, Option("--top", "-n", min=1, help="How many to show.")]
Context = Annotated[str | None, Option(help="Default: the best on the validation splits.")]
Weighting = Annotated[str | None, Option(help="Default: the best on the validation splits.")]
Params = Annotated[list[str] | None, Option("--param", "-p", help="A hyper-parameter, such as n=100.")]
Columns = Annotated[
    str | None, Option(help="What each column of a file holds, such as _,x,y. Default: found out.")
]
Header = Annotated[
    bool | None, Option("--header/--no-header", help="Whether a file has one. Default: found out.")
]
TermFile = Annotated[
    Path | None, Option("--terms", help="A file with a term on each line, a table or an ontology.")
]
Force = Annotated[bool, Option("--force", help="Replace files that exist.")]


def results_folder(given: Path | None, study: Path | None) -> Path:
    if study:
        from kindof.pipeline.study_file import read_study_file

        return Path(str(read_study_file(study).get("results", "results/default"))).expanduser()
    if given or Layout.vocabulary().exists():
        return given or Path()
    found = sorted(path.parent for path in Path("results").glob(f"**/{Layout.vocabulary()}"))
    if len(found) != 1:
        choices = f"one of {', '.join(map(str, found))}" if found else "a study's results folder"
        raise InputError(f"give {choices} as --results" + ("" if found else ", or start with `kindof run`"))
    return found[0]


def terms_in(path: Path | None) -> list[str] | None:
    from kindof.discovery.lists import read_terms

    return read_terms(path) if path else None


def reading(columns: str | None, header: bool | None) -> dict[str, Any]:
    return {"columns": column_roles(columns.strip("[]").split(",")) if columns else None, "header": header}


def settings(context: str | None, weighting: str | None, params: list[str] | None) -> dict[str, Any]:
    given: dict[str, Any] = {"context": context, "weighting": weighting}
    for param in params or []:
        name, equals, value = param.partition("=")
        if not equals or name in ("word", "scorer", "scorers", "top", "pairs", "candidates", "name", "self"):
            raise InputError(f"--param must look like n=100, not {param!r}")
        given[name] = _number_or_text(value)
    return given


def _number_or_text(value: str) -> Any:
    try:
        return int(value) if value.lstrip("-").isdigit() else float(value)
    except ValueError:
        return value
