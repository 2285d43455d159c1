"""The benchmark's metrics for every scorer."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from kindof.evaluation import panels
from kindof.evaluation.bootstrap import interval, p_value, resampled
from kindof.evaluation.metrics import average_precision
from kindof.evaluation.suite.pairs import DETECTION
from kindof.evaluation.suite.tasks import (
    graded_correlation,
    preferred_direction,
    thresholded_accuracy,
    unknown_last,
)
from kindof.parallel import in_threads
from kindof.storage.display import Tables, describe, save_table
from kindof.storage.parquet import read_table, write_table
from kindof.storage.scores import Configuration, StoredScores

_COUNTED_IN = {"corpus": "this study's", "published": "Roller et al.'s"}
PUBLISHED = {
    "Roller et al. (2018), as published": (0.76, 0.48, 0.84, 0.44, 0.96),
    "SPON, as published": (0.81, 0.50, 0.91, 0.50, 0.98),
}


def write_suite(
    *, rows: Path, scores: dict[str, list[Path]], metrics: Path, tables: Tables, resamples: int, seed: int
) -> None:
    """Write every scorer's metrics. `scores` lists their files for each source of pattern counts."""
    datasets = dict(list(read_table(rows).to_pandas().groupby("dataset")))
    stored = {path: next(StoredScores(path).items()) for paths in scores.values() for path in paths}
    found = dict(
        zip(stored, in_threads(lambda path: _metrics(*stored[path], datasets, seed), stored), strict=True)
    )

    def resample(name: str) -> dict[Path, np.ndarray]:
        test = datasets[name].query("fold == 'test'")
        rankings = [unknown_last(each[test["pair"]]) for _, each in stored.values()]
        return dict(
            zip(
                stored,
                resampled(rankings, test["gold"].to_numpy() > 0, test["x"], resamples, seed)[:, 1],
                strict=True,
            )
        )

    draws = dict(zip(DETECTION, in_threads(resample, DETECTION), strict=True))
    table = []
    for counts, paths in scores.items():
        for path in paths:
            configuration = stored[path][0]._asdict()
            for (task, dataset, split), value in found[path].items():
                row = {"scorer": configuration["measure"], "counts": counts, "task": task, "dataset": dataset}
                row |= {"split": split, "value": value, **configuration}
                tested = datasets[dataset]
                tested = (
                    tested[tested["fold"] == split] if task != "direction" or dataset == "bless" else tested
                )
                row["coverage"] = np.mean(~np.isnan(stored[path][1][tested["pair"]]))
                if (task, split) == ("detection", "test"):
                    best = max(paths, key=lambda other: found[other][task, dataset, split])
                    row["low"], row["high"] = interval(draws[dataset][path])
                    row["p_against_best"] = p_value(draws[dataset][path], draws[dataset][best])
                table.append(row)
    results = pd.DataFrame(table)
    write_table(metrics, results.drop(columns="measure"))
    notes = {path.stem: StoredScores(path).note for path in stored}
    # A measure that reads no pattern counts is the same with the published ones, and is shown once.
    repeated = {path.stem for path in scores.get("corpus", []) if path in scores.get("published", [])}
    overview = _overview(results[(results["counts"] == "corpus") | ~results["scorer"].isin(repeated)], notes)
    shown = overview.assign(scorer=panels.noted(overview["scorer"], overview["note"]))
    names = ["scorer", "pattern counts"]
    others = [name for name in overview if name.startswith(("direction", "hyperlex"))]
    save_table(
        tables["suite"],
        overview,
        "The benchmark of Roller et al. (2018): AP@all on its test folds. "
        "Each scorer's configuration is picked by "
        "its mean on the validation folds. The last rows are other systems' published figures.",
        {
            panels.notes(overview): shown[[*names, *DETECTION, "mean", "mean coverage"]],
            "Its other tasks: accuracy for direction, and Spearman's rho for HyperLex.": shown[
                names + others
            ].dropna(subset=others, how="all"),
        },
    )


def _metrics(
    configuration: Configuration, scores: np.ndarray, datasets: dict[str, pd.DataFrame], seed: int
) -> dict[tuple[str, ...], float]:
    def columns(rows: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return scores[rows["pair"]], scores[rows["reverse"]], rows["gold"].to_numpy()

    def folds(name: str) -> Iterator[tuple[str, tuple[np.ndarray, np.ndarray, np.ndarray]]]:
        return ((fold, columns(datasets[name][datasets[name]["fold"] == fold])) for fold in ("val", "test"))

    metrics: dict[tuple[str, ...], float] = {}
    for name in DETECTION:
        for fold, (forward, _, gold) in folds(name):
            metrics["detection", name, fold] = average_precision(unknown_last(forward), gold > 0).ap_at_all[0]
    # In the authors' SVD, rounding noise settles the pairs with an unknown word; a half is its expectation.
    tie = 0.5 if configuration.measure == "hearst_svd" else 0
    for fold, (forward, backward, gold) in folds("bless"):
        metrics["direction", "bless", fold] = preferred_direction(forward[gold > 0], backward[gold > 0], tie)
    forward, _, gold = columns(datasets["wbless"])
    metrics["direction", "wbless", "test"] = thresholded_accuracy(forward, np.ones(len(gold)), gold, seed)
    forward, backward, gold = columns(datasets["bibless"])
    strength, direction = np.maximum(forward, backward), np.where(forward >= backward, 1, -1)
    metrics["direction", "bibless", "test"] = thresholded_accuracy(strength, direction, gold, seed)
    train, _, _ = columns(datasets["hyperlex"].query("fold == 'train'"))
    for fold, (forward, _, gold) in folds("hyperlex"):
        metrics["graded", "hyperlex", fold] = graded_correlation(forward, gold, train)
    return metrics


def _overview(results: pd.DataFrame, notes: dict[str, str]) -> pd.DataFrame:
    tested = results[results["split"] == "test"]
    tested = tested.assign(
        scorer=[describe(*row) for row in tested[list(Configuration._fields)].to_numpy()],
        column=tested["dataset"].mask(tested["task"] == "direction", "direction " + tested["dataset"]),
        note=tested["scorer"].map(notes),
        **{"pattern counts": tested["counts"].map(_COUNTED_IN)},
    )
    keys = ["scorer", "pattern counts", "note"]
    wide = tested.pivot(index=keys, columns="column", values="value")[tested["column"].unique()]
    wide["mean coverage"] = tested[tested["task"] == "detection"].groupby(keys)["coverage"].mean()
    published = pd.DataFrame(
        {"scorer": name, "pattern counts": "its own", "note": "", **dict(zip(DETECTION, row, strict=True))}
        for name, row in PUBLISHED.items()
    )
    ours, theirs = (
        each.assign(mean=each[list(DETECTION)].mean(axis=1)) for each in (wide.reset_index(), published)
    )
    return pd.concat(
        [ours.sort_values(["pattern counts", "mean"], ascending=False), theirs], ignore_index=True
    )
