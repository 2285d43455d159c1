"""Fit the weights of `blend`, and ablate its terms.

    python -m benchmarks.blend RESULTS

RESULTS is a finished `patterns` run of workflow/studies/wikipedia.yaml.
Validation rows and pairs from WordNet are fitted, but only those that no test fold holds, either way round.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from kindof.corpus.lookup import Lookup
from kindof.evaluation.datasets.from_wordnet import Relations, around_concepts, once_per_slot
from kindof.evaluation.metrics import average_precision
from kindof.evaluation.suite.pairs import DETECTION
from kindof.evaluation.wordnet.graph import WordNet
from kindof.measures import blend
from kindof.patterns.evidence import blend_terms
from kindof.scoring import Scorers
from kindof.storage.display import markdown
from kindof.storage.layout import Layout

FEWEST_TRUE = 20
SWITCHED_WEIGHT = 0.05  # more costs more against all relations than it gains on switched pairs
SWITCHED = 3  # false pairs for each true one
FAMILIES = {
    "neighbours": "neighbours",
    "likeness to a class": "x_like",
    "patterns altogether": "matches|neighbours|x_like|y_is_a_class",
    "vectors altogether": "neighbours|x_like|same_topic|y_more_general",
}


def untested_rows(results: Layout) -> pd.DataFrame:
    """Return the `group`, `dataset`, `x`, `y` and `label` of each row that may be fitted."""
    paper, suite = pd.read_parquet(results.rows()), pd.read_parquet(results.suite_rows())
    suite[["x", "y"]] = pd.read_parquet(results.suite_pairs())[["x", "y"]].to_numpy()[suite["pair"]]
    suite = suite.assign(split=suite["fold"], label=suite["gold"] > 0, group="benchmark")
    rows = pd.concat(
        [paper.assign(label=paper["relation"] == "hyper", group="paper"), suite], ignore_index=True
    )
    rows = pd.concat([rows, _wordnet_rows(results)], ignore_index=True)
    tested = set(_unordered(rows[rows["split"] == "test"]))
    rows = rows[(rows["split"] == "val") & ((rows["group"] != "benchmark") | rows["dataset"].isin(DETECTION))]
    rows = rows[["group", "dataset", "x", "y", "label"]].astype({"label": bool})
    rows = pd.concat([rows, *(_switched(each, rows) for _, each in rows.groupby(["group", "dataset"]))])
    rows = rows[[pair not in tested for pair in _unordered(rows)]]
    # ROOT09 is drawn from these two, whose true pairs are nearly all tested somewhere.
    pooled = (rows["group"] == "paper") & rows["dataset"].isin(["BLESS", "EVALution"])
    rows = rows.assign(dataset=rows["dataset"].mask(pooled, "ROOT09"))
    return rows[rows.groupby(["group", "dataset"])["label"].transform("sum") >= FEWEST_TRUE]


def _wordnet_rows(results: Layout) -> pd.DataFrame:
    """Return the two datasets that WordNet gives as `test` rows, and more pairs of other concepts as `val`.

    Few of the published datasets' true pairs are in no test fold, so these make up the number.
    """
    lookup, wordnet = Lookup(*results.need("vocabulary")), WordNet(results.wordnet(edition="wordnet"))
    words = lookup.spelled(lookup.words.filter(lookup.reachable(lookup.words)), wordnet.senses).to_pylist()
    relations, columns = Relations(wordnet, words), ["x", "y", "relation"]
    tested = pd.DataFrame([*around_concepts(relations, 0), *once_per_slot(relations, 0)], columns=columns)
    relations.words -= set(tested["x"])
    relations.words |= set(tested["y"])
    more = pd.DataFrame(
        [pair for seed in (1, 2, 3) for pair in around_concepts(relations, seed)], columns=columns
    )
    more = more.drop_duplicates(["x", "y"]).assign(split="val", group="WordNet", dataset="WordNet")
    return pd.concat([tested.assign(split="test"), more.assign(label=more["relation"] == "hyper")]).fillna(
        {"label": False}
    )


def _unordered(rows: pd.DataFrame) -> list[frozenset[str]]:
    return list(map(frozenset, zip(rows["x"].str[:-2], rows["y"].str[:-2], strict=True)))


def _switched(dataset: pd.DataFrame, every: pd.DataFrame) -> pd.DataFrame:
    """Return a dataset's true pairs, and false ones of the same words."""
    true = dataset[dataset["label"]].assign(group="switched")
    false = pd.concat(
        true.assign(y=true["y"].sample(frac=1, random_state=turn).to_numpy(), label=False)
        for turn in range(SWITCHED)
    )
    known = set(_unordered(every[every["label"]]))
    return pd.concat([true, false[[pair not in known and len(pair) > 1 for pair in _unordered(false)]]])


