"""Studies in folders of their own, run as users run them."""

import os
import re
import shutil
import subprocess
import sys

import pandas as pd
import yaml

import toy
from stages import ROOT
from toy_wordnet import write_wordnet

SMALL = {
    "results": "results/toy",
    "corpus": [{"path": "corpus", "format": "conllu"}],
    "min_count": 3,
    "min_context_count": 2,
    "contexts": ["win2"],
    "weightings": ["ppmi"],
    "measures": ["cosine", "slqs_row"],
    "datasets": [{"name": "mine", "path": "pairs.tsv"}],
    "resamples": 50,
}


class Study:
    """With a copy of the workflow, which a test may edit."""

    def __init__(self, folder, **keys):
        self.folder, self.keys = folder, SMALL | keys
        self.results, self.checkout = folder / self.keys["results"], folder / "checkout"
        self.cache = folder / "cache"
        self.package = self.checkout / "workflow" / "kindof"
        for name in ("workflow", "rules", "envs", "profiles"):
            shutil.copytree(
                ROOT / name, self.checkout / name, ignore=shutil.ignore_patterns("*.nb?", "*.tmp.*")
            )
        for name in ("Snakefile", "config.yaml"):
            shutil.copy2(ROOT / name, self.checkout)
        (ROOT / "workflow/kindof/__pycache__").mkdir(exist_ok=True)
        # Kernels compile once for all copies.
        for cache in (ROOT / "workflow").rglob("__pycache__"):
            copy = self.checkout / cache.relative_to(ROOT)
            shutil.rmtree(copy, ignore_errors=True)
            copy.symlink_to(cache)
        (folder / "corpus").mkdir()
        for number in range(2):
            (folder / "corpus" / f"{number}.conllu").write_text(toy.conllu(toy.corpus(2000, number)))
        (folder / "pairs.tsv").write_text(toy.pairs())
        (folder / "vectors.txt").write_text(toy.vectors())
        write_wordnet(folder / "wordnet")

    def write(self, keys):
        (self.folder / "study.yaml").write_text(yaml.safe_dump(self.keys | keys))

    def start(self, *arguments, keys=None, **options):
        self.write(keys or {})
        command = [
            sys.executable,
            "-m",
            "snakemake",
            *arguments,
            "-s",
            self.checkout / "Snakefile",
            "--cores",
            "2",
        ]
        environment = os.environ | {"KINDOF_CACHE": str(self.cache)}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(
            [*command, "--configfile", "study.yaml"], cwd=self.folder, env=environment, **streams, **options
        )

    def run(self, *arguments, fails=False, **options):
        process = self.start(*arguments, **options)
        output = process.communicate()[0]
        assert bool(process.returncode) == fails, output
        return output

    def pending(self, target="unsupervised", **keys):
        """The number of jobs that each rule would run."""
        output = self.run(target, "--dry-run", keys=keys)
        jobs = {rule: int(count) for rule, count in re.findall(r"^(\w+) +(\d+)$", output, re.MULTILINE)}
        assert jobs or "Nothing to be done" in output, output
        return {rule: count for rule, count in jobs.items() if rule not in ("total", target)}

    def table(self, name="average_precision"):
        return pd.read_parquet(self.results / "tables" / f"{name}.parquet")

    def job_times(self):
        logs = self.results / "logs"
        return {
            str(log.relative_to(logs).with_suffix("")): log.stat().st_mtime_ns for log in logs.rglob("*.log")
        }
