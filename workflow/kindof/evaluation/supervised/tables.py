"""Tables 4 and 5 of the paper, the lexical split, and the matrix across datasets."""

from pathlib import Path

import numpy as np
import pandas as pd

from kindof.errors import TooSmall
from kindof.evaluation.datasets.pair_files import HYPERNYM
from kindof.evaluation.grid import CONFIGURATION, TASK, best_first, contrasts
from kindof.evaluation.metrics import summary
from kindof.evaluation.panels import PAPER
from kindof.evaluation.published import PAPER_MEASURES
from kindof.evaluation.supervised import panels
from kindof.evaluation.supervised.published import TABLE_4, TABLE_5
from kindof.evaluation.supervised.splits import SWITCHED, TEST, TRAIN
from kindof.evaluation.tables import configuration_of, relation_name, without_empty_published
from kindof.storage.display import Tables, save_table
from kindof.storage.parquet import read_table, write_table
from kindof.storage.scores import Configuration, StoredScores

CLASSIFIER = ["method", "vectors", "penalty", "strength"]
_CAPTIONS = {
    "table4": (
        f"Table 4 of {PAPER}. AP@100 on the 10%, after training on the 90%, with each winner picked on the "
        "test pairs as there."
    ),
    "table5": (
        f"Table 5 of {PAPER}. AP@100 before and after switched pairs are added: for the best classifier, for "
        "concat, for a control that sees only y, and for the best measure. "
        "A measure accepts as large a share of "
        "the training pairs as are hypernyms."
    ),
    "memorisation": (
        "AP@all of each method on the random split, and on a lexical one with no word in both parts. Each is"
        " the mean over its vectors, penalties and strengths, so nothing is picked."
    ),
    "cross": (
        "AP@all against all relations on each dataset's 10%, after training on another's 90% without the "
        "pairs that they share. Vector methods are means over the vectors."
    ),
}


def write_tables(
    *,
    runs: list[Path],
    grid: Path,
    splits: Path,
    scores: list[Path],
    metrics: Path,
    tables: Tables,
) -> None:
    found = pd.concat(read_table(path).to_pandas() for path in runs).reset_index(drop=True)
    if "cv_ap_at_all" not in found:
        raise TooSmall(
            "supervised: each dataset is too small, or has too few words with vectors; the tenth that tests "
            "and the rest must both hold hypernyms and other pairs"
        )
    first = ["dataset", "versus", "setting", *CLASSIFIER]
    write_table(metrics, found[[*first, *found.columns.drop(first)]])
    measured = read_table(grid).to_pandas().query("measure != 'blend'")  # its weights have seen the 10%
    if (papers := measured["measure"].isin(PAPER_MEASURES)).any():
        measured = measured[papers]
    rows = read_table(splits).to_pandas()
    made = {
        "table4": (_table_4(found, measured), panels.table_4),
        "table5": (_table_5(found, measured, rows, {path.stem: path for path in scores}), panels.table_5),
        "memorisation": (_memorisation(found), panels.memorisation),
        "cross": (_cross(found), panels.cross),
    }
    for name, (whole, lay_out) in made.items():
        save_table(tables[name], table := without_empty_published(whole), _CAPTIONS[name], lay_out(table))


def _role(found: pd.DataFrame, role: str) -> pd.DataFrame:
    return found[
        ~found["method"].isin(["y_only", "measures"]) if role == "supervised" else found["method"] == role
    ]


def _best(rows: pd.DataFrame, cross_validated: bool = False) -> pd.Series:
    ordered = (
        rows.sort_values("cv_ap_at_all", ascending=False, kind="stable")
        if cross_validated
        else best_first(rows, "ap_at_100")
    )
    return ordered.iloc[0] if len(rows) else pd.Series(index=rows.columns, dtype=float)


def _named(row: pd.Series) -> str:
    return (
        ""
        if pd.isna(row["method"])
        else f"{row['method']} {row['vectors']} {row['penalty']} C={row['strength']:g}"
    )


def _configuration(row: pd.Series) -> str:
    return "" if pd.isna(row["measure"]) else configuration_of(row)


def _measured(measured: pd.DataFrame, dataset: str, versus: str, split: str) -> pd.DataFrame:
    return measured[
        (measured["dataset"] == dataset) & (measured["versus"] == versus) & (measured["split"] == split)
    ]


