"""Scores from a user's file. A row without tags stands for the pair under any tags."""

import numpy as np
import pandas as pd

from kindof.errors import InputError
from kindof.evaluation.datasets.pair_files import read_pairs
from kindof.terms import Terms


def score(pairs: Terms) -> np.ndarray:
    assert pairs.given
    rows = read_pairs(pairs.given, ignore=("label", "relation", "split"))
    if "score" not in rows:
        raise InputError(f"{pairs.given}: needs three columns: x, y and score")
    keys = ["x", "y", "x_pos", "y_pos"]
    rows = rows.drop_duplicates([*keys, "score"])
    if (repeated := rows.duplicated(keys)).any():
        raise InputError(f"{pairs.given}:{repeated.idxmax()}: this pair has another score on an earlier line")
    given = rows.set_index(keys)["score"].astype(float)
    x, y = pairs.spread(np.array(pairs.lemmas))
    x_pos, y_pos = pairs.spread(np.array(pairs.letters))
    untagged = np.full(len(pairs), "")
    scores = np.full(len(pairs), np.nan)
    for tags in ((x_pos, y_pos), (x_pos, untagged), (untagged, y_pos), (untagged, untagged)):
        found = given.reindex(pd.MultiIndex.from_arrays([x, y, *tags])).to_numpy()
        scores = np.where(np.isnan(scores), found, scores)
    # An infinite score, such as the log of no probability, still ranks.
    return np.clip(scores, np.finfo(float).min, np.finfo(float).max)
