"""A user's code in a process that lives on, such as a notebook."""

import os
import sys

import pytest

from kindof.own_code import load_own

MEASURE = "import pathlib, shared_helper\nK = pathlib.Path(__file__).with_name('k.txt').read_text()"


@pytest.fixture(autouse=True)
def own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())


def measure_in(folder, value):
    folder.mkdir()
    (folder / "own.py").write_text(MEASURE)
    (folder / "shared_helper.py").write_text(f"VALUE = {value}")
    (folder / "k.txt").write_text("old")
    return folder / "own.py"


def edit(file, text):
    later = file.stat().st_mtime + 2
    file.write_text(text)
    os.utime(file, (later, later))


def test_an_edit_to_a_helper_or_to_data_is_seen(tmp_path):
    file = measure_in(tmp_path / "a", 1)
    assert load_own(file) is load_own(file)
    edit(file.with_name("shared_helper.py"), "VALUE = 2")
    assert load_own(file).shared_helper.VALUE == 2
    edit(file.with_name("k.txt"), "new")
    assert load_own(file).K == "new"


def test_helpers_of_one_name_in_two_folders_are_kept_apart(tmp_path):
    files = measure_in(tmp_path / "a", 1), measure_in(tmp_path / "b", 2)
    assert [load_own(file).shared_helper.VALUE for file in files * 2] == [1, 2, 1, 2]
