"""Parsing with spaCy."""

from collections.abc import Callable
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.parsers.by_type import TYPE, Rules, embed_by_type
from kindof.corpus.parsers.convolution import fuse_convolutions
from kindof.corpus.shards import ids_and_heads
from kindof.errors import InputError

_FIELDS: Any = [*TYPE, "HEAD", "SENT_START", "SPACY"]
_BATCH_CHARACTERS = 15_000  # whose arrays stay in the processor's cache
_REMEMBERED_WORDS = 1_000_000  # the tokeniser would remember how it split only its first 10,000


def load(model: Path | str, language: str, gpu: bool) -> Callable[[list[str]], list[str]]:
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    if not gpu:
        set_current_ops(NumpyOps(use_blis=False))  # NumPy multiplies twice as fast
    elif not spacy.prefer_gpu():
        raise InputError("`gpu: true`, but spaCy finds no GPU; install CuPy, or set `gpu: false`")
    try:
        pipeline = spacy.load(model, exclude=["ner"])
    except OSError as error:
        raise InputError(f"{model}: neither a folder with a spaCy model nor an installed one") from error
    pipeline.tokenizer.max_cache_size = _REMEMBERED_WORDS  # type: ignore[union-attr]
    rules = Rules(pipeline)
    if not gpu:
        embed_by_type(pipeline)
        fuse_convolutions(pipeline)

    def strings(hashes: np.ndarray) -> pa.Array:
        distinct, indices = np.unique(hashes, return_inverse=True)
        return pa.array([pipeline.vocab.strings[key] or "_" for key in distinct.tolist()]).take(indices)

    def parse(passages: list[str]) -> list[str]:
        batch = 1 + _BATCH_CHARACTERS * len(passages) // sum(map(len, passages))
        # The parser sorts its batch by length, and takes a quarter at a time.
        sizes = {"parser": {"batch_size": 4 * batch}}
        documents = list(pipeline.pipe(passages, batch_size=batch, disable=rules.names, component_cfg=sizes))
        ends = np.cumsum([0, *map(len, documents)])
        tokens = np.concatenate([each.to_array(_FIELDS) for each in documents])
        tokens[:, : len(TYPE)] = rules(tokens[:, : len(TYPE)], ends[1:])
        form, lemma, upos, xpos, relation = (strings(tokens[:, field]) for field in range(5))
        offset, opens, spaced = tokens[:, -3].view(np.int64), tokens[:, -2] == 1, tokens[:, -1] == 1
        spaced[ends[1:] - 1] = True
        ids, heads = (pa.array(numbers).cast(pa.string()) for numbers in ids_and_heads(opens, offset))
        relation = pc.replace_substring(relation, "ROOT", "root")
        misc = pc.if_else(spaced, "_\t_\n", "_\tSpaceAfter=No\n")
        lines = pc.binary_join_element_wise(
            ids, form, lemma, upos, xpos, "_", heads, relation, misc, "\t"
        ).to_pylist()
        return ["".join(lines[start:stop]) for start, stop in pairwise(ends)]

    return parse


def model_folder(model: Path | str, language: str) -> Path:
    """Return the folder of a model, which may be an installed package."""
    spec = None if Path(model).exists() or not str(model).isidentifier() else find_spec(str(model))
    return Path(spec.origin).parent if spec and spec.origin else Path(model)
