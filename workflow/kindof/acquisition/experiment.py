"""The job that runs the paper's models on one set of classes, with one seed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from kindof.acquisition import simple
from kindof.acquisition.boosting import Ensemble, boost
from kindof.acquisition.instances import REACH, Instances, grouping
from kindof.acquisition.morphology import Morphology, indicators, read_affixes
from kindof.acquisition.protocol import Partition, Scheme, outcomes, partition
from kindof.storage.parquet import write_table

RECORDED_ROUNDS = 200
_CHECKPOINTS = 16
_TOKEN_FEATURES = ["PL=0", "PL=1", "MU=0", "MU=1"]


def run_models(
    *,
    instances: dict[str, Path],
    class_table: Path,
    predictions: Path,
    window: int,
    rounds: int,
    min_feature_count: int,
    curves: list[str],
    seed: int,
    test_types: int | None,
    max_instances: int,
    affixes: dict[str, list[str]],
    own: dict[str, Path] | None = None,
) -> None:
    """Write a row for each model and test type. `curves` may ask for errors by `window` and by `round`.

    `own` has a user's files of `suffixes` and `prefixes`, which replace the language's `affixes`.
    """
    scheme = Scheme(class_table, Instances(**instances))
    split = partition(scheme, seed, test_types, max_instances)
    labels, gold, size = split.labels(split.train), scheme.label[split.test_nouns], len(split.test_nouns)
    sums = simple.summed(split, window)
    predicted = {
        "base": np.full(size, np.bincount(labels).argmax()),
        "rand": np.random.default_rng(seed).integers(len(scheme.classes), size=size),
        **{name: model(sums).argmax(axis=1) for name, model in simple.MODELS.items()},
    }
    affixes = affixes | {name: read_affixes(path) for name, path in (own or {}).items()}
    morphology = Morphology(
        set(affixes["suffixes"]), set(affixes["prefixes"]), set(scheme.table["noun"].tolist())
    )
    present, names = _features(split, window, morphology, min_feature_count)
    train, test = present[: len(labels)], present[len(labels) :]
    metadata: dict[str, Any] = {
        "classes": scheme.name,
        "seed": seed,
        "class_count": len(scheme.classes),
    }
    metadata |= {"training_instances": len(labels), "by_window": [], "by_round": []}
    for name, width in (("boost_s", len(scheme.instances.features)), ("boost_m", len(names))):
        ensemble = boost(train[:, :width], labels, len(scheme.classes), rounds)
        predicted[name] = ensemble.scores(grouping(split.test_type, size) @ test).argmax(axis=1)
        metadata["chosen"] = [names[feature] for feature in ensemble.features[:RECORDED_ROUNDS]]
        if "round" in curves:
            parts = {"training": (train, labels), "test": (test, split.labels(split.test))}
            metadata["by_round"] += [{"model": name, **point} for point in _by_round(ensemble, parts, rounds)]
    for reach in range(1, REACH + 1) if "window" in curves else ():
        sums = simple.summed(split, reach)
        for name, model in simple.MODELS.items():
            error = float(np.mean(model(sums).argmax(axis=1) != gold))
            metadata["by_window"].append({"model": name, "window": reach, "type_error": error})
    table = pd.concat(outcomes(split, name, guesses) for name, guesses in predicted.items())
    write_table(predictions, table.assign(classes=scheme.name, seed=seed), **metadata)


def _features(
    split: Partition, window: int, morphology: Morphology, min_count: int
) -> tuple[sparse.csr_array, list[str]]:
    """Return the training and then the test instances' features, and their names; collocations come first."""
    instances, rows = split.scheme.instances, np.concatenate([split.train, split.test])
    used, noun = np.unique(instances.noun[rows], return_inverse=True)
    nouns = instances.nouns.iloc[used]
    of_type, type_names = indicators(map(morphology.features, nouns["noun"].tolist()))
    frequent = np.flatnonzero(nouns["count"].to_numpy() @ of_type >= min_count)
    plural, upper = instances.plural[rows], instances.upper[rows]
    of_token = sparse.csr_array(np.column_stack([~plural, plural, ~upper, upper]))
    present = sparse.hstack(
        [instances.counts(rows, window, window).sign(), of_token, of_type[:, frequent][noun]], "csr"
    )
    collocations = [f"CO={label}" for label in instances.features.to_pylist()]
    return present, [*collocations, *_TOKEN_FEATURES, *(type_names[feature] for feature in frequent)]


def _by_round(
    ensemble: Ensemble, parts: dict[str, tuple[sparse.csr_array, np.ndarray]], rounds: int
) -> Iterator[dict[str, Any]]:
    for stop in np.unique(np.geomspace(1, rounds, _CHECKPOINTS).round().astype(int)).tolist():
        for part, (present, labels) in parts.items():
            error = np.mean(ensemble.scores(present, stop).argmax(axis=1) != labels)
            yield {"round": stop, "part": part, "instance_error": float(error)}
