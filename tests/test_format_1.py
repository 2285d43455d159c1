"""A study that release 0.1.0 made, at commit 285b552, still opens and runs.

`data/format1.tar.xz` has its inputs and results, without the figures and the page, and its `answers.json`.
"""

import json
import shutil
import subprocess
import sys
import tarfile

import numpy as np
import pandas as pd
import pytest
import yaml
from typer.testing import CliRunner

import toy
from kindof import Results, Space
from kindof.commands.app import app
from kindof.corpus.shards import shards_in
from stages import ROOT, token_rows, tokens

DISH = toy.NOUNS["food"][0]


@pytest.fixture
def old(tmp_path, monkeypatch):
    with tarfile.open(ROOT / "tests/data/format1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "results/toy"


def stored(results, measure):
    return pd.read_parquet(results / f"scores/{measure}.parquet")


def test_its_shards_hold_the_corpus(old, tmp_path):
    (part,) = (old / "tokens").iterdir()
    assert token_rows(part) == token_rows(
        tokens(tmp_path, toy.conllu(toy.corpus(2000, 0) + toy.corpus(2000, 1)))
    )
    (shard,) = shards_in([part])
    assert (shard.documents([0]).to_pylist(), shard.attached.any()) == ([""], False)


@pytest.mark.parametrize("measure", ["inv_cl", "slqs_sub", "rctc", "hearst_svd"])
def test_its_spaces_give_the_scores_that_it_stored(old, measure):
    for params, rows in stored(old, measure).groupby("params", observed=True):
        settings, pairs = json.loads(params), rows[["x", "y"]]
        np.testing.assert_allclose(
            Results(old).score(pairs, measure, **settings)[measure], rows["score"], atol=1e-6
        )
        if measure != "hearst_svd":
            np.testing.assert_allclose(
                Space.load(old / "spaces/dep").score(measure, pairs, **settings), rows["score"]
            )


def test_its_model_gives_the_same_classes(old, tmp_path):
    expected = pd.DataFrame(json.loads((tmp_path / "answers.json").read_text())["classify"])
    pd.testing.assert_frame_equal(
        Results(old).classify(expected["word"].unique()), expected, check_dtype=False, atol=1e-6
    )


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (f"score {DISH} food -s all", "hearst_svd"),
        (f"hypernyms {DISH} -n 1", "food"),
        ("hyponyms food -n 40", DISH),
        (f"explain {DISH} food", "foods such as"),
        ("classify quuxist -n 1", "person"),
        ("export scores out", "inv_cl"),
        ("export pairs out", DISH),
        ("export space dep out", "eat-v:obj"),
    ],
)
def test_each_command_reads_it(old, tmp_path, command, expected):
    answer = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert expected in answer.stdout + "".join(path.read_text() for path in tmp_path.glob("out*"))


def test_a_run_continues_in_it(old, tmp_path):
    before = shutil.copytree(old, tmp_path / "before")
    command = [sys.executable, "-m", "kindof", "run", "unsupervised", "--configfile", "study.yaml"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "made by an earlier kindof" in output
    for measure in ("inv_cl", "slqs_sub", "rctc"):
        keys = ["x", "y", "params", "context", "weighting"]
        both = stored(before, measure).merge(stored(old, measure), on=keys)
        assert len(both) == len(stored(before, measure))
        np.testing.assert_allclose(both["score_x"], both["score_y"])
    assert Results(old).score([(DISH, "food")])["known"].all()
    assert "Nothing to be done" in subprocess.run(command, capture_output=True, text=True, check=True).stderr


def test_its_parse_is_kept_by_the_changelogs_steps(old, tmp_path):
    """Release 0.1 named a parse as it named shards of CoNLL-U, so these stand for one."""
    for file in (tmp_path / "corpus").iterdir():
        file.write_text("This is the text that was parsed, and it is in English.")
    (tmp_path / "model").mkdir()  # with which nothing could be parsed
    study = yaml.safe_load((tmp_path / "study.yaml").read_text())
    study["corpus"] = [{"path": "corpus", "format": "text", "parser": "spacy", "model": "model"}]
    (tmp_path / "study.yaml").write_text(yaml.safe_dump(study))
    for step in ("downloads", "spaces --touch", "discovery"):
        command = [sys.executable, "-m", "kindof", "run", *step.split(), "--configfile", "study.yaml"]
        subprocess.run(command, capture_output=True, check=True)
    assert Results(old).hypernyms(DISH)["answer"][0] == "food"
