"""The commands that judge scorers: across studies, and by their errors."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import kindof
from kindof.answers.terminal import Format, show
from kindof.commands.options import As, Folder, Force, StudyFile, results_folder
from kindof.errors import notice
from kindof.storage.whole import whole_files

_TABLES, _FIGURES = (".csv", ".md", ".tex"), (".png", ".pdf")


def compare(
    studies: Annotated[list[Path], Argument(metavar="STUDY...", help="Results folders, or study files.")],
    scorer: Annotated[
        list[str] | None,
        Option(
            "--scorer", "-s", help="A measure, a family or `all`; may repeat. Default: each family's best."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        Option("--out", "-o", help="Write the table and a figure to OUT.csv, .md, .tex, .png and .pdf."),
    ] = None,
    resamples: Annotated[int, Option(min=1, help="Of the bootstrap.")] = 1000,
    format: As = Format.table,
    force: Force = False,
) -> None:
    """Finished studies on the same rows, each tested against the first."""
    folders = [results_folder(None, study) if study.is_file() else study for study in studies]
    table = kindof.compare(folders, [name for given in scorer or [] for name in given.split(",")], resamples)
    if out:
        from kindof.answers.comparison import CAPTION, comparison_panels
        from kindof.answers.report.comparison_figure import comparison_figure
        from kindof.answers.report.drawing import save_figure
        from kindof.storage.display import save_table

        stem = out.with_suffix("") if out.suffix in (*_TABLES, *_FIGURES) else out
        with whole_files(
            *(Path(f"{stem}{suffix}") for suffix in (*_TABLES, *_FIGURES)), overwrite=force
        ) as drafts:
            save_table(drafts[: len(_TABLES)], table, CAPTION, comparison_panels(table, resamples))
            save_figure(drafts[len(_TABLES) :], comparison_figure(table))
        notice(f"wrote the table to {stem}.csv, .md and .tex, and the figure to {stem}.png and .pdf")
    if format != Format.table:
        return show({"comparison": table}, format)
    from kindof.storage.display import p_text

    table["p"] = [p_text(p, resamples) for p in table["p"]]
    for dataset, rows in table.groupby("dataset", sort=False):
        title = (
            f"{dataset}: {rows['pairs'].iloc[0]:,} test rows, on which chance is {rows['chance'].iloc[0]:.3f}"
        )
        show(
            {title: rows[["scorer", "study", "AP@all", "low", "high", "change", "p", "coverage", "note"]]},
            format,
        )
    return None


def errors(
    scorer: Annotated[str | None, Option("--scorer", "-s", help="Default: each dataset's best.")] = None,
    dataset: Annotated[str | None, Option("--dataset", "-d", help="Default: all.")] = None,
    relation: Annotated[str | None, Option(help="The gold relation; `hypernym` gives the misses.")] = None,
    split: Annotated[str, Option(help="test, or val if you mean to tune on what you see.")] = "test",
    top: Annotated[int, Option("--top", "-n", min=1, help="How many of each relation.")] = 5,
    results: Folder = None,
    configfile: StudyFile = None,
    format: As = Format.table,
) -> None:
    """A scorer's worst false positives and misses."""
    table = kindof.Results(results_folder(results, configfile)).errors(scorer, dataset, relation, split, top)
    if format != Format.table or table.empty:
        return show({"Errors": table}, format)
    said = {"false positive": "are taken for hypernyms", "miss": "are missed", "no score": "have no score"}
    for (name, chosen, error, gold), rows in table.groupby(
        ["dataset", "scorer", "error", "relation"], sort=False
    ):
        count = f"{rows['errors'].iloc[0]:,} of {rows['pairs'].iloc[0]:,} {gold} pairs"
        show(
            {
                f"{name}, {chosen}: {count} {said[error]}": rows[
                    ["x", "y", "score", "x_count", "y_count", "evidence"]
                ]
            },
            format,
        )
    return None
