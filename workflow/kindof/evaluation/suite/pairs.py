"""The benchmark's rows, and the distinct pairs that they need scored."""

import csv
from pathlib import Path

import pandas as pd

from kindof.corpus.words import normalise
from kindof.evaluation.wordnet.graph import WordNet
from kindof.storage.parquet import write_table

DETECTION = ("bless", "eval", "leds", "shwartz", "wbless")
_BOTH_WAYS = ("bless", "wbless", "bibless")
_WORDS = ["x", "y", "typed_x", "typed_y"]


def write_pairs(*, files: dict[str, Path], wordnet: Path, rows: Path, pairs: Path) -> None:
    """Write each row with the numbers of its `pair` and its `reverse`, and the pairs in that order."""
    listed = pd.concat([_read(path).assign(dataset=name) for name, path in files.items()], ignore_index=True)
    numbered, distinct = _numbered(listed, WordNet(wordnet))
    write_table(rows, numbered)
    write_table(pairs, distinct)


def _numbered(rows: pd.DataFrame, lexicon: WordNet) -> tuple[pd.DataFrame, pd.DataFrame]:
    for slot, column in (("x", "word1"), ("y", "word2")):
        typed = rows[column].map(normalise)
        rows[f"typed_{slot}"] = typed + "-n"
        rows[slot] = (
            typed.map({word: min(lexicon.noun_lemmas(word) or [word], key=len) for word in set(typed)}) + "-n"
        )
    backward = rows[rows["dataset"].isin(_BOTH_WAYS)][["y", "x", "typed_y", "typed_x"]].set_axis(
        _WORDS, axis=1
    )
    wanted = pd.concat([rows[_WORDS], backward])
    number = wanted.groupby(_WORDS).ngroup()
    rows["pair"], rows["reverse"] = (
        number[: len(rows)],
        number[len(rows) :].reindex(rows.index, fill_value=-1),
    )
    return rows[["dataset", "fold", "gold", "x", "pair", "reverse"]], wanted.drop_duplicates().sort_values(
        _WORDS
    )


def _read(path: Path) -> pd.DataFrame:
    rows = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False, quoting=csv.QUOTE_NONE)
    if "score" in rows:
        return rows[rows["pos"] == "N"].assign(gold=lambda nouns: nouns["score"].astype(float))
    gold = rows["label"].replace({"True": "1", "False": "0"}).astype(float)
    return rows.assign(gold=gold, fold=rows.get("fold", "test"))
