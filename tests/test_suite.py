"""The 2018 benchmark's jobs: on a made-up copy, and against its authors' program."""

import gzip

import numpy as np
import pandas as pd
import pytest

import toy
from kindof.evaluation.suite.pairs import write_pairs
from kindof.evaluation.suite.scoring import score_suite
from kindof.evaluation.suite.table import write_suite
from kindof.evaluation.wordnet.convert import write_synsets
from kindof.patterns.tallying import write_counts, write_factors
from kindof.storage.downloads.catalogue import SUITE_SETS
from kindof.storage.layout import Layout
from stages import ENGLISH, SHARED, needs_shared, tokens, vocabulary
from studies import Study
from toy_wordnet import write_wordnet

HYPERNYMS = [(noun, name) for name, nouns in toy.NOUNS.items() for noun in nouns[:-1]]


@pytest.fixture
def run(tmp_path):
    """Scores a toy benchmark whose counts hold every hypernym pair. A quarter of `bless` is in the plural."""
    rows = [(x, y, True) for x, y in HYPERNYMS] + [(y, x, False) for x, y in HYPERNYMS]
    table = pd.DataFrame(rows, columns=["word1", "word2", "label"]).assign(
        fold=["val", "test"] * len(HYPERNYMS)
    )
    sets = dict.fromkeys(SUITE_SETS, table)
    sets["bless"] = table.assign(
        word1=table["word1"].mask(table["label"] & (table["word2"] == "food"), table["word1"] + "s")
    )
    sets["bibless"] = table.drop(columns="fold").assign(label=np.where(table["label"], 1, -1))
    graded = table.assign(pos="N", score=table["label"] * 9)
    sets["hyperlex"] = pd.concat(
        [graded, graded.assign(fold="train"), graded.assign(pos="V", score=~table["label"] * 9)]
    )
    for name, each in sets.items():
        each.to_csv(tmp_path / name, sep="\t", index=False)
    (tmp_path / "counts.gz").write_bytes(
        gzip.compress("".join(f"{x}\t{y}\t2\n" for x, y in HYPERNYMS).encode())
    )
    write_synsets(root=write_wordnet(tmp_path / "wordnet"), table=tmp_path / "wordnet.parquet", folder=".")
    files = {"rows": tmp_path / "rows.parquet", "pairs": tmp_path / "pairs.parquet"}
    write_pairs(files={name: tmp_path / name for name in sets}, wordnet=tmp_path / "wordnet.parquet", **files)
    words = vocabulary(tmp_path, [tokens(tmp_path, toy.conllu(toy.corpus(100)))])
    matched = {"terms": tmp_path / "terms.parquet", "matrix": tmp_path / "counts.npz"}
    write_counts(
        vocabulary=words["vocabulary"], published=tmp_path / "counts.gz", **matched, language=ENGLISH
    )
    write_factors(**matched, factors=tmp_path / "factors.npz", rank=4)
    needs = {
        "vocabulary": Layout(tmp_path).need("vocabulary"),
        "counts": list(matched.values()),
        "factors": [tmp_path / "factors.npz"],
    }

    def metrics(measure, counts, grid):
        scores = tmp_path / "scores.parquet"
        score_suite(**files, needs=needs, scores=scores, measure=measure, counts=counts, grid=grid, spaces=[])
        shown = {"suite": [tmp_path / "suite.md"]}
        write_suite(
            rows=files["rows"],
            scores={counts: [scores]},
            metrics=tmp_path / "m.parquet",
            tables=shown,
            resamples=20,
            seed=0,
        )
        return pd.read_parquet(tmp_path / "m.parquet").query("split == 'test'").set_index(["task", "dataset"])

    return metrics


def test_counts_that_know_every_pair_are_right_in_every_task(run):
    found = run("hearst_count", "corpus", {})
    assert len(found) == 9
    assert found["value"].tolist() == pytest.approx([1] * 9, abs=0.15)
    assert found["value"].drop([("direction", "wbless"), ("direction", "bibless")]).tolist() == pytest.approx(
        [1] * 7
    )
    assert found["coverage"].min() == 1


def test_only_the_published_counts_miss_inflected_words(run):
    found = run("hearst_count", "published", {})
    assert found.loc[("direction", "bless"), "value"] == pytest.approx(0.75, abs=0.02)
    assert found.loc[("detection", "bless"), "coverage"] == pytest.approx(0.875, abs=0.01)
    assert found.loc[("detection", "leds"), "value"] == 1


def test_the_rank_is_chosen_on_the_validation_folds(run):
    assert set(run("hearst_svd", "corpus", {"k": [1, 4]})["params"]) == {'{"k": 4}'}


@needs_shared
def test_the_published_counts_give_the_authors_figures(tmp_path, user_cache):
    measures = ["hearst_count", "hearst_ppmi", {"name": "hearst_svd", "params": {"k": 50}}]
    study = Study(tmp_path, mirror=str(SHARED), suite=["published"], measures=measures)
    study.cache = user_cache  # which may have WordNet already
    study.run("results/toy/tables/suite.parquet")
    expected = pd.read_csv(SHARED / "expected/suite.tsv", sep="\t")
    found = expected.merge(study.table("suite").query("split == 'test'"), on=["scorer", "task", "dataset"])
    assert len(found) == 27
    np.testing.assert_allclose(found["value_y"], found["value_x"], atol=0.01)
