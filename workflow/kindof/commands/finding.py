"""The commands that find terms, their hypernyms and hyponyms, and taxonomies."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import kindof
from kindof.answers.terminal import Format, show
from kindof.commands.options import (
    As,
    Columns,
    Context,
    Folder,
    Force,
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
from kindof.storage.whole import whole_files

_SHOWN_TERMS = 50
_NAMED = 5  # terms in one notice


def terms(
    top: Annotated[
        int | None, Option("--top", "-n", min=1, help="Default: 50 in a table, and else all.")
    ] = None,
    results: Folder = None,
    configfile: StudyFile = None,
    format: As = Format.table,
) -> None:
    """The corpus's terms, the best first."""
    study = kindof.Results(results_folder(results, configfile))
    show(
        {"The corpus's terms": study.terms(top or (_SHOWN_TERMS if format == Format.table else None))}, format
    )


def search(role: str) -> Callable[..., None]:
    def command(
        term: Annotated[str | None, Argument(help="In quotes, if it has several words.")] = None,
        terms: TermFile = None,
        candidates: Annotated[Path | None, Option(help="A file of the only answers allowed.")] = None,
        scorer: Annotated[
            str | None, Option("--scorer", "-s", help="`search`, or any of the study's measures.")
        ] = None,
        top: Top = 10,
        context: Context = None,
        weighting: Weighting = None,
        param: Params = None,
        results: Folder = None,
        configfile: StudyFile = None,
        format: As = Format.table,
    ) -> None:
        if (term is None) == (terms is None):
            raise InputError("give one term, or a file of them as --terms")
        study = kindof.Results(results_folder(results, configfile))
        asked = terms_in(terms) or [str(term)]
        table = getattr(study, role)(
            asked, scorer, top, terms_in(candidates), **settings(context, weighting, param)
        )
        if scorer not in (None, "search") or table["confidence"].isna().any():
            shown = table if format != Format.table else table.iloc[:, :4]
            return show({f"The likeliest {role}, by {scorer or study.default_scorer}": shown}, format)
        _say_what_stood_in(study, asked)
        if format != Format.table:
            return show({role: table}, format)
        return _show_answers(role, asked, table)

    return command


def taxonomy(
    out: Annotated[Path, Option("--out", "-o", help="The file to write: .csv, .ttl (SKOS), .owl or .obo.")],
    terms: TermFile = None,
    into: Annotated[
        str | None, Option(help="An ontology to place the terms in: SKOS, OWL, OBO, a table, or `wordnet`.")
    ] = None,
    min_confidence: Annotated[
        float | None, Option(min=0, max=1, help="Of an edge. Default: 0.2, or 0.03 with --into.")
    ] = None,
    columns: Columns = None,
    header: Header = None,
    results: Folder = None,
    configfile: StudyFile = None,
    force: Force = False,
) -> None:
    """A draft hierarchy of the corpus's main terms, or of yours."""
    from kindof.discovery.export import SUFFIXES, write_taxonomy

    if out.suffix.lower() not in SUFFIXES:
        raise InputError(f"{out}: the name must end in one of {', '.join(SUFFIXES)}")
    if not into and (columns or header is not None):
        raise InputError("--columns and --header describe --into; in --terms, head the column `term`")
    for read in (terms, into and Path(into)):
        if read and out.exists() and Path(read).exists() and out.samefile(read):
            raise InputError(f"{out} is read by this command, and is never altered; choose another name")
    study = kindof.Results(results_folder(results, configfile))
    with whole_files(out, overwrite=force) as (draft,):
        listed, ontology = terms_in(terms), study.ontology(into, **reading(columns, header)) if into else None
        edges = study.taxonomy(listed, ontology, min_confidence)
        write_taxonomy(draft, edges, ontology.ids_of(edges["term"]) if ontology else {})
    placed = edges[edges["parent"] != ""]
    notice(
        f"wrote {out}: {placed['term'].nunique():,} of {edges['term'].nunique():,} terms have a parent, "
        f"and {(placed['confidence'] >= 0.5).sum():,} edges have a confidence of 0.5 or more"
    )


def _say_what_stood_in(study: Any, asked: list[str]) -> None:
    absent = study.search.absent(asked)
    if len(asked) > 1 and absent:
        unknown = len(absent) == len(asked) and not any(map(study.search.stand_in, absent[:200]))
        notice(
            f"the corpus lacks {'all' if len(absent) == len(asked) else f'{len(absent):,}'} of the "
            f"{len(asked):,} terms, "
            f"such as {absent[0]!r}"
            + (
                ", and their head words; check that the study is of their field and language"
                if unknown
                else "; `basis` says what stood in"
            )
        )
    elif absent and (head := study.search.stand_in(absent[0])):
        notice(f"the corpus lacks {absent[0]!r}, so its head {head!r} stands in")
    elif absent:
        notice(f"{study.lookup.absence(study.lookup.tagged(absent[0]))}; only its spelling is used")


def _show_answers(role: str, asked: list[str], table: Any) -> None:
    """Show the answers that are worth reading, and name the terms that have no good one."""
    from kindof.discovery.search import GOOD_CONFIDENCE, SLIGHT_CONFIDENCE

    good = set(table.loc[table["confidence"] >= GOOD_CONFIDENCE, "query"])
    shown = table.loc[
        table["confidence"] >= SLIGHT_CONFIDENCE, ["query", "answer", "confidence", "basis", "count"]
    ]
    if len(asked) == 1:
        title = (
            f"The likeliest {role} of {asked[0]}" if good else f"No good answer for {asked[0]}; weak guesses"
        )
        return show({title: shown.drop(columns="query")}, Format.table)
    show({f"The likeliest {role}": shown}, Format.table)
    if poor := [term for term in dict.fromkeys(asked) if term not in good]:
        notice(
            f"no good answer for {len(poor):,} of the terms: "
            f"{', '.join(poor[:_NAMED])}{', …' * (len(poor) > _NAMED)}"
        )
    return None
