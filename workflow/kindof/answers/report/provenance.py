"""Where a study's results came from: inputs, versions, and the cost of each stage."""

import platform
from collections.abc import Sequence
from hashlib import file_digest
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from kindof.parallel import in_threads, with_progress
from kindof.storage.fingerprints import files_below
from kindof.storage.npz import open_npz
from kindof.storage.parquet import metadata_of, open_table, read_table, write_table

_LIBRARIES = ("kindof", "snakemake", "numpy", "scipy", "numba", "pyarrow", "pandas", "scikit-learn")
_SHOWN_FILES = 200


def write_checksums(*, checksums: Path, files: Sequence[Path] = ()) -> None:
    def checksum(path: Path) -> tuple[str, int, str]:
        with open(path, "rb") as file:
            return str(path), path.stat().st_size, file_digest(file, "sha256").hexdigest()

    files = [file for path in files for file in files_below(path)]
    rows = with_progress(in_threads(checksum, files), "taking checksums", len(files))
    write_table(checksums, pd.DataFrame(rows, columns=["file", "bytes", "SHA-256"]))


def facts(
    study: dict[str, Any],
    sources: list[dict[str, str]],
    vocabulary: Path,
    spaces: dict[str, list[Path]],
    checksums: Path,
    costs: list[dict[str, Any]],
) -> dict[str, Any]:
    """Return what the page says of the corpus and the run."""
    words, inputs = open_table(vocabulary), read_table(checksums).to_pandas()
    parsers = [source["parser"].partition(",")[0].lower() for source in sources]
    return {
        "title": study.get("title")
        or f"Hypernyms in {' and '.join(dict.fromkeys(each['name'] for each in sources[:3]))}",
        "corpus": metadata_of(words) | {"words": words.metadata.num_rows},
        "sources": pd.DataFrame(sources).drop(columns="name"),
        "study": study,
        "study_text": yaml.safe_dump(study, sort_keys=False, allow_unicode=True, default_flow_style=None),
        "spaces": _spaces(spaces),
        "inputs": {"shown": inputs.head(_SHOWN_FILES), "count": len(inputs)},
        "versions": versions([*_LIBRARIES, *dict.fromkeys(parsers)]),
        "costs": stage_costs(costs),
    }


def versions(libraries: Sequence[str]) -> dict[str, str]:
    installed = {found.name.lower(): found.version for found in distributions() if found.name}
    return {"Python": platform.python_version()} | {
        name: installed[name] for name in libraries if name in installed
    }


def _spaces(spaces: dict[str, list[Path]]) -> pd.DataFrame:
    rows = []
    for context, files in spaces.items():
        freq, ppmi = map(open_npz, files)
        rows.append((context, *freq["shape"][:].tolist(), len(freq["data"]), len(ppmi["data"])))
    return pd.DataFrame(rows, columns=["context", "words", "contexts", "cells", "cells with positive PMI"])


def stage_costs(jobs: list[dict[str, Any]]) -> pd.DataFrame:
    """Return the time and memory of each rule, from the rows of its jobs' benchmark files."""
    table = pd.DataFrame(jobs, columns=["rule", "s", "cpu_time", "max_rss"]).set_index("rule")
    groups = table.apply(pd.to_numeric, errors="coerce").fillna(0).groupby("rule", sort=False)
    costs = {"jobs": ("s", "size"), "CPU s": ("cpu_time", "sum"), "longest job, s": ("s", "max")}
    return (
        groups.agg(**costs, **{"peak MB": ("max_rss", "max")}).astype(float).round().astype(int).reset_index()
    )
