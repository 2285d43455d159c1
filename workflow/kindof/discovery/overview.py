"""The tables that show what a study found: its main terms, and their surest hypernyms, and a draft
taxonomy.
"""

from pathlib import Path

import pandas as pd

from kindof.discovery.explanation import example_sentences
from kindof.discovery.search import GOOD_CONFIDENCE, open_search
from kindof.discovery.taxonomy import build_taxonomy, default_terms
from kindof.discovery.terminology import main_terms
from kindof.errors import TooSmall
from kindof.storage.display import Panels, Tables, save_table
from kindof.storage.parquet import write_table

SEARCHED_TERMS, ANSWERS = 1000, 3
PLACED_TERMS = 500
_PRINTED_ROWS = 40


def write_overview(
    *, index: dict[str, Path], examples: Path, answers: Path, tables: Tables, encodings: Path | None = None
) -> None:
    """Write the best few hypernyms of each main term, the best of those, and a draft taxonomy."""
    search = open_search(index, examples, encodings)
    terms = main_terms(search.index, SEARCHED_TERMS)["term"].tolist()
    if not terms:
        raise TooSmall("the hypernyms of the main terms: no term occurs three times")
    found = search.hypernyms(terms, top=ANSWERS)
    found = found.join(example_sentences(search, search.keys(found["query"]).to_pandas(), found["key"]))
    found = found.rename(columns={"query": "term", "answer": "hypernym"}).drop(columns=["key", "count"])
    write_table(answers, found)
    best = found.drop_duplicates("term").sort_values("confidence", ascending=False, kind="stable")
    caption = f"The likeliest hypernym of each of the corpus's {len(best):,} main terms."
    save_table(tables["hypernyms"], best, caption, _surest(best, "hypernym"))
    edges = build_taxonomy(search, default_terms(search, None, PLACED_TERMS), least=GOOD_CONFIDENCE).drop(
        columns="parent_id"
    )
    caption = f"A draft taxonomy of {edges['term'].nunique():,} main terms."
    save_table(tables["taxonomy"], edges, caption, _surest(edges[edges["parent"] != ""], "parent"))


def _surest(table: pd.DataFrame, above: str) -> Panels:
    shown = table.nlargest(_PRINTED_ROWS, "confidence")[["term", above, "confidence", "basis"]]
    return {"These are the surest; the CSV file has all, with their sentences.": shown}
