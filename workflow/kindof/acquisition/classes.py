"""Noun-to-class tables: a row for each class of each noun, with the noun's share in it."""

from pathlib import Path
from typing import Any

import pandas as pd

from kindof.acquisition.tree import class_levels
from kindof.corpus.words import normalise
from kindof.errors import InputError
from kindof.evaluation.wordnet.graph import WordNet
from kindof.storage.columns import read_word_table
from kindof.storage.display import Tables, save_table
from kindof.storage.parquet import write_table

_SENSE_DECAY = 2  # sense r of a noun weighs 1 / r ** this


def write_wordnet_classes(*, wordnet: Path, classes: dict[str, Path], tables: Tables) -> None:
    """Write the five levels and the supersenses, and a table of the levels' tree."""
    lexicon = WordNet(wordnet)
    levels = class_levels(lexicon)
    schemes = {f"level{number}": level.names for number, level in enumerate(levels, 1)}
    schemes["supersenses"] = lexicon["supersense"]
    senses = noun_senses(lexicon)
    for name, path in classes.items():
        write_table(path, class_shares(senses, schemes[name]))
    leaves = pd.Series(levels[-1].names).loc[lambda names: names != ""].value_counts()
    tree = pd.DataFrame({f"level {len(levels)}": leaves.index, "synsets": leaves.to_numpy()})
    for number in range(len(levels) - 1, 0, -1):
        tree.insert(0, f"level {number}", tree.iloc[:, 0].map(levels[number].parents))
    caption = "The class tree. A class that keeps its name at a later level holds what was not split from it."
    save_table(tables["class_tree"], tree.sort_values(list(tree)), caption)


def noun_senses(wordnet: WordNet) -> pd.DataFrame:
    columns = ["lemmas", "senses", "capitalised"]
    synsets = pd.DataFrame({column: wordnet[column] for column in ["pos", *columns]})
    senses = synsets[synsets["pos"] == "n"].explode(columns).reset_index(names="synset")
    weight = (1.0 + senses["senses"].astype(int)) ** -_SENSE_DECAY
    return senses.assign(noun=senses["lemmas"], weight=weight, common=~senses["capitalised"].astype(bool))


def class_shares(senses: pd.DataFrame, class_of_synset: list[str]) -> pd.DataFrame:
    return _shares(senses.assign(**{"class": pd.Series(class_of_synset)[senses["synset"]].to_numpy()}))


def read_classes(path: Path, **reading: Any) -> pd.DataFrame:
    """Return the distinct `noun` and `class` of a user's table.

    `attrs["reading"]` says how it was understood.
    """
    found = read_word_table(path, classes=True, **reading)
    if (empty := (found.cells[["x", "y"]] == "").any(axis=1)).any():
        raise InputError(f"{path}:{empty.idxmax()}: expected two cells, a noun and its class")
    nouns, names = found.cells["x"].map(normalise), found.cells["y"].str.lower().str.split().str.join(" ")
    table = pd.DataFrame({"noun": nouns.str.removesuffix("-n"), "class": names}).drop_duplicates()
    if table["class"].nunique() < 2:
        raise InputError(f"{path}: needs nouns of two or more classes, with a noun and its class on each row")
    table.attrs["reading"] = found.reading(x="noun", y="class")
    return table


def understood_classes(path: Path, table: pd.DataFrame) -> str:
    """Return a sentence that shows, with a row, how a table of classes was read."""
    noun, name = table.iloc[0]
    size = f"{table['noun'].nunique():,} nouns in {table['class'].nunique():,} classes"
    return f"{path}: {noun.replace('_', ' ')} is a kind of {name}; {size} ({table.attrs['reading']})"


def write_own_classes(*, file: Path, table: Path, reading: dict[str, Any]) -> None:
    """Write a user's classes. A noun with several is ambiguous."""
    write_table(table, _shares(read_classes(file, **reading).assign(weight=1.0, common=True)))


def _shares(senses: pd.DataFrame) -> pd.DataFrame:
    table = senses.groupby(["noun", "class"], as_index=False).agg(
        share=("weight", "sum"), common=("common", "any")
    )
    return table.assign(share=table["share"] / table.groupby("noun")["share"].transform("sum"))
