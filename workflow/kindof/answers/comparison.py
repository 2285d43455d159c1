"""Finished studies side by side, on the rows that they all have."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from os.path import commonpath
from pathlib import Path

import numpy as np
import pandas as pd

from kindof.answers.finished import FinishedStudy
from kindof.errors import InputError, notice, unknown_name
from kindof.evaluation.bootstrap import interval, p_value, resampled
from kindof.evaluation.datasets.pair_files import HYPERNYM
from kindof.evaluation.metrics import average_precision
from kindof.evaluation.mistakes import picked_configuration
from kindof.evaluation.panels import noted, notes, pivoted
from kindof.evaluation.published import family_of
from kindof.storage.display import Panels, describe, p_text
from kindof.storage.parquet import metadata_of, open_table
from kindof.storage.scores import StoredScores

CAPTION = (
    "Test AP@all against all relations, on the rows that all the studies have. Each study picks the scorer's "
    "configuration on its own validation split. Intervals are 95%, by a bootstrap over the words x; "
    "the change "
    "and p are against the first study, on the same resamples. "
    "`known to all` is AP@all on the pairs that every "
    "study scores."
)
_ROW = ["dataset", "x", "y", "relation", "repeat"]


def compare(
    studies: Sequence[str | PathLike[str]],
    scorers: Sequence[str] | None = None,
    resamples: int = 1000,
    seed: int = 0,
) -> pd.DataFrame:
    """Return a row for each dataset, scorer and study, given the studies' results folders.

    A scorer is a measure, `all` for every measure, or a family, which stands for its best measure. By default
    they are the families.
    """
    opened = _named([FinishedStudy(folder) for folder in studies])
    measures = _measures(opened, scorers)
    grids = {name: study.grid() for name, study in opened.items()}
    table = []
    for dataset, rows in _shared_rows(opened).groupby("dataset", sort=False):
        positive = (rows["relation"] == HYPERNYM).to_numpy()
        if positive.all() or not positive.any():
            continue
        for scorer, members in measures.items():
            chosen = {
                name: picked_configuration(grid[grid["measure"].isin(members)], dataset)
                for name, grid in grids.items()
            }
            stored = {
                name: StoredScores(opened[name].score_files([each.measure])[each.measure])
                for name, each in chosen.items()
            }
            rankings = [stored[name][each][rows[f"pair of {name}"]] for name, each in chosen.items()]
            for name, figures in zip(
                opened, _figures(rankings, positive, rows["x"], resamples, seed), strict=True
            ):
                tokens = metadata_of(open_table(opened[name].layout.vocabulary()))["tokens"]
                row = {"dataset": dataset, "scorer": scorer, "study": name, "tokens": tokens, **figures}
                table.append(row | {"configuration": describe(*chosen[name]), "note": stored[name].note})
    if not table:
        raise InputError(
            "the studies have no test rows in common; give them a dataset of the same name and file"
        )
    return pd.DataFrame(table)


def _named(studies: list[FinishedStudy]) -> dict[str, FinishedStudy]:
    """Return the studies by their paths from the folder that holds them all."""
    folders = [study.folder.resolve() for study in studies]
    if len(set(folders)) < max(len(folders), 2):
        raise InputError("give two or more different studies to compare")
    root = Path(commonpath([folder.parent for folder in folders]))
    return {str(folder.relative_to(root)): study for folder, study in zip(folders, studies, strict=True)}


def _measures(studies: Mapping[str, FinishedStudy], asked: Sequence[str] | None) -> dict[str, list[str]]:
    """Return the measures that each scorer may stand for."""
    first, *others = (study.scorers for study in studies.values())
    if not (shared := [name for name in first if all(name in each for each in others)]):
        raise InputError("the studies have no measure in common")
    families = {
        family_of(name): [each for each in shared if family_of(each) == family_of(name)] for name in shared
    }
    known = families | {name: [name] for name in shared}
    names = [name for given in asked or families for name in (shared if given == "all" else [given])]
    for name in set(names) - known.keys():
        raise unknown_name("scorer of all these studies", name, known)
    return {name: known[name] for name in names}


def _shared_rows(studies: Mapping[str, FinishedStudy]) -> pd.DataFrame:
    """Return the test rows that all have, whatever their tags, with each study's number for the pair."""
    tables = []
    for name, study in studies.items():
        rows = study.labelled_rows().query("split == 'test'")
        rows = rows.assign(x=rows["x"].str[:-2], y=rows["y"].str[:-2])
        rows["repeat"] = rows.groupby(_ROW[:-1]).cumcount()
        tables.append(rows.set_index(_ROW)["pair"].rename(f"pair of {name}"))
    every = pd.concat(tables, axis=1)
    shared = every.dropna().astype(int)
    for dataset, rows in every.groupby("dataset"):
        if (kept := len(rows.dropna())) < len(rows):
            notice(
                f"{dataset}: only {kept:,} of its {len(rows):,} test rows are in every study, "
                "and are compared"
            )
    return shared.reset_index()


def _figures(
    rankings: list[np.ndarray], positive: np.ndarray, x: pd.Series, resamples: int, seed: int
) -> Iterator[dict]:
    draws = resampled(rankings, positive, x, resamples, seed)[:, 1]
    known = ~np.isnan(rankings).any(axis=0)
    found = [
        average_precision(each, positive, np.array([np.ones_like(known), known])).ap_at_all
        for each in rankings
    ]
    for number, (scores, (whole, on_known)) in enumerate(zip(rankings, found, strict=True)):
        yield {
            "AP@all": whole,
            **dict(zip(("low", "high"), interval(draws[number]), strict=True)),
            "change": whole - found[0][0] if number else np.nan,
            "p": p_value(draws[number], draws[0]) if number else np.nan,
            "chance": positive.mean(),
            "coverage": np.mean(~np.isnan(scores)),
            "known to all": on_known,
            "pairs": len(scores),
        }


def comparison_panels(table: pd.DataFrame, resamples: int) -> Panels:
    """Return a comparison as it is read: the figures with a column for each study, and then the tests."""
    table = table.assign(scorer=noted(table["scorer"], table["note"]), on=table["study"] + " ")
    baseline = table.assign(scorer="chance", **{"AP@all": table["chance"]})
    figures = pivoted(pd.concat([table, baseline]), ["dataset", "scorer"], "on", "AP@all")
    tests = table.assign(p=[p_text(p, resamples) for p in table["p"]])
    return {
        notes(table): figures.sort_values("dataset", kind="stable"),
        "The intervals, tests and coverage.": tests[
            ["dataset", "scorer", "study", "low", "high", "change", "p", "coverage", "known to all"]
        ],
    }
