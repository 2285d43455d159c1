"""Time each stage beside its baselines, in one run. Numba's caches should be warm: run the tests first."""

import os

os.environ["OMP_NUM_THREADS"] = "1"  # for what runs in this process; Snakemake sets it anew for its jobs

import sys
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import pandas as pd
import typer

from benchmarks import boosting, counting, scoring, shapes, targets
from kindof.storage.display import markdown


def main(
    study: Path,
    results: Annotated[Path, typer.Argument(help="If this folder exists, the targets are not run or timed.")],
    glove: Annotated[Path | None, typer.Option(help="GloVe's cooccur binary.")] = None,
    icsiboost: Annotated[Path | None, typer.Option(help="The icsiboost binary.")] = None,
    raw: Annotated[Path | None, typer.Option(help="About a megabyte of raw English text.")] = None,
) -> None:
    with TemporaryDirectory() as folder:
        scratch, rows = Path(folder), []
        parts = [
            lambda: [] if results.exists() else targets.timings(study, results, scratch),
            lambda: counting.timings(results, scratch, glove),
            lambda: scoring.timings(results),
            lambda: boosting.timings(results, scratch, icsiboost),
            lambda: shapes.parsed_timings(results, scratch),
            lambda: shapes.raw_timings(raw, scratch) if raw else [],
        ]
        for timing in chain.from_iterable(part() for part in parts):
            print(f"{timing.work}, {timing.program}: {timing.value:.2f} {timing.unit}", file=sys.stderr)
            rows.append(timing)
    table = pd.DataFrame(rows)
    ours = table["work"].map(table[table["program"] == "kindof"].set_index("work")["value"])
    table["times kindof's"] = (table["value"] / ours).where(table["program"] != "kindof")
    print(markdown(table, f"Wall time, on {os.process_cpu_count()} cores."))


typer.run(main)
