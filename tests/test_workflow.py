"""kindof among Snakemake's own features, and at the terminal."""

import os
import shutil
import signal
import subprocess
import sys
import zipfile

import pandas as pd
import pytest

from stages import ROOT
from studies import Study

OUTER = """
rule all:
    input:
        "{prefix}outer/tables/best.csv",
    default_target: True

module kindof:
    snakefile: "{snakefile}"
    config: {config}
    {prefix_line}

use rule * from kindof as kindof_*

rule make_corpus:
    input: "corpus/0.conllu", "corpus/1.conllu"
    output: "{prefix}made.conllu"
    shell: "cat {{input}} > {{output}}"

rule make_pairs:
    output: "{prefix}made.tsv"
    shell: "cp pairs.tsv {{output}}"
"""


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("workflow"))
    study.output = study.run("unsupervised")
    return study


def shell(study, command, **options):
    environment = os.environ | {"PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen(command, shell=True, cwd=study.folder, env=environment, **streams, **options)


def said(study, command):
    return shell(study, command).communicate(timeout=200)[0]


@pytest.mark.parametrize("prefix", ["", "inner/"])
def test_another_workflow_uses_kindof_as_a_module_and_makes_its_files(study, prefix):
    own = {
        "corpus": [{"path": "made.conllu", "format": "conllu"}],
        "datasets": [{"name": "mine", "path": "made.tsv"}],
    }
    keys = study.keys | own | {"results": "outer"}
    line = f'prefix: "{prefix}"' if prefix else ""
    text = OUTER.format(snakefile=study.checkout / "Snakefile", config=keys, prefix=prefix, prefix_line=line)
    (study.folder / "outer.smk").write_text(text)
    output = said(study, "snakemake -s outer.smk -c2")
    assert "(100%) done" in output, output
    made = pd.read_parquet(study.folder / prefix / "outer/tables/average_precision.parquet")
    pd.testing.assert_frame_equal(made, study.table())
    assert "Nothing to be done" in said(study, "snakemake -s outer.smk -n")


def test_the_terminal_says_how_pairs_were_read_and_shows_coverage(study):
    assert (
        "is a kind of animal; 120 of 360 rows are hypernyms (columns: x, y, label, relation" in study.output
    )
    assert "coverage" in study.output


def test_each_job_has_a_log_and_a_benchmark_and_snakemake_reports_its_params(whole):
    logs, benchmarks = (
        {
            path.relative_to(whole.results / name).with_suffix("")
            for path in whole.results.glob(f"{name}/**/*.*")
        }
        for name in ("logs", "benchmarks")
    )
    assert logs == benchmarks
    assert "s of CPU" in (whole.results / "logs/vocabulary.log").read_text()
    assert ">vocabulary</td>" in (whole.results / "report.html").read_text()
    whole.run("--report", "report.zip")
    with zipfile.ZipFile(whole.folder / "report.zip") as report:
        assert any(name.endswith("heatmap_mine.png") for name in report.namelist())
        assert "answers.report.page:write_page" in report.read("report/report.html").decode()


def test_downloads_only_downloads(study):
    text = [{"path": "builtin:sample", "format": "text", "parser": "spacy"}]
    pending = study.pending("downloads", corpus=text, datasets=["BLESS"], wordnet=None)
    assert pending == {"download_file": 2, "download_package": 1, "download_nltk_data": 1}


def test_a_warning_reaches_the_log(study):
    (study.folder / "loud.py").write_text(
        "import warnings\ndef score(pairs):\n    warnings.warn('careful')\n    return pairs.x"
    )
    study.run("results/toy/scores/loud.parquet", keys={"measures": [{"name": "loud", "path": "loud.py"}]})
    assert "careful" in (study.results / "logs/score/loud.log").read_text()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"results": "."}, "results: . holds files that are not kindof's"),
        ({"results": "paper"}, "not kindof's, such as paper/tables/table1.tex"),
        ({"corpus": [{"path": "absent", "format": "conllu"}]}, "no file matches 'absent'"),
        ({"corpus": [{"path": "corpus", "format": "conllu"}] * 2}, "is listed twice"),
        ({"corpus": [{"path": "corpus", "format": "text", "parser": "spacy"}]}, "set `format: conllu`"),
        ({"corpus": [{"path": "german.txt", "format": "text", "parser": "spacy"}]}, "reads as language 'de'"),
        ({"datasets": [{"name": "mine", "path": "hyp.tsv"}]}, "name the one that means 'x is a kind of y'"),
        ({"datasets": [{"name": "mine", "path": "absent.tsv"}]}, "absent.tsv: No such file"),
    ],
)
def test_faults_are_found_before_any_job_starts(study, keys, message):
    (study.folder / "paper/tables").mkdir(parents=True, exist_ok=True)
    (study.folder / "paper/tables/table1.tex").write_text("mine")
    (study.folder / "hyp.tsv").write_text("dog\tanimal\tHYP\noak\trose\tSYN\n")
    (study.folder / "german.txt").write_text("Der Hund ist ein Tier, und die Eiche ist ein Baum.\n" * 20)
    output = study.run("unsupervised", keys={"results": "fresh"} | keys, fails=True)
    assert message in output.splitlines()[-1]
    assert not (study.folder / "fresh").exists()
    assert (study.folder / "paper/tables/table1.tex").read_text() == "mine"


def test_a_closed_pipe_does_not_hang_a_failing_run(study):
    (study.folder / "broken.conllu").write_text("broken\n")
    study.write({"results": "piped", "corpus": [{"path": "broken.conllu", "format": "conllu"}]})
    process = shell(
        study,
        "kindof run spaces --configfile study.yaml 2>&1 | grep -m1 kindof:.broken",
        start_new_session=True,
    )
    try:
        assert "expected 10 columns" in process.communicate(timeout=60)[0]
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        raise


@pytest.mark.parametrize("moment", ["Building DAG", "steps ("])
def test_ctrl_c_prints_no_traceback_and_j_keeps_the_memory_bound(study, moment):
    study.write({"results": f"stopped{len(moment)}"})
    process = shell(
        study,
        "exec kindof run unsupervised -j 2 --configfile study.yaml",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    output = ""
    while moment not in output:
        output += (line := process.stdout.readline())
        assert line, output
    os.killpg(process.pid, signal.SIGINT)
    output += process.communicate(timeout=60)[0]
    assert process.returncode, output
    assert "Traceback" not in output, output
    assert moment == "Building DAG" or "Provided resources: mem_mb=" in output


def test_scoring_needs_no_folder_for_numbas_cache(study, tmp_path):
    shutil.copytree(
        ROOT / "workflow/kindof", tmp_path / "kindof", ignore=shutil.ignore_patterns("__pycache__")
    )
    for folder in [*(tmp_path / "kindof").glob("**/"), tmp_path]:
        (
            folder / ("home" if folder == tmp_path else "__pycache__")
        ).touch()  # a file, so that even root fails
    environment = {"PYTHONPATH": str(tmp_path), "HOME": str(tmp_path / "home")}
    command = [sys.executable, "-m", "kindof", "score", "animal", "food", "-s", "cosine", "-r", study.results]
    assert "animal-n" in subprocess.check_output(command, env=environment, text=True)
    assert not list(tmp_path.rglob("*.nbi"))
