"""The hearst scorers, the baselines and each term of blend, against values worked out on paper."""

import json
from math import log, log1p, sqrt

import numpy as np
import pytest

import toy
from kindof.measures import blend
from kindof.patterns.evidence import blend_terms
from kindof.patterns.tallying import write_counts, write_factors
from kindof.scoring import Scorers
from kindof.storage.layout import NEEDS, Layout
from kindof.storage.npz import write_npz
from kindof.storage.parquet import read_table, write_table
from kindof.storage.scores import Configuration
from stages import ENGLISH, cells, spaces, tokens

COUNTS = {"animal": 9, "dog": 7, "cat": 5, "plant": 4, "rose": 3, "stone": 2}
MATCHES = {
    ("dog", "animal"): 6,
    ("cat", "animal"): 2,
    ("rose", "plant"): 3,
    ("animal", "dog"): 1,
    ("wolf", "animal"): 1,
}
NEIGHBOURS = {
    "dog": {"cat": 1.0},
    "cat": {"dog": 0.75, "rose": 0.25},
    "animal": {"plant": 1.0},
    "plant": {"animal": 1.0},
}
VECTORS = {
    "animal": [1, 0],
    "dog": [0.6, 0.8],
    "cat": [0, 1],
    "plant": [-1, 0],
    "rose": [-0.8, 0.6],
    "stone": [0, -1],
}


@pytest.fixture(scope="module")
def scorers(tmp_path_factory):
    results = Layout(tmp_path_factory.mktemp("patterns"))
    verbs = {"animal": "eat", "dog": "eat", "cat": "eat"}
    sentences = [
        toy.sentence(f"{noun}/NOUN/2/nsubj {verbs.get(noun, 'grow')}/VERB/0/root")
        for noun, count in COUNTS.items()
        for _ in range(count)
    ]
    spaces(results.root, [tokens(results.root, toy.conllu(sentences))], ["win5"])
    x, y = zip(*MATCHES, strict=True)
    write_table(matches := results.root / "m.parquet", {"x": x, "y": y, "count": list(MATCHES.values())})
    files = dict(zip(("terms", "matrix"), results.need("counts"), strict=True))
    files["terms"].parent.mkdir(parents=True)
    write_counts(vocabulary=results.vocabulary(), matches=[matches], **files, language=ENGLISH)
    write_factors(**files, factors=results.pattern_factors(counts="corpus"), rank=3)
    words = [word[:-2] for word in read_table(results.vocabulary())["word"].to_pylist()] + [""]
    near = [[*NEIGHBOURS.get(word, {}).items(), ("eat", 0), ("eat", 0)][:2] for word in words]
    model = {
        "vectors": np.float32([VECTORS.get(word, [0, 0]) for word in words]),
        "neighbours": np.int32([[words.index(other) for other, _ in row] for row in near]),
        "weights": np.float32([[weight for _, weight in row] for row in near]),
        "dep_entropy": [COUNTS.get(word, np.nan) for word in words],
    }
    results.neighbours().parent.mkdir()
    write_npz(results.neighbours(), model)
    assert cells(results.root / "spaces/win5")["dog-n", "eat-v"] == 7
    return Scorers({need: results.need(need) for need in (*NEEDS, "win5")})


def tagged(scorers, x, y):
    return scorers.pairs(*([word if "-" in word else f"{word}-n"] for word in (x, y)))


def score(scorers, measure, x, y, **params):
    return scorers.scores(Configuration.of(measure, params), tagged(scorers, x, y))[0]


@pytest.mark.parametrize(
    ("measure", "x", "y", "expected"),
    [
        ("hearst_count", "dog", "animal", 6),
        ("hearst_count", "wolf", "animal", 1),
        ("hearst_count", "rose", "animal", 0),
        ("hearst_count", "stone", "animal", np.nan),
        ("hearst_ppmi", "dog", "animal", log(6 * 13 / (6 * 9))),
        ("hearst_ppmi", "rose", "plant", log(3 * 13 / (3 * 3))),
        ("hearst_ppmi", "rose", "animal", 0),
        ("frequency_diff", "rose", "animal", 6),
        ("frequency_diff", "wolf", "animal", np.nan),
        ("word_length", "animal", "dog", 3),
    ],
)
def test_scores(scorers, measure, x, y, expected):
    assert score(scorers, measure, x, y) == pytest.approx(expected, nan_ok=True)


