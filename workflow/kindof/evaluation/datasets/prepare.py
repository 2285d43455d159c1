"""From a list of pairs to a dataset: tagged words, one relation each, and two splits."""

from pathlib import Path

import numpy as np
import pandas as pd

from kindof.corpus.words import PARTS_OF_SPEECH
from kindof.errors import InputError
from kindof.evaluation.datasets.pair_files import HYPERNYM, read_pairs
from kindof.sampling import sample_keys
from kindof.storage.parquet import positions_in, read_table, write_table

VALIDATION_SHARE = 0.1


def prepare_file(
    out: Path, *, test: Path, val: Path | None, encoding: str | None, vocabulary: Path, seed: int
) -> None:
    pairs = _with_relations(test, read_pairs(test, encoding))
    if val:
        validation = _with_relations(val, read_pairs(val, encoding))
        pairs = pd.concat([pairs.assign(split="test"), validation.assign(split="val")])
    write_dataset(out, pairs, str(test), vocabulary, seed)


def write_dataset(out: Path, pairs: pd.DataFrame, source: str, vocabulary: Path, seed: int) -> None:
    pairs = pairs.reset_index(drop=True)
    pairs["split"] = (
        pairs["split"].replace("train", "val") if "split" in pairs else _seeded_split(pairs, seed)
    )
    words = read_table(vocabulary)
    tagged = _tagged(pairs, words["word"])
    counts = np.append(words["count"], 0)
    for slot in ("x", "y"):
        tagged[f"{slot}_count"] = counts[positions_in(words["word"], tagged[slot])]
    if not ((tagged["x_count"] > 0) & (tagged["y_count"] > 0)).any():
        example = " and ".join(map(repr, pairs.loc[0, ["x", "y"]]))
        raise InputError(
            f"{source}: no pair has both its words in the corpus's vocabulary (the first has {example}); "
            "check the language, or lower `min_count`"
        )
    tested = tagged.loc[tagged["split"] == "test", "relation"] == HYPERNYM
    if tested.all() or not tested.any():
        raise InputError(
            f"{source}: the test split needs both hypernyms and other pairs, but has {tested.sum()} and "
            f"{(~tested).sum()}; a hypernym's relation is 'hyper' or 'hypernym'"
        )
    columns = ["split", "relation", "x", "y", "x_count", "y_count"]
    write_table(
        out,
        tagged[columns].sort_values(columns),
        label_conflicts=int(pairs.get("conflict", pd.Series(False)).sum()),
        unknown_untagged=len(pairs) - tagged.index.nunique(),
    )


def _with_relations(path: Path, pairs: pd.DataFrame) -> pd.DataFrame:
    if "relation" not in pairs and "label" not in pairs:
        raise InputError(f"{path}: needs a column of labels (True or False) or of relations (hyper, ...)")
    if "relation" not in pairs:
        pairs["relation"] = np.where(pairs["label"], HYPERNYM, "other")
    if (reserved := pairs["relation"] == "all").any():
        raise InputError(f"{path}:{reserved.idxmax()}: 'all' stands for all relations; rename this one")
    is_hypernym = pairs["relation"] == HYPERNYM
    return pairs.assign(conflict=is_hypernym != pairs.get("label", is_hypernym))


def _seeded_split(pairs: pd.DataFrame, seed: int) -> pd.Series:
    """A tenth of each relation's pairs validate. A pair that repeats stays on one side."""
    key = pd.Series(sample_keys(pairs[["x", "y"]], seed))
    relation = pairs["relation"].groupby(key).transform("min")
    by_relation = key.groupby(relation)
    validates = (
        by_relation.rank(method="dense") <= (by_relation.transform("nunique") * VALIDATION_SHARE).round()
    )
    return validates.map({True: "val", False: "test"})


def _tagged(pairs: pd.DataFrame, vocabulary: object) -> pd.DataFrame:
    """A pair without tags becomes those of its n, v and j pairs that the corpus has."""
    x_pos = pairs["x_pos"].where(pairs["x_pos"] != "", pairs["y_pos"])
    y_pos = pairs["y_pos"].where(pairs["y_pos"] != "", x_pos)
    untagged = pairs[x_pos == ""]
    versions = [pairs.assign(x=pairs["x"] + "-" + x_pos, y=pairs["y"] + "-" + y_pos)[x_pos != ""]]
    for letter in PARTS_OF_SPEECH:
        guess = untagged.assign(x=untagged["x"] + f"-{letter}", y=untagged["y"] + f"-{letter}")
        known = np.minimum(positions_in(vocabulary, guess["x"]), positions_in(vocabulary, guess["y"])) >= 0
        versions.append(guess[known])
    return pd.concat(versions)
