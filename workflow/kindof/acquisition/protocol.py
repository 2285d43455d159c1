"""One partition of the nouns into training and test, which all models share."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from kindof.acquisition.instances import MOST_TOKENS, Instances
from kindof.errors import TooSmall, notice
from kindof.sampling import sample_keys
from kindof.storage.parquet import positions_in, read_table

TEST_TYPES = {"level1": 400, "level2": 350, "level3": 300, "level4": 200, "level5": 200, "supersenses": 1000}
OWN_TEST_TYPES = 200
FEWEST_TEST_TYPES = 10
LEAST_COUNT = 10
TUNING_ONE_IN = 5  # these nouns are never test types, whatever the seed; `combined` was tuned on them


class Scheme:
    """A set of classes, over the nouns that have instances."""

    def __init__(self, path: Path, instances: Instances) -> None:
        self.name, self.instances = path.stem, instances
        self.table = table = read_table(path).to_pandas()
        self.classes = sorted(table["class"].unique())
        sure = table[~table["noun"].duplicated(keep=False)]
        entry = positions_in(sure["noun"], instances.nouns["noun"])
        self.label = np.append(positions_in(self.classes, sure["class"]), -1)[entry]
        """The class of each noun; -1 if it has none or several."""
        self._common = np.append(sure["common"], False)[entry]

    def candidates(self, tuning: bool = False) -> np.ndarray:
        """Return the unambiguous common nouns seen 10 to 300 times."""
        nouns = self.instances.nouns
        fits = (
            self._common
            & nouns["count"].between(LEAST_COUNT, MOST_TOKENS)
            & (2 * nouns["proper"] < nouns["count"])
        )
        return np.flatnonzero(fits & ((sample_keys(nouns["noun"], "tuning") % TUNING_ONE_IN == 0) == tuning))


@dataclass
class Partition:
    scheme: Scheme
    test_nouns: np.ndarray
    train: np.ndarray  # instances

    @cached_property
    def test(self) -> np.ndarray:
        return np.flatnonzero(np.isin(self.scheme.instances.noun, self.test_nouns))

    def labels(self, instances: np.ndarray) -> np.ndarray:
        return self.scheme.label[self.scheme.instances.noun[instances]]

    @cached_property
    def test_type(self) -> np.ndarray:
        """For each test instance, the index of its noun in `test_nouns`."""
        return np.searchsorted(self.test_nouns, self.scheme.instances.noun[self.test])


def partition(
    scheme: Scheme, seed: int, test_types: int | None, max_instances: int, announce: bool = False
) -> Partition:
    """Return one seed's partition. With `announce`, say if it tests fewer nouns than were wanted."""
    instances, candidates = scheme.instances, scheme.candidates()
    wanted = test_types or TEST_TYPES.get(scheme.name, OWN_TEST_TYPES)
    size = min(wanted, len(candidates) // 2)
    if size < wanted:
        shortage = (
            f"{scheme.name}: too few nouns to test {wanted}: {len(candidates)} are eligible "
            f"(unambiguous, common and seen {LEAST_COUNT} to {MOST_TOKENS} times)"
        )
        if size < FEWEST_TEST_TYPES:
            raise TooSmall(f"the test of {shortage}")
        if announce:
            notice(f"{shortage}, so {size} are tested")
    keys = sample_keys(instances.nouns["noun"].iloc[candidates], (scheme.name, seed))
    test_nouns = np.sort(candidates[np.argsort(keys)[:size]])
    trains = scheme.label >= 0
    trains[test_nouns] = False
    rows = np.flatnonzero(trains[instances.noun])
    if len(rows) > max_instances:
        rows = np.sort(np.random.default_rng(seed).choice(rows, max_instances, replace=False))
    return Partition(scheme, test_nouns, rows)


def outcomes(split: Partition, model: str, predicted: np.ndarray) -> pd.DataFrame:
    classes = np.array(split.scheme.classes)
    nouns = split.scheme.instances.nouns["noun"].iloc[split.test_nouns].to_numpy()
    gold = classes[split.scheme.label[split.test_nouns]]
    return pd.DataFrame({"model": model, "noun": nouns, "gold": gold, "predicted": classes[predicted]})
