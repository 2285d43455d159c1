import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import yaml
from typer.testing import CliRunner

import toy
from kindof import InputError, Results, Space
from kindof.commands.app import app
from kindof.registry import built_in_files
from kindof.storage.layout import Layout

BEAST, DISH = toy.NOUNS["animal"][0], toy.NOUNS["food"][0]


def kindof(*arguments, cwd=None):
    return subprocess.run(
        [sys.executable, "-m", "kindof", *arguments], cwd=cwd, capture_output=True, text=True
    )


@pytest.fixture
def ask(whole, monkeypatch):
    monkeypatch.chdir(whole.folder)
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_help_lists_the_registry_without_loading_a_library():
    call = "import sys, kindof.commands.app; assert not {'numpy', 'pandas', 'snakemake'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", call], check=True)
    assert {*built_in_files("measure"), "win5d", "joint"} <= set(
        kindof("--help").stdout.replace(",", " ").split()
    )


def test_a_mistyped_target_gets_a_suggestion(tmp_path):
    answer = kindof("run", "discovry", cwd=tmp_path)
    assert "unknown target 'discovry'; did you mean 'discovery'?" in answer.stderr


def test_init_writes_a_study_that_runs_and_replaces_nothing(tmp_path):
    (tmp_path / "my: #text.conllu").write_text(toy.conllu(toy.corpus(100)))
    assert kindof("init", "my: #text.conllu", cwd=tmp_path).returncode == 0
    assert yaml.safe_load((tmp_path / "study.yaml").read_text())["corpus"] == [
        {"path": "my: #text.conllu", "format": "conllu"}
    ]
    planned = kindof("run", "--configfile", "study.yaml", "spaces", "--dry-run", cwd=tmp_path)
    assert "read_parsed" in planned.stdout + planned.stderr
    assert "evaluate" not in planned.stdout + planned.stderr
    again = kindof("init", cwd=tmp_path)
    assert (again.returncode, again.stderr) == (
        1,
        "kindof: study.yaml exists; choose another name, or replace it with --force\n",
    )


def test_init_goes_by_what_files_hold(tmp_path):
    (tmp_path / "treebank").mkdir()
    files = {"LICENSE.txt": "A licence.", "dev.txt": "Cats purr.", "stats.xml": "<?xml ?><a/>"}
    for name, text in {**files, "dev.conllu": toy.conllu(toy.corpus(3))}.items():
        (tmp_path / "treebank" / name).write_text(text)
    (tmp_path / "Wachtel.txt").write_text("Quails are birds.")
    assert "leaving out 2 files" in kindof("init", "treebank", "Wachtel.txt", cwd=tmp_path).stderr
    corpus = yaml.safe_load((tmp_path / "study.yaml").read_text())["corpus"]
    assert [(each["path"], each["format"]) for each in corpus] == [
        ("treebank/**/*.conllu", "conllu"),
        ("Wachtel.txt", "text"),
    ]
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.7")
    assert "a.pdf: is a PDF" in kindof("init", "a.pdf", "--force", cwd=tmp_path).stderr


def test_a_scorer_without_a_space_refuses_a_context(ask):
    with pytest.raises(InputError, match="blend has no one space"):
        ask("score", BEAST, "animal", "--context", "dep")
    assert "inv_cl" in ask("score", BEAST, "animal", "--context", "dep", "-s", "all").stdout


def test_a_file_of_pairs_is_read_by_its_columns(ask, tmp_path):
    (tmp_path / "a.taxo").write_text(f"1\t{BEAST}\tanimal\n2\t{DISH}\tfood\n")
    answer = ask("score", tmp_path / "a.taxo", "-f", "tsv")
    assert answer.stdout.splitlines()[1].startswith(f"{BEAST}-n\tanimal-n\t")
    assert f"is {BEAST} a kind of animal? 2 pairs (columns: _, x, y; no header)" in answer.stderr
    assert (
        f"animal-n\t{BEAST}-n" in ask("score", tmp_path / "a.taxo", "-f", "tsv", "--columns", "_,y,x").stdout
    )


def test_init_keeps_lists_of_the_same_name(tmp_path):
    kindof("init", "--pairs", "a/BLESS.test", "--pairs", "a/BLESS.val", cwd=tmp_path)
    own = yaml.safe_load((tmp_path / "study.yaml").read_text())["datasets"][2:]
    assert own == [{"name": "BLESS2", "path": "a/BLESS.test"}, {"name": "BLESS3", "path": "a/BLESS.val"}]


def test_a_fault_in_the_yaml_is_placed(tmp_path):
    (tmp_path / "bad.yaml").write_text("seed: 1\ncontexts: [dep")
    assert "line 2" in kindof("run", "--configfile", "bad.yaml", cwd=tmp_path).stderr
    assert kindof("run", "--configfile", "no.yaml", cwd=tmp_path).stderr.startswith(
        "kindof: no.yaml: No such"
    )


