"""Fit the weights of `blend`, and ablate its terms. Only validation rows are read.

    python -m benchmarks.blend RESULTS

RESULTS is a finished `patterns` run with the paper's four datasets and `suite: [corpus, published]`.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from kindof.evaluation.metrics import average_precision
from kindof.evaluation.suite.pairs import DETECTION
from kindof.patterns.evidence import evidence
from kindof.sampling import sample_keys
from kindof.storage.display import markdown
from kindof.storage.parquet import read_table
from kindof.terms import Terms, coded

FOLDS = 3
FAMILIES = {
    "neighbours": "neighbours",
    "likeness to a class": "x_like",
    "patterns altogether": "matches|neighbours|x_like|y_is_a_class",
    "vectors altogether": "neighbours|x_like|same_topic|y_more_general",
}


def validation_rows(results: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each row's group, dataset, label and fold; and its terms."""
    suite = read_table(results / "suite/rows.parquet").to_pandas()
    suite = suite[(suite["fold"] == "val") & suite["dataset"].isin(DETECTION)]
    paper = read_table(results / "pairs/rows.parquet").to_pandas().query("split == 'val'")
    groups = {
        "benchmark, corpus": (suite, suite["gold"] > 0, "suite/pairs.parquet", "corpus"),
        "benchmark, plus published": (suite, suite["gold"] > 0, "suite/pairs.parquet", "published"),
        "paper's datasets": (paper, paper["relation"] == "hyper", "pairs/distinct.parquet", "corpus"),
    }
    rows, terms = [], []
    for group, (listed, label, file, counts) in groups.items():
        pairs = read_table(results / file).take(listed["pair"].to_numpy())
        terms.append(
            pd.DataFrame(evidence(Terms(*coded(pairs["x"], pairs["y"]), results, counts)), dtype=float)
        )
        fold = sample_keys(pairs["x"].to_pylist(), 0) % FOLDS
        rows.append(
            pd.DataFrame({"group": group, "dataset": listed["dataset"], "label": label, "fold": fold})
        )
    return pd.concat(rows, ignore_index=True), pd.concat(terms, ignore_index=True)


def fit(rows: pd.DataFrame, terms: pd.DataFrame) -> pd.Series:
    """Logistic regression, in which each dataset weighs about the same and has an intercept of its own."""
    task = rows["group"] + rows["dataset"]
    share = rows.groupby(task)["label"].transform("mean")
    weight = 1 / task.map(task.value_counts()) / (share * (1 - share)) ** 0.75
    spread = terms.std().clip(lower=0.1)
    features = np.hstack([terms / spread, 10 * pd.get_dummies(task)])
    model = LogisticRegression(C=0.05, solver="newton-cholesky").fit(
        features, rows["label"], weight / weight.mean()
    )
    return model.coef_[0, : terms.shape[1]] / spread


def cross_validated(rows: pd.DataFrame, terms: pd.DataFrame) -> pd.Series:
    """The mean AP@all of each group, with no x both fitted and scored."""
    held = [rows["fold"] == fold for fold in range(FOLDS)]
    scored = rows.assign(score=pd.concat(terms[out] @ fit(rows[~out], terms[~out]) for out in held))
    by_dataset = scored.groupby(["group", "dataset"])[["score", "label"]].apply(
        lambda task: average_precision(task["score"].to_numpy(), task["label"].to_numpy()).ap_at_all[0]
    )
    return by_dataset.groupby("group").mean()


def main(results: Path) -> None:
    rows, terms = validation_rows(results)
    print("WEIGHTS =", {name: round(weight, 2) for name, weight in fit(rows, terms).items()}, "\n")
    left_out = {"nothing": []} | {name: [name] for name in terms}
    left_out |= {name: list(terms.filter(regex=pattern)) for name, pattern in FAMILIES.items()}
    table = pd.DataFrame(
        {name: cross_validated(rows, terms.drop(columns=out)) for name, out in left_out.items()}
    )
    print(
        markdown(
            table.T.reset_index(names="without"), "Mean AP@all, cross-validated inside the validation folds."
        )
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
