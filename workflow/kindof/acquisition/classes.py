"""Noun-to-class tables: a row for each class of each noun, with the noun's share in it."""

from pathlib import Path

import pandas as pd

from kindof.acquisition.tree import class_levels
from kindof.corpus.words import normalise
from kindof.errors import InputError
from kindof.storage.display import save_table
from kindof.storage.parquet import write_table
from kindof.storage.sheets import read_sheet
from kindof.wordnet.graph import WordNet

_SENSE_DECAY = 2  # sense r of a noun weighs 1 / r ** this
_NOUN_HEADERS, _CLASS_HEADERS = (
    {"noun", "word", "term", "lemma"},
    {"class", "category", "label", "supersense"},
)


def write_wordnet_classes(*outputs: Path, wordnet: Path) -> None:
    lexicon = WordNet(wordnet)
    levels = class_levels(lexicon)
    schemes = {f"level{number}": level.names for number, level in enumerate(levels, 1)}
    schemes["supersenses"] = lexicon["supersense"]
    senses = noun_senses(lexicon)
    for out in outputs:
        if out.suffix == ".parquet":
            write_table(out, class_shares(senses, schemes[out.stem]))
    leaves = pd.Series(levels[-1].names).loc[lambda names: names != ""].value_counts()
    tree = pd.DataFrame({f"level {len(levels)}": leaves.index, "synsets": leaves.to_numpy()})
    for number in range(len(levels) - 1, 0, -1):
        tree.insert(0, f"level {number}", tree.iloc[:, 0].map(levels[number].parents))
    caption = "The class tree. A class that keeps its name at a later level holds what was not split from it."
    save_table(outputs, "class_tree", tree.sort_values(list(tree)), caption)


def noun_senses(wordnet: WordNet) -> pd.DataFrame:
    columns = ["lemmas", "senses", "capitalised"]
    synsets = pd.DataFrame({column: wordnet[column] for column in ["pos", *columns]})
    senses = synsets[synsets["pos"] == "n"].explode(columns).reset_index(names="synset")
    weight = (1.0 + senses["senses"].astype(int)) ** -_SENSE_DECAY
    return senses.assign(noun=senses["lemmas"], weight=weight, common=~senses["capitalised"].astype(bool))


def class_shares(senses: pd.DataFrame, class_of_synset: list[str]) -> pd.DataFrame:
    return _shares(senses.assign(**{"class": pd.Series(class_of_synset)[senses["synset"]].to_numpy()}))


def write_own_classes(out: Path, *, file: Path, encoding: str | None) -> None:
    """A noun and its class on each row. A noun with several classes is ambiguous."""
    rows = [(line, [cell for cell in cells if cell]) for line, cells in read_sheet(file, encoding)]
    while rows and len(rows[0][1]) == 1:  # a title
        del rows[0]
    if rows and len(rows[0][1]) == 2:
        first, second = (cell.lower() for cell in rows[0][1])
        if first in _NOUN_HEADERS and second in _CLASS_HEADERS:
            del rows[0]
        elif first in _CLASS_HEADERS and second in _NOUN_HEADERS:
            rows = [(line, cells[::-1]) for line, cells in rows[1:]]
    for line, cells in rows:
        if len(cells) != 2:
            raise InputError(
                f"{file}:{line}: expected two cells, a noun and its class, but found {len(cells)}"
            )
    table = pd.DataFrame(
        [(normalise(noun).removesuffix("-n"), " ".join(name.lower().split())) for _, (noun, name) in rows],
        columns=["noun", "class"],
    )
    if table["class"].nunique() < 2:
        raise InputError(f"{file}: needs nouns of two or more classes, with a noun and its class on each row")
    write_table(out, _shares(table.drop_duplicates().assign(weight=1.0, common=True)))


def _shares(senses: pd.DataFrame) -> pd.DataFrame:
    table = senses.groupby(["noun", "class"], as_index=False).agg(
        share=("weight", "sum"), common=("common", "any")
    )
    return table.assign(share=table["share"] / table.groupby("noun")["share"].transform("sum"))