def _table_4(found: pd.DataFrame, measured: pd.DataFrame) -> pd.DataFrame:
    table = []
    for (dataset, versus), task in found[found["setting"] == "random"].groupby(TASK, sort=False):
        row = {"dataset": dataset, "versus": relation_name(versus)}
        for how, cross_validated in (("on test", False), ("in training", True)):
            best = _best(_role(task, "supervised"), cross_validated)
            row |= {f"supervised, picked {how}": _named(best), f"supervised {how}": best["ap_at_100"]}
        row["supervised coverage"] = best["coverage"]
        on_test, in_training = (_measured(measured, dataset, versus, split) for split in ("val", "test"))
        trained = best_first(in_training, "ap_at_all")[CONFIGURATION].head(1).merge(on_test)
        for how, best in (("on test", _best(on_test)), ("in training", _best(trained))):
            row |= {
                f"unsupervised, picked {how}": _configuration(best),
                f"unsupervised {how}": best["ap_at_100"],
            }
        row["unsupervised coverage"] = best["coverage"]
        row |= {role: _best(_role(task, role), True)["ap_at_100"] for role in ("measures", "y_only")}
        columns = ("published concat", "published supervised", "published measure", "published unsupervised")
        published = dict(zip(columns, TABLE_4.get((dataset, versus), (None,) * 4), strict=True))
        table.append(row | {"chance": task["chance"].iloc[0]} | published)
    return pd.DataFrame(table)


def _table_5(
    found: pd.DataFrame, measured: pd.DataFrame, rows: pd.DataFrame, files: dict[str, Path]
) -> pd.DataFrame:
    table = []
    for (dataset, versus), switched in found[found["setting"] == SWITCHED].groupby(TASK, sort=False):
        original = found[found["setting"] == "random"].merge(switched[[*TASK, *CLASSIFIER]])
        lines: dict[str, tuple] = {}
        for role in ("supervised", "concat", "y_only"):
            before = _best(_role(original, role))
            if role == "concat" and _named(before) in ("", lines["supervised"][0]):
                continue
            after = switched[(switched[CLASSIFIER] == before[CLASSIFIER]).all(axis=1)].iloc[0]
            lines[role] = (
                _named(before),
                before["ap_at_100"],
                after["ap_at_100"],
                after["switched_accepted"],
                before["coverage"],
            )
        before = _best(_measured(measured, dataset, versus, "val"))
        if _configuration(before):
            again = _rescored(before, rows[rows["dataset"] == dataset], files)
            lines["unsupervised"] = (
                configuration_of(before),
                before["ap_at_100"],
                *again,
                before["coverage"],
            )
        for role, (name, was, now, accepted, coverage) in lines.items():
            share = f"{accepted:.0f} of {switched['switched_pairs'].iloc[0]:.0f}"
            published = TABLE_5.get((dataset, role), (None,) * 4)
            table.append(
                (dataset, relation_name(versus), role, name, was, now, now - was, share, coverage, *published)
            )
    columns = ["method", "original", "switched", "change", "taken for hypernyms"]
    published_columns = [f"published {column}" for column in columns if column != "change"]
    return pd.DataFrame(
        table, columns=["dataset", "versus", "kind", *columns, "coverage", *published_columns]
    )


def _rescored(best: pd.Series, rows: pd.DataFrame, files: dict[str, Path]) -> tuple[float, int]:
    """Return a measure's AP@100 with the switched pairs, and how many of them it accepts."""
    rows = rows[contrasts(rows["relation"])[best["versus"]] | (rows["random"] == SWITCHED)]
    chosen = Configuration(*best[CONFIGURATION])
    scores = StoredScores(files[chosen.measure])[chosen][rows["pair"]]
    positive = (rows["relation"] == HYPERNYM).to_numpy()
    trains, tested, added = ((rows["random"] == part).to_numpy() for part in (TRAIN, TEST, SWITCHED))
    threshold = np.sort(np.nan_to_num(scores[trains], nan=-np.inf))[-positive[trains].sum()]
    return summary(scores[tested | added], positive[tested | added])["ap_at_100"], int(
        (scores[added] >= threshold).sum()
    )


def _memorisation(found: pd.DataFrame) -> pd.DataFrame:
    within = found[found["setting"].isin(["random", "lexical"]) & (found["versus"] == "all")]
    table = within.groupby(["dataset", "method", "setting"], sort=False, as_index=False).agg(
        **{"AP@all": ("ap_at_all", "mean")},
        chance=("chance", "first"),
        coverage=("coverage", "mean"),
        **{"training pairs": ("training_pairs", "max"), "test pairs": ("test_pairs", "first")},
    )
    return table.sort_values(["dataset", "method"], kind="stable")


def _cross(found: pd.DataFrame) -> pd.DataFrame:
    table = found[found["setting"] == "cross"].groupby(["method", "trained_on", "dataset"], as_index=False)
    means = table[["ap_at_all", "chance", "coverage"]].mean()
    return means.rename(columns={"trained_on": "trained on", "dataset": "tested on", "ap_at_all": "AP@all"})
