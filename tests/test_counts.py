import math
import random
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

import toy
from kindof import InputError, Space
from kindof.spaces.counting.build import write_space
from kindof.spaces.counting.count import write_runs
from kindof.spaces.counting.tree import joint_events, joint_labels
from kindof.storage.npz import write_npz
from kindof.storage.parquet import write_table
from stages import cells, spaces, tokens, weigh

CONTEXTS = ["win1", "win3", "win3d", "dep", "joint"]


def plain_counts(sentences, context, min_count, min_context_count):
    """The definitions, token by token."""
    letter = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "j"}
    words = [
        [f"{token[1]}-{letter[token[2]]}" if token[2] in letter else None for token in each]
        for each in sentences
    ]
    seen, found = Counter(word for each in words for word in each), Counter()
    for sentence, all_words in zip(sentences, words, strict=True):
        kept = {at + 1: word for at, word in enumerate(all_words) if word and seen[word] >= min_count}
        for position, (index, word) in enumerate(kept.items()):
            head, relation = sentence[index - 1][3:]
            if context == "dep" and head in kept:
                found.update([(word, f"{kept[head]}:{relation}"), (kept[head], f"{word}:{relation}-1")])
            for other_position, (other_index, other) in enumerate(kept.items()):
                if (
                    context == "joint"
                    and head in kept
                    and index != other_index
                    and sentence[other_index - 1][3] == head
                ):
                    found[word, f"{kept[head]}#{other}"] += 1
                if context.startswith("win") and 0 < abs(position - other_position) <= int(context[3]):
                    found[
                        word, other + context.endswith("d") * ("/l" if other_position < position else "/r")
                    ] += 1
    totals = Counter()
    for (_, label), count in found.items():
        totals[label] += count
    return {cell: count for cell, count in found.items() if totals[cell[1]] >= min_context_count}


def test_the_example_of_the_paper(tmp_path):
    text = toy.conllu(
        [toy.sentence("cute/ADJ/2/amod cats:cat/NOUN/3/nsubj drink/VERB/0/root milk/NOUN/3/obj")]
    )
    folder = spaces(tmp_path, [tokens(tmp_path, text)], ["win2", "win2d", "dep", "joint"])
    assert {
        space.name: {label for word, label in cells(space) if word == "cat-n"} for space in folder.iterdir()
    } == {
        "win2": {"cute-j", "drink-v", "milk-n"},
        "win2d": {"cute-j/l", "drink-v/r", "milk-n/r"},
        "dep": {"drink-v:nsubj", "cute-j:amod-1"},
        "joint": {"drink-v#milk-n"},
    }


@pytest.mark.parametrize("seed", range(6))
def test_counts_follow_the_definitions_whatever_the_sharding_order_and_budget(tmp_path, seed):
    sentences, draw = toy.random_trees(seed), random.Random(seed)
    whole = spaces(tmp_path / "whole", [tokens(tmp_path, toy.conllu(sentences))], CONTEXTS, 4, 3)
    draw.shuffle(sentences)
    shards = draw.randint(2, 5)
    parts = [tokens(tmp_path, toy.conllu(sentences[at::shards]), block_bytes=300) for at in range(shards)]
    pieces = spaces(tmp_path / "pieces", parts, CONTEXTS, 4, 3, budget=3000)
    for context in CONTEXTS:
        assert cells(whole / context) == plain_counts(sentences, context, 4, 3)
        for name in ("freq.npz", "ppmi.npz", "plmi.npz", "contexts.parquet"):
            assert (whole / context / name).read_bytes() == (pieces / context / name).read_bytes()


def test_weightings_follow_the_definitions(tmp_path):
    space = spaces(tmp_path, [tokens(tmp_path, toy.conllu(toy.random_trees(0)))], ["dep"], 2, 3) / "dep"
    counts, rows, columns = cells(space), Counter(), Counter()
    for (word, context), count in counts.items():
        rows[word] += count
        columns[context] += count
    pmi = {
        cell: math.log(count * rows.total() / (rows[cell[0]] * columns[cell[1]]))
        for cell, count in counts.items()
    }
    assert cells(space, "ppmi") == pytest.approx({cell: value for cell, value in pmi.items() if value > 0})
    assert cells(space, "plmi") == pytest.approx(
        {cell: value * counts[cell] for cell, value in pmi.items() if value > 0}
    )


def test_a_corpus_without_trees_has_no_dependency_space(tmp_path):
    parts = [tokens(tmp_path, "1\tcat\tcat\tNOUN" + "\t_" * 6)]
    spaces(tmp_path, parts, ["win1"])
    with pytest.raises(InputError, match="no dependency trees"):
        write_runs(
            tmp_path / "runs",
            parts=parts,
            vocabulary=tmp_path / "vocabulary.parquet",
            counter="dep",
            memory_mb=9,
        )


def test_a_space_without_contexts_scores_nothing(tmp_path):
    folder = spaces(tmp_path, [tokens(tmp_path, toy.conllu([toy.sentence("cat/NOUN/0/root")]))], CONTEXTS)
    for context in CONTEXTS:
        assert np.isnan(Space.load(folder / context).score("slqs", [("cat-n", "cat-n")])).all()


@pytest.mark.parametrize("count", [2**23 + 1, 2**30 + 1, 2**31 - 1])
def test_sums_stay_exact_past_2_to_the_24_31_and_32(tmp_path, count):
    write_table(tmp_path / "v.parquet", {"word": ["a-n", "b-n"], "count": [1, 1]}, relations=[])
    (tmp_path / "runs").mkdir()
    run = {"indptr": [0, 1, 2], "keys": np.uint32([3, 0]), "counts": np.uint32([count, 1])}
    for number in range(3):
        write_npz(
            tmp_path / "runs" / f"{number}.npz", run | {"context_keys": [0, 3], "context_totals": [1, count]}
        )
    outputs = (tmp_path / name for name in ("freq.npz", "words.parquet", "contexts.parquet"))
    write_space(
        *outputs,
        run_folders=[tmp_path / "runs"],
        vocabulary=tmp_path / "v.parquet",
        context="win1",
        min_count=1,
    )
    weigh(tmp_path)
    assert cells(tmp_path) == {("a-n", "b-n"): 3 * count, ("b-n", "a-n"): 3}
    assert cells(tmp_path, "ppmi")["b-n", "a-n"] == pytest.approx(math.log(count + 1))
    assert Space.load(tmp_path, "freq").score("cosine", [("a-n", "a-n")]) == pytest.approx([1])


def test_joint_keys_pass_2_to_the_32():
    words = pa.array([f"w{number}" for number in range(100_000)])
    _, keys = joint_events(np.int32([5, 99_998]), np.int32([99_999]), np.int64([2]), len(words))
    assert keys.min() > 2**32
    assert joint_labels(keys, words)[0].to_pylist() == ["w99999#w99998", "w99999#w5"]
