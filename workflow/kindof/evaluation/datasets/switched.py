"""Switched pairs, which only a scorer that knows the relation can tell from true ones (Santus et
al. 2016).
"""

import random

import pandas as pd

from kindof.evaluation.datasets.pair_files import HYPERNYM

SWITCHED = "switched"
_TRIES = 100


def lemma_pairs(rows: pd.DataFrame, first: str = "x", second: str = "y") -> pd.Series:
    return rows[first].str[:-2] + " " + rows[second].str[:-2]


def switched_pairs(rows: pd.DataFrame, split: str, seed: int) -> pd.DataFrame:
    """Return the x of each of a split's hypernym pairs with the y of another, where the dataset
    lacks that pair.
    """
    hypernyms = rows[(rows["split"] == split) & (rows["relation"] == HYPERNYM)].sort_values(["x", "y"])
    taken, choose, pool = set(lemma_pairs(rows)), random.Random(seed), hypernyms["y"].tolist()
    switched = []
    for x in hypernyms["x"]:
        for y in (choose.choice(pool) for _ in range(_TRIES)):
            if (pair := f"{x[:-2]} {y[:-2]}") not in taken and x[:-2] != y[:-2]:
                taken.add(pair)
                switched.append((x, y))
                break
    return pd.DataFrame(switched, columns=["x", "y"], dtype=str)
