"""Benchmarks in the format of SemEval 2018 task 9."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from kindof.discovery.encoder import Encodings
from kindof.discovery.index import TermIndex
from kindof.discovery.lists import read_gold, read_terms
from kindof.discovery.search import Search
from kindof.storage.display import Tables, save_table
from kindof.storage.parquet import read_table, write_table

ANSWERS = 15


def semeval_metrics(
    gold: Sequence[tuple[str, list[str]]], answers: Mapping[str, Sequence[str]]
) -> dict[str, float]:
    """Return MAP, MRR and P@5 in percent. Only as many answers count as a term has hypernyms."""
    rows = []
    for term, parents in gold:
        right = {parent.lower() for parent in parents}
        given = list(dict.fromkeys(answer.lower() for answer in answers.get(term, [])))[
            : min(ANSWERS, len(parents))
        ]
        hits = np.zeros(ANSWERS)
        hits[: len(given)] = [answer in right for answer in given]
        precision = hits.cumsum() / np.minimum(np.arange(1, ANSWERS + 1), max(len(parents), 1))
        rows.append((precision.mean(), hits.any() / (hits.argmax() + 1), precision[4]))
    return dict(zip(("MAP", "MRR", "P@5"), 100 * np.mean(rows, axis=0), strict=True))


def write_benchmarks(
    *,
    index: dict[str, Path],
    examples: Path,
    terms: dict[str, Path],
    gold: dict[str, Path],
    metrics: Path,
    tables: Tables,
    candidates: dict[str, Path] | None = None,
    encodings: Path | None = None,
) -> None:
    """Write each benchmark's metrics: for the commonest answers, and for the search with each of its aids."""
    corpus, known, rows = TermIndex(**index), read_table(examples).to_pandas(), []
    for name, path in terms.items():
        expected = read_gold(path, gold[name])
        queries = list(dict.fromkeys(term for term, _ in expected))
        allowed = read_terms(candidates[name]) if candidates and name in candidates else None
        plain = Search(corpus)
        # A tested term is no example.
        taught = known[
            ~plain.keys(known["term"]).to_pandas().isin(plain.keys(queries).to_pylist()).to_numpy()
        ]
        searches = {"search": plain}
        if len(taught):
            searches["search, with examples"] = Search(corpus, taught)
        if encodings:
            searches[f"{list(searches)[-1]}, with the encoder"] = Search(corpus, taught, Encodings(encodings))
        matched = corpus.table["term"].take(np.argsort(-corpus.arrays["as_hypernym"])[:1000]).to_pylist()
        commonest = (
            taught["parent"].str.lower().value_counts().index
            if len(taught)
            else pd.Index(matched).str.lower()
        )
        commonest = commonest[commonest.isin([each.lower() for each in allowed])] if allowed else commonest
        baseline = f"the commonest hypernyms of the {'examples' if len(taught) else 'corpus'}"
        answers = {baseline: dict.fromkeys(queries, tuple(commonest[:ANSWERS]))}
        for system, search in searches.items():
            answers[system] = (
                search.hypernyms(queries, allowed, ANSWERS).groupby("query")["answer"].agg(list).to_dict()
            )
        rows += [
            {"benchmark": name, "system": system, "terms": len(expected), **semeval_metrics(expected, found)}
            for system, found in answers.items()
        ]
    write_table(metrics, pd.DataFrame(rows))
    save_table(
        tables["hypernym_discovery"],
        pd.DataFrame(rows),
        "Hypernym discovery, scored as in SemEval 2018 task 9, in percent.",
    )
