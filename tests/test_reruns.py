"""What runs again after a change, and what is left after a fault."""

import os
import random
import resource
import shutil
import signal
import time
from contextlib import contextmanager

import pandas as pd
import pytest
from typer.testing import CliRunner

from kindof import InputError, Results, Space
from kindof.commands.app import app
from studies import Study

TABLES = {"evaluate": 1, "winners": 1, "errors": 1, "unsupervised_tables": 1}
SPACES = {"count": 1, "merge": 1, "weigh": 2}
FROM_THE_CORPUS = {
    "read_parsed": 1,
    "vocabulary": 1,
    **SPACES,
    "dataset": 1,
    "pairs": 1,
    "score": 2,
    **TABLES,
}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("reruns"))
    study.run("unsupervised")
    study.clean = study.table()
    return study


@contextmanager
def changed(path, change):
    text, status = path.read_text(), path.stat()
    assert change(text) != text
    path.write_text(change(text))
    try:
        yield
    finally:
        path.write_text(text)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_a_second_run_does_nothing_nor_does_a_comment_or_a_budget(study):
    with changed(study.package / "measures/cosine.py", lambda text: "# a remark\n" + text):
        assert study.pending(memory_mb=50) == {}
    assert not list((study.results / "scratch").glob("*/*"))


def test_shared_code_reruns_all_that_uses_it(study):
    with changed(study.package / "spaces/information.py", lambda text: text.replace("1e-12", "1e-11")):
        assert study.pending() == {**SPACES, "score": 2, **TABLES}


def test_messages_the_catalogue_and_a_reinstall_rerun_nothing(study):
    with (
        changed(
            study.package / "corpus/scanner.py", lambda text: text.replace("is not a number", "is no number")
        ),
        changed(study.package / "corpus/blocks.py", lambda text: text.replace("looks like", "seems to be")),
        changed(study.package / "corpus/shards.py", lambda text: text + "\n\ndef unused():\n    return 1\n"),
        changed(
            study.package / "storage/downloads/catalogue.py",
            lambda text: text.replace('"Weeds")', '"Weeds", "New")'),
        ),
        changed(study.checkout / "rules/job.py", lambda text: text + "\n"),
    ):
        assert study.pending() == {}


def test_a_dry_run_writes_nothing_and_says_why(study):
    def files():
        return {path: path.stat().st_mtime_ns for path in study.results.rglob("*")}

    before = files()
    assert "kindof: min_count 3 → 20, so this runs again: vocabulary" in study.run(
        "unsupervised", "-n", keys={"min_count": 20}
    )
    assert files() == before
    study.run("unsupervised", "-n", keys={"results": "new"})
    assert not (study.folder / "new").exists()


def test_snakemake_lists_the_changes(study):
    def listed(kind, **keys):
        output = study.run("unsupervised", "--list-changes", kind, keys=keys)
        return {
            line.removeprefix("results/toy/") for line in output.splitlines() if line.startswith("results/")
        }

    assert listed("params") == set()
    assert listed("params", min_count=20) == {"vocabulary.parquet", "spellings.parquet"}
    with changed(study.package / "measures/cosine.py", lambda text: text.replace("return ", "return -")):
        assert listed("code") == {"scores/cosine.parquet"}
        summary = [line.split("\t") for line in study.run("unsupervised", "--summary").splitlines()]
    status = {row[0].removeprefix("results/toy/"): row[-2:] for row in summary}
    assert status["scores/cosine.parquet"] == ["rule implementation changed", "update pending"]
    assert status["scores/slqs_row.parquet"] == ["ok", "no update"]


def test_a_copy_is_never_stale_whatever_its_times(study):
    shutil.copytree(study.results, copy := study.folder / "moved")
    assert study.pending(results="moved") == {}
    for path in copy.rglob("*"):
        os.utime(path, (2e9, 2e9))  # later than all that they were made from
    assert study.pending(results="moved", min_count=20)["vocabulary"] == 1
    with changed(study.folder / "pairs.tsv", lambda text: text.replace("random", "strang")):
        assert study.pending(results="moved") == {"dataset": 1, "pairs": 1, "score": 2, **TABLES}
    shutil.rmtree(copy / ".lineage")
    assert study.pending(results="moved") == FROM_THE_CORPUS


def test_what_a_study_no_longer_lists_is_not_served(study):
    more = [*study.keys["datasets"], {"name": "more", "path": "pairs.tsv"}]
    shutil.copytree(study.results, copy := study.folder / "less")
    keys = {"results": "less", "contexts": ["dep", "win2"], "datasets": more}
    study.run("unsupervised", "less/figures/heatmap_more.png", keys=keys)
    study.run("unsupervised", keys={"results": "less", "min_count": 25})
    assert not list(copy.glob("figures/*more*"))
    assert Results(copy).contexts == ["win2"]
    assert len(Results(copy).explain("animal", "food")["contexts"])
    with pytest.raises(InputError, match=r"out of date.*the study still lists it"):
        CliRunner().invoke(
            app, ["export", "space", "dep", str(copy / "a"), "-r", str(copy)], catch_exceptions=False
        )
    study.run("unsupervised", "--delete-all-output", keys={"results": "less", "min_count": 25})
    assert not [
        *copy.glob("tables/*"),
        *copy.glob("scores/*"),
        *copy.glob("spaces/win2/*"),
        *copy.glob("tokens/*"),
    ]
    assert (study.folder / "pairs.tsv").exists()


