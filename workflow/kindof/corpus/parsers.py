"""Stanza and spaCy, each as a function from passages to CoNLL-U."""

import logging
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.shards import ids_and_heads
from kindof.errors import InputError

Parser = Callable[[list[str]], bytes]
STANZA_PROCESSORS = "tokenize,pos,lemma,depparse"


def stanza_parser(models: Path, language: str, gpu: bool) -> Parser:
    import stanza

    logging.getLogger("stanza").setLevel(logging.ERROR)
    try:
        pipeline = stanza.Pipeline(
            language, dir=str(models), processors=STANZA_PROCESSORS, use_gpu=gpu, download_method=None
        )
    except (OSError, ValueError, KeyError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{models}: no usable Stanza model for language {language!r} ({cause})") from error

    def parse(passages: list[str]) -> bytes:
        return "".join(f"{document:c}\n\n" for document in pipeline.bulk_process(passages)).encode()

    return parse


def spacy_parser(model: Path | str, gpu: bool) -> Parser:
    import spacy

    if gpu:
        spacy.prefer_gpu()
    try:
        pipeline = spacy.load(model, exclude=["ner"])
    except OSError as error:
        raise InputError(f"{model}: neither a folder with a spaCy model nor an installed one") from error
    fields: list[int | str] = ["ORTH", "LEMMA", "POS", "TAG", "DEP", "HEAD", "SENT_START"]

    def strings(hashes: np.ndarray) -> pa.Array:
        distinct, indices = np.unique(hashes, return_inverse=True)
        return pa.array([pipeline.vocab.strings[key] or "_" for key in distinct.tolist()]).take(indices)

    def parse(passages: list[str]) -> bytes:
        documents = pipeline.pipe(passages, batch_size=64)
        tokens = np.concatenate([document.to_array(fields) for document in documents])
        form, lemma, upos, xpos, relation = (strings(tokens[:, field]) for field in range(5))
        offset, opens = tokens[:, 5].view(np.int64), tokens[:, 6] == 1
        ids, heads = (pa.array(numbers).cast(pa.string()) for numbers in ids_and_heads(opens, offset))
        relation = pc.replace_substring(relation, "ROOT", "root")
        lines = pc.binary_join_element_wise(
            ids, form, lemma, upos, xpos, "_", heads, relation, "_\t_\n", "\t"
        )
        return "".join(lines.to_pylist()).encode()

    return parse
