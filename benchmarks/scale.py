"""Time and memory by rule for a finished study, beside the memory that each job declares.

python -m benchmarks.scale STUDY.yaml
"""

import re
import subprocess
import sys
from pathlib import Path

import pandas as pd

from kindof.commands.running import WORKFLOW
from kindof.storage.display import markdown


def job_table(study: Path) -> pd.DataFrame:
    """Return each job's `declared` megabytes, from a dry run, and its `seconds` of CPU and `peak`,
    from its log.
    """
    command = [sys.executable, "-m", "snakemake", "--dry-run", "--forceall", "--cores", "all"]
    command += ["--workflow-profile", "none", "-s", WORKFLOW / "Snakefile", "--configfile", study]
    planned = subprocess.run(
        command, check=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ).stdout
    rows = []
    for job in re.split(r"(?m)^(?:local)?rule ", planned)[1:]:
        if log := re.search(r"(?m)^ +log: (.*)", job):  # a target has none
            seconds, peak = re.findall(r"([\d.]+) s of CPU and (\d+) MB", Path(log[1]).read_text())[-1]
            (declared,) = re.findall(r"mem_mb=(\d+)", job)
            rows.append((job.partition(":")[0], float(seconds), int(peak), int(declared)))
    return pd.DataFrame(rows, columns=["rule", "seconds", "peak", "declared"])


def main(study: Path) -> None:
    jobs = job_table(study)
    jobs["share"] = jobs["peak"] / jobs["declared"]
    columns = {"jobs": ("peak", "size"), "CPU s": ("seconds", "sum"), "peak MB": ("peak", "max")}
    rules = jobs.groupby("rule", sort=False).agg(
        **columns, **{"most of its declared memory": ("share", "max")}
    )
    print(
        markdown(
            rules.astype({"CPU s": int}).reset_index(),
            f"{(jobs['share'] > 1).sum()} of {len(jobs)} jobs passed what they declare.",
        )
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