def test_hearst_svd_keeps_the_strongest_blocks(scorers):
    # The PPMI matrix has three blocks, with singular values ln 13, ln(13/3) and √3 ln(13/9).
    pairs = [("animal", "dog"), ("rose", "plant"), ("cat", "animal")]
    ppmi = [log(13), log(13 / 3), log(13 / 9)]
    for k in (1, 2, 3):
        found = [score(scorers, "hearst_svd", *pair, k=k) for pair in pairs]
        assert found == pytest.approx(ppmi[:k] + [0] * (3 - k), abs=1e-6)


def terms(scorers, x, y):
    found = blend_terms(tagged(scorers, x, y), *map(scorers.needs.open, blend.NEEDS))
    return {name: float(values[0]) for name, values in found.items() if values[0]}


def likeness(vector, weighted):
    centroid = sum(log1p(count) * np.array(VECTORS[word]) for word, count in weighted.items())
    return np.dot(VECTORS[vector], centroid) / (np.linalg.norm(centroid) + 1)


def test_each_term_of_blend(scorers):
    expected = {
        "matches": sqrt(log(3) / (log(3) + 1)),
        "neighbours_of_x": log1p(100 * 0.75 * log(7)),
        "share_of_y_near_x": log1p(1e4 * 0.75 * log(7) / (log(7 * 3 * 2) + 20)),
        "share_of_y_near_both": log1p(1e5 * 0.25 * log(4) / (log(7 * 3 * 2) + 20)),
        "y_like_hypernyms_of_x": likeness("animal", {"animal": 2}),
        "x_is_a_class": -log1p(log(3)),
        "x_is_matched": log1p(log(3)),
        "y_is_matched": log1p(log(7 * 3 * 2 * 2)),
        "x_is_rare": log(100 + 4) - 8,
        "y_is_rare": log(100 + 1) - 8,
        "x_like_hyponyms_of_y": likeness("cat", {"dog": 6, "cat": 2}),
        "x_like_hypernyms_of_y": likeness("cat", {"dog": 1}),
        "y_is_a_class": log1p(log(7 * 3 * 2)) - log1p(log(2)),
        "y_more_general": 4,
        "both_nouns": 1,
    }
    assert terms(scorers, "cat", "animal") == pytest.approx(expected, rel=1e-5)
    others = [
        ("dog", "plant", "neighbours_of_y", log1p(100 * log(7))),
        ("animal", "cat", "reversed_neighbours_of_y", log1p(100 * 0.75 * log(7))),
        ("animal", "cat", "reversed_neighbours_of_both", log1p(1000 * 0.25 * log(4))),
        ("hunting_dog", "dog", "y_heads_x", 1),
        ("dog", "wolf", "y_is_unknown", 1),
        ("wolf", "dog", "x_is_unknown", 1),
        ("dog", "cat", "x_like_y", 0.8),
        ("eat-v", "grow-v", "both_verbs", 1),
        ("antistone", "stone", "y_is_x_unprefixed", 1),
        ("dog", "eat-v", "different_pos", 1),
    ]
    for x, y, name, value in others:
        assert terms(scorers, x, y)[name] == pytest.approx(value, rel=1e-5)
    network = json.loads(blend.WEIGHTS.read_text())
    assert {*expected, *(name for _, _, name, _ in others)} == network["w"].keys()
    hidden = sum(value * np.array(network["w"][name]) for name, value in expected.items()) + network["b"]
    total = np.maximum(hidden, 0) @ network["v"] + network["c"]
    assert score(scorers, "blend", "cat", "animal") == pytest.approx(total, rel=1e-4)
    parts = blend.contributions(tagged(scorers, "cat", "animal"), *map(scorers.needs.open, blend.NEEDS))
    assert sum(parts.values()) == pytest.approx(total, rel=1e-4)
    assert {name for name, adds in parts.items() if adds} == {*expected, "base"}


def test_blend_has_no_score_for_a_word_of_which_nothing_is_known(scorers):
    assert np.isnan([score(scorers, "blend", "qzxv", "animal"), score(scorers, "blend", "dog", "qzxv")]).all()
    assert np.isfinite(
        [score(scorers, "blend", "wolf", "animal"), score(scorers, "blend", "qzxv_ab", "ab")]
    ).all()
