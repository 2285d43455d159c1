"""The commands that put questions to a finished study."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import kindof
from kindof.answers.terminal import Format, show
from kindof.commands.options import (
    As,
    Columns,
    Context,
    Folder,
    Header,
    Params,
    StudyFile,
    TermFile,
    Top,
    Weighting,
    reading,
    results_folder,
    settings,
    terms_in,
)
from kindof.errors import InputError, notice

_SHOWN_ABSENCES = 5
_TITLES = {
    "pair": "The pair",
    "support": "What the confidence rests on: matches of x, or of terms that stand in for it",
    "blend": "What each term adds to blend",
    "contexts": "The heaviest contexts, by PLMI",
    "sentences": "Matches of the pair itself",
}


def score(
    words: Annotated[list[str], Argument(metavar="X Y | FILE", help="Two words, or a file of pairs.")],
    scorer: Annotated[
        list[str] | None, Option("--scorer", "-s", help="May repeat, or be `all`. Default: blend.")
    ] = None,
    context: Context = None,
    weighting: Weighting = None,
    param: Params = None,
    columns: Columns = None,
    header: Header = None,
    results: Folder = None,
    configfile: StudyFile = None,
    format: As = Format.table,
) -> None:
    """How far Y is a hypernym of X."""
    study = kindof.Results(results_folder(results, configfile))
    if len(words) > 2 or (len(words) == 1 and not Path(words[0]).exists()):
        raise InputError(
            "give two words, or the name of a file of pairs; put a term of several words in quotes"
        )
    pairs = [words] if len(words) == 2 else _listed_pairs(Path(words[0]), columns, header)
    names = [name for given in scorer or [study.default_scorer] for name in given.split(",")]
    table = study.score(pairs, names, **settings(context, weighting, param))
    unknown = table.loc[~table["known"], ["x", "y"]].stack().drop_duplicates()
    absent = unknown[study.lookup.count(study.lookup.resolve(unknown.tolist())) == 0]
    for word in absent.head(_SHOWN_ABSENCES):
        notice(study.lookup.absence(word))
    if len(absent) > _SHOWN_ABSENCES:
        notice(f"{len(absent) - _SHOWN_ABSENCES:,} more words are not in the vocabulary")
    if format == Format.table and len(table) == 1 and table.shape[1] > 8:
        table = table.drop(columns="known").melt(["x", "y"], var_name="scorer", value_name="score")
    show({"How far y is a hypernym of x": table}, format)


def _listed_pairs(path: Path, columns: str | None, header: bool | None) -> object:
    from kindof.evaluation.datasets.pair_files import read_pairs, understood

    pairs = read_pairs(path, **reading(columns, header))
    notice(understood(path, pairs))
    return pairs


def explain(
    x: str,
    y: str,
    context: Annotated[
        str | None, Option(help="The space to show. Default: the first by name, as dep is.")
    ] = None,
    top: Top = 8,
    results: Folder = None,
    configfile: StudyFile = None,
    format: As = Format.table,
) -> None:
    """The contexts and sentences behind a pair's score."""
    parts = kindof.Results(results_folder(results, configfile)).explain(x, y, context, top)
    if format == Format.table and len(parts.get("support", ())) and not len(parts.get("sentences", ())):
        parts.pop("sentences", None)
    show({_TITLES[name] if format == Format.table else name: table for name, table in parts.items()}, format)


def classify(
    words: Annotated[list[str] | None, Argument(metavar="WORD...", help="Nouns.")] = None,
    terms: TermFile = None,
    classes: Annotated[
        str | None,
        Option(
            "--level",
            "--classes",
            "-l",
            help="1 to 5, supersenses or your own. Default: the only set, or supersenses.",
        ),
    ] = None,
    top: Top = 3,
    results: Folder = None,
    configfile: StudyFile = None,
    format: As = Format.table,
) -> None:
    """The likeliest classes of nouns, and the features behind them."""
    if bool(words) == bool(terms):
        raise InputError("give nouns, or a file of them as --terms")
    study = kindof.Results(results_folder(results, configfile))
    classes = study.class_set(f"level{classes}" if classes and classes.isdigit() else classes)
    table = study.classify(terms_in(terms) or words or [], classes, top)
    show({f"The likeliest classes ({classes})": table}, format)