def test_new_parameters_or_a_new_measure_rerun_only_that_measure(study):
    assert study.pending(measures=["cosine", "slqs_row", {"name": "apsyn", "params": {"n": 5}}]) == {
        "score": 1,
        **TABLES,
    }
    assert study.pending(measures=["cosine"]) == TABLES


def test_a_new_dataset_neither_parses_nor_counts(study):
    datasets = [*study.keys["datasets"], {"name": "more", "path": "pairs.tsv"}]
    assert study.pending(datasets=datasets) == {"dataset": 1, "pairs": 1, "score": 2, **TABLES}


def test_a_changed_added_or_removed_corpus_file_is_noticed(study):
    file, extra = study.folder / "corpus/1.conllu", study.folder / "corpus/2.conllu"
    with changed(file, lambda text: text.replace("wild", "tame")):
        assert study.pending() == FROM_THE_CORPUS
    shutil.copy2(file, extra)
    assert study.pending() == FROM_THE_CORPUS
    extra.unlink()
    assert study.pending(corpus=[{"path": "corpus/0.conllu", "format": "conllu"}]) == FROM_THE_CORPUS


def test_an_edited_measure_reruns_alone_even_without_snakemakes_records(study):
    shutil.rmtree(study.folder / ".snakemake")
    before = study.job_times()
    with changed(study.package / "measures/cosine.py", lambda text: text.replace("return ", "return -")):
        study.run("unsupervised")
    assert {job for job, at in study.job_times().items() if at != before[job]} == {"score/cosine", *TABLES}
    assert set(study.clean["measure"][study.table()["ap_at_all"] != study.clean["ap_at_all"]]) == {"cosine"}
    assert study.pending() == {"score": 1, **TABLES}  # going back is a change too


def test_a_partly_rerun_study_is_not_read_as_a_whole(study):
    shutil.copytree(study.results, copy := study.folder / "copy", copy_function=shutil.copy)
    pair = [("animal-n", "food-n")]
    assert Results(copy).score(pair, "slqs_row")["slqs_row"].notna().all()
    study.run("copy/spaces/win2/freq.npz", keys={"results": "copy", "min_count": 25})
    with pytest.raises(InputError, match="out of date"):
        Results(copy).score(pair, "slqs_row")
    with pytest.raises(InputError, match="out of date"):
        Space.load(copy / "spaces/win2")


def test_kills_a_full_disk_and_bad_input_leave_the_same_tables_as_a_clean_run(study):
    elsewhere = {"results": "faults", "corpus": [{"path": "corpus", "format": "conllu", "chunk_mb": 0.25}]}
    with changed(study.folder / "corpus/1.conllu", lambda text: "broken\n" + text):
        output = study.run("unsupervised", keys=elsewhere, fails=True)
    assert "kindof: corpus/1.conllu:1: expected 10 columns" in output
    assert "Traceback" not in output
    assert not list(study.folder.glob("faults/**/.partial*"))

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    assert "File too large" in study.run("unsupervised", keys=elsewhere, fails=True, preexec_fn=limit_files)
    draw = random.Random(0)
    for jobs in (2, 2, 3):
        process = study.start("unsupervised", keys=elsewhere, start_new_session=True)
        finished = (line for line in process.stdout if "steps (" in line)
        assert len(list(zip(range(jobs), finished, strict=False))) == jobs
        time.sleep(draw.random())
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
    study.run("unsupervised", keys=elsewhere)
    pd.testing.assert_frame_equal(
        pd.read_parquet(study.folder / "faults/tables/average_precision.parquet"), study.clean
    )
    assert not list(study.folder.glob("faults/**/.partial*"))


def test_a_users_measure_reruns_like_a_built_in_one(whole):
    assert whole.pending("all") == {}
    with changed(whole.folder / "heavier.py", lambda text: text.replace("[1, 2]", "[1, 3]")):
        assert whole.pending() == {"score": 1, **TABLES}
    with changed(whole.folder / "helper.py", lambda text: text.replace("/", "-")):
        assert "kindof: helper.py changed, so this runs again: score" in whole.run("unsupervised", "-n")
    with changed(whole.folder / "heavier.py", lambda text: text + "# a remark\n"):
        assert whole.pending() == {}


def test_blas_has_one_thread_so_that_cores_change_no_rounding(tmp_path):
    study = Study(tmp_path, measures=[{"name": "product", "path": "product.py"}])
    (tmp_path / "product.py").write_text(
        "import numpy, threadpoolctl\n"
        "PER_SPACE = False\n"
        "def score(pairs):\n"
        "    threads = max(each['num_threads'] for each in threadpoolctl.threadpool_info())\n"
        "    return numpy.full(len(pairs), threads)\n"
    )
    study.run("results/toy/scores/product.parquet", "--set-threads", "score=2")
    assert set(pd.read_parquet(study.results / "scores/product.parquet")["score"]) == {1}


def test_a_wrong_study_gets_one_line(tmp_path):
    output = Study(tmp_path, min_cont=3).run("spaces", fails=True)
    assert "kindof: study: min_cont: unknown key 'min_cont'; did you mean 'min_count'?" in output.splitlines()
    assert "Traceback" not in output
