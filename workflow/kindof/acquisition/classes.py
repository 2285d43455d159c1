"""Noun-to-class tables: a row for each class of each noun, with the noun's share in it."""

from itertools import dropwhile
from pathlib import Path

import pandas as pd

from kindof.acquisition.tree import class_levels
from kindof.corpus.words import normalise
from kindof.errors import InputError
from kindof.evaluation.wordnet.graph import WordNet
from kindof.storage.display import save_table
from kindof.storage.parquet import write_table
from kindof.storage.sheets import Row, read_sheet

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
    sheet = list(dropwhile(lambda row: sum(map(bool, row.cells)) < 2, read_sheet(file, encoding)))  # a title
    header = [cell.lower() for row in sheet[:1] for cell in row.cells]
    named = [
        at for names in (_NOUN_HEADERS, _CLASS_HEADERS) for at, cell in enumerate(header) if cell in names
    ]
    if len(named) == 2 and header[named[0]] in _NOUN_HEADERS and header[named[1]] in _CLASS_HEADERS:
        sheet = [
            Row(line, [cell for at in named for cell in cells[at : at + 1]]) for line, cells in sheet[1:]
        ]
    rows = [(line, [cell for cell in cells if cell]) for line, cells in sheet]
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
