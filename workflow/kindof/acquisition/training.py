"""The jobs that train `combined`: without a partition's test nouns, to test it; and on all, to keep it."""

from pathlib import Path

import numpy as np
import pandas as pd

from kindof.acquisition.combined import Model, Profiles, Shares, head_votes, parameters_of
from kindof.acquisition.instances import Instances
from kindof.acquisition.protocol import Scheme, outcomes, partition
from kindof.acquisition.softmax import fit_softmax
from kindof.errors import TooSmall
from kindof.registry import WORDNET_CLASSES
from kindof.storage.npz import write_npz
from kindof.storage.parquet import write_table

FEWEST_NOUNS = 3  # that must have a feature for it to get a parameter
AMBIGUOUS_WEIGHT = 0.5
HEAD_WEIGHT = 3  # of a head's vote for its own class; about what WordNet's classes learn from spelling
ENOUGH_COMPOUNDS = 100  # of a class, to learn that weight from


def train(scheme: Scheme, profiles: Profiles, withheld: np.ndarray) -> Model:
    """Return a model in which `withheld` nouns are neither examples nor voters."""
    nouns = scheme.instances.nouns["noun"]
    shares = Shares(scheme.table[~scheme.table["noun"].isin(nouns.iloc[withheld])], scheme.classes)
    targets = shares.of(nouns)
    rows = np.flatnonzero(np.diff(targets.indptr))
    if not len(rows):
        raise TooSmall(f"the model of {scheme.name}: the corpus has none of its nouns")
    examples = profiles.values[rows]
    own = profiles.names.filter(np.bincount(examples.indices, minlength=examples.shape[1]) >= FEWEST_NOUNS)
    examples = examples @ parameters_of(profiles, own, shares)
    weight = np.where(scheme.label[rows] < 0, AMBIGUOUS_WEIGHT, 1)[:, None]
    weights = fit_softmax(examples, targets[rows].toarray() * weight)
    if scheme.name not in WORDNET_CLASSES:
        # A short list may have no compound from which to learn that a heart transplant is a transplant.
        votes = head_votes(own, shares)
        compounds = np.bincount(examples.indices, minlength=len(weights))[votes]
        weights[votes, np.arange(len(votes))] += HEAD_WEIGHT * (1 - compounds / ENOUGH_COMPOUNDS).clip(0)
    return Model(own, shares, weights)


def run_combined(
    *,
    instances: dict[str, Path],
    profiles: dict[str, Path],
    class_table: Path,
    predictions: Path,
    seeds: list[int],
    test_types: int | None,
    max_instances: int,
) -> None:
    """Write the class that `combined` gives each test noun of each seed."""
    scheme, known = Scheme(class_table, Instances(**instances)), Profiles.load(**profiles)
    tables = []
    for seed in seeds:
        split = partition(scheme, seed, test_types, max_instances, announce=seed == seeds[0])
        scores = train(scheme, known, split.test_nouns).scores(known.of(split.test_nouns))
        tables.append(
            outcomes(split, "combined", scores.argmax(axis=1)).assign(classes=scheme.name, seed=seed)
        )
    write_table(predictions, pd.concat(tables))


def write_model(
    *, instances: dict[str, Path], profiles: dict[str, Path], class_table: Path, weights: Path, features: Path
) -> None:
    """Write two models: one of all features, and one of spelling alone for words that the corpus lacks."""
    scheme, known = Scheme(class_table, Instances(**instances)), Profiles.load(**profiles)
    nobody = np.empty(0, int)
    models = {
        "corpus": train(scheme, known, nobody),
        "spelling": train(scheme, known.spelling_alone(), nobody),
    }
    write_npz(weights, {name: model.weights for name, model in models.items()})
    own = (pd.DataFrame({"model": name, "feature": model.own.to_pandas()}) for name, model in models.items())
    write_table(features, pd.concat(own), classes=scheme.classes)
