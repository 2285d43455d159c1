"""From a list of pairs to a dataset: tagged words, one relation each, and two splits."""

from pathlib import Path
from typing import Any

import pandas as pd

from kindof.corpus.lookup import Lookup
from kindof.errors import InputError
from kindof.evaluation.datasets.pair_files import HYPERNYM, read_dataset
from kindof.pairs import coded
from kindof.sampling import sample_keys
from kindof.storage.parquet import write_table

VALIDATION_SHARE = 0.1


def prepare_file(
    *,
    test: Path,
    vocabulary: Path,
    spellings: Path,
    rows: Path,
    reading: dict[str, Any],
    seed: int,
    graded: bool = False,
    train: Path | None = None,
    val: Path | None = None,
) -> None:
    """Write a list of labelled or rated pairs as a dataset."""
    pairs = read_dataset(test, graded, **reading)
    pairs = with_splits(
        str(test), pairs, [read_dataset(path, graded, **reading) for path in (train, val) if path], seed
    )
    write_dataset(rows, pairs, str(test), Lookup(vocabulary, spellings))


def with_splits(source: str, pairs: pd.DataFrame, validation: list[pd.DataFrame], seed: int) -> pd.DataFrame:
    """Return the rows with a `split` each, which does not depend on the corpus."""
    if validation:
        pairs = pd.concat([pairs.assign(split="test"), *(rows.assign(split="val") for rows in validation)])
    pairs = pairs.reset_index(drop=True)
    pairs["split"] = (
        pairs["split"].replace("train", "val") if "split" in pairs else _seeded_split(pairs, seed)
    )
    if "score" in pairs:
        if pairs.loc[pairs["split"] == "test", "score"].nunique() < 2:
            raise InputError(f"{source}: the test split needs pairs with different ratings")
        return pairs
    tested = pairs.loc[pairs["split"] == "test", "relation"] == HYPERNYM
    if tested.all() or not tested.any():
        raise InputError(
            f"{source}: the test split needs both hypernyms and other pairs, but has {tested.sum()} and "
            f"{(~tested).sum()}"
        )
    return pairs


def write_dataset(out: Path, pairs: pd.DataFrame, source: str, lookup: Lookup) -> None:
    """Write one tagged pair for each row, with the counts of its words.

    A row with an unknown word stays in.
    """
    typed, x, y = coded(pairs["x"], pairs["y"])
    words, x, y = lookup.tagged_pairs(typed.to_pylist(), x, y)
    counts = lookup.count(lookup.resolve(words))
    tagged = pairs.filter(["split", "relation", "score"]).assign(
        x=words.take(x).to_pylist(), y=words.take(y).to_pylist(), x_count=counts[x], y_count=counts[y]
    )
    if not ((counts[x] > 0) & (counts[y] > 0)).any():
        example = " and ".join(map(repr, pairs.loc[0, ["x", "y"]]))
        raise InputError(
            f"{source}: no pair has both its words in the corpus's vocabulary (the first has {example}); "
            "check the language, or lower `min_count`"
        )
    conflicts = int(pairs.get("conflict", pd.Series(False)).sum())
    write_table(out, tagged.sort_values(list(tagged)), label_conflicts=conflicts)


def _seeded_split(pairs: pd.DataFrame, seed: int) -> pd.Series:
    """Return splits in which a tenth of each relation's pairs validate.

    A pair that repeats stays on one side.
    """
    key = pd.Series(sample_keys(pairs[["x", "y"]].replace("(?<=.)-[nvj]$", "", regex=True), seed))
    by_relation = key.groupby(pairs["relation"].groupby(key).transform("min"))
    validates = (
        by_relation.rank(method="dense") <= (by_relation.transform("nunique") * VALIDATION_SHARE).round()
    )
    return validates.map({True: "val", False: "test"})
