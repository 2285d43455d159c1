"""The commands that move spaces, scores and pairs in and out."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import kindof
from kindof.commands.options import Folder, Force, StudyFile, results_folder
from kindof.storage.layout import Layout
from kindof.storage.lineage import require_current
from kindof.storage.whole import dissect_files, whole_files

export = Typer(
    help="Write the corpus, a space, the scores or the pairs as text.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


def import_space(
    cells: Annotated[Path, Argument(help="A .sm file of counts, with its .rows and .cols beside it.")],
    folder: Annotated[Path, Argument(help="Where to put the space.")],
    encoding: str = "utf-8",
    force: Force = False,
) -> None:
    """Make a space for kindof.Space.load. To put one in the grid, list it under `spaces` in the study."""
    from kindof.spaces import dissect, weighting

    files = [folder / path.name for path in Layout(Path()).space("any")]
    with whole_files(*files, overwrite=force) as (words, contexts, counts, *matrices):
        dissect.import_space(
            **dissect_files(cells), words=words, contexts=contexts, counts=counts, encoding=encoding
        )
        for matrix in matrices:
            weighting.write_weighting(counts=counts, matrix=matrix, weighting=matrix.stem)


@export.command()
def space(
    context: Annotated[str, Argument(help="Such as dep; or the folder of a space.")],
    prefix: Annotated[Path, Argument(help="The files are PREFIX.sm, PREFIX.rows and PREFIX.cols.")],
    weighting: str = "freq",
    results: Folder = None,
    configfile: StudyFile = None,
    force: Force = False,
) -> None:
    """A space in the format of DISSECT and the 2017 scripts."""
    from kindof.spaces.dissect import export_space

    is_folder = Path(context, Layout.words().name).exists()
    folder = (
        Path(context)
        if is_folder
        else kindof.Results(results_folder(results, configfile)).space_folder(context)
    )
    loaded = kindof.Space.load(folder, weighting)
    with whole_files(*dissect_files(prefix).values(), overwrite=force) as (cells, rows, columns):
        export_space(cells, rows, columns, loaded)


@export.command()
def scores(
    out: Annotated[Path, Argument(help="The TSV file to write.")],
    scorer: Annotated[list[str] | None, Option("--scorer", "-s", help="May repeat. Default: all.")] = None,
    results: Folder = None,
    configfile: StudyFile = None,
    force: Force = False,
) -> None:
    """Each row of each dataset, with its score in each configuration."""
    from kindof.answers.exporting import score_tables
    from kindof.storage.tsv import tsv

    study = kindof.Results(results_folder(results, configfile))
    tables = score_tables(study, scorer or study.scorers)
    with whole_files(out, overwrite=force) as (draft,), open(draft, "wb") as file:
        file.writelines(tsv(table, header=not number) for number, table in enumerate(tables))


@export.command()
def corpus(
    out: Annotated[Path, Argument(help="The CoNLL-U file to write; it may end in .gz, .xz or .zst.")],
    results: Folder = None,
    configfile: StudyFile = None,
    force: Force = False,
) -> None:
    """The parsed corpus."""
    from xopen import xopen

    from kindof.answers.exporting import token_folders
    from kindof.corpus.conllu import conllu_blocks

    folders = token_folders(kindof.Results(results_folder(results, configfile)))
    with whole_files(out, overwrite=force) as (draft,), xopen(draft, "wb", threads=0) as file:
        for block in conllu_blocks(folders):
            file.write(block)


@export.command()
def pairs(
    out: Annotated[Path, Argument(help="The TSV file to write.")],
    results: Folder = None,
    configfile: StudyFile = None,
    force: Force = False,
) -> None:
    """The pairs that another model must score to join the tables, the 2018 benchmark's among them."""
    import pyarrow as pa

    from kindof.storage.parquet import read_table
    from kindof.storage.tsv import tsv

    layout = Layout(results_folder(results, configfile))
    require_current(layout, layout.pairs())
    tables = [read_table(layout.pairs())]
    if (suite := layout.suite_pairs()).exists():
        tables.append(read_table(suite, ["typed_x", "typed_y"]).rename_columns(["x", "y"]))
    distinct = (
        pa.concat_tables(tables, promote_options="permissive")
        .group_by(["x", "y"], use_threads=False)
        .aggregate([])
    )
    with whole_files(out, overwrite=force) as (draft,):
        draft.write_bytes(tsv(distinct))
