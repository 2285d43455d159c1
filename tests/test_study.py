from pathlib import Path
from unittest.mock import Mock

import pytest
import yaml

from kindof import InputError
from kindof.pipeline.costs import usable_memory_mb
from kindof.pipeline.parts import plan_batches, plan_parts
from kindof.pipeline.plan import Plan
from kindof.pipeline.sections import Source
from kindof.pipeline.study import read_study
from stages import ROOT

DEFAULT = yaml.safe_load((ROOT / "config.yaml").read_text())


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("measures: [cosin]", r"measures\[0\]: unknown measure 'cosin'; did you mean 'cosine'"),
        ("measures: [{name: apsyn, params: {k: 1}}]", "unknown parameter of apsyn 'k'"),
        ("measures: [{name: mine, path: absent.py}]", r"absent\.py: No such file"),
        ("contexts: [win0]", "unknown context 'win0'"),
        ("contexts: [dep, dep]", "listed twice"),
        ("datasets: [Bles]", "unknown dataset 'Bles'"),
        ("weightings: [pmi]", "unknown weighting 'pmi'"),
        ("datasets: [{name: a, path: b, columns: [x, why]}]", "'why' is no role"),
        ("datasets: [{name: a, path: b, columns: [x, label]}]", "must name x and y"),
        ("corpus: [{path: a, fromat: conllu}]", r"corpus\[0\].fromat: .*did you mean 'format'"),
        ("corpus: texts", r"corpus\[0\]: say its format too, as in \{path: texts, format: text\}"),
        ("measures: []", "measures: .*at least 1 item"),
        ("datasets:", "datasets: .*valid list"),
        ("min_count: 0", "min_count: .*greater than 0"),
        ("supervised: {vectors: [{name: a, pth: b}]}", "did you mean 'path'"),
        ("supervised: {vectors: [glove]}", "need a `path`, `url` or `encoder`"),
        ("acquisition: {classes: [level6]}", "unknown set of classes 'level6'"),
        ("spaces: [{name: dep, path: a.sm}]", "built-in context"),
    ],
)
def test_a_fault_names_its_key(keys, message):
    with pytest.raises(InputError, match=message):
        Plan(read_study(DEFAULT | yaml.safe_load(keys)), Mock(local=Path))


@pytest.mark.parametrize("path", sorted(ROOT.glob("workflow/studies/*.yaml")), ids=lambda path: path.stem)
def test_the_shipped_studies_are_valid(path):
    keys = yaml.safe_load(path.read_text())
    assert read_study(DEFAULT | keys).results.name == (path.stem if "corpus" in keys else "default")


@pytest.mark.parametrize(
    "keys",
    [
        "corpus: [{path: a, format: conllu}]",
        "measures: [cosine]",
        "contexts: [dep]",
        "weightings: [ppmi]",
        "datasets: [{name: a, path: b}]",
        "datasets: [{name: a, path: b, hypernym: [isa]}]",
        "spaces: [{name: a, path: a.sm}]",
        "suite: [corpus]",
        "patterns: [mine.yaml]",
        "discovery: {terms: [a], examples: [b], scorers: [blend]}",
        "supervised: {vectors: [svd_dep], methods: [diff], penalties: [l1], strengths: [0.5]}",
        "acquisition: {classes: [supersenses]}",
    ],
)
def test_a_list_of_one_needs_no_brackets(keys):
    bare = keys.replace("[", "").replace("]", "")
    assert read_study(DEFAULT | yaml.safe_load(bare)) == read_study(DEFAULT | yaml.safe_load(keys))


def test_norwegian_is_not_false():
    keys = yaml.safe_load("corpus: [{path: a, format: text, language: no}]")
    assert read_study(DEFAULT | keys).corpus[0].language == "no"


@pytest.mark.parametrize(
    ("membership", "files", "environment"),
    [
        ("0::/a/b", {"a/memory.max": 1000 << 20, "a/b/memory.max": "max"}, {}),
        ("0::/elsewhere", {"memory.max": 1000 << 20}, {}),
        ("4:memory:/job", {"memory/job/memory.limit_in_bytes": 1000 << 20}, {}),
        ("0::/", {}, {"SLURM_MEM_PER_NODE": "1000"}),
        ("0::/", {}, {"SLURM_MEM_PER_CPU": "250", "SLURM_CPUS_ON_NODE": "4"}),
    ],
)
def test_memory_is_bound_by_a_container_or_an_allocation(
    tmp_path, monkeypatch, membership, files, environment
):
    for name, text in {
        "proc/self/cgroup": membership,
        **{f"sys/fs/cgroup/{name}": text for name, text in files.items()},
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert usable_memory_mb(tmp_path) == 800


def test_only_the_sample_gets_the_small_settings():
    small = read_study(DEFAULT | {"acquisition": {"seeds": 7}}).acquisition
    assert (small.seeds, small.rounds) == (7, 1000)
    assert read_study(DEFAULT | {"corpus": [{"path": "a", "format": "conllu"}]}).acquisition.rounds == 3500


def test_large_files_are_shared_and_small_ones_grouped(tmp_path):
    def planned():
        sizes = {file: file.stat().st_size for file in tmp_path.iterdir()}
        return {
            part.name: part for part in plan_parts(Source(path=".", format="conllu", chunk_mb=0.001), sizes)
        }

    (tmp_path / "large").write_bytes(bytes(3500))
    for number in range(200):
        (tmp_path / str(number)).write_bytes(bytes(50))
    before = planned()
    assert [part.share for part in before.values() if part.share] == [(number, 4) for number in range(4)]
    assert sum(len(part.files) for part in before.values() if not part.share) == 200 > 4 * len(before)
    assert sum(map(len, plan_batches(list(before.values())))) == len(before)
    (tmp_path / "new").write_bytes(bytes(50))
    assert len(before.keys() - planned().keys()) == 1
