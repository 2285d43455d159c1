"""Gathering scanned blocks into shards."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from kindof.corpus.scanner import ScannedBlock
from kindof.corpus.shards import Shard
from kindof.corpus.tags import UNIVERSAL, universal_tag
from kindof.corpus.words import LETTER_OF_UPOS, normalise
from kindof.storage.parquet import stamped, write_table

SHARD_TOKENS = 8_000_000
_NO_LEMMA = ["_", "", "<unknown>"]


def write_shards(folder: Path, blocks: Iterable[ScannedBlock]) -> None:
    """Write a folder of shards of about `SHARD_TOKENS` tokens each."""
    folder.mkdir()
    held: list[ScannedBlock] = []
    tokens = number = 0
    for block in blocks:
        held.append(block)
        tokens += len(block.head)
        if tokens >= SHARD_TOKENS:
            _write_shard(Shard(folder / f"{number:04}"), held)
            held, tokens, number = [], 0, number + 1
    if held:
        _write_shard(Shard(folder / f"{number:04}"), held)


def _write_shard(shard: Shard, blocks: list[ScannedBlock]) -> None:
    type_ids, types = _unified([block.type for block in blocks])
    relation_ids, relations = _unified([block.relation for block in blocks])
    first = np.concatenate([block.first for block in blocks])
    head = np.concatenate([block.head for block in blocks])
    attached = np.concatenate([block.attached for block in blocks])
    tokens = pa.table(
        {"type": type_ids, "head": head, "relation": relation_ids, "first": first, "attached": attached}
    )
    schema = stamped(
        tokens.schema,
        tokens=len(first),
        sentences=int(np.count_nonzero(first)),
        skipped_lines=sum(block.skipped_lines for block in blocks),
        relations=relations.to_pylist(),
    )
    # The columns are dictionary codes already, and nothing filters on them.
    options = {"compression": "zstd", "use_dictionary": False, "write_statistics": False}
    with pq.ParquetWriter(shard.tokens_path, schema, **options) as writer:
        writer.write_table(tokens, row_group_size=1 << 26)
    write_table(shard.types_path, {**_type_columns(types), "count": np.bincount(type_ids)})
    offsets = np.cumsum([0, *(len(block.head) for block in blocks)])
    opened = {
        int(offset + token): name
        for offset, block in zip(offsets, blocks, strict=False)
        for token, name in block.documents
    }
    write_table(shard.documents_path, {"token": list(opened), "document": list(opened.values())})


def _unified(columns: list[pa.DictionaryArray]) -> tuple[np.ndarray, pa.Array]:
    whole = pa.chunked_array(columns).unify_dictionaries().combine_chunks()
    return whole.indices.to_numpy(), whole.dictionary


def _type_columns(types: pa.Array) -> dict[str, pa.Array]:
    fields = pc.split_pattern(types, "\t")
    form, lemma, upos, xpos = (pc.list_element(fields, index) for index in range(4))
    lemma = pc.if_else(pc.is_in(lemma, pa.array(_NO_LEMMA)), form, lemma).dictionary_encode()
    lemma = pa.array(map(normalise, lemma.dictionary.to_pylist()), pa.string()).take(lemma.indices)
    tags = pc.binary_join_element_wise(upos, xpos, "\t").dictionary_encode()
    universal = [universal_tag(*pair.split("\t")) for pair in tags.dictionary.to_pylist()]
    letters = pa.array([LETTER_OF_UPOS.get(tag) for tag in universal], pa.string()).take(tags.indices)
    return {
        "form": form,
        "lemma": lemma,
        "upos": pa.array(universal, pa.string()).take(tags.indices),
        # CoNLL-X may have its only tag in the column of the universal one.
        "xpos": pc.if_else(
            pc.and_(pc.equal(xpos, "_"), pc.invert(pc.is_in(upos, pa.array(UNIVERSAL)))), upos, xpos
        ),
        "word": pc.binary_join_element_wise(lemma, letters, "-"),
    }
