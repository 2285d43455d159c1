"""Token shards as CoNLL-U."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.shards import Shard, ids_and_heads, shards_in
from kindof.parallel import with_progress
from kindof.storage.tsv import lines

_SENTENCES_AT_ONCE = 20_000


def conllu_blocks(folders: Iterable[Path]) -> Iterator[bytes]:
    """Yield the shards' sentences. Lemmas are in lower case, and there are no morphological features."""
    for shard in with_progress(shards_in(folders), "exporting"):
        types = pc.binary_join_element_wise(
            *shard.types("form", "lemma", "upos", "xpos").columns, "\t"
        ).combine_chunks()
        starts, document = np.flatnonzero(shard.first), None
        for start, stop in pairwise([*starts[::_SENTENCES_AT_ONCE], len(shard.first)]):
            names = shard.documents(np.arange(start, stop))
            earlier = pa.concat_arrays([pa.array([document or ""], names.type), names[:-1]])
            opening = pc.if_else(
                pc.equal(names, earlier),
                "",
                pc.binary_join_element_wise("# newdoc id = ", names.cast(pa.string()), "\n", ""),
            )
            yield lines(pc.binary_join_element_wise(opening, _tokens(shard, types, slice(start, stop)), ""))
            document = names[-1].as_py()


def _tokens(shard: Shard, types: pa.Array, span: slice) -> pa.Array:
    first = shard.first[span]
    ids, heads = (pa.array(each).cast(pa.string()) for each in ids_and_heads(first, shard.head[span]))
    relation = pa.array(shard.metadata["relations"], pa.string()).take(shard.relation[span])
    misc = pa.array(["_", "SpaceAfter=No", "_\n", "SpaceAfter=No\n"]).take(
        shard.attached[span] + 2 * np.append(first[1:], True)
    )
    return pc.binary_join_element_wise(
        ids, types.take(shard.type[span]), "_", heads, relation, "_", misc, "\t"
    )
