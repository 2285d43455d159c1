"""Scoring, on one core: through the API, beside plain SciPy, and from a new process."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse

import kindof
from benchmarks.timing import Timing, command_seconds, seconds
from kindof.storage.parquet import read_table


def scipy_inv_cl(matrix: sparse.csr_array, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    blocks = (slice(start, start + 1000) for start in range(0, len(x), 1000))
    shared = np.concatenate(
        [matrix[x[block]].minimum(matrix[y[block]]).sum(axis=1, dtype=float) for block in blocks]
    )
    totals = matrix.sum(axis=1, dtype=float)
    return np.sqrt(shared / totals[x] * np.maximum(1 - shared / totals[y], 0))


def timings(results: Path) -> Iterator[Timing]:
    space, rows = (
        kindof.Space.load(results / "spaces/win5"),
        read_table(results / "pairs/rows.parquet").to_pandas(),
    )
    known = rows[(rows["x_count"] > 0) & (rows["y_count"] > 0)]
    datasets = [pairs[["x", "y"]].to_numpy().tolist() for _, pairs in known.groupby("dataset")]
    matrix = sparse.csr_array(sparse.load_npz(space.path))

    def with_scipy(pairs: list[list[str]]) -> np.ndarray:
        return scipy_inv_cl(matrix, *(space.ids(list(words)) for words in zip(*pairs, strict=True)))

    np.testing.assert_allclose(
        with_scipy(datasets[0][:500]), space.score("inv_cl", datasets[0][:500]), atol=1e-3
    )
    scorers = [
        (name, "kindof", partial(space.score, name)) for name in ("inv_cl", "cosine", "apsyn", "bal_apinc")
    ]
    for name, program, score in [*scorers, ("inv_cl", "SciPy", with_scipy)]:
        each = [seconds(partial(score, pairs), 3)[0] / len(pairs) for pairs in datasets]
        yield Timing(f"one {name} score in win5, mean of the datasets", program, 1e6 * np.mean(each), "µs")
    words = known["x"].to_numpy(), known["y"].to_numpy()
    million = np.column_stack([np.random.default_rng(0).choice(slot, 10**6) for slot in words])
    million[:, 1] = np.roll(million[:, 1], 12345)
    pairs = million.tolist()
    yield Timing("a million pairs, inv_cl", "kindof", seconds(lambda: space.score("inv_cl", pairs))[0])
    yield Timing("a million pairs, blend", "kindof", seconds(lambda: kindof.Results(results).score(pairs))[0])
    x, y = datasets[0][0]
    opening = f"import kindof; kindof.{space!r}.score('inv_cl', [{(x, y)!r}])"
    yield Timing(
        "open a space and score one pair", "kindof", command_seconds([sys.executable, "-c", opening], 3)
    )
    for command, *arguments in (
        ["score", x, y],
        ["terms"],
        ["hypernyms", x],
        ["hyponyms", y],
        ["explain", x, y],
        ["classify", x],
    ):
        taken = command_seconds(
            [sys.executable, "-m", "kindof", command, *arguments, "--results", results], 3
        )
        yield Timing(f"the command {command}", "kindof", taken)
