"""Giving each term its direct parent: among the terms themselves, or in an existing ontology."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from kindof.discovery.explanation import example_sentences
from kindof.discovery.features import Features, Request
from kindof.discovery.ontology import Ontology
from kindof.discovery.ranker import confidence, network_inputs, with_list_context
from kindof.discovery.search import GOOD_CONFIDENCE, Search, described
from kindof.discovery.terminology import main_terms
from kindof.errors import InputError
from kindof.storage.parquet import positions_in

MAX_TERMS = 20_000
MAIN_TERMS = 1000
LEAST_CONFIDENCE = 0.2  # the highest whose F1 on held-out subtrees is about the best
LEAST_CONFIDENCE_INTO = 0.03  # an ontology is sure to hold some parent, so a guess is worth reading
SECOND_PARENT = 0.5  # the confidence at which a term that has a parent gets another
COLUMNS = ["term", "parent", "parent_id", "confidence", "basis", "sentence", "document"]


def request_for(search: Search, keys: pa.Array, into: Ontology | None) -> tuple[Request, dict[str, str]]:
    """Return the request for these terms' parents, and the id of the ontology's class for each key."""
    if into is None:
        return Request(keys, keys, search.examples), {}
    labels = dict(zip(into.labels, search.keys(list(into.labels.values())).to_pylist(), strict=True))
    owners = [own for own, names in into.synonyms.items() for _ in names if own in labels]
    names = search.keys([name for own in dict.fromkeys(owners) for name in into.synonyms[own]]).to_pylist()
    ids: dict[str, str] = {}
    taken = set(names)
    for own, key in labels.items():
        if own not in into.rare_senses or key not in taken:
            ids.setdefault(key, own)
    synonyms = {
        name: labels[own]
        for name, own in reversed(list(zip(names, owners, strict=True)))
        if name not in ids and ids.get(labels[own]) == own
    }
    named = [*((key, own) for key, own in ids.items()), *((name, ids[key]) for name, key in synonyms.items())]
    edges = [(key, labels[parent]) for key, own in named for parent in into.parents.get(own, [])]
    examples = pd.concat([pd.DataFrame(edges, columns=["term", "parent"], dtype=str), search.examples])
    return Request(keys, pa.array([*ids, *synonyms], pa.string()), examples, synonyms), ids


def parent_confidence(features: Features, table: pd.DataFrame) -> np.ndarray:
    """Return the probability that each candidate is its query's direct parent."""
    inputs, in_full, query = network_inputs(table), features.universe.in_full, table["query"]
    hypernym = pd.Series(confidence(inputs, "ancestor"))
    pairs = table[["query"]].assign(child=in_full[features.queries[query]], term=in_full[table["term"]])
    parent = pd.Series(confidence(with_list_context(inputs, pairs.assign(confidence=hypernym)), "parent"))
    # A hypernym that the text or the spelling gives is the parent, unless another candidate is likely too.
    is_not = np.log1p(-hypernym * (hypernym >= LEAST_CONFIDENCE))
    only = hypernym * np.exp(is_not.groupby(query).transform("sum") - is_not)
    return np.maximum(parent, only * (table["own"] + table["is_head"] > 0)).to_numpy()


def default_terms(search: Search, into: Ontology | None, size: int = MAIN_TERMS) -> list[str]:
    """Return the corpus's main terms: with their surest hypernyms, or without those that `into` has."""
    terms = main_terms(search.index, 4 * size)["term"].tolist()
    if not terms:
        raise InputError("the corpus has no term that occurs three times; give a list of terms")
    if into:
        names = search.keys(
            [*into.labels.values(), *(name for each in into.synonyms.values() for name in each)]
        )
        return [
            term for term, at in zip(terms, positions_in(names, search.keys(terms)), strict=True) if at < 0
        ][:size]
    above = search.hypernyms(terms := terms[:size], top=2)
    above = above[above["confidence"] >= GOOD_CONFIDENCE]
    shared = above[above.duplicated("key") & ~above["key"].isin(search.keys(terms).to_pylist())]
    return [*terms, *shared["answer"].unique()]


