"""What a run says: its progress on a terminal, how long a parse will take, and what it skipped."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

import toy
from kindof import InputError, Results
from studies import Study


def on_a_terminal(study, *arguments):
    reader, terminal = pty.openpty()
    command = [sys.executable, "-m", "kindof", "run", *arguments, "--configfile", "study.yaml"]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "200", "NO_COLOR": "1"}
    process = subprocess.Popen(command, cwd=study.folder, stdout=terminal, stderr=terminal, env=environment)
    os.close(terminal)
    output = b""
    with suppress(OSError), open(reader, "rb", buffering=0) as screen:  # which ends so when the run does
        while more := screen.read(1 << 16):
            output += more
    return process.wait(), output.decode(errors="replace")


def test_a_terminal_gets_stages_and_the_jobs_notices_but_no_bookkeeping(tmp_path):
    study = Study(tmp_path, corpus=[{"path": "broken.txt", "format": "wacky"}])
    (tmp_path / "broken.txt").write_text(toy.wacky(toy.corpus(2000)).replace("</s>\n", "stray\n</s>\n", 1))
    study.write({})
    code, output = on_a_terminal(study, "unsupervised")
    assert code == 0, output
    for expected in (
        "corpus",
        "spaces",
        "unsupervised",
        "minute left",
        "skipped 1 broken token lines",
        "The best scorer",
    ):
        assert expected in output
    assert not {"jobid:", "steps", "Select", "Traceback"} & set(output.split())
    (tmp_path / "broken.txt").write_text(toy.wacky(toy.corpus(1)))
    code, output = on_a_terminal(study, "unsupervised")
    assert code
    assert "the vocabulary is empty" in output


def test_a_long_parse_is_announced_before_it_starts(tmp_path):
    study = Study(
        tmp_path, corpus=[{"path": "made.txt", "format": "text", "parser": "spacy", "check_language": False}]
    )
    with open(tmp_path / "made.txt", "w") as file:
        file.write("Cats are pets. " * 2000)
        file.truncate(2_000_000_000)
    assert "parsing about 400.0 million tokens may take about 2 hours on 2 cores" in study.run(
        "spaces", "--dry-run"
    )


def test_a_small_study_skips_what_it_cannot_do_and_gets_its_report(tmp_path):
    study = Study(
        tmp_path,
        wordnet="wordnet",
        measures=["inv_cl", "blend"],
        datasets=["WordNetPairs"],
        supervised={"vectors": ["svd_dep"]},
        acquisition={"classes": ["supersenses"], "seeds": 1, "rounds": 5},
        corpus=[{"path": "small.conllu", "format": "conllu"}],
        min_count=4,
    )
    (tmp_path / "small.conllu").write_text(toy.conllu(toy.corpus(25)))
    output, page = study.run(), (study.results / "report.html").read_text()
    for reason in ("WordNetPairs: WordNet gives only", "the test of supersenses: too few nouns"):
        assert f"kindof: skipped {reason}" in output
    assert "Skipped the test of supersenses" in page
    assert study.pending("all") == {}
    assert Results(study.results).score([("cook-v", "eat-v")]).columns[2] == "blend"
    with pytest.raises(InputError, match="no labelled pairs"):
        Results(study.results).errors()
