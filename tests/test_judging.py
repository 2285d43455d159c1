"""Graded datasets, switched pairs, a scorer's errors, and comparisons of studies."""

import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import average_precision_score
from typer.testing import CliRunner

import kindof
import toy
from kindof.commands.app import app
from kindof.evaluation.datasets.pair_files import is_graded, read_dataset
from kindof.evaluation.graded import spearman
from stages import SHARED, needs_shared, token_rows, tokens
from studies import Study

RATINGS = {"hyper": 6, "coord": 2, "random": 0}
ROWS = [line.split("\t") for line in toy.pairs().splitlines()]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Run on a quarter of the corpus and on all of it, by the study of corpus size."""
    study = Study(
        tmp_path_factory.mktemp("judging"),
        corpus=[{"path": "corpus", "format": "conllu", "chunk_mb": 0.35}],
        min_count=8,
        measures=["cosine", "inv_cl", "hearst_count", {"name": "oracle", "scores": "oracle.tsv"}],
        datasets=[{"name": "mine", "path": "pairs.tsv"}, {"name": "rated", "path": "rated.txt"}],
        shares=[0.25, 1],
    )
    rated = "".join(
        f"{x[:-2]} {y[:-2]} N type-{relation} {RATINGS[relation]}.5 8.3 0.1 3 4 5\n"
        for x, y, _, relation in ROWS
    )
    (study.folder / "rated.txt").write_text(
        "WORD1 WORD2 POS TYPE AVG_SCORE AVG_SCORE_0_10 STD SCORES..\n" + rated
    )
    (study.folder / "oracle.tsv").write_text(
        "".join(f"{x}\t{y}\t{RATINGS[relation]}.5\n" for x, y, _, relation in ROWS)
    )
    study.write({})
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "-s",
        study.checkout / "workflow/studies/corpus_size.smk",
        "--cores",
        "2",
    ]
    finished = subprocess.run(
        [*command, "--configfile", "study.yaml"], cwd=study.folder, capture_output=True, text=True
    )
    assert finished.returncode == 0, finished.stderr[-3000:]
    study.curve, study.quarter = study.results / "corpus_size", study.results / "corpus_size/0.25"
    study.results = study.curve / "1"
    del study.keys["shares"]
    study.run("unsupervised", keys={"results": "results/toy/corpus_size/1"})
    return study


def scores_of(results, measure):
    return pd.read_parquet(results / f"scores/{measure}.parquet")["score"].to_numpy()


def ap(rows, scores):
    return average_precision_score(rows["relation"] == "hyper", np.nan_to_num(scores[rows["pair"]], nan=-1e9))


@pytest.mark.parametrize("seed", range(5))
def test_spearman_of_a_resample_is_scipys(seed):
    draw = np.random.default_rng(seed)
    scores, ratings, weights = (
        draw.integers(6, size=40) / 2,
        draw.integers(9, size=40),
        draw.integers(3, size=(2, 40)),
    )
    expected = [spearmanr(scores.repeat(row), ratings.repeat(row)).statistic for row in weights]
    assert spearman(scores, ratings, weights) == pytest.approx(expected)


def test_a_graded_dataset_gets_rho_and_no_average_precision(study):
    table, rows = (
        study.table("graded").set_index("measure"),
        pd.read_parquet(study.results / "pairs/graded.parquet"),
    )
    tested = rows.query("split == 'test'")
    expected = spearmanr(scores_of(study.results, "cosine")[tested["pair"]], tested["score"]).statistic
    assert table.loc["cosine", "low"] < table.loc["cosine", "rho"] == pytest.approx(expected)
    assert table.loc["oracle", ["rho", "low"]].tolist() == pytest.approx([1, 1])
    assert set(study.table()["dataset"]) == {"mine"}


@needs_shared
@pytest.mark.parametrize(
    ("name", "first"), [("hyperlex-all.txt", ["conflict-n", 5.2]), ("hyperlex-de.txt", ["konflikt-n", 4.75])]
)
def test_hyperlex_as_it_is_released(name, first):
    path = SHARED / "more-pairs" / name
    assert is_graded(path)
    rows = read_dataset(path, graded=True)
    assert (len(rows), rows[["x", "score"]].iloc[0].tolist()) == (2616, first)


def test_switched_pairs_are_scored_unless_a_table_lacks_them(study):
    rows, switched = (
        pd.read_parquet(study.results / f"pairs/{name}.parquet").query("split == 'test'")
        for name in ("rows", "switched")
    )
    true = rows.query("relation == 'hyper'")
    assert sorted(switched["x"]) == sorted(true["x"])
    assert switched.merge(rows, on=["x", "y"]).empty
    table = study.table().query("split == 'test' and versus == 'all'").set_index("measure")["ap_switched"]
    assert table["cosine"] == pytest.approx(
        ap(pd.concat([true, switched]), scores_of(study.results, "cosine"))
    )
    assert np.isnan(table["oracle"])


def test_errors_are_the_worst_and_are_counted(study):
    rows = pd.read_parquet(study.results / "pairs/rows.parquet").query("split == 'test'")
    rows = rows.assign(score=scores_of(study.results, "cosine")[rows["pair"]]).sort_values(
        "score", ascending=False
    )
    accepted = (rows["relation"] == "hyper").sum()
    wrong, missed = (
        rows[:accepted].query("relation == 'coord'"),
        rows[accepted:].query("relation == 'hyper'")[::-1],
    )
    found = dict(list(kindof.Results(study.results).errors("cosine", top=3).groupby("error")))
    for kind, expected in (("false positive", wrong), ("miss", missed)):
        assert found[kind]["x"].tolist() == expected["x"].head(3).tolist()
        assert set(found[kind]["errors"]) == {len(expected)}
    assert found["miss"]["evidence"].str.contains("such as|shared contexts: ").all()
    assert kindof.Results(study.results).errors("oracle").empty
    shown = (
        CliRunner()
        .invoke(app, ["errors", "-s", "cosine", "--relation", "coord", "-r", str(study.results)])
        .stdout
    )
    assert f"{len(wrong)} of" in shown
    assert "missed" not in shown


def test_exported_scores_give_the_tables_figure(study, tmp_path):
    CliRunner().invoke(
        app, ["export", "scores", str(tmp_path / "out.tsv"), "-s", "inv_cl", "-r", str(study.results)]
    )
    rows = pd.read_csv(tmp_path / "out.tsv", sep="\t")
    assert set(rows.query("dataset == 'rated'")["relation"]) == {"6.5", "2.5", "0.5"}
    rows = rows.query("dataset == 'mine' and split == 'test'")
    expected = study.table().query("measure == 'inv_cl' and split == 'test' and versus == 'all'")["ap_at_all"]
    assert [average_precision_score(rows["relation"] == "hyper", rows["score"].fillna(-1))] == pytest.approx(
        expected.tolist()
    )


def test_the_exported_corpus_reads_back_the_same(study, tmp_path):
    CliRunner().invoke(app, ["export", "corpus", str(tmp_path / "out.conllu.gz"), "-r", str(study.results)])
    stored = [row for part in (study.results / "tokens").iterdir() for row in token_rows(part)]
    assert sorted(token_rows(tokens(tmp_path, tmp_path / "out.conllu.gz"))) == sorted(stored)


def test_a_comparison_is_on_the_same_rows_and_is_paired(study, tmp_path):
    table = pd.read_csv(study.curve / "curve.csv", dtype={"study": str}).set_index(["scorer", "study"])
    assert set(table.index.levels[0]) == {"similarity", "inclusion", "patterns", "oracle"}
    small, large = table.loc["inclusion", "0.25"], table.loc["inclusion", "1"]
    rows = pd.read_parquet(study.quarter / "pairs/rows.parquet").query("split == 'test'")
    assert small["AP@all"] == pytest.approx(ap(rows, scores_of(study.quarter, "inv_cl")), abs=1e-5)
    assert 0 < small["tokens"] / large["tokens"] < 0.5
    assert small["coverage"] < large["coverage"]
    assert large["change"] == pytest.approx(large["AP@all"] - small["AP@all"], abs=1e-5)
    assert large["p"] < 0.05
    assert (study.curve / "curve.png").read_bytes().startswith(b"\x89PNG")
    same = kindof.compare(
        [study.results, shutil.copytree(study.results, tmp_path / "copy")], ["cosine"], resamples=50
    )
    assert same[["change", "p"]].iloc[1].tolist() == [0, 1]


@pytest.mark.parametrize(
    ("others", "scorers", "cause"),
    [([], None, "two or more"), (["0.25"], ["cosin"], "did you mean 'cosine'")],
)
def test_a_comparison_that_cannot_be_made(study, others, scorers, cause):
    with pytest.raises(kindof.InputError, match=cause):
        kindof.compare([study.results, *(study.curve / name for name in others)], scorers)
