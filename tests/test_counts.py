import math
import random
from collections import Counter

import numpy as np
import pytest

import toy
from kindof import InputError, Space
from kindof.spaces.counting.build import write_space
from kindof.spaces.counting.count import write_runs
from kindof.storage.npz import write_npz
from kindof.storage.parquet import write_table
from reference import plain_counts
from stages import cells, space_files, spaces, tokens, weigh

CONTEXTS = ["win1", "win3", "win3d", "dep", "joint"]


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
            runs=tmp_path / "runs",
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
    write_space(
        **space_files(tmp_path),
        runs=[tmp_path / "runs"],
        vocabulary=tmp_path / "v.parquet",
        context="win1",
        min_context_count=1,
    )
    weigh(tmp_path)
    assert cells(tmp_path) == {("a-n", "b-n"): 3 * count, ("b-n", "a-n"): 3}
    assert cells(tmp_path, "ppmi")["b-n", "a-n"] == pytest.approx(math.log(count + 1))
    assert Space.load(tmp_path, "freq").score("cosine", [("a-n", "a-n")]) == pytest.approx([1])


def test_joint_keys_pass_2_to_the_32(tmp_path):
    filler = [[(f"w{number}", f"w{number}", "NOUN", 0, "root")] for number in range(70_000)]
    family = toy.sentence("x/NOUN/2/nsubj z/VERB/0/root y/NOUN/2/obj")
    folder = spaces(tmp_path, [tokens(tmp_path, toy.conllu([*filler, family]))], ["joint"])
    assert cells(folder / "joint") == {("x-n", "z-v#y-n"): 1, ("y-n", "z-v#x-n"): 1}


def test_shifted_and_smoothed_ppmi(tmp_path):
    space = spaces(tmp_path, [tokens(tmp_path, toy.conllu(toy.random_trees(0, 200, 40)))], ["dep"]) / "dep"
    weigh(space, "shifted_ppmi", "smoothed_ppmi")
    shifted = {
        cell: value - math.log(5)
        for cell, value in cells(space, "ppmi").items()
        if value > math.log(5) + 1e-6
    }
    assert cells(space, "shifted_ppmi") == pytest.approx(shifted, abs=1e-6)
    counts, rows, columns = cells(space), Counter(), Counter()
    for (word, context), count in counts.items():
        rows[word] += count
        columns[context] += count
    total = sum(count**0.75 for count in columns.values())
    smoothed = {
        cell: math.log(count / rows[cell[0]] / (columns[cell[1]] ** 0.75 / total))
        for cell, count in counts.items()
    }
    assert cells(space, "smoothed_ppmi") == pytest.approx(
        {cell: value for cell, value in smoothed.items() if value > 0}
    )


def test_a_faulty_weighting_or_context_is_named(tmp_path):
    parts = [tokens(tmp_path, toy.conllu(toy.random_trees(0)))]
    (own := tmp_path / "own.py").write_text(
        "def weigh(cells): return cells.pmi\ndef events(tokens): yield [0], [-1], 0"
    )
    with pytest.raises(InputError, match=r"own\.py: weigh\(\) must return a finite weight from 0"):
        weigh(spaces(tmp_path, parts, ["win1"]) / "win1", "own", own=own)
    with pytest.raises(InputError, match=r"own\.py: events\(\) must yield"):
        spaces(tmp_path, parts, ["own"], own=own)
