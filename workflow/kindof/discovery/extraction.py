"""The job that finds the corpus's terms: one pass to count them, and one to read their spellings
and contexts.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.lookup import Lookup
from kindof.corpus.shards import Shard, shards_in
from kindof.discovery.abbreviations import definitions
from kindof.discovery.grammar import Grammar
from kindof.discovery.occurrences import Hashes, Occurrences, TermScanner, hashes_of
from kindof.discovery.term_vectors import context_counts, term_vectors
from kindof.discovery.terminology import LEAST_WHOLE
from kindof.languages.language import Language, Listing
from kindof.parallel import in_threads, with_progress
from kindof.patterns.phrases import NAME
from kindof.storage.npz import StoredArray, open_npz, write_npz
from kindof.storage.parquet import read_table, write_table
from kindof.storage.tally import Tally

MOST_TERMS = 1_000_000
SAMPLED_OCCURRENCES = 300  # of a term, about
MOST_OCCURRENCES = 8_000_000  # of all terms
_RANGES = np.arange(32, dtype=np.uint64) << np.uint64(59)
_RARE = 30
_COUNTS = ["count", "whole", "name"]


def write_terms(
    *,
    parts: list[Path],
    vocabulary: Path,
    spellings: Path,
    matches: list[Path],
    terms: Path,
    vectors: Path,
    language: Listing,
    listed: Sequence[Path] = (),
) -> None:
    """Write each term that occurs, commonest first, and its vector.

    The first column of each `listed` table has the user's terms.
    """
    grammar = Grammar(Lookup(vocabulary, spellings), Language.listed(language))
    typed = [term for path in listed for term in read_table(path)[0].to_pylist()]
    own = hashes_of(pc.unique(grammar.keys(grammar.uninverted(typed))))
    matched = np.concatenate([hashes_of(grammar.keys(_matched_terms(path))).value for path in matches])
    wanted = _counts(parts, grammar, own, pd.Index(np.union1d(own.value, matched)), terms.parent)
    wanted = wanted.sort_index().sort_values("count", ascending=False, kind="stable")
    wanted = wanted[(np.arange(len(wanted)) < MOST_TERMS) | wanted.index.isin(own.value)]
    chance = _sample_size(wanted["count"].to_numpy()) / wanted["count"].to_numpy()

    def read(shard: Shard) -> tuple:
        scanner = TermScanner(shard, grammar, own)
        found = scanner.occurrences()
        term = wanted.index.get_indexer(found.term)
        # By a hash of the sentence, so that sharding changes nothing.
        sentences = np.add.reduceat(scanner.word, np.flatnonzero(shard.first))[shard.sentence[found.first]]
        sampled = (term >= 0) & (pd.util.hash_array(sentences + found.term) / 2.0**64 <= chance[term])
        found, term = Occurrences(*(column[sampled] for column in found)), term[sampled]
        contexts = context_counts(scanner, grammar.lookup, found, term, len(wanted))
        return contexts, _spellings(scanner, found, term), definitions(scanner.phrases)

    contexts, defined = None, Counter[tuple[str, str]]()
    written = Tally(pa.schema({"term": pa.int64(), "text": pa.string()}))
    for more, spelled, abbreviations in with_progress(in_threads(read, _filled(parts)), "reading terms"):
        contexts = more if contexts is None else contexts + more
        written.add(spelled)
        defined += abbreviations
    votes = written.total().rename_columns({"count": "votes"}).to_pandas()
    votes["votes"] *= np.where(votes["text"].str.contains("[A-Z][a-z]"), 1, 10)  # `party` is also in names
    best = votes.sort_values(["votes", "text"], ascending=False).drop_duplicates("term")
    table = wanted.reset_index(drop=True).assign(
        term=best.set_index("term")["text"], listed=wanted.index.isin(own.value)
    )
    table = table.dropna(subset="term")
    table["key"] = grammar.keys(table["term"]).to_numpy(zero_copy_only=False)
    table = table[table["key"] != ""].drop_duplicates("key")
    write_table(
        terms,
        table.assign(long_form=_long_forms(table, defined, grammar))[
            ["key", "term", *_COUNTS, "listed", "long_form"]
        ],
        language=language,
    )
    write_npz(vectors, {"vectors": term_vectors(contexts[table.index.to_numpy()]).astype(np.float16)})  # type: ignore[index]


def _matched_terms(path: Path) -> pa.Array:
    """Return the whole hyponyms of the matches, and the head nouns of their hypernyms."""
    found = read_table(path, ["x", "y", "whole"])
    nouns = found["y"].filter(pc.invert(pc.match_substring(found["y"], "_")))
    return pc.unique(
        pa.chunked_array([*found.filter(pc.field("whole") > 0)["x"].chunks, *nouns.chunks], nouns.type)
    )


def _filled(parts: list[Path]) -> filter:
    return filter(lambda shard: shard.metadata["tokens"], shards_in(parts))


def _sample_size(counts: np.ndarray) -> int:
    """Return how many occurrences of a term may be read, so that those of all terms fit in memory."""
    return next(
        (
            size
            for size in range(SAMPLED_OCCURRENCES, 1, -1)
            if np.minimum(counts, size).sum() <= MOST_OCCURRENCES
        ),
        1,
    )


def _counts(parts: list[Path], grammar: Grammar, own: Hashes, rare: pd.Index, scratch: Path) -> pd.DataFrame:
    """Return by hash how often each phrase occurs: at all, as a whole noun phrase, and as a name.

    It must be whole often enough, unless it is among the `rare` ones that are wanted anyway.
    """

    def count(shard: Shard) -> pd.DataFrame:
        scanner = TermScanner(shard, grammar, own)
        found = scanner.occurrences()
        index, terms = pd.factorize(found.term)
        weights = None, found.whole, scanner.phrases.role[found.head] == NAME
        return pd.DataFrame(
            {
                name: np.bincount(index, each).astype(np.int32)
                for name, each in zip(_COUNTS, weights, strict=True)
            },
            terms,
        )

    # Most phrases occur once, and there are too many to hold, so they are summed a range of hashes at a time.
    with TemporaryDirectory(prefix=".partial-", dir=scratch) as folder:
        runs: list[tuple[dict[str, StoredArray], list[int]]] = []
        for counts in with_progress(in_threads(count, _filled(parts)), "counting terms"):
            ordered, path = counts.sort_index(), Path(folder, f"{len(runs)}.npz")
            write_npz(path, {"hash": ordered.index, "counts": ordered.to_numpy()})
            runs.append((open_npz(path), [*ordered.index.searchsorted(_RANGES), len(ordered)]))

        def summed(number: int) -> pd.DataFrame:
            spans = [(run, slice(*starts[number : number + 2])) for run, starts in runs]
            tables = [pd.DataFrame(run["counts"][span], run["hash"][span], _COUNTS) for run, span in spans]
            total = pd.concat(tables).groupby(level=0, sort=False).sum()
            return total[(total["whole"] >= LEAST_WHOLE) | (rare.get_indexer(total.index) >= 0)]

        return pd.concat(map(summed, range(len(_RANGES))))


def _spellings(scanner: TermScanner, found: Occurrences, term: np.ndarray) -> pa.Table:
    """Return the `count` of votes for each `text` of each `term`.

    One in the singular and inside a sentence counts most.
    """
    shard = scanner.shard
    votes = np.where(scanner.phrases.is_plural(found.head), 1, 200) * np.where(
        shard.first[found.first], 1, 20
    )
    shape = pd.DataFrame(
        {
            "term": term,
            "a": shard.type[found.first],
            "b": shard.type[found.last],
            "size": found.last - found.first,
        }
    )
    index, _ = pd.factorize(pd.util.hash_pandas_object(shape, index=False))
    example = np.empty(index.max(initial=-1) + 1, int)
    example[index] = np.arange(len(index))
    texts = shard.texts(found.first[example], found.last[example])
    return pa.table({"term": term[example], "text": texts, "count": np.bincount(index, votes)})


def _long_forms(terms: pd.DataFrame, defined: Counter[tuple[str, str]], grammar: Grammar) -> np.ndarray:
    """Return for each term the row of the one that it mostly abbreviates, or -1."""
    short, long = (grammar.keys([pair[side] for pair in defined]).to_pylist() for side in (0, 1))
    rows = pd.Index(terms["key"])
    links = pd.DataFrame(
        {"short": rows.get_indexer(short), "long": rows.get_indexer(long), "times": list(defined.values())}
    )
    times = links.groupby(["short", "long"], as_index=False)["times"].sum()
    times = times[
        (2 * times["times"] > times.groupby("short")["times"].transform("sum"))
        & (times[["short", "long"]] >= 0).all(axis=1)
    ]
    # One definition does not settle the sense of a common abbreviation.
    times = times[(times["times"] > 1) | (terms["count"].to_numpy()[times["short"].to_numpy(int)] <= _RARE)]
    found = np.full(len(terms), -1, np.int32)
    found[times["short"].to_numpy(int)] = times["long"]
    in_capitals = np.array(pc.match_substring_regex(pa.array(terms["term"], pa.string()), "[A-Z].*[A-Z0-9]"))
    return np.where(in_capitals & (found != np.arange(len(found))), found, -1)
