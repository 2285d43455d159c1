"""A study's targets, timed in turn with another installation of kindof and with this one.

python -m benchmarks.beside OTHER_PYTHON STUDY.yaml NEW_FOLDER TARGET...

Each target starts from where the one before it ended, after the downloads. `theirs/ours` names a target
that differs between the two. The two keep their results and their caches apart, so each parses for itself.
"""

import os
import sys
from pathlib import Path

import pandas as pd

from benchmarks.timing import command_seconds
from kindof.storage.display import markdown


def target_seconds(python: str, study: Path, folder: Path, target: str) -> float:
    command = [python, "-m", "kindof", "run", target, "--configfile", study]
    command += ["--config", f"results={folder / 'results'}"]
    return command_seconds(command, env=os.environ | {"KINDOF_CACHE": str(folder / "cache")})


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_blocks for path in folder.rglob("*")) * 512 / 1e6


def main(other: str, study: Path, folder: Path, targets: list[str]) -> None:
    folder.mkdir(parents=True)
    sides = {"other": other, "this": sys.executable}
    rows = {}
    for target in ["downloads", *targets]:
        theirs, _, ours = target.partition("/")
        rows[f"{target}, s"] = row = [
            target_seconds(python, study, folder / side, name)
            for (side, python), name in zip(sides.items(), (theirs, ours or theirs), strict=True)
        ]
        print(target, *(f"{seconds:.1f}" for seconds in row), file=sys.stderr)
    rows["results, MB"] = [megabytes(folder / side / "results") for side in sides]
    table = pd.DataFrame.from_dict(rows, "index", columns=list(sides))
    table = table.round().astype(int).assign(**{"other / this": table["other"] / table["this"]})
    print(markdown(table.reset_index(names="work"), f"Wall time, on {os.process_cpu_count()} cores."))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]).absolute(), sys.argv[4:])
