"""Parsing speed on one core: spaCy beside its own `pipe`, and Stanza with untrained models of the usual size.

    python -m benchmarks.parsing spacy MODEL TEXT
    python -m benchmarks.parsing stanza MODEL TEXT

Stanza's tagger and parser take as long whatever their weights, so tests/tiny_stanza.py can make the MODEL.
Its tokeniser is trained briefly, so that sentences have real lengths. Its lemmatiser is a dictionary.
"""

import os

os.environ["OMP_NUM_THREADS"] = "1"

import gc
import sys
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.timing import seconds
from kindof.corpus.parsers import spacy, stanza
from kindof.corpus.passages import passage_blocks, passages_of


def blocks(text: Path, size: int, count: int) -> list[list[str]]:
    return [passages_of(block) for block in islice(passage_blocks(text, None, "text", "auto", size), count)]


def time_spacy(model: str, text: Path) -> None:
    """Time the blocks of one job. The peer goes first, since kindof sets how Thinc multiplies."""
    from spacy import load

    pipeline, passages = load(model, exclude=["ner"]), blocks(text, 1 << 18, 16)

    def piped() -> list[tuple]:
        tokens = (token for block in passages for document in pipeline.pipe(block) for token in document)
        return [(each.lemma_, each.tag_, each.dep_.lower(), each.head.i - each.i) for each in tokens]

    theirs, expected = seconds(piped)
    gc.set_threshold(500_000)  # as in every job
    parse = spacy.load(model, "", False)
    ours, parses = seconds(lambda: [parsed for block in passages for parsed in parse(block)])
    rows = (line.split("\t") for parsed in parses for line in parsed.split("\n") if line)
    found = [(row[2], row[4], row[7], int(row[6]) and int(row[6]) - int(row[0])) for row in rows]
    same = sum(a == b for a, b in zip(found, expected, strict=True)) / len(found)
    print(f"{len(found):,} tokens: pipe {len(found) / theirs:,.0f} a second, kindof {len(found) / ours:,.0f}")
    print(f"That is {theirs / ours:.2f} times as fast, with the same lemma, tag and tree on {same:.3%}")


def time_stanza(model: str, text: Path) -> None:
    (passages,), usual = blocks(text, 1 << 14, 1), stanza.BATCHES
    for name, stanza.BATCHES in {
        "Stanza's batches": {"pos_batch_size": 250, "depparse_batch_size": 5000},
        "kindof's batches": usual,
    }.items():
        taken, parses = seconds(partial(stanza.load(model, "en", False), passages))
        tokens = sum(line[:1].isdigit() for parsed in parses for line in parsed.split("\n"))
        print(f"{name}: {tokens:,} tokens, {tokens / taken:,.0f} a second")


if __name__ == "__main__":
    {"spacy": time_spacy, "stanza": time_stanza}[sys.argv[1]](sys.argv[2], Path(sys.argv[3]))
