"""From features to a confidence, by a small network whose weights `python -m benchmarks.ranker` fits."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

# Votes span orders of magnitude, and matter both as they are and beside the query's best.
_VOTES = (
    "defined|exemplified|own|reversed|of_.*|near|wide|heads_of_near|is_near|two_steps|mentioned"
    "|encoder_(near|heads|is_near)|(parents|ancestors)_by_.*|above_heads"
)
_COMPARED = (
    "own|of_heads|of_its_.*|mentioned|near|wide|encoder_near|.*_by_(all|letters)|.*cosine|.*like_.*"
    "|letters_alike|share_of_query"
)
_WEIGHTS = {
    "hypernym": "weights/hypernym.json",
    "ancestor": "weights/ancestor.json",
    "parent": "weights/parent.json",
}
_SISTERS, _SISTERS_ASKED = ("cosine", "letters_alike"), 6
NOT_FEATURES = ["query", "term", "listed"]


def network_inputs(table: pd.DataFrame) -> pd.DataFrame:
    """Return the features of `Features.table` as the network takes them."""
    inputs = table.drop(columns=NOT_FEATURES, errors="ignore")
    votes = inputs.filter(regex=f"^({_VOTES})$")
    inputs[votes.columns] = np.log1p(100 * votes)
    compared = inputs.filter(regex=f"^(?!nearest)({_COMPARED})$")
    behind = compared - compared.groupby(table["query"]).transform("max")
    return pd.concat([inputs, behind.add_suffix("_behind")], axis=1)


def confidence(inputs: pd.DataFrame, network: str | dict[str, Any]) -> np.ndarray:
    """Return the probability that each candidate is a `hypernym`.

    In a taxonomy, `network` is `ancestor` or `parent`. A missing input is 0.
    """
    weights = _stored(network) if isinstance(network, str) else network
    values = inputs.reindex(columns=weights["inputs"], fill_value=0).to_numpy(np.float32)
    for layer in weights["layers"]:
        summed = values @ np.float32(layer["weights"]) + np.float32(layer["biases"])
        values = np.maximum(summed, 0)
    return 1 / (1 + np.exp(-summed[:, 0].clip(-30, 30).astype(float)))


def with_list_context(inputs: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    """Return the inputs with what the other queries say of a pair, which tells a parent from an ancestor.

    `pairs` has each row's `query` (its number), `child`, `term` and `confidence` as a hypernym.
    """
    sure = pairs[pairs["confidence"] > 0.1][["child", "term", "confidence"]].drop_duplicates(
        ["child", "term"]
    )
    paths = sure.merge(sure, left_on="term", right_on="child", suffixes=("", "_above"))
    between = (
        paths[["confidence", "confidence_above"]]
        .min(axis=1)
        .groupby([paths["child"], paths["term_above"]])
        .max()
    )
    forward, backward = (
        pd.MultiIndex.from_frame(pairs[ends]) for ends in (["child", "term"], ["term", "child"])
    )
    of = pairs["confidence"]
    best = of.groupby(pairs["query"]).transform("max")
    support = of.groupby(pairs["term"]).transform("sum") - of
    its_best = of.groupby(pairs["child"]).max().reindex(pairs["term"], fill_value=0).to_numpy()
    own_support = of.groupby(pairs["term"]).sum().reindex(pairs["child"], fill_value=0).to_numpy()
    context = {
        **{f"of_sisters_by_{name}": _of_sisters(pairs, inputs[name], forward) for name in _SISTERS},
        "its_best_hypernym": its_best,
        "own_support": np.log1p(own_support),
        "hypernym": np.log(of / (1 - of + 1e-6) + 1e-6) / 4,
        "hypernym_behind": of - best,
        "best_hypernym": best,
        "has_term_between": between.reindex(forward, fill_value=0).to_numpy(),
        "reverse_confidence": sure.set_index(["child", "term"])["confidence"]
        .reindex(backward, fill_value=0)
        .to_numpy(),
        "support": np.log1p(support.clip(lower=0)),
        "support_share": support / max(support.max(), 1),
    }
    return pd.concat([inputs, pd.DataFrame(context, dtype=np.float32)], axis=1)


def _of_sisters(pairs: pd.DataFrame, likeness: pd.Series, asked: pd.MultiIndex) -> np.ndarray:
    """Return how sure of each pair's candidate the other queries are that are most like its query."""
    table = pairs[["child", "term", "confidence"]].assign(weight=likeness.astype(float) ** 4)
    table = table.drop_duplicates(["child", "term"])
    sisters = table[table["term"].isin(table["child"])].sort_values("weight", ascending=False, kind="stable")
    sisters = sisters.groupby("child").head(_SISTERS_ASKED)
    sisters["weight"] /= sisters.groupby("child")["weight"].transform("sum") + 0.01
    paths = sisters.merge(
        table[table["confidence"] > 0.05], left_on="term", right_on="child", suffixes=("", "_above")
    )
    votes = (paths["weight"] * paths["confidence_above"]).groupby([paths["child"], paths["term_above"]]).sum()
    return np.sqrt(votes.reindex(asked, fill_value=0).to_numpy())


def weights_file(network: str) -> Path:
    return Path(__file__).parent / _WEIGHTS[network]


@cache
def _stored(task: str) -> dict[str, Any]:
    return json.loads(weights_file(task).read_text())
