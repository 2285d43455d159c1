"""The docs' examples run, and what is written twice agrees."""

import inspect
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from rdflib import SKOS, Graph
from typer.testing import CliRunner

import toy
from config_reference import reference
from kindof import InputError, Results, Space
from kindof.commands.app import app
from kindof.pipeline.study import read_study
from kindof.registry import built_in_files
from kindof.storage.downloads.catalogue import PACKAGES
from kindof.storage.downloads.packages import unpack
from stages import ROOT, cells
from studies import Study

WALKTHROUGHS = ROOT / "docs/walkthroughs.md"
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def examples(language, *pages):
    found = [
        block
        for page in pages
        for block in re.findall(f"```{language}\n(.*?)```", page.read_text(), re.DOTALL)
    ]
    assert found
    return [block.replace("dog", toy.NOUNS["animal"][0]) for block in found]


@pytest.fixture
def finished(whole, tmp_path, monkeypatch):
    (tmp_path / "results").mkdir()
    (tmp_path / "results/default").symlink_to(whole.results)
    (tmp_path / "pairs.tsv").write_text(toy.pairs())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KINDOF_RESULTS", "results/default")


def test_the_commands(finished):
    for line in "".join(examples("sh", ROOT / "docs/answers.md")).splitlines():
        assert CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False).exit_code == 0, line


def test_a_users_own_parts_and_a_contributors_rule(tmp_path):
    study = Study(
        tmp_path,
        measures=["cosine", {"name": "commoner", "path": "commoner.py"}],
        **yaml.safe_load(
            next(each for each in examples("yaml", ROOT / "docs/studies.md") if "parent.py" in each)
        ),
    )
    for name, code in zip(
        ["commoner", "parent", "log"], examples("python", ROOT / "docs/studies.md"), strict=True
    ):
        (tmp_path / f"{name}.py").write_text(code)
    (study.package / "evaluation/commonest.py").write_text(*examples("python", ROOT / "docs/code.md"))
    with open(study.checkout / "rules/corpus.smk", "a") as rules:
        print("\n", *examples("snakemake", ROOT / "docs/code.md"), sep="\n", file=rules)
    study.run("unsupervised", "commonest")
    dep, parent = (cells(study.results / "spaces" / name) for name in ("dep", "parent"))
    assert parent == {cell: count for cell, count in dep.items() if not cell[1].endswith("-1")}
    logarithms = {cell: np.log1p(count) for cell, count in parent.items()}
    assert cells(study.results / "spaces/parent", "log") == pytest.approx(logarithms)
    assert study.table().query("measure == 'commoner' and versus == 'all'")["ap_at_all"].min() > 0.9
    assert len(pd.read_csv(study.results / "tables/commonest.csv")) == 20
    (tmp_path / "log.py").write_text((tmp_path / "log.py").read_text().replace("log1p", "sqrt"))
    pending = study.pending()
    assert pending["weigh"] == 2
    assert not {"count", "merge"} & set(pending)


def test_the_python(finished):
    names = {}
    exec(*examples("python", ROOT / "docs/answers.md"), names)
    assert names["space"].score("cosine", [("animal-n", "animal-n")]) == pytest.approx([1])


