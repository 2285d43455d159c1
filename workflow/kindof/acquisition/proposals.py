"""Classes for nouns that the lexicon lacks: the corpus's, and those that WordNet 2021 added."""

from pathlib import Path

import numpy as np
import pandas as pd

from kindof.acquisition.classes import class_shares, noun_senses
from kindof.acquisition.classifier import NONE_OF_THESE, Classifier
from kindof.evaluation.wordnet.graph import WordNet
from kindof.storage.display import Tables, save_table
from kindof.storage.parquet import positions_in, write_table


def write_proposals(
    *,
    model: dict[str, Path],
    profiles: dict[str, Path],
    table: Path,
    csv: Path,
    index: dict[str, Path] | None = None,
) -> None:
    """Write the likeliest class of each of the corpus's nouns that the lexicon lacks, the surest first.

    With the `index` of terms, the nouns that fit no class come last.
    """
    classifier = Classifier(**model, profiles=profiles, terms=index)
    nouns = classifier.nouns.to_pandas()
    nouns = nouns[
        (positions_in(classifier.listed.nouns, nouns["noun"]) < 0) & nouns["noun"].str.contains(r"\pL")
    ]
    ranked = classifier.rank(nouns["noun"].tolist(), top=1, doubt=True).drop(
        columns=["basis", "listed"], errors="ignore"
    )
    ranked.insert(3, "count", nouns["count"].to_numpy())
    ranked.insert(4, "name", (2 * nouns["proper"] >= nouns["count"]).to_numpy())
    ranked = ranked.sort_values("probability", ascending=False, kind="stable")
    ranked = ranked.sort_values("class", key=lambda name: name == NONE_OF_THESE, kind="stable")
    write_table(table, ranked.reset_index(drop=True))
    save_table([csv], ranked, "")


def judge_added_nouns(
    *, model: dict[str, Path], profiles: dict[str, Path], later_wordnet: Path, tables: Tables
) -> None:
    """Write the accuracy of the supersense model on nouns that are really new."""
    classifier, later = Classifier(**model, profiles=profiles, terms=None), WordNet(later_wordnet)
    added = class_shares(noun_senses(later), later["supersense"]).drop_duplicates("noun", keep=False)
    added = added[added["common"] & (positions_in(classifier.listed.nouns, added["noun"]) < 0)]
    ranked, gold = classifier.rank(added["noun"].tolist(), top=1, explain=False), added["class"].to_numpy()
    commonest = classifier.classes[classifier.listed.matrix.sum(axis=0).argmax()]
    judged = ranked.assign(right=ranked["class"] == gold, base=gold == commonest).groupby(
        "basis", as_index=False
    )
    table = judged.agg(nouns=("right", "size"), accuracy=("right", "mean"), base=("base", "mean"))
    table.insert(3, "± (95%)", 1.96 * np.sqrt(table["accuracy"] * (1 - table["accuracy"]) / table["nouns"]))
    caption = (
        "Supersense accuracy of combined on the unambiguous common nouns that WordNet 2021 added to 3.0. "
        f"Base always says {commonest}."
    )
    save_table(tables["added_nouns"], pd.DataFrame(table), caption)
