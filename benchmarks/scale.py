"""Time, memory and disk by stage for finished runs, and what they imply for the paper's corpus.

python -m benchmarks.scale SMALLER_RESULTS... LARGEST_RESULTS
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from kindof.answers.report.provenance import stage_costs
from kindof.pipeline.costs import job_costs
from kindof.storage.display import markdown
from kindof.storage.layout import Layout
from kindof.storage.npz import open_npz
from kindof.storage.parquet import metadata_of, open_table

TOKENS, CORES = 3e9, 32
# The longest path of `unsupervised`, with the threads that each rule may take. Other stages run beside it.
PATH = {
    "read_parsed": 1,
    "vocabulary": 1,
    "count": 1,
    "merge": 8,
    "weigh": 12,
    "score": 2,
    "evaluate": 4,
    "winners": 8,
}
SPLIT_BY_SIZE = ("read_parsed", "count")  # more tokens make more jobs, not longer ones


def size_of(results: Path) -> dict[str, int]:
    vocabulary = open_table(results / "vocabulary.parquet")
    cells = {
        f"{name} cells": len(open_npz(results / f"spaces/{name}/freq.npz")["data"])
        for name in ("win5", "dep", "joint")
    }
    return {"tokens": metadata_of(vocabulary)["tokens"], "words": vocabulary.metadata.num_rows, **cells}


def projection(results: Path) -> pd.DataFrame:
    """Work is taken to grow linearly, and threads to scale perfectly."""
    growth = TOKENS / size_of(results)["tokens"]
    work = (
        pd.DataFrame(job_costs(Layout(results)))
        .astype({"cpu_time": float})
        .groupby("rule")["cpu_time"]
        .agg(["sum", "max"])
        .loc[list(PATH)]
    )
    longest = work["max"] * np.where(work.index.isin(SPLIT_BY_SIZE), 1, growth) / pd.Series(PATH)
    table = pd.DataFrame({"all cores busy, s": work["sum"] * growth / CORES, "longest job, s": longest})
    table["wall, s"] = table.max(axis=1)
    table.loc["all"] = table.sum()
    return table.round().astype(int).reset_index(names="stage")


def main(runs: list[Path]) -> None:
    print(markdown(pd.DataFrame(map(size_of, runs)), "The corpora."))
    for results in runs:
        print(markdown(stage_costs(job_costs(Layout(results))), f"{size_of(results)['tokens']:,} tokens."))
    print(markdown(projection(runs[-1]), f"Projected to {TOKENS:,.0f} tokens on {CORES} cores."))


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