def build_taxonomy(
    search: Search, terms: Sequence[str], into: Ontology | None = None, least: float | None = None
) -> pd.DataFrame:
    """Return a row for each edge, and one without a parent for each term that has none."""
    if len(terms) > MAX_TERMS:
        raise InputError(
            f"a taxonomy may have {MAX_TERMS:,} terms, but there are {len(terms):,}; divide the list"
        )
    terms = list(dict.fromkeys(terms))
    of_term = search.keys(terms).to_pylist()
    spelling = dict(zip(reversed(of_term), reversed(terms), strict=True))
    keys = list(dict.fromkeys(filter(None, of_term)))
    request, ids = request_for(search, pa.array(keys, pa.string()), into)
    features = Features(search.index, request, search.encodings)
    table = features.table() if keys else pd.DataFrame()
    is_known = (
        len(table) and (table["query_is_known"] + table["is_head"] + table.get("best_by_heads", 0) > 0).any()
    )
    if not is_known and not any(map(search.stand_in, terms[:200])):
        raise InputError(
            f"the corpus has none of the {len(terms):,} terms, such as {terms[0]!r}, nor their head words; "
            "check that the study is of their field and language"
        )
    if features.examples:  # only a direct parent is sure
        direct = features.examples.of(features.universe.in_full[features.queries], features.examples.direct)
        table["listed"] = (
            direct[table["query"].to_numpy(), features.universe.in_full[table["term"]]] if len(table) else 0
        )
    found = described(features, table, parent_confidence(features, table))
    found["child"] = np.array(keys, object)[found["query"]]
    if least is None:
        least = LEAST_CONFIDENCE_INTO if into else LEAST_CONFIDENCE
    existing = (
        request.examples[request.examples["term"].isin(ids)]
        if into and request.examples is not None
        else None
    )
    edges = choose_edges(
        found,
        least,
        [] if existing is None else existing.to_numpy().tolist(),
        request.synonyms,
    )
    edges = pd.concat([edges, example_sentences(search, edges["child"], edges["key"])], axis=1)
    edges["parent_id"] = [ids.get(key, "") for key in edges["key"]]
    edges["parent"] = edges["parent_id"].map(into.labels) if into else edges["key"].map(spelling)
    rows = pd.DataFrame({"term": terms, "child": of_term}, dtype=str).merge(
        edges.astype({"child": str}), "left", "child"
    )
    texts = [name for name in COLUMNS if name != "confidence"]
    return (
        rows[COLUMNS]
        .astype(dict.fromkeys(texts, object))
        .fillna(dict.fromkeys(texts, ""))
        .astype(dict.fromkeys(texts, str))
    )


def choose_edges(
    found: pd.DataFrame,
    least: float,
    existing: Sequence[Sequence[str]] = (),
    synonyms: dict[str, str] | None = None,
) -> pd.DataFrame:
    """Return the surest rows that make no cycle, and of which none follows from others or
    `existing` edges.
    """
    parents: dict[str, set[str]] = defaultdict(set)
    for child, parent in existing:
        parents[child].add(parent)

    def above(term: str) -> set[str]:
        seen, waiting = set[str](), [term]
        while waiting:
            waiting += (new := parents[waiting.pop()] - seen)
            seen |= new
        return seen

    chosen, placed = [], set()
    likely = found[found["confidence"] >= least].sort_values("confidence", ascending=False, kind="stable")
    for row in likely.itertuples():
        child = (synonyms or {}).get(row.child, row.child)
        if (row.child not in placed or row.confidence >= SECOND_PARENT) and child not in above(row.key) | {
            row.key
        }:
            parents[child].add(row.key)
            placed.add(row.child)
            chosen.append((row.Index, child, row.key))
    kept = [
        at for at, child, key in chosen if not any(key in above(other) for other in parents[child] - {key})
    ]
    return found.loc[kept].reset_index(drop=True)
