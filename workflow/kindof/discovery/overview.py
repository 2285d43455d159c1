"""The tables that show what a study found: its main terms, and their surest hypernyms."""

from pathlib import Path

import pandas as pd

from kindof.discovery.explanation import example_sentences
from kindof.discovery.search import open_search
from kindof.discovery.terminology import main_terms
from kindof.storage.display import Tables, save_table

SHOWN_TERMS = 500


def write_overview(
    *, index: dict[str, Path], examples: Path, tables: Tables, encodings: Path | None = None
) -> None:
    """Write the best hypernym of each main term, the surest first."""
    search = open_search(index, examples, encodings)
    terms = main_terms(search.index, SHOWN_TERMS)["term"].tolist()
    table = pd.DataFrame(columns=["term", "hypernym", "confidence", "basis", "sentence", "document"])
    if terms:
        best = search.hypernyms(terms, top=1)
        best = pd.concat(
            [best, example_sentences(search, search.keys(best["query"]).to_pandas(), best["key"])], axis=1
        )
        table = best.rename(columns={"query": "term", "answer": "hypernym"})[table.columns]
    caption = f"The likeliest hypernym of each of the corpus's {len(table):,} main terms."
    save_table(tables["hypernyms"], table.sort_values("confidence", ascending=False, kind="stable"), caption)
