"""The pipeline's stages, called in this process."""

import tempfile
from pathlib import Path

import pandas as pd
import pytest
from scipy import sparse

from kindof.corpus.parsed import tokenise
from kindof.corpus.shards import shards_in
from kindof.corpus.vocabulary import write_vocabulary
from kindof.spaces.counting.build import write_space
from kindof.spaces.counting.count import count
from kindof.spaces.counting.kinds import context_kind
from kindof.spaces.weighting import write_weightings
from kindof.storage.npz import write_npz
from kindof.storage.parquet import metadata_of, open_table, read_table

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the development data in ../shared")


def tokens(folder, source, layout="conllu", encoding=None, block_bytes=1 << 22):
    """A folder of shards, from a file, text or bytes."""
    scratch = Path(tempfile.mkdtemp(dir=folder))
    if not isinstance(source, Path):
        (scratch / "corpus").write_bytes(source.encode() if isinstance(source, str) else source)
        source = scratch / "corpus"
    tokenise(
        scratch / "tokens",
        files=[source],
        share=None,
        layout=layout,
        encoding=encoding,
        block_bytes=block_bytes,
    )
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


def spaces(results, parts, contexts, min_count=1, min_context_count=1, budget=1 << 28):
    results.mkdir(exist_ok=True)
    vocabulary = results / "vocabulary.parquet"
    write_vocabulary(vocabulary, parts=parts, min_count=min_count)
    words, relations = read_table(vocabulary)["word"], metadata_of(open_table(vocabulary))["relations"]
    for context in contexts:
        runs, space = Path(tempfile.mkdtemp(dir=results)), results / "spaces" / context
        space.mkdir(parents=True)
        for number, run in enumerate(
            count(shards_in(parts), words, relations, context_kind(context).counter, budget)
        ):
            write_npz(runs / f"{number:04}.npz", run._asdict())
        outputs = (space / name for name in ("freq.npz", "words.parquet", "contexts.parquet"))
        write_space(
            *outputs, run_folders=[runs], vocabulary=vocabulary, context=context, min_count=min_context_count
        )
        weigh(space)
    return results / "spaces"


def weigh(space):
    write_weightings(space / "ppmi.npz", space / "plmi.npz", space / "entropies.npz", freq=space / "freq.npz")


def cells(space, weighting="freq"):
    """Read as users do, with SciPy and pandas."""
    matrix = sparse.load_npz(space / f"{weighting}.npz").tocoo()
    words = pd.read_parquet(space / "words.parquet")["word"].to_numpy()
    contexts = pd.read_parquet(space / "contexts.parquet")["context"].to_numpy()
    return dict(
        zip(zip(words[matrix.row], contexts[matrix.col], strict=True), matrix.data.tolist(), strict=True)
    )
