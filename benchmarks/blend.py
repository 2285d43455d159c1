"""Fit the weights of `blend`, validate them by leaving each dataset out, and ablate its terms.

    python -m benchmarks.blend ENGLISH GERMAN DEFAULT

ENGLISH is a finished `patterns` run with the five published datasets, HyperLex
and `suite: [corpus, published]`.
GERMAN is a finished `unsupervised` run with CogALex-VI's three files, and German HyperLex.
DEFAULT is the default study, whose rows are only kept out.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from benchmarks.blend_rows import english_rows, study_rows, validation_rows
from kindof.evaluation.metrics import average_precision
from kindof.evaluation.suite.pairs import DETECTION
from kindof.measures import blend
from kindof.patterns.evidence import blend_terms
from kindof.scoring import Scorers
from kindof.storage.display import markdown
from kindof.storage.layout import Layout

HIDDEN, NETWORKS, STEPS, DECAY = 16, 3, 1000, 1e-3
FEWEST_TRUE = 15
SWITCHED_WEIGHT = 0.4  # more costs more against all relations than it gains on switched pairs
EMPHASIS = {"WordNet things": 2, "ROOT09": 2, "CogALex": 2.5, "shwartz": 0.5}
ABLATIONS = {
    "matches of the pair": "^matches",
    "matches of neighbours": "neighbours|share_of",
    "likeness": "_like_",
    "what is known of each word alone": "_is_|general",
}


def terms_of(results: Layout, rows: pd.DataFrame, counts: str = "corpus") -> pd.DataFrame:
    scorers = Scorers({need: results.need(need, counts) for need in blend.NEEDS})
    return pd.DataFrame(
        blend_terms(scorers.pairs(rows["x"], rows["y"]), *map(scorers.needs.open, blend.NEEDS)), dtype=float
    )


def fit(rows: pd.DataFrame, terms: pd.DataFrame, networks: int = 1) -> dict:
    """Return the weights of the mean of some networks, in which each task had an intercept of its own."""
    task = rows.groupby(["dataset", "counts", "switched"]).ngroup()
    usable = rows["untested"] & rows["scored"]
    usable &= (usable & rows["label"]).groupby(task).transform("sum") >= FEWEST_TRUE
    rows, terms, task = rows[usable], terms[usable], task[usable]
    share = rows["label"].groupby(task).transform("mean")
    weight = task.map(task.value_counts()) ** -0.5 / (share * (1 - share)) ** 0.75
    weight *= np.where(rows["switched"], SWITCHED_WEIGHT, 1) * rows["dataset"].map(EMPHASIS).fillna(1)
    mean, spread = terms.mean().to_numpy(), terms.std().clip(lower=0.1).to_numpy()
    data = [
        torch.tensor(each.to_numpy(np.float32))
        for each in ((terms - mean) / spread, rows["label"], weight / weight.mean())
    ]
    w, b, v, c = zip(
        *(_network(*data, torch.tensor(task.to_numpy()), seed) for seed in range(networks)), strict=True
    )
    w = np.concatenate(w) / spread
    found = {"b": np.concatenate(b) - w @ mean, "v": np.concatenate(v) / networks, "c": np.mean(c)}
    rounded = {name: np.round(values, 4).tolist() for name, values in found.items()}
    return {"w": dict(zip(terms, w.T.round(4).tolist(), strict=True)), **rounded}


def _network(
    terms: torch.Tensor, label: torch.Tensor, weight: torch.Tensor, task: torch.Tensor, seed: int
) -> list[np.ndarray]:
    torch.manual_seed(seed)
    hidden, last = torch.nn.Linear(terms.shape[1], HIDDEN), torch.nn.Linear(HIDDEN, 1, bias=False)
    intercepts = torch.zeros(int(task.max()) + 1, requires_grad=True)
    decayed = {"params": [*hidden.parameters(), last.weight], "weight_decay": DECAY}
    optimiser = torch.optim.Adam([decayed, {"params": [intercepts], "lr": 0.1}], 0.03)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, STEPS)
    for batch in torch.randint(len(terms), (STEPS, 4096)):
        odds = last(hidden(terms[batch]).relu())[:, 0] + intercepts[task[batch]]
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(odds, label[batch], weight[batch]).backward()
        optimiser.step()
        schedule.step()
    return [
        each.detach().double().numpy()
        for each in (hidden.weight, hidden.bias, last.weight[0], intercepts[task].mean())
    ]


def validated(rows: pd.DataFrame, terms: pd.DataFrame, network: dict) -> pd.Series:
    """Return each dataset's AP@all, and the same against switched pairs that weigh as much as the true."""
    scores = np.maximum(terms @ np.array(list(network["w"].values())) + network["b"], 0) @ network["v"]

    def judged(task: pd.DataFrame) -> float:
        weights = np.where(task["label"] & task.name[1], round(1 / task["label"].mean() - 1), 1)
        return average_precision(task["score"].to_numpy(), task["label"].to_numpy(), weights[None]).ap_at_all[
            0
        ]

    shown = rows.assign(score=scores.where(rows["scored"]))[
        (rows["counts"] == "corpus") & ~rows["dataset"].str.startswith("WordNet")
    ]
    return (
        shown.groupby(["dataset", "switched"])[["score", "label"]]
        .apply(judged)
        .unstack()
        .set_axis(["AP@all", "switched"], axis=1)
    )


def main(english: Layout, german: Layout, default: Layout) -> None:
    rows = validation_rows(pd.concat([english_rows(english), study_rows(default).assign(split="test")]))
    sources = [
        (english, rows, "corpus"),
        (english, rows[rows["dataset"].isin(DETECTION) & ~rows["switched"]], "published"),
        (german, validation_rows(study_rows(german)), "corpus"),
    ]
    terms = pd.concat([terms_of(*source) for source in sources], ignore_index=True)
    rows = pd.concat([each.assign(counts=counts) for _, each, counts in sources], ignore_index=True)
    rows["scored"] = terms.pop("no_evidence") == 0
    print(
        rows[rows["untested"] & ~rows["switched"]]
        .groupby(["dataset", "counts"])["label"]
        .agg(["size", "sum"]),
        "\n",
    )
    blend.WEIGHTS.write_text(json.dumps(network := fit(rows, terms, NETWORKS)) + "\n")
    table = validated(rows, terms, network)
    left_out = [
        validated(rows, terms, fit(rows[kept := rows["dataset"] != name], terms[kept])).loc[name]
        for name in table.index
    ]
    table = table.join(pd.DataFrame(left_out).add_suffix(", left out"))
    table["chance"] = rows[~rows["switched"]].groupby("dataset")["label"].mean()
    print(
        markdown(
            table.reset_index(),
            "On each dataset's validation rows: by the final weights, and by weights fitted without it.",
        )
    )
    kept = {"nothing": terms} | {
        name: terms.drop(columns=terms.filter(regex=pattern)) for name, pattern in ABLATIONS.items()
    }
    means = pd.DataFrame({name: validated(rows, each, fit(rows, each)).mean() for name, each in kept.items()})
    print(markdown(means.T.reset_index(names="without"), "Means over the datasets' validation rows."))


if __name__ == "__main__":
    main(*(Layout(Path(folder)) for folder in sys.argv[1:]))