def walk(folder, heading, **environment):
    """Run the commands of one walk-through in a shell, and return what they print."""
    (text,) = [part for part in WALKTHROUGHS.read_text().split("\n## ") if part.startswith(heading)]
    commands = re.findall(r"^\$ (.*)", text, re.MULTILINE)
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = ["sh", "-ec", "\n".join(commands)]
    finished = subprocess.run(
        script, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert finished.returncode == 0, finished.stderr[-3000:]
    return finished.stdout


def test_the_researchers_walk_through(tmp_path):
    study = Study(tmp_path)
    study.write(yaml.safe_load(*examples("yaml", WALKTHROUGHS)))
    (tmp_path / "dice.py").write_text(*examples("python", WALKTHROUGHS))
    output = walk(tmp_path, "A researcher")
    assert "| dice |" in output
    assert "dice" in (tmp_path / "results/dice/tables/measures.tex").read_text()
    space = Space.load(tmp_path / "results/dice/spaces/win2")
    assert space.score(tmp_path / "dice.py", [("animal-n", "animal-n")], power=0.5) == pytest.approx([1])


def test_the_terminologists_walk_through(tmp_path, user_cache, monkeypatch):
    monkeypatch.setenv("KINDOF_CACHE", str(user_cache))
    try:
        unpack(folder=tmp_path / "model", pinned=list(PACKAGES["en_core_web_sm"]), mirror=None)
    except InputError:
        pytest.skip("needs spaCy's model from conda-forge")
    (tmp_path / "texts").mkdir()
    kinds = {
        "disease": ["cystic fibrosis", "asthma", "diabetes"],
        "drug": ["aspirin", "insulin", "penicillin"],
    }
    frames = ["{x} is a {y}.", "Doctors know {y}s such as {x}.", "We have studied {x} and other {y}s."]
    for y, terms in kinds.items():
        lines = [frame.format(x=x, y=y).capitalize() for x in terms for frame in frames]
        (tmp_path / f"texts/{y}.txt").write_text("\n".join(lines * 5))
    assert "diseases such as cystic fibrosis." in walk(tmp_path, "A terminologist")
    graph = Graph().parse(tmp_path / "draft.ttl")
    edges = {tuple(str(graph.value(end, SKOS.prefLabel)) for end in edge) for edge in graph[: SKOS.broader]}
    assert {("cystic fibrosis", "disease"), ("aspirin", "drug")} <= edges


def test_nothing_that_is_shipped_needs_the_development_data():
    shipped = [
        ROOT / "README.md",
        ROOT / "config.yaml",
        *ROOT.glob("workflow/studies/*.*"),
        *ROOT.glob("rules/*.smk"),
    ]
    assert [path.name for path in shipped if "../shared" in path.read_text()] == []


def test_the_studies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, code in zip(["parent", "log"], examples("python", ROOT / "docs/studies.md")[1:], strict=True):
        (tmp_path / f"{name}.py").write_text(code)
    for block in examples("yaml", *PAGES):
        keys = yaml.safe_load(block)
        assert read_study(yaml.safe_load((ROOT / "config.yaml").read_text()) | keys).model_fields_set >= set(
            keys
        )


@pytest.mark.parametrize("public", [Results, Space])
def test_an_editor_can_show_each_public_signature(public):
    for name, method in inspect.getmembers(public, inspect.isfunction):
        assert (
            name.startswith("_") or inspect.signature(method).return_annotation is not inspect.Signature.empty
        )


def test_the_config_reference_is_current():
    assert (ROOT / "docs/config.md").read_text() == reference()


def test_every_measure_is_described():
    assert set(built_in_files("measure")) <= set(
        re.findall(r"`(\w+)`", (ROOT / "docs/measures.md").read_text())
    )


def test_links_lead_somewhere():
    links = [
        page.parent / link for page in PAGES for link in re.findall(r"\]\((?!http)([^#)]+)", page.read_text())
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_conda_environments_pin_what_the_constraints_pin():
    pins = set((ROOT / "constraints.txt").read_text().lower().replace("_", "-").splitlines())
    listed = {
        path.stem: yaml.safe_load(path.read_text())["dependencies"][-1]["pip"]
        for path in ROOT.glob("envs/*.yaml")
    }
    assert {*listed["kindof"], *listed["stanza"], *listed["models"]} <= pins
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    outside_jobs = {"pydantic", "rapidfuzz", "rich", "snakemake", "typer"}
    assert {re.split("[>[]", name)[0] for name in needed} - outside_jobs == {
        pin.split("==")[0] for pin in listed["kindof"]
    }
