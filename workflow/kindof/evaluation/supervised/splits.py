"""Which pairs train and which test, in each setting. Words are compared without their tags."""

from pathlib import Path

import numpy as np
import pandas as pd

from kindof.errors import TooSmall
from kindof.evaluation.datasets.pair_files import HYPERNYM
from kindof.evaluation.datasets.switched import SWITCHED, lemma_pairs
from kindof.sampling import sample_keys
from kindof.storage.parquet import positions_in, read_table, write_table

TRAIN, TEST, UNUSED = "train", "test", ""
DISCARDED_SHARE, TEST_SHARE = 0.3, 0.1
_LEXICAL_DRAWS = 300


def write_splits(*, pairs: Path, switched: Path, splits: Path, folds: int, seed: int) -> None:
    """Write the datasets' rows with a column for each setting, and then the switched pairs."""
    tables, added = [], read_table(switched).to_pandas().query("split == 'val'")
    for dataset, rows in read_table(pairs).to_pandas().groupby("dataset", sort=False):
        fold = sample_keys(lemma_pairs(rows), seed) % folds
        tables.append(
            rows.assign(random=random_split(rows), lexical=lexical_split(rows, seed), fold=fold.astype(int))
        )
        tables.append(added[added["dataset"] == dataset].assign(random=SWITCHED, lexical=UNUSED, fold=-1))
    if not tables:
        raise TooSmall("supervised: no dataset has labelled pairs")
    write_table(
        splits, pd.concat(tables)[["dataset", "x", "y", "relation", "pair", "random", "lexical", "fold"]]
    )


def random_split(rows: pd.DataFrame) -> np.ndarray:
    """Return each row's part: as in the paper, the 90% trains and the 10% tests.

    A pair in both does not train.
    """
    tested, pairs = rows["split"] == "val", lemma_pairs(rows)
    return np.select([tested, pairs.isin(pairs[tested])], [TEST, UNUSED], TRAIN)


def without_shared(training: pd.DataFrame, other: pd.DataFrame) -> np.ndarray:
    """Return whether each training pair is absent from the other dataset, either way round."""
    either_way = pd.concat([lemma_pairs(other), lemma_pairs(other, "y", "x")])
    return positions_in(either_way, lemma_pairs(training)) < 0


def lexical_split(rows: pd.DataFrame, seed: int) -> np.ndarray:
    """Return each row's part, in the random division of the words that is nearest to the paper's shares."""
    words, distinct = pd.factorize(pd.concat([rows["x"], rows["y"]]).str[:-2], sort=True)
    x, y = words.reshape(2, -1)
    positive, draw = (rows["relation"] == HYPERNYM).to_numpy(), np.random.default_rng(seed)
    best, least = np.full(len(rows), UNUSED), np.inf
    for together in np.linspace(0, 1, _LEXICAL_DRAWS) ** 2:
        # Words join the test part in the order of their keys. Pairs that share one make fewer discards.
        key = draw.random(len(distinct))
        follower, leader = (x, y) if draw.random() < 0.5 else (y, x)
        tied = draw.random(len(distinct))[follower] < together
        key[follower[tied]] = key[leader[tied]]
        early, late = np.minimum(key[x], key[y]), np.maximum(key[x], key[y])
        limits = np.sort(late)
        trained = len(rows) - np.searchsorted(np.sort(early), limits, "right")
        tested = np.searchsorted(limits, limits, "right")
        limit = limits[np.abs(tested / (tested + trained) - TEST_SHARE).argmin()]
        train, test = early > limit, late <= limit
        if not train.any():
            continue
        kept = train | test
        misfit = abs(1 - kept.mean() - DISCARDED_SHARE) + 3 * abs(test.sum() / kept.sum() - TEST_SHARE)
        misfit += abs(positive[test].mean() / positive.mean() - 1) / 4
        if misfit < least:
            best, least = np.select([train, test], [TRAIN, TEST], UNUSED), misfit
    return best


def switched_versus(relations: pd.Series) -> str:
    """Return the relation that switched pairs join: the random one, as in the paper, or else `all`."""
    return next((name for name in ("random-n", "random") if (relations == name).any()), "all")
