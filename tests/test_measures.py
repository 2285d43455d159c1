import random
from math import log, log2, sqrt

import numpy as np
import pytest

import toy
from kindof import InputError, Space
from kindof.registry import built_in_files, find
from kindof.spaces.dissect import import_space
from kindof.spaces.ranking import rank_rows
from kindof.storage.matrix import Rows
from reference import PlainSpace, plain_counts
from stages import cells, space_files, spaces, tokens, weigh

MEASURES = [name for name in built_in_files("measure") if find("measure", name).per_space]


def space_of(folder, rows):
    folder.mkdir(parents=True)
    files = {"cells": folder / "a.sm", "rows": folder / "a.rows", "columns": folder / "a.cols"}
    files["cells"].write_text(
        "".join(f"{word} {label} {n}\n" for word, row in rows.items() for label, n in row.items())
    )
    files["rows"].write_text("\n".join(rows))
    files["columns"].write_text("\n".join(label for row in rows.values() for label in row))
    import_space(**space_files(folder), **files, encoding="utf-8")
    weigh(folder)
    return Space.load(folder, "freq")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    rows = {"x-n": {"a": 3, "b": 1}, "y-n": {"a": 1, "b": 2, "c": 5}, "z-n": {"d": 2}, "empty-n": {}}
    return space_of(tmp_path_factory.mktemp("small") / "s", rows)


def entropy(*weights):
    return -sum(weight / sum(weights) * log2(weight / sum(weights)) for weight in weights)


# x ranks a, b; y ranks c, b, a. The columns' entropies are those of (3, 1), (1, 2) and (5).
COSINE, LIN, OF_A, OF_B = 5 / sqrt(10 * 30), 7 / 12, entropy(3, 1), entropy(1, 2)
APINC = 1 * (1 - 3 / 4) + 1 * (1 - 2 / 4)
MEAN = {"average": "mean", "rank_by": "freq"}


@pytest.mark.parametrize(
    ("measure", "params", "expected"),
    [
        ("cosine", {}, COSINE),
        ("lin", {}, LIN),
        ("weeds_prec", {}, 1),
        ("rev_weeds", {}, 3 / 8),
        ("cos_weeds", {}, sqrt(COSINE)),
        ("clarke_de", {}, 2 / 4),
        ("rev_clarke_de", {}, 2 / 8),
        ("inv_cl", {}, sqrt(2 / 4 * 6 / 8)),
        ("apsyn", {}, 1 / 2 + 1 / 2),
        ("apsyn", {"n": 2}, 1 / 2),
        ("bal_apinc", {}, sqrt(LIN * APINC / 3)),
        ("bal_apinc", {"divide_by": "x"}, sqrt(LIN * APINC / 2)),
        ("slqs", MEAN, 1 - 3 / 2),
        ("slqs_sub", {"rank_by": "freq"}, OF_A - (OF_A + OF_B) / 2),
        ("slqs_sub", MEAN | {"n": 1}, 0 - OF_A),
        ("slqs_row", {}, 1 - entropy(3, 1) / entropy(1, 2, 5)),
        ("slqs_row_sub", {}, entropy(1, 2, 5) - entropy(3, 1)),
        ("sim_generality", {}, COSINE * 4 / 12),
    ],
)
def test_values_worked_out_on_paper(small, measure, params, expected):
    assert small.score(measure, [("x-n", "Y-n")], **params) == pytest.approx([expected])


def test_rctc_worked_out_on_paper(tmp_path):
    together = {"ab": 8, "ac": 4, "bc": 2, "cd": 6, "ce": 3, "de": 1}
    window = {f"{word}-n": {} for word in "abcdexy"}
    for (one, other), count in together.items():
        window[f"{one}-n"][f"{other}-n"] = window[f"{other}-n"][f"{one}-n"] = count
    space_of(tmp_path / "win5", window)
    rows = {
        "x-n": {"a-n:obj": 9, "b-n:obj": 8, "c-n:obj": 7},
        "y-n": {"c-n:obj": 9, "d-n:obj-1": 8, "e-n:obj": 7},
    }
    space = space_of(tmp_path / "dep", {word: {} for word in window} | rows)
    # The totals are a 12, b 10, c 15, d 7 and e 4, of 48. x's median couple is a, c; y's is c, e.
    of_x, x_without_y = log(4 * 48 / (12 * 15)), log(8 * 48 / (12 * 10))
    of_y, y_without_x = log(3 * 48 / (15 * 4)), log(1 * 48 / (7 * 4))
    expected = (of_x / x_without_y) / (of_y / y_without_x)
    assert space.score("rctc", [("x-n", "y-n")], n=3) == pytest.approx([expected], rel=1e-5)
    assert np.isnan(space.score("rctc", [("x-n", "x-n")], n=3)).all()


