"""Where a study's results came from: inputs, versions, and the cost of each stage."""

import json
import platform
from hashlib import file_digest
from importlib.metadata import distributions
from pathlib import Path

import pandas as pd

from kindof.parallel import in_threads, with_progress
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


def write_checksums(out: Path, *, files: list[Path]) -> None:
    def checksum(path: Path) -> tuple[str, int, str]:
        with open(path, "rb") as file:
            return str(path), path.stat().st_size, file_digest(file, "sha256").hexdigest()

    rows = with_progress(in_threads(checksum, files), "taking checksums", len(files))
    write_table(out, pd.DataFrame(rows, columns=["file", "bytes", "SHA-256"]))


def versions() -> pd.DataFrame:
    installed = {found.name.lower(): found.version for found in distributions() if found.name}
    rows = [(name, installed[name]) for name in _LIBRARIES if name in installed]
    return pd.DataFrame([("Python", platform.python_version()), *rows], columns=["program", "version"])


def job_records(results: Path) -> pd.DataFrame:
    """The last finished run of each job."""
    logs = results / "logs"
    texts = {path: path.read_text() for path in logs.rglob("*.json")}
    records = [
        {"stage": path.relative_to(logs).parts[0].removesuffix(".json"), "job": path.stem, **json.loads(text)}
        for path, text in texts.items()
        if text.endswith("}") and '"status": "done"' in text
    ]
    columns = ["stage", "job", "started", "seconds", "cpu_seconds", "peak_mb", "output_mb"]
    return pd.DataFrame(records, columns=columns).sort_values("started")


def stage_costs(results: Path) -> pd.DataFrame:
    costs = {
        "jobs": ("job", "size"),
        "CPU s": ("cpu_seconds", "sum"),
        "longest job, s": ("seconds", "max"),
        "peak MB": ("peak_mb", "max"),
        "written MB": ("output_mb", "sum"),
    }
    table = job_records(results).groupby("stage", sort=False).agg(**costs)
    return table.astype(float).round().astype(int).reset_index()
