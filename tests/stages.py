"""The pipeline's stages, called in this process."""

import tempfile
from pathlib import Path

import pandas as pd
import pytest
from scipy import sparse

from kindof.corpus.parsed import tokenise
from kindof.corpus.shards import shards_in
from kindof.corpus.vocabulary import write_vocabulary
from kindof.discovery.extraction import write_terms
from kindof.discovery.index import TermIndex
from kindof.discovery.indexing import write_index
from kindof.discovery.search import Search
from kindof.languages.language import Language, built_in_folders, read_words
from kindof.patterns.extract import counted_matches, write_matches
from kindof.patterns.templates import read_patterns
from kindof.registry import find
from kindof.spaces.counting.build import write_space
from kindof.spaces.counting.count import write_runs
from kindof.spaces.weighting import write_weighting
from kindof.storage.layout import Layout

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the development data in ../shared")


def language_keys(code="en", folder=None):
    """The `language` and `patterns` that the rules pass."""
    folder = folder or built_in_folders()[code]
    return read_words(folder, code), read_patterns(folder / "patterns.yaml")


ENGLISH = language_keys()[0]


def matches_in(part, code="en", folder=None):
    words, patterns = language_keys(code, folder)
    templates = {name: pattern["templates"] for name, pattern in patterns.items()}
    tables = (counted_matches(shard, Language.listed(words), templates) for shard in shards_in([part]))
    return [row for table in tables for row in table.to_pylist()]


def tokens(folder, source, layout="conllu", encoding=None, block_bytes=1 << 22):
    """A folder of shards, from a file, text or bytes."""
    scratch = Path(tempfile.mkdtemp(dir=folder))
    if not isinstance(source, Path):
        (scratch / "corpus").write_bytes(source.encode() if isinstance(source, str) else source)
        source = scratch / "corpus"
    reading = {"format": layout, "encoding": encoding, "block_bytes": block_bytes}
    tokenise(files=[source], tokens=scratch / "tokens", share=None, **reading)
    return scratch / "tokens"


def token_rows(part):
    """Each token's form, word, head offset, relation and whether it opens a sentence."""
    rows = []
    for shard in shards_in([part]):
        types = shard.types("form", "word").take(shard.type).to_pydict()
        relations = [shard.metadata["relations"][code] for code in shard.relation]
        rows += zip(
            types["form"], types["word"], shard.head.tolist(), relations, shard.first.tolist(), strict=True
        )
    return rows


def vocabulary(folder, parts=(), min_count=1):
    """The two files of a vocabulary, by name; written if there are `parts`."""
    files = {"vocabulary": Layout(folder).vocabulary(), "spellings": Layout(folder).spellings()}
    if parts:
        folder.mkdir(exist_ok=True)
        write_vocabulary(parts=parts, **files, min_count=min_count)
    return files


def spaces(results, parts, contexts, min_count=1, min_context_count=1, budget=1 << 28, own=None):
    words = vocabulary(results, parts, min_count)["vocabulary"]
    for context in contexts:
        runs, space = Path(tempfile.mkdtemp(dir=results), "runs"), results / "spaces" / context
        space.mkdir(parents=True)
        counter = find("context", context, own).counter
        write_runs(
            parts=parts, vocabulary=words, runs=runs, counter=counter, memory_mb=budget / 2**20, own=own
        )
        pruning = {"context": context, "min_context_count": min_context_count}
        write_space(runs=[runs], vocabulary=words, **space_files(space), **pruning, own=own)
        weigh(space)
    return results / "spaces"


def space_files(space):
    return {
        "counts": space / "freq.npz",
        "words": space / "words.parquet",
        "contexts": space / "contexts.parquet",
    }


def weigh(space, *weightings, own=None):
    for name in weightings or ("ppmi", "plmi"):
        write_weighting(counts=space / "freq.npz", matrix=space / f"{name}.npz", weighting=name, own=own)


def cells(space, weighting="freq"):
    """Read as users do, with SciPy and pandas."""
    matrix = sparse.load_npz(space / f"{weighting}.npz").tocoo()
    words = pd.read_parquet(space / "words.parquet")["word"].to_numpy()
    contexts = pd.read_parquet(space / "contexts.parquet")["context"].to_numpy()
    return dict(
        zip(zip(words[matrix.row], contexts[matrix.col], strict=True), matrix.data.tolist(), strict=True)
    )


def term_search(folder, text, code="en"):
    """The search over a small corpus."""
    parts, results = [tokens(folder, text)], Layout(folder)
    words, matches = vocabulary(folder, parts), folder / "matches.parquet"
    results.terms().parent.mkdir()
    language, patterns = language_keys(code)
    templates = {name: pattern["templates"] for name, pattern in patterns.items()}
    write_matches(parts=parts, matches=matches, language=language, patterns=templates)
    found = {"matches": [matches], "terms": results.terms(), "vectors": results.term_vectors()}
    write_terms(parts=parts, **words, **found, language=language)
    write_index(
        **words, **found, matrices=results.term_index(), evidence=results.term_evidence(), patterns=patterns
    )
    return Search(TermIndex(**results.index_files()))
