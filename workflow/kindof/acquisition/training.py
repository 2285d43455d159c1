"""The jobs that train `combined`: without a partition's test nouns, to test it; and on all, to keep it."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from kindof.acquisition.combined import Model, Profiles, Shares, parameters_of
from kindof.acquisition.instances import Instances
from kindof.acquisition.protocol import Scheme, outcomes, partition
from kindof.acquisition.softmax import fit_softmax
from kindof.errors import InputError
from kindof.storage.npz import write_npz
from kindof.storage.parquet import write_table

FEWEST_NOUNS = 3  # that must have a feature for it to get a parameter
AMBIGUOUS_WEIGHT = 0.5


def train(scheme: Scheme, profiles: Profiles, withheld: np.ndarray) -> Model:
    """Withheld nouns are neither examples nor voters. An ambiguous noun has a share in each class."""
    nouns = scheme.instances.nouns["noun"]
    shares = Shares(scheme.table[~scheme.table["noun"].isin(nouns.iloc[withheld])], scheme.classes)
    targets = shares.of(nouns)
    rows = np.flatnonzero(np.diff(targets.indptr))
    if not len(rows):
        raise InputError(f"{scheme.name}: the corpus has none of its nouns")
    examples = profiles.of(rows)
    own = examples.names.filter(
        np.bincount(examples.matrix.indices, minlength=len(examples.names)) >= FEWEST_NOUNS
    )
    weight = np.where(scheme.label[rows] < 0, AMBIGUOUS_WEIGHT, 1)[:, None]
    weights = fit_softmax(
        examples.values @ parameters_of(examples, own, shares), targets[rows].toarray() * weight
    )
    return Model(own, shares, weights)


def run_combined(out: Path, *, instances: Path, classes: Path, seeds: list[int], **protocol: Any) -> None:
    scheme, profiles = Scheme(classes, Instances(instances.parent)), Profiles.load(instances.parent)
    tables = []
    for seed in seeds:
        split = partition(scheme, seed, **protocol)
        scores = train(scheme, profiles, split.test_nouns).scores(profiles.of(split.test_nouns))
        tables.append(
            outcomes(split, "combined", scores.argmax(axis=1)).assign(classes=scheme.name, seed=seed)
        )
    write_table(out, pd.concat(tables))


def write_model(weights_out: Path, features_out: Path, *, instances: Path, classes: Path) -> None:
    """Two models: one of all features, and one of spelling alone for words that the corpus lacks."""
    scheme, profiles = Scheme(classes, Instances(instances.parent)), Profiles.load(instances.parent)
    nobody = np.empty(0, int)
    models = {
        "corpus": train(scheme, profiles, nobody),
        "spelling": train(scheme, profiles.spelling_alone(), nobody),
    }
    write_npz(weights_out, {name: model.weights for name, model in models.items()})
    own = (pd.DataFrame({"model": name, "feature": model.own.to_pandas()}) for name, model in models.items())
    write_table(features_out, pd.concat(own), classes=scheme.classes)
