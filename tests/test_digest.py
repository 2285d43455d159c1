import importlib
import pkgutil

import pytest
from numba.core.dispatcher import Dispatcher

import kindof
from kindof import digest
from kindof.pipeline.plan import code_of


@pytest.fixture
def fresh():
    def digests(*arguments):
        for cached in (digest.code_digests, digest._module):
            cached.cache_clear()
        importlib.invalidate_caches()
        return code_of(*arguments)

    yield digests
    digests("errors:notice")


@pytest.mark.parametrize(
    ("use", "helper"),
    [
        ("import helper", "helper.py"),
        ("def score(pairs):\n    from tools.sums import ratio", "tools/sums.py"),
        ("from tools import sums", "tools/sums.py"),
        ("import sys\nsys.path.insert(0, 'lib')\nimport far", "lib/far.py"),
        ("import importlib\nimportlib.import_module('helper')", "helper.py"),
        ("WEIGHTS = open('weights.csv')", "weights.csv"),
        ("import os\nWEIGHTS = open(os.path.join('data', 'weights.csv'))", "data/weights.csv"),
        ("WEIGHTS = Path(__file__).parent / 'data' / 'weights.csv'", "data/weights.csv"),
    ],
)
def test_a_users_code_is_followed_into_what_it_loads(tmp_path, fresh, use, helper):
    (tmp_path / "own.py").write_text(use)
    (tmp_path / helper).parent.mkdir(exist_ok=True)
    found = []
    for text in ("a = 1", "a = 2"):
        (tmp_path / helper).write_text(text)
        found.append(fresh("sampling:shuffled", tmp_path / "own.py"))
    assert [name for name in found[0] if found[0][name] != found[1][name]] == [(tmp_path / helper).name]


def test_a_parser_is_known_by_its_version_and_not_by_the_others(fresh, monkeypatch):
    monkeypatch.setattr(digest, "library_version", lambda name: "9.9")
    found = fresh("corpus.raw:tokenise", digest.module_file("corpus.parsers.spacy"))
    assert found["spacy"] == "9.9"
    assert not {"stanza", "numpy", "storage/downloads/catalogue.py"} & found.keys()


def test_word_lists_and_templates_count_as_code():
    assert "answers/report/template/grid.js" in code_of("answers.report.page:write_page")
    assert "answers/report/template/report.css" in code_of("answers.report.page:write_page")


def test_no_kernel_compiles_in_anything_of_another_file():
    checked = 0
    for found in pkgutil.walk_packages(kindof.__path__, "kindof."):
        module = None if found.name.endswith("__main__") else importlib.import_module(found.name)
        for kernel in vars(module).values() if module else []:
            if isinstance(kernel, Dispatcher) and kernel.py_func.__module__ == found.name:
                imports = digest._module(digest.module_file(found.name.removeprefix("kindof."))).imports
                used = [imports[name] for name in kernel.py_func.__code__.co_names if name in imports]
                modules = {getattr(node, "module", "") for node in used} - {"kindof.prefetch"}  # only a hint
                assert not [name for name in modules if name.startswith("kindof")], kernel
                checked += 1
    assert checked > 20
