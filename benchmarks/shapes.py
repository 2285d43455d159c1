"""The same tokens as one file, as one WaCky .gz and as thousands of small files; and raw text."""

import gzip
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import spacy

from benchmarks.targets import run_seconds
from benchmarks.timing import Timing, seconds
from kindof.corpus.passages import NEW_DOCUMENT, passage_blocks
from kindof.corpus.raw import tokenise
from kindof.corpus.shards import Shard, ids_and_heads, shards_in
from kindof.storage.tsv import lines, tsv

SMALL_FILES = 4000


def _as_text(shard: Shard, wacky: bool) -> bytes:
    types = shard.types("form", "lemma", "upos", "xpos").take(shard.type)
    index, head = ids_and_heads(shard.first, shard.head)
    last = np.append(shard.first[1:], True)
    endings = ("", "\n</s>\n<s>") if wacky else ("\t_\t_", "\t_\t_\n")
    relation = pa.array([name + ending for name in shard.metadata["relations"] for ending in endings]).take(
        2 * shard.relation + last
    )
    columns = (
        [*types.drop_columns("upos").columns, index] if wacky else [index, *types.columns, types["upos"]]
    )
    return tsv(pa.table([*columns, head, relation], list("abcdefgh")[: len(columns) + 2]), header=False)


def parsed_timings(results: Path, scratch: Path) -> Iterator[Timing]:
    shards = sorted(shards_in((results / "tokens").iterdir()), key=lambda shard: -shard.metadata["tokens"])
    text = _as_text(shards[0], wacky=False)
    (scratch / "one.conllu").write_bytes(text)
    sentences = text.split(b"\n\n")
    (scratch / "small").mkdir()
    for number, (start, stop) in enumerate(
        pairwise(np.linspace(0, len(sentences), SMALL_FILES + 1, dtype=int))
    ):
        (scratch / "small" / f"{number}.conllu").write_bytes(b"\n\n".join(sentences[start:stop]))
    with gzip.open(scratch / "all.gz", "wb", 1) as file:
        file.writelines(_as_text(Shard(shard.stem), wacky=True) for shard in shards)
    size = f"{shards[0].metadata['tokens'] / 1e6:.1f}M tokens"
    sources = {
        f"one file of {size}": {"path": str(scratch / "one.conllu"), "format": "conllu"},
        f"{SMALL_FILES:,} files of {size} in all": {"path": str(scratch / "small"), "format": "conllu"},
        "the whole corpus as one WaCky .gz": {
            "path": str(scratch / "all.gz"),
            "format": "wacky",
            "encoding": "utf-8",
        },
    }
    for number, (name, source) in enumerate(sources.items()):
        study = {"results": str(scratch / f"shape{number}"), "corpus": [source]}
        yield Timing(f"spaces, {name}", "kindof", run_seconds(study, scratch, "spaces"))


def raw_timings(text: Path, scratch: Path) -> Iterator[Timing]:
    model = scratch / "raw/downloads/packages/en_core_web_sm"
    run_seconds({"results": str(scratch / "raw")}, scratch, model)
    passages = [
        line
        for block in passage_blocks(text, None, "text", "auto", 1 << 18)
        for line in block.data.decode().split("\n")
        if not line.startswith(NEW_DOCUMENT)
    ]
    (scratch / "raw.txt").write_bytes(lines(pa.array([f"{passage}\n" for passage in passages])))

    def alone() -> int:
        return sum(map(len, spacy.load(model, exclude=["ner"]).pipe(passages)))

    reading = {
        "files": [scratch / "raw.txt"],
        "share": None,
        "encoding": None,
        "text_column": "text",
        "lines": "sentences",
        "share_parse": False,
        "block_bytes": 1 << 18,
    }
    taken, tokens = seconds(alone)
    ours, _ = seconds(
        lambda: tokenise(
            tokens=scratch / "parsed", **reading, parser="spacy", model=model, language="en", gpu=False
        )
    )
    work = f"parsing {tokens:,} tokens of raw text"
    yield from (Timing(work, "kindof", ours), Timing(work, "spaCy alone", taken))
