"""Spearman's rho between each measure and the ratings of a graded dataset."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from kindof.evaluation.bootstrap import interval, resample_weights
from kindof.evaluation.panels import noted, notes
from kindof.storage.display import Tables, describe, save_table
from kindof.storage.parquet import read_table, write_table
from kindof.storage.scores import StoredScores

_CAPTION = (
    "Spearman's rho with the ratings of the test split, with a 95% bootstrap interval over the words x. "
    "Each measure's configuration is picked on validation. A pair with no score gets the median score; "
    "chance is 0."
)


def write_graded(
    *, rows: Path, scores: list[Path], metrics: Path, tables: Tables, resamples: int, seed: int
) -> None:
    """Write a row for each dataset and measure."""
    datasets = read_table(rows).to_pandas().groupby("dataset", sort=False)
    found = pd.DataFrame(
        {"dataset": name, **row}
        for name, rated in datasets
        for row in _judged(rated, scores, resamples, seed)
    )
    found = found.sort_values(["dataset", "rho"], ascending=[True, False], kind="stable")
    write_table(metrics, found)
    shown = found.assign(
        scorer=[describe(*row) for row in found[["measure", "params", "context", "weighting"]].to_numpy()],
        interval=[
            f"{low:.3f} to {high:.3f}" if low == low else ""
            for low, high in found[["low", "high"]].to_numpy()
        ],
    )
    shown = shown[["dataset", "scorer", "rho", "interval", "coverage", "pairs", "note"]]
    narrow = shown.assign(scorer=noted(shown["scorer"], shown["note"])).drop(columns="note")
    save_table(tables["graded"], shown, _CAPTION, {notes(shown): narrow})


def spearman(scores: np.ndarray, ratings: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """Return rho for each row of `weights`, which says how often each pair counts.

    NaN is the median score.
    """
    counted = np.ones((1, len(scores))) if weights is None else weights.astype(float)
    known = scores[~np.isnan(scores)]
    filled = np.where(np.isnan(scores), np.median(known) if len(known) else 0, scores)
    a, b = (_centred_ranks(values, counted) for values in (filled, ratings))
    with np.errstate(invalid="ignore"):
        return (counted * a * b).sum(axis=1) / np.sqrt(
            (counted * a * a).sum(axis=1) * (counted * b * b).sum(axis=1)
        )


def _centred_ranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    order = np.argsort(values)
    _, starts, tie = np.unique(values[order], return_index=True, return_inverse=True)
    sizes = np.add.reduceat(weights[:, order], starts, axis=1)
    middles = sizes.cumsum(axis=1) - sizes / 2 - weights.sum(axis=1, keepdims=True) / 2
    return middles[:, tie[np.argsort(order)]]


def _judged(rated: pd.DataFrame, files: list[Path], resamples: int, seed: int) -> Iterator[dict]:
    val, test = (rated[rated["split"] == split] for split in ("val", "test"))
    ratings = test["score"].to_numpy()
    for stored in map(StoredScores, files):
        best = stored.configurations[0]
        if len(val):
            fits = [spearman(values[val["pair"]], val["score"].to_numpy())[0] for _, values in stored.items()]
            best = stored.configurations[np.nan_to_num(fits, nan=-1).round(12).argmax()]
        scores = stored[best][test["pair"]]
        rho = spearman(scores, ratings)[0]
        draws = (
            spearman(scores, ratings, weights) for weights in resample_weights(test["x"], resamples, seed)
        )
        low, high = (rho, rho) if np.isnan(rho) else interval(np.concatenate(list(draws)))
        figures = {"rho": rho, "low": low, "high": high, "coverage": np.mean(~np.isnan(scores))}
        yield best._asdict() | figures | {"pairs": len(test), "note": stored.note}