def test_no_score_is_nan_and_no_overlap_is_zero(small):
    pairs = [("x-n", "absent-n"), ("empty-n", "x-n"), ("x-n", "z-n")]
    np.testing.assert_array_equal(small.score("cosine", pairs), [np.nan, np.nan, 0])
    assert np.isnan(small.score("slqs_row", pairs)).all()
    assert small.score("apsyn", []).shape == (0,)


@pytest.mark.parametrize(
    ("arguments", "params", "message"),
    [
        (["cosin", []], {}, "did you mean 'cosine'"),
        (["cosine", ("x-n", "y-n")], {}, "list of"),
        (["cosine", [("x-n", "y-n")]], {"n": 1}, "no parameters"),
        (["apsyn", [("x-n", "y-n")]], {"n": 0}, "whole number"),
        (["blend", []], {}, "Results"),
    ],
)
def test_wrong_requests_are_explained(small, arguments, params, message):
    with pytest.raises(InputError, match=message):
        small.score(*arguments, **params)


def test_a_score_depends_on_its_pair_alone(tmp_path):
    folder = spaces(
        tmp_path, [tokens(tmp_path, toy.conllu(toy.random_trees(1, 150, 30)))], ["win5", "dep"], 2
    )
    space, words = Space.load(folder / "dep"), sorted({word for word, _ in cells(folder / "dep")})
    draw = random.Random(0)
    pairs = [draw.choices(words, k=2) for _ in range(80)]
    for measure in MEASURES:
        together = space.score(measure, pairs)
        assert np.isfinite(together).any(), measure
        np.testing.assert_array_equal(space.score(measure, pairs[::-1])[::-1], together)
        np.testing.assert_array_equal([space.score(measure, [pair])[0] for pair in pairs[:6]], together[:6])


@pytest.mark.parametrize("context", ["win2", "win2d", "dep", "joint"])
def test_every_measure_matches_the_plain_reference(tmp_path, context):
    sentences = toy.random_trees(len(context), 250, 25)
    folder = spaces(tmp_path, [tokens(tmp_path, toy.conllu(sentences))], ["win5", context], 3, 2)
    counts, window = (
        plain_counts(sentences, context, 3, 2),
        PlainSpace(plain_counts(sentences, "win5", 3, 2), "freq"),
    )
    draw = random.Random(0)
    pairs = [draw.sample(sorted({word for word, _ in counts}), 2) for _ in range(25)]
    tried = {"n": 4, "average": "median", "rank_by": "plmi", "divide_by": "y"}
    for weighting in ("freq", "ppmi", "plmi"):
        space, plain = Space.load(folder / context, weighting), PlainSpace(counts, weighting, window)
        for measure in MEASURES:
            params = {name: tried[name] for name in find("measure", measure).parameters}
            expected = [plain.score(measure, x, y, **params) for x, y in pairs]
            assert np.isfinite(expected).any(), measure
            found = space.score(measure, pairs, **params)
            np.testing.assert_allclose(
                found, expected, rtol=2e-3, atol=1e-5, err_msg=f"{measure} {weighting}"
            )


@pytest.mark.parametrize("dtype", [np.int32, np.float32])
@pytest.mark.parametrize("most", [1, 7, 100, 5000])
def test_ranking_is_a_stable_sort_cut_short(dtype, most):
    data = np.random.default_rng(most).zipf(1.3, 3000).clip(max=10**6).astype(dtype)
    rows = Rows(np.int64([0, 3000]), np.arange(3000, dtype=np.int32), data, 3000)
    assert (
        rank_rows(rows, np.int64([0]), most).contexts.tolist()
        == np.argsort(-data, kind="stable")[:most].tolist()
    )