def with_terms(results: Layout, rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the rows that have a score, the benchmark's with and without published counts; and
    their terms.
    """
    published = rows[rows["group"] == "benchmark"].assign(group="benchmark, plus published")
    tables = []
    for counts, chosen in (("corpus", rows), ("published", published)):
        scorers = Scorers({need: results.need(need, counts) for need in ("vocabulary", *blend.NEEDS)})
        pairs = scorers.pairs(chosen["x"], chosen["y"])
        tables.append(pd.DataFrame(blend_terms(pairs, *map(scorers.needs.open, blend.NEEDS)), dtype=float))
    rows, terms = pd.concat([rows, published], ignore_index=True), pd.concat(tables, ignore_index=True)
    scored = terms.pop("no_evidence") == 0
    return rows[scored], terms[scored]


def fit(rows: pd.DataFrame, terms: pd.DataFrame) -> pd.Series:
    """Return the weights of a logistic regression in which each task has an intercept of its own."""
    task = rows["group"] + rows["dataset"]
    share = rows.groupby(task)["label"].transform("mean")
    weight = task.map(task.value_counts()) ** -0.5 / (share * (1 - share)) ** 0.75
    weight *= np.where(rows["group"] == "switched", SWITCHED_WEIGHT, 1)
    spread = terms.std().clip(lower=0.1)
    features = np.hstack([terms / spread, 10 * pd.get_dummies(task)])
    model = LogisticRegression(C=0.05, solver="newton-cholesky").fit(
        features, rows["label"], weight / weight.mean()
    )
    return model.coef_[0, : terms.shape[1]] / spread


def cross_validated(rows: pd.DataFrame, terms: pd.DataFrame) -> pd.Series:
    """Return the mean AP@all of each group, with each dataset scored by weights from the others."""
    held = [rows["dataset"] == name for name in rows["dataset"].unique()]
    scored = rows.assign(score=pd.concat(terms[out] @ fit(rows[~out], terms[~out]) for out in held))
    by_dataset = scored.groupby(["group", "dataset"])[["score", "label"]].apply(
        lambda task: average_precision(task["score"].to_numpy(), task["label"].to_numpy()).ap_at_all[0]
    )
    return by_dataset.groupby("group").mean()


def main(results: Layout) -> None:
    rows, terms = with_terms(results, untested_rows(results))
    print(rows.groupby(["group", "dataset"])["label"].agg(["size", "sum"]), "\n")
    print("WEIGHTS =", {name: round(weight, 2) for name, weight in fit(rows, terms).items()}, "\n")
    left_out = {"nothing": []} | {name: [name] for name in terms}
    left_out |= {name: list(terms.filter(regex=pattern)) for name, pattern in FAMILIES.items()}
    table = pd.DataFrame(
        {name: cross_validated(rows, terms.drop(columns=out)) for name, out in left_out.items()}
    )
    print(
        markdown(
            table.T.reset_index(names="without"),
            "Mean AP@all on validation rows of a dataset that was left out.",
        )
    )


if __name__ == "__main__":
    main(Layout(Path(sys.argv[1])))
