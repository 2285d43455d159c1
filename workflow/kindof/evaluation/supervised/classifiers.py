"""The job that trains one dataset's classifiers on one source of features, in every setting."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from kindof.errors import TooSmall, notice
from kindof.evaluation.datasets.pair_files import HYPERNYM
from kindof.evaluation.grid import contrasts
from kindof.evaluation.metrics import summary
from kindof.evaluation.supervised.features import Features, from_scores, from_vectors
from kindof.evaluation.supervised.splits import SWITCHED, TEST, TRAIN, switched_versus, without_shared
from kindof.parallel import with_progress
from kindof.storage.parquet import read_table, write_table

MAX_ITERATIONS = 1000
# Against the default tolerance, liblinear's 0.01 moves AP in the third decimal and is up to 7 times as fast.
_SOLVERS: dict[str, dict[str, Any]] = {
    "l1": {"solver": "liblinear", "l1_ratio": 1, "tol": 0.01},
    "l2": {"solver": "lbfgs"},
}
Metrics = dict[str, Any]


@dataclass
class Problem:
    """Pairs with their features, of which some train."""

    rows: pd.DataFrame
    trains: np.ndarray
    source: Features
    seed: int

    def __post_init__(self) -> None:
        self.positive = (self.rows["relation"] == HYPERNYM).to_numpy()
        self.features = self.source(self.rows, self.trains)
        self.known = ~np.isnan(self.features).any(axis=1)
        self.converged = True

    def solvable(self, trains: np.ndarray) -> bool:
        return len(np.unique(self.positive[trains & self.known])) == 2

    def scores(self, trains: np.ndarray, penalty: str, strength: float) -> np.ndarray:
        """Fit a classifier, and return a score for each pair: NaN if it trains or has no features."""
        scores = np.full(len(trains), np.nan)
        if not self.solvable(trains):
            return scores
        model = LogisticRegression(
            C=strength, max_iter=MAX_ITERATIONS, random_state=self.seed, **_SOLVERS[penalty]
        )
        unchecked = config_context(assume_finite=True, skip_parameter_validation=True)
        with warnings.catch_warnings(record=True) as caught, unchecked:
            warnings.simplefilter("always", ConvergenceWarning)
            model.fit(self.features[trains & self.known], self.positive[trains & self.known])
        self.converged &= not any(issubclass(warning.category, ConvergenceWarning) for warning in caught)
        # Rounded, so that pairs with equal features tie wherever they stand in the matrix.
        products = np.einsum("ij,j->i", self.features[~trains], model.coef_[0], dtype=float)
        scores[~trains] = (products + model.intercept_[0]).round(9)
        return scores

    def metrics(self, scores: np.ndarray, tested: np.ndarray) -> Metrics:
        sizes = {"training_pairs": int((self.trains & self.known).sum()), "test_pairs": int(tested.sum())}
        return summary(scores[tested], self.positive[tested]) | sizes | {"converged": self.converged}

    def cross_validated(self, penalty: str, strength: float) -> Metrics:
        fold, metrics = self.rows["fold"].to_numpy(), []
        for held in (self.trains & (fold == number) for number in np.unique(fold[self.trains])):
            metrics.append(
                summary(self.scores(self.trains & ~held, penalty, strength)[held], self.positive[held])
            )
        return {
            f"cv_{name}": value
            for name, value in pd.DataFrame(metrics)[["ap_at_100", "ap_at_all"]].mean().items()
        }


def train_classifiers(
    *,
    splits: Path,
    metrics: Path,
    dataset: str,
    source: str,
    methods: list[str],
    penalties: list[str],
    strengths: list[float],
    seed: int,
    vectors: Path | None = None,
    scores: Sequence[Path] = (),
) -> None:
    """Write a row for each classifier in each task. Without `vectors`, the method is `measures`."""
    datasets = dict(list(read_table(splits).to_pandas().groupby("dataset", sort=False)))
    if dataset not in datasets:
        raise TooSmall(f"supervised on {dataset}: it has no pairs")
    sources = (
        {name: from_vectors(vectors, name) for name in [*methods, "y_only"]}
        if vectors
        else {"measures": from_scores(scores)}
    )
    results = []
    for method, features in with_progress(sources.items(), f"training on {dataset}"):
        own = datasets[dataset] if vectors else datasets[dataset].query("random != @SWITCHED")
        found = [
            *_within(own, features, penalties, strengths, seed),
            *_across(dataset, datasets, features, penalties, strengths, seed),
        ]
        named = {
            "dataset": dataset,
            "trained_on": dataset,
            "method": method,
            "vectors": source if vectors else "none",
        }
        results += [named | row for row in found]
    if unconverged := sum(not row["converged"] for row in results):
        notice(f"{dataset}: {unconverged} classifiers did not converge; see the column `converged`")
    write_table(metrics, pd.DataFrame(results))


def _within(
    rows: pd.DataFrame, source: Features, penalties: list[str], strengths: list[float], seed: int
) -> Iterator[Metrics]:
    switched = (rows["random"] == SWITCHED).to_numpy()
    relations = rows["relation"][~switched]
    for (versus, members), setting in product(contrasts(relations).items(), ("random", "lexical")):
        switches = setting == "random" and versus == switched_versus(relations)
        task = pd.concat([rows[~switched][members], rows[switched & switches]])
        trains, tested, added = ((task[setting] == part).to_numpy() for part in (TRAIN, TEST, SWITCHED))
        if not trains.any() or task["relation"][tested].eq(HYPERNYM).nunique() < 2:
            continue
        problem = Problem(task, trains, source, seed)
        tried = _quickest(penalties) if versus == "all" else penalties
        for penalty, strength in product(tried, strengths) if problem.solvable(trains) else ():
            problem.converged = True
            scores = problem.scores(trains, penalty, strength)
            named = {"versus": versus, "setting": setting, "penalty": penalty, "strength": strength}
            named |= problem.cross_validated(penalty, strength) if setting == "random" else {}
            yield named | problem.metrics(scores, tested)
            if added.any():
                counts = {"switched_pairs": added.sum(), "switched_accepted": (scores[added] > 0).sum()}
                yield named | {"setting": SWITCHED} | problem.metrics(scores, tested | added) | counts


def _across(
    dataset: str,
    datasets: dict[str, pd.DataFrame],
    source: Features,
    penalties: list[str],
    strengths: list[float],
    seed: int,
) -> Iterator[Metrics]:
    """Yield the metrics on each dataset's 10% against all relations, with nothing tuned."""
    penalty, strength = _quickest(penalties)[0], sorted(strengths)[len(strengths) // 2]
    training = datasets[dataset].query("random == @TRAIN")
    for name, other in datasets.items():
        kept = (
            training
            if name == dataset
            else training[without_shared(training, other.query("random != @SWITCHED"))]
        )
        task = pd.concat([kept, other.query("random == @TEST")])
        trains = np.arange(len(task)) < len(kept)
        if (
            trains.any()
            and not trains.all()
            and (problem := Problem(task, trains, source, seed)).solvable(trains)
        ):
            named = {
                "dataset": name,
                "versus": "all",
                "setting": "cross",
                "penalty": penalty,
                "strength": strength,
            }
            yield named | problem.metrics(problem.scores(trains, penalty, strength), ~trains)


def _quickest(penalties: list[str]) -> list[str]:
    """Return the penalties to try against all relations, where L1 would take five times as long as L2."""
    return ["l2"] if "l2" in penalties else penalties
