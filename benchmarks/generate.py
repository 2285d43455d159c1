"""A large CoNLL-U corpus from a study's token shards, whose vocabulary and cells keep growing.

python -m benchmarks.generate RESULTS FOLDER MILLIONS_OF_TOKENS

The trees are real. In each copy of a shard, a share of the nouns, verbs and adjectives is drawn afresh from
the tokens with the same tag, which makes new cells; and rare words take the copy's number, which makes
new words: about a million from 300 million tokens, at a `min_count` of 5.
"""

import sys
from itertools import cycle
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.shards import Shard, ids_and_heads, shards_in
from kindof.parallel import in_threads, with_progress
from kindof.storage.tsv import tsv

REDRAWN = 0.2
RARE_PER_MILLION = 8
_TOKENS_AT_ONCE = 500_000


def write_copy(shard: Shard, number: int, out: Path) -> None:
    random = np.random.default_rng(number)
    types = shard.types("form", "lemma", "upos", "xpos", "word", "count")
    is_word = np.array(types["word"].is_valid())
    tag = types["xpos"].combine_chunks().dictionary_encode().indices.to_numpy()[shard.type]
    token = shard.type.copy()
    for each in np.unique(tag[is_word[token]]):
        pool = np.flatnonzero(tag == each)
        redrawn = pool[random.random(len(pool)) < REDRAWN]
        token[redrawn] = shard.type[random.choice(pool, len(redrawn))]
    rare = is_word & (types["count"].to_numpy() < RARE_PER_MILLION * len(token) / 1e6)
    mark = pc.if_else(rare & (number > 0), f"x{number}", "")
    marked = (pc.binary_join_element_wise(types[name], mark, "") for name in ("form", "lemma"))
    fields = pc.binary_join_element_wise(*marked, types["upos"], types["xpos"], "_", "\t").combine_chunks()
    index, head = ids_and_heads(shard.first, shard.head)
    endings = pa.array(
        [f"{name}\t_\t_{blank}" for name in shard.metadata["relations"] for blank in ("", "\n")]
    )
    ending = 2 * shard.relation + np.append(shard.first[1:], True)
    with pa.CompressedOutputStream(str(out), "zstd") as stream:
        for start in range(0, len(token), _TOKENS_AT_ONCE):
            span = slice(start, start + _TOKENS_AT_ONCE)
            columns = [index[span], fields.take(token[span]), head[span], endings.take(ending[span])]
            stream.write(tsv(pa.table(columns, list("abcd")), header=False))


def main(results: Path, folder: Path, tokens: float) -> None:
    folder.mkdir(parents=True)
    stems = []
    for shard in cycle(shards_in(sorted((results / "tokens").iterdir()))):
        stems.append(shard.stem)
        if (tokens := tokens - shard.metadata["tokens"]) <= 0:
            break

    def write(number: int) -> None:
        write_copy(Shard(stems[number]), number, folder / f"{number:04}.conllu.zst")

    list(with_progress(in_threads(write, range(len(stems))), "generating", len(stems)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]) * 1e6)
