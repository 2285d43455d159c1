"""The same tables from a local run, Slurm, conda environments, a wheel, and nodes that share no files.

.ci/with-slurm .venv/bin/python tests/deployments.py [slurm] [conda] [wheel] [storage]
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from stages import ROOT
from studies import Study

KILLED_ONCE = """
import os, signal, subprocess
from pathlib import Path

def score(pairs):
    memory = ["squeue", "--noheader", "--noconvert", "--format=%m", "--job", os.environ["SLURM_JOB_ID"]]
    with open("attempts.txt", "a") as attempts:
        print(subprocess.check_output(memory, text=True).strip("M\\n"), file=attempts)
    if len(Path("attempts.txt").read_text().split()) == 1:
        os.kill(os.getpid(), signal.SIGKILL)  # as when a job passes its memory
    return pairs.overlap.cosine
"""


def slurm(study):
    # The loopback Slurm has no accounting database.
    options = ["--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "2"]
    options += ["--profile", ROOT / "profiles/slurm"]
    output = study.run("unsupervised", *options, "--retries", "0", keys={"results": "slurm"})
    submissions = output.count("has been submitted with SLURM jobid")
    assert 0 < submissions < len(list(study.folder.glob("slurm/logs/**/*.log"))), output

    shutil.copytree(study.folder / "slurm", study.folder / "retried")
    (study.folder / "killed.py").write_text(KILLED_ONCE)
    keys = {"results": "retried", "measures": [{"name": "killed", "path": "killed.py"}]}
    output = study.run("retried/scores/killed.parquet", *options, keys=keys)
    first, second = map(int, (study.folder / "attempts.txt").read_text().split())
    assert second == 2 * first, output


def conda(study):
    output = study.run("unsupervised", "--sdm", "conda", keys={"results": "conda"})
    assert "Activating conda environment" in output, output


def wheel(study):
    target = study.folder / "installed"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", target, ROOT], check=True
    )
    study.write({"results": "wheel"})
    start = "from kindof.commands.running import WORKFLOW; print(WORKFLOW)"
    assert subprocess.check_output(
        ["env", f"PYTHONPATH={target}", sys.executable, "-c", start], text=True
    ).strip() == str(target / "kindof/bundled")
    command = [
        "env",
        f"PYTHONPATH={target}",
        target / "bin/kindof",
        "run",
        "unsupervised",
        "--configfile",
        "study.yaml",
    ]
    subprocess.run(command, cwd=study.folder, check=True, capture_output=True)


def storage(study):
    """Every target, with each job in an empty folder. Its files come and go through a storage plugin."""
    bucket = study.folder / "bucket"
    bucket.mkdir()
    for name in ("corpus", "pairs.tsv", "vectors.txt", "wordnet"):
        shutil.move(study.folder / name, bucket)
    # A node has the software and the sources, as in the cloud, and nothing else.
    (node := study.folder / "node").write_text(
        f"""#!/bin/sh
        export PATH={Path(sys.executable).parent}:$PATH
        cd "$(mktemp -d -p {study.folder})" && ln -s ../checkout ../study.yaml . && exec sh "$1"
        """
    )
    node.chmod(0o755)
    cloud = [
        "--executor",
        "cluster-sync",
        "--cluster-sync-submit-cmd",
        node,
        "--jobs",
        "2",
        "--shared-fs-usage",
        "none",
    ]
    cloud += ["--default-storage-provider", "fs", "--default-storage-prefix", bucket]
    acquisition = {"classes": ["supersenses"], "seeds": 1, "rounds": 5, "test_types": 10}
    keys = {
        "measures": [*study.keys["measures"], "blend", "hearst_svd", "rctc"],
        "wordnet": "wordnet",
        "acquisition": acquisition,
    }
    keys |= {"supervised": {"vectors": [{"name": "toy", "path": "vectors.txt"}, "svd_dep"], "strengths": [1]}}
    study.run(*cloud, keys=keys | {"results": "everything"})
    assert "Which scorer to use" in (bucket / "everything/report.html").read_text()
    assert not [path for path in (study.folder / "everything").iterdir() if not path.name.startswith(".")]
    assert "Nothing to be done" in study.run(*cloud, keys=keys | {"results": "everything"})
    study.run("unsupervised", *cloud, keys={"results": "storage"})
    shutil.copytree(bucket / "storage/tables", study.folder / "storage/tables")


def main(names):
    with TemporaryDirectory() as folder:
        study = Study(Path(folder))
        study.run("unsupervised")
        for deployment in (slurm, conda, wheel, storage):
            if (name := deployment.__name__) in names or not names:
                deployment(study)
                for table in ("average_precision", "winners"):
                    found = pd.read_parquet(study.folder / name / "tables" / f"{table}.parquet")
                    pd.testing.assert_frame_equal(found, study.table(table), check_exact=True)
                print(f"{name}: the same tables as a local run", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
