"""Scores from a user's file. A row without tags stands for the pair under any tags."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from kindof.evaluation.datasets.pair_files import read_scored
from kindof.pairs import Pairs
from kindof.storage.parquet import read_table

PER_SPACE = False
NOTE = "scores from a file"


def score(pairs: Pairs, table: Path) -> np.ndarray:
    # A study of release 0.1 points at the user's file itself.
    rows = read_table(table).to_pandas() if table.suffix == ".parquet" else read_scored(table)
    given = rows.set_index(["x", "y"])["score"]
    tagged = pairs.spread(np.array(pairs.typed))
    bare = pairs.spread(np.array(pc.utf8_slice_codeunits(pairs.typed, 0, -2)))
    scores = np.full(len(pairs), np.nan)
    for x in (tagged[0], bare[0]):
        for y in (tagged[1], bare[1]):
            found = given.reindex(pd.MultiIndex.from_arrays([x, y])).to_numpy()
            scores = np.where(np.isnan(scores), found, scores)
    # An infinite score, such as the log of no probability, still ranks.
    return np.clip(scores, np.finfo(float).min, np.finfo(float).max)