def test_the_rule_the_command_and_python_agree(whole, ask):
    stored = pd.read_parquet(whole.results / "scores/inv_cl.parquet").query("context == 'dep'")
    pairs = stored[["x", "y"]]
    np.testing.assert_array_equal(
        Space.load(whole.results / "spaces/dep").score("inv_cl", pairs), stored["score"]
    )
    np.testing.assert_array_equal(
        Results(whole.results).score(pairs, "inv_cl", context="dep")["inv_cl"], stored["score"]
    )
    ask("export", "pairs", "listed.tsv")
    answers = pd.DataFrame(json.loads(ask("score", "listed.tsv", "-s", "all", "-f", "json").stdout))
    np.testing.assert_allclose(
        answers["blend"], pd.read_parquet(whole.results / "scores/blend.parquet")["score"], atol=1e-5
    )
    assert list(answers) == ["x", "y", "inv_cl", "blend", "hearst_svd", "heavier", "oracle", "known"]


def test_words_may_be_typed_in_any_way(ask):
    lines = ask("score", BEAST.upper(), " Animal ", "-f", "tsv").stdout.splitlines()
    assert lines == ask("score", f"{BEAST}-n", "animal-n", "-f", "tsv").stdout.splitlines()
    assert lines[1].startswith(f"{BEAST}-n\tanimal-n\t")
    assert "hunt-v" in ask("score", "hunt", "chase").stdout
    assert "near spellings: animal-n" in ask("score", BEAST, "animl").stderr
    with pytest.raises(InputError, match="near spellings: animal-n"):
        ask("hyponyms", "animl")
    with pytest.raises(InputError, match="choose from dep, old, win5"):
        ask("score", BEAST, "animal", "--context", "joint")


def test_the_whole_vocabulary_is_searched(whole, ask):
    assert json.loads(ask("hypernyms", DISH, "-f", "json").stdout)[0]["hypernym"] == "food-n"
    assert set(Results(whole.results).hyponyms("tool", "hearst_svd")["hyponym"].str[:-2]) < set(
        toy.NOUNS["tool"]
    )
    assert len(Results(whole.results).hypernyms(DISH, "heavier", top=3, power=2)) == 3
    assert whole.table("discovery").groupby("scorer")["reciprocal_rank"].mean()["blend"] > 0.8


def test_explain_shows_contexts_and_sentences(whole, ask):
    parts = json.loads(ask("explain", DISH, "food", "-f", "json").stdout)
    assert sum(term["adds"] for term in parts["blend"]) == pytest.approx(
        Results(whole.results).score([(DISH, "food")])["blend"][0]
    )
    assert {"of": "both", "context": "eat-v:obj"} in [
        {key: row[key] for key in ("of", "context")} for row in parts["contexts"]
    ]
    assert "foods such as" in parts["sentences"][0]["sentence"]
    assert DISH in parts["sentences"][0]["sentence"]
    assert "Matches of the pair itself: none" in ask("explain", DISH, BEAST).stdout


def test_a_run_ends_by_showing_what_it_found(whole):
    assert "Some of the hypernyms found" in whole.output


def test_classify(ask):
    assert json.loads(ask("classify", "quuxist", "-f", "json").stdout)[0]["class"] == "person"
    with pytest.raises(InputError, match="unknown set of classes 'level3'"):
        ask("classify", "quuxist", "--level", "3")


def test_export_and_import(whole, ask):
    ask("export", "space", "dep", "out/dep")
    ask("import", "out/dep.sm", "out/space")
    pair = [(f"{BEAST}-n", "animal-n")]
    assert Space.load("out/space").score("lin", pair) == Space.load(whole.results / "spaces/dep").score(
        "lin", pair
    )
    ask("export", "scores", "out/scores.tsv", "-s", "heavier")
    exported = pd.read_csv("out/scores.tsv", sep="\t")
    stored = pd.read_parquet(whole.results / "scores/heavier.parquet")
    both = exported.merge(stored, on=["x", "y", "params", "context"])
    rows = pd.read_parquet(Layout(whole.results).rows())
    assert len(both) == len(exported) == len(rows) * stored.groupby(["params", "context"]).ngroups
    np.testing.assert_allclose(both["score_x"], both["score_y"])


def test_users_scores_and_matrices_join_the_grid(whole):
    grid = whole.table().query("dataset == 'mine'")
    assert grid.query("measure == 'oracle'")["ap_at_all"].min() == 1
    assert grid.query("context == 'old'")["coverage"].min() == 1


@pytest.mark.parametrize(
    ("names", "is_swapped"),
    [(["hypernym", "hyponym"], True), (["y", "x"], True), (["parent", "thing"], True)]
    + [(names, False) for names in (["x", "y"], ["term", "thing"], ["thing", "term"], [0, 1])],
)
def test_a_data_frame_of_pairs_is_read_by_its_names(whole, names, is_swapped):
    pairs = pd.DataFrame([["food", DISH] if is_swapped else [DISH, "food"]], columns=names)
    assert Results(whole.results).score(pairs, "inv_cl")["y"].tolist() == ["food-n"]
