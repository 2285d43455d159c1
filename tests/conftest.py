import os

import pytest
from hypothesis import HealthCheck, settings

import toy
from kindof.storage.downloads.cache import cache_folder
from studies import Study

os.environ.setdefault("OMP_NUM_THREADS", "2")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

AWKWARD_RELATION = "=<script>alert(1)</script> $x^$ 5% & \\end{table} #_|"
OWN_MEASURE = '''"""How much more weight y has than x."""

from helper import ratio

GRID = {"power": [1, 2]}


def score(pairs, power=1):
    return ratio(pairs.overlap) ** power
'''


@pytest.fixture(scope="session")
def user_cache():
    return cache_folder()


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KINDOF_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def whole(tmp_path_factory):
    """Every target, on the toy world, with a user's own file of each kind."""
    study = Study(
        tmp_path_factory.mktemp("whole") / "a café's $HOME; study",
        contexts=["dep"],
        spaces=[{"name": "old", "path": "old.sm"}],
        measures=[
            "inv_cl",
            "blend",
            "hearst_svd",
            {"name": "heavier", "path": "heavier.py"},
            {"name": "oracle", "scores": "oracle.tsv"},
        ],
        datasets=[{"name": "mine", "path": "pairs.tsv"}, "WordNetConcepts"],
        results="results/it's a tëst",
        wordnet="wordnet",
        supervised={"vectors": [{"name": "toy", "path": "vectors.txt"}], "strengths": [1, 10]},
        acquisition={"classes": ["supersenses"], "seeds": 2, "rounds": 60, "test_types": 20},
    )
    (study.folder / "pairs.tsv").write_text(toy.pairs().replace("coord", AWKWARD_RELATION))
    (study.folder / "heavier.py").write_text(OWN_MEASURE)
    (study.folder / "helper.py").write_text("def ratio(sums):\n    return sums.sum_y / sums.sum_x\n")
    rows = [line.split("\t") for line in toy.pairs().splitlines()]
    (study.folder / "oracle.tsv").write_text(
        "".join(f"{x[:-2]}\t{y[:-2]}\t{0.5 + (label == 'True')}\n" for x, y, label, _ in rows)
    )
    nouns = [(f"{word}-n", name) for name, listed in toy.NOUNS.items() for word in [name, *listed]]
    (study.folder / "old.rows").write_text("".join(f"{word}\n" for word, _ in nouns))
    (study.folder / "old.cols").write_text("\n".join(["any", *toy.NOUNS]))
    (study.folder / "old.sm").write_text(
        "".join(f"{word} {name} {len(word)}\n{word} any 3\n" for word, name in nouns)
    )
    study.output = study.run()
    return study


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a fixture run in one worker: those of the whole study together, the others by file."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group("whole" if "whole" in item.fixturenames else item.path.stem))
