"""Searching for a term's hypernyms or hyponyms."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kindof.discovery.abbreviations import without_abbreviation
from kindof.discovery.encoder import Encodings
from kindof.discovery.features import Features, Request
from kindof.discovery.index import TermIndex
from kindof.discovery.ranker import confidence, network_inputs
from kindof.errors import InputError
from kindof.storage.parquet import positions_in, read_table, strings

GOOD_CONFIDENCE = 0.3  # below this, the terminal says that there is no good answer
SLIGHT_CONFIDENCE = 0.05  # below this, it leaves an answer out
_HYPONYMS_TRIED = 100  # from each source, beyond the number asked for


class Search:
    """A study's terms, with its `examples` (columns `term` and `parent`) and any encoder."""

    def __init__(
        self, index: TermIndex, examples: pd.DataFrame | None = None, encodings: Encodings | None = None
    ) -> None:
        self.index, self.encodings = index, encodings
        self._examples = pd.DataFrame(columns=["term", "parent"], dtype=str) if examples is None else examples

    def keys(self, terms: Sequence[str]) -> pa.Array:
        """Return the key of each term as a user typed it."""
        typed = pc.replace_substring_regex(strings(terms), r"(.)-n\s*$", r"\1")
        bracketed = pc.match_substring(typed, "(")
        plain = strings(list(map(without_abbreviation, typed.filter(bracketed).to_pylist())))
        return self.index.keys_of(pc.replace_with_mask(typed, bracketed, plain))

    @cached_property
    def examples(self) -> pd.DataFrame:
        """The examples, as keys."""
        return pd.DataFrame(
            {name: self.keys(self._examples[name]).to_pandas() for name in ("term", "parent")}
        )

    def ranked(self, request: Request) -> pd.DataFrame:
        """Return `query` (its number), `key`, `confidence` and `basis` for each candidate, the best first."""
        features = Features(self.index, request, self.encodings)
        table = features.table()
        return described(features, table, confidence(network_inputs(table), "hypernym"))

    def hypernyms(
        self, terms: Sequence[str], candidates: Sequence[str] | None = None, top: int = 10
    ) -> pd.DataFrame:
        """Return `query`, `answer`, `confidence` and `basis`, and the answer's `key` and `count` in
        the corpus.
        """
        queries = self._queries(terms)
        request = Request(queries, None if candidates is None else self.keys(candidates), self.examples)
        best = self.ranked(request).groupby("query").head(top)
        return self._answers(
            best.assign(query=np.array(terms, object)[best["query"]]), candidates, request.candidates
        )

    def hyponyms(
        self, terms: Sequence[str], candidates: Sequence[str] | None = None, top: int = 10
    ) -> pd.DataFrame:
        """Return the same columns for the terms whose surest hypernyms include each query."""
        allowed, tables = None if candidates is None else self.keys(candidates), []
        for term, key in zip(terms, self._queries(terms).to_pylist(), strict=True):
            tried = self._possible_hyponyms(key, allowed, top + _HYPONYMS_TRIED)
            found = self.ranked(Request(tried, None, self.examples, always=key)) if len(tried) else None
            if found is not None:
                found = found[found["key"] == self._in_full(key)]
                found = found.assign(
                    key=tried.take(found["query"].to_numpy()).to_pandas().to_numpy(), query=term
                )
                tables.append(found.sort_values("confidence", ascending=False, kind="stable").head(top))
        empty = pd.DataFrame({"query": [], "key": [], "confidence": [], "basis": []}).astype({"key": str})
        return self._answers(pd.concat(tables or [empty]), candidates, allowed)

    def judged(self, x: str, y: str) -> pd.DataFrame:
        """Return the `confidence` and `basis` of one pair."""
        found = self.ranked(
            Request(self._queries([x]), None, self.examples, always=(key := self._queries([y])[0].as_py()))
        )
        return found.loc[found["key"] == self._in_full(key), ["confidence", "basis"]].reset_index(drop=True)

    def absent(self, terms: Sequence[str]) -> list[str]:
        return [
            term
            for term, row in zip(terms, positions_in(self.index.keys, self.keys(terms)), strict=True)
            if row < 0
        ]

    def stand_in(self, term: str) -> str | None:
        """Return the term as the corpus has it, or else its longest head that the corpus has, or None."""
        key = self.keys([term])[0].as_py()
        rows = positions_in(self.index.keys, [key, *self.index.grammar.heads(key)])
        return self.index.table["term"][int(rows[rows >= 0][0])].as_py() if (rows >= 0).any() else None

    def _in_full(self, key: str) -> str:
        row = positions_in(self.index.keys, [key])[0]
        return key if row < 0 else self.index.keys[int(self.index.in_full[row])].as_py()

    def _queries(self, terms: Sequence[str]) -> pa.Array:
        if not len(terms):
            raise InputError("there is no term to search for")
        keys = self.keys(terms)
        if len(terms) == 1 and not keys[0].as_py():
            raise InputError(f"{terms[0]!r} is no term, since it has no letter or digit")
        return keys

    def _possible_hyponyms(self, key: str, allowed: pa.Array | None, most: int) -> pa.Array:
        index, key = self.index, self._in_full(key)
        keys, row = index.keys if allowed is None else pc.unique(allowed), positions_in(index.keys, [key])[0]
        rows = np.arange(len(index)) if allowed is None else positions_in(index.keys, keys)
        # A phrase that was seen once or twice is seldom a term.
        usable = (
            np.ones(len(keys), bool)
            if allowed is not None
            else (index.table["whole"].to_numpy() > 2) & (index.in_full == rows)
        )
        count = np.append(index.count, 0)[rows]
        is_compound = np.array(pc.ends_with(keys, f" {key}"))
        sources = [is_compound * (1.0 + count)]
        if allowed is None:  # a few compounds are enough, since they are sure and say little
            sources[0] *= index.arrays["as_hyponym"]
            few = np.argsort(-sources[0], kind="stable")[: (most - _HYPONYMS_TRIED) // 3]
            usable &= ~is_compound | np.isin(rows, few)
        sources.append(positions_in(self.examples["term"][self.examples["parent"] == key], keys) >= 0)
        if row >= 0:
            sources.append(np.append(index.matrix("hyponyms")[[row]].toarray()[0], 0)[rows])
            closeness = np.zeros(len(index) + 1)
            direction = index.arrays["centroids"][row].astype(np.float32) + index.arrays["vectors"][row]
            closeness[index.arrays["neighbours"]] = index.arrays["neighbour_vectors"] @ direction
            sources.append(closeness[rows])
        if allowed is not None and len(keys) <= 4 * most:
            sources.append(np.ones(len(keys)))
            most *= 4
        best = [np.flatnonzero(each * usable > 0) for each in sources]
        chosen = [
            at[np.argsort(-np.asarray(each, float)[at], kind="stable")[:most]]
            for at, each in zip(best, sources, strict=True)
        ]
        tried = keys.take(np.unique(np.concatenate(chosen)))
        return tried.filter(~index.grammar.is_vague(tried)) if allowed is None else tried

    def _answers(
        self, found: pd.DataFrame, candidates: Sequence[str] | None, keys: pa.Array | None
    ) -> pd.DataFrame:
        rows = positions_in(self.index.keys, found["key"])
        spelling = pc.coalesce(
            self.index.table["term"].take(pa.array(rows, mask=rows < 0)).cast(pa.string()),
            strings(found["key"]),
        )
        names = [strings(self._examples[end]) for end in ("parent", "term")]
        known = pa.concat_arrays([strings(self.examples[end]) for end in ("parent", "term")])
        as_given = pa.concat_arrays(names).take(pc.index_in(strings(found["key"]), known))
        spelling = pc.if_else(rows < 0, pc.coalesce(as_given, spelling), spelling)
        if candidates is not None and keys is not None:
            spelling = _spelled_as_listed(strings(found["key"]), strings(candidates), keys)
        table = found.assign(answer=spelling.to_pylist(), count=np.append(self.index.count, 0)[rows])
        return table[["query", "answer", "confidence", "basis", "key", "count"]].reset_index(drop=True)


def open_search(index: dict[str, Path], examples: Path, encodings: Path | None) -> Search:
    return Search(
        TermIndex(**index), read_table(examples).to_pandas(), Encodings(encodings) if encodings else None
    )


def _spelled_as_listed(wanted: pa.Array, candidates: pa.Array, keys: pa.Array) -> pa.Array:
    """Return the candidate with each key.

    Of several, the one that is spelled as its key is, or else the first.
    """
    plain = pc.equal(pc.utf8_lower(candidates), keys)
    exact = candidates.filter(plain).take(pc.index_in(wanted, keys.filter(plain)))
    return pc.coalesce(exact, candidates.take(pc.index_in(wanted, keys)))


def described(features: Features, table: pd.DataFrame, probability: np.ndarray) -> pd.DataFrame:
    """Return each row's `query`, `key`, `confidence` and `basis`, with each query's best first."""
    none = pd.Series(0.0, table.index)
    listed, of_examples = table.get("listed", none) > 0, table.get("ancestors_by_all", none)
    known, near = table["query_is_known"] > 0, table["near"] + table["wide"] + table["heads_of_near"] / 2
    has_head = (table["is_head"] + table["of_heads"] + table["of_longest_head"]).groupby(
        table["query"]
    ).transform("max") > 0
    # The first that holds.
    holds, bases = zip(
        (listed, "examples"),
        (table["own"] > 0, "matched"),
        (table["is_head"] > 0, "head word"),
        ((of_examples > 0.1) & (of_examples >= near) & (known | has_head), "examples"),
        ((table["of_longest_head"] > near) | (~known & has_head), "head word"),
        (known, "neighbours"),
        strict=True,
    )
    found = pd.DataFrame(
        {
            "query": table["query"],
            "key": features.universe.keys.take(features.universe.in_full[table["term"]]).to_pandas(),
            "confidence": np.where(listed, 1.0, probability),
            "basis": np.select(holds, bases, "spelling alone"),
        }
    )
    ordered = found.sort_values(
        ["query", "confidence", "key"], ascending=[True, False, True], ignore_index=True
    )
    return ordered.drop_duplicates(["query", "key"])
