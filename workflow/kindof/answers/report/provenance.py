"""Where a study's results came from: inputs, versions, and the cost of each stage."""

import platform
from collections.abc import Sequence
from hashlib import file_digest
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import pandas as pd

from kindof.parallel import in_threads, with_progress
from kindof.storage.fingerprints import files_below
from kindof.storage.parquet import write_table

_LIBRARIES = (
    "kindof",
    "snakemake",
    "numpy",
    "scipy",
    "numba",
    "pyarrow",
    "pandas",
    "scikit-learn",
    "spacy",
    "stanza",
)


def write_checksums(*, checksums: Path, files: Sequence[Path] = ()) -> None:
    def checksum(path: Path) -> tuple[str, int, str]:
        with open(path, "rb") as file:
            return str(path), path.stat().st_size, file_digest(file, "sha256").hexdigest()

    files = [file for path in files for file in files_below(path)]
    rows = with_progress(in_threads(checksum, files), "taking checksums", len(files))
    write_table(checksums, pd.DataFrame(rows, columns=["file", "bytes", "SHA-256"]))


def versions() -> pd.DataFrame:
    installed = {found.name.lower(): found.version for found in distributions() if found.name}
    rows = [(name, installed[name]) for name in _LIBRARIES if name in installed]
    return pd.DataFrame([("Python", platform.python_version()), *rows], columns=["program", "version"])


def stage_costs(jobs: list[dict[str, Any]]) -> pd.DataFrame:
    """Return the time and memory of each rule, from the rows of its jobs' benchmark files."""
    table = pd.DataFrame(jobs, columns=["rule", "s", "cpu_time", "max_rss"]).set_index("rule")
    groups = table.apply(pd.to_numeric, errors="coerce").fillna(0).groupby("rule", sort=False)
    costs = {"jobs": ("s", "size"), "CPU s": ("cpu_time", "sum"), "longest job, s": ("s", "max")}
    return (
        groups.agg(**costs, **{"peak MB": ("max_rss", "max")}).astype(float).round().astype(int).reset_index()
    )
