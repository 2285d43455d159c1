"""The job that draws instances from the token shards: one pass to count, and one to draw."""

from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.acquisition.collapse import NameWords, collapse
from kindof.acquisition.instances import MOST_TOKENS, REACH
from kindof.corpus.lookup import Lookup
from kindof.corpus.shards import Shard, shards_in
from kindof.kernels import kernel
from kindof.parallel import in_threads, with_progress
from kindof.storage.npz import write_npz
from kindof.storage.parquet import positions_in, read_table, write_table
from kindof.storage.tally import Tally

MOST_TOKENS_UNLISTED = 60
MOST_UNLISTED = 100_000  # the commonest nouns of the vocabulary, so that memory stops growing
_NOUN_TAG = ":(NOUN|PROPN)$"


def write_instances(
    *,
    parts: list[Path],
    vocabulary: Path,
    spellings: Path,
    class_tables: list[Path],
    instances: Path,
    nouns: Path,
    collocations: Path,
    min_feature_count: int,
    name_words: NameWords,
) -> None:
    """Write instances of the nouns that a class table lists, and of the vocabulary's other nouns."""
    listed = pc.unique(pa.concat_tables(read_table(path, ["noun"]) for path in class_tables)["noun"]).cast(
        pa.string()
    )
    compounds = listed.filter(pc.match_substring(listed, "_"))
    lookup = Lookup(vocabulary, spellings)
    spell = partial(lookup.spelled, listed={f"{noun}-n" for noun in listed.to_pylist()})

    def count(shard: Shard) -> pa.Table:
        tokens = collapse(shard, compounds, spell, name_words)
        return pa.table(
            {"label": tokens.labels, "count": np.bincount(tokens.label, minlength=len(tokens.labels))}
        )

    tally = Tally(pa.schema({"label": pa.string()}))
    for counts in with_progress(in_threads(count, shards_in(parts)), "counting collocations"):
        tally.add(counts)
    seen = tally.total().filter(pc.field("count") > 0)
    features = seen.filter(pc.field("count") >= min_feature_count)
    features = features.sort_by([("count", "descending"), ("label", "ascending")])
    wanted = _nouns(seen, listed, spell(lookup.words))
    most = np.where(positions_in(listed, wanted["noun"]) >= 0, MOST_TOKENS, MOST_TOKENS_UNLISTED)
    chance = most / wanted["count"].to_numpy()

    def draw(shard: Shard) -> tuple[np.ndarray, ...]:
        tokens = collapse(shard, compounds, spell, name_words)
        noun = positions_in(wanted["noun"], pc.replace_substring_regex(tokens.labels, _NOUN_TAG, ""))[
            tokens.label
        ]
        feature = positions_in(features["label"], tokens.labels)[tokens.label]
        drawn, hashed = _sampled(noun, feature, tokens.sentence, chance, REACH)
        around = _windows(drawn, feature, tokens.sentence, REACH)
        return noun[drawn], hashed, tokens.plural[drawn], tokens.upper[drawn], around

    pieces = list(zip(*with_progress(in_threads(draw, shards_in(parts)), "drawing instances"), strict=True))
    names = ("noun", "hashed", "plural", "upper", "around")
    arrays = {name: np.concatenate(pieces.pop(0)) for name in names}
    order = np.lexsort([arrays[name] for name in names[-2::-1]])
    write_npz(instances, {name: arrays.pop(name)[order] for name in names if name != "hashed"})
    write_table(nouns, wanted)
    write_table(collocations, features)


def _nouns(seen: pa.Table, listed: pa.Array, vocabulary: pa.Array) -> pa.Table:
    seen = seen.filter(pc.match_substring_regex(seen["label"], _NOUN_TAG))
    noun = pc.replace_substring_regex(seen["label"], _NOUN_TAG, "")
    proper = pc.if_else(pc.ends_with(seen["label"], ":PROPN"), seen["count"], 0)
    words = pc.utf8_slice_codeunits(vocabulary.filter(pc.ends_with(vocabulary, "-n"))[:MOST_UNLISTED], 0, -2)
    wanted = np.maximum(positions_in(listed, noun), positions_in(words, noun)) >= 0
    groups = (
        pa.table({"noun": noun, "count": seen["count"], "proper": proper}).filter(wanted).group_by("noun")
    )
    sums = groups.aggregate([("count", "sum"), ("proper", "sum")])
    return sums.rename_columns({"count_sum": "count", "proper_sum": "proper"}).sort_by("noun")


@kernel()
def _sampled(
    noun: np.ndarray, feature: np.ndarray, sentence: np.ndarray, chance: np.ndarray, reach: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return a hash sample of the tokens, and their hashes.

    These are of the window, so sharding changes none.
    """
    drawn, hashes = np.empty(len(noun), np.int64), np.empty(len(noun), np.uint64)
    size = 0
    for token in range(len(noun)):
        if noun[token] < 0:
            continue
        hashed = np.uint64(noun[token])
        for other in range(max(token - reach, 0), min(token + reach + 1, len(noun))):
            if sentence[other] == sentence[token]:
                hashed = (hashed + np.uint64(feature[other] * 32 + other - token + 64)) * np.uint64(
                    0x9E3779B97F4A7C15
                )
                hashed ^= hashed >> np.uint64(29)
        drawn[size], hashes[size] = token, hashed
        size += hashed / 2.0**64 <= chance[noun[token]]
    return drawn[:size].copy(), hashes[:size].copy()


@kernel()
def _windows(tokens: np.ndarray, feature: np.ndarray, sentence: np.ndarray, reach: int) -> np.ndarray:
    around = np.full((len(tokens), 2 * reach), -1, np.int32)
    for row, token in enumerate(tokens):
        for other in range(max(token - reach, 0), min(token + reach + 1, len(feature))):
            if other != token and sentence[other] == sentence[token]:
                around[row, other - token + reach - (other > token)] = feature[other]
    return around
