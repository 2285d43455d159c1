"""The parts of the page that are more than a saved table."""

from collections import defaultdict
from typing import Any

import pandas as pd

from kindof.evaluation.tables import relation_name
from kindof.storage.display import describe
from kindof.storage.scores import NO_SPACE

SHOWN_TERMS = 12
_SHOWN_ERRORS = 2  # of each kind and relation
_GRID_COLUMNS = {
    "dataset": "dataset",
    "split": "split",
    "versus": "versus",
    "measure": "measure",
    "params": "settings",
    "context": "context",
    "weighting": "weighting",
    "ap_at_100": "AP@100",
    "ap_at_all": "AP@all",
    "precision_at_100": "P@100",
    "ap_switched": "switched",
    "chance": "chance",
    "coverage": "coverage",
    "tuned_for_ap_at_all": "tuned",
}


def found_terms(answers: pd.DataFrame) -> dict[str, Any]:
    """Return all answers for the search box, and the surest that the term's own words do not give away."""
    best = answers.drop_duplicates("term").sort_values("confidence", ascending=False, kind="stable")
    is_news = [
        above.lower() not in term.lower() for term, above in zip(best["term"], best["hypernym"], strict=True)
    ]
    matched = best[(best["sentence"] != "") & pd.Series(is_news, best.index, bool)].drop_duplicates(
        "hypernym"
    )
    surest = (matched if len(matched) else best).head(SHOWN_TERMS)
    return {
        "terms": len(best),
        "example": surest["term"].iloc[0] if len(surest) else "dog",
        "surest": surest[["term", "hypernym", "confidence", "sentence", "document"]].rename(
            columns={"hypernym": "is a kind of"}
        ),
        "answers": answers.round({"confidence": 3}).to_dict("records"),
    }


def tree(edges: pd.DataFrame) -> list[dict[str, Any]]:
    """Return the roots of a taxonomy, the largest first. A term stands under its surest parent only."""
    placed = edges.dropna(subset="parent").fillna({"sentence": ""})
    below = defaultdict(list)
    for edge in placed.sort_values("confidence", ascending=False).drop_duplicates("term").to_dict("records"):
        below[edge["parent"]].append(edge)

    def node(edge: dict[str, Any]) -> dict[str, Any]:
        children = list(map(node, below.get(edge["term"], [])))
        return edge | {"children": children, "size": sum(1 + child["size"] for child in children)}

    roots = [node({"term": term}) for term in sorted(below.keys() - set(placed["term"]))]
    return sorted(roots, key=lambda root: -root["size"])


def favourite(best: pd.DataFrame) -> dict[str, Any]:
    """Return the measure that is picked for most datasets. Each counts once, against all its relations."""
    picks = best.loc[best["versus"] == "all", "scorer"].str.partition(" ")[0]
    wins = picks.value_counts()
    return {"measures": list(wins.index[wins == wins.max()]), "wins": wins.max(), "datasets": len(picks)}


def errors(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Return for each dataset its scorer, and a few of its worst errors of each kind."""
    shown = table.groupby(["dataset", "error", "relation"], sort=False).head(_SHOWN_ERRORS)
    counted = (
        shown["relation"]
        + " ("
        + shown["errors"].map("{:,}".format)
        + " of "
        + shown["pairs"].map("{:,}".format)
        + ")"
    )
    shown = shown.assign(pair=shown["x"].str[:-2] + " → " + shown["y"].str[:-2], **{"in truth": counted})
    return [
        {
            "dataset": dataset,
            "scorer": scorer,
            "rows": rows[["pair", "error", "in truth", "score", "evidence"]],
        }
        for (dataset, scorer), rows in shown.groupby(["dataset", "scorer"], sort=False)
    ]


def grid(metrics: pd.DataFrame) -> list[dict[str, Any]]:
    """Return each column as its distinct `values` in order, and `cells` that index them; -1 is empty.

    So the page sorts by the exact figures, although it holds them rounded.
    """
    readable = metrics.assign(
        params=metrics["params"].map(
            {params: describe("", params, "", "") for params in metrics["params"].unique()}
        ),
        versus=metrics["versus"].map(relation_name),
        split=metrics["split"].replace("val", "validation"),
        **{name: metrics[name].replace(NO_SPACE, "") for name in ("context", "weighting")},
    )
    columns = []
    for source, name in _GRID_COLUMNS.items():
        cells, values = pd.factorize(readable[source], sort=True)
        is_figure = values.dtype == float
        listed = (values.to_numpy().round(6) if is_figure else values).tolist()
        columns.append({"name": name, "isFigure": bool(is_figure), "values": listed, "cells": cells.tolist()})
    return columns
