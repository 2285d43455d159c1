"""Scoring pairs with any measure, and the job that does so in every configuration."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from kindof.errors import InputError
from kindof.parallel import in_threads, with_progress
from kindof.registry import Measure, built_in_files, read_measure, settings
from kindof.spaces.space import Space
from kindof.storage.parquet import read_table
from kindof.storage.scores import NO_SPACE, Configuration, write_scores
from kindof.terms import Terms, coded


def scorer(measure: Measure, pairs: Terms, context: str, weighting: str) -> Callable[..., np.ndarray]:
    """A function from hyper-parameters to scores. Its calls share their sums and rankings."""
    if not measure.per_space:
        return partial(measure.apply, pairs)
    space = Space(pairs.results / "spaces" / context, weighting)
    return partial(space.pairs(*pairs.spread(space.ids(pairs.words))).score, measure)


@dataclass
class Sweep:
    """A measure in all its configurations."""

    name: str
    file: Path
    grid: dict[str, list]
    contexts: list[str]
    weightings: list[str]
    results: str
    counts: str = "corpus"
    given: Path | None = None

    def __post_init__(self) -> None:
        self.measure = read_measure(self.file, self.name)
        self.spaces = list(product(self.contexts, self.weightings))
        self.spaces = self.spaces if self.measure.per_space else [(NO_SPACE, NO_SPACE)]
        self.configurations = [
            Configuration.of(self.name, params, *space)
            for space in self.spaces
            for params in settings(self.grid)
        ]

    def terms(self, x: Any, y: Any) -> Terms:
        return Terms(*coded(x, y), Path(self.results), self.counts, self.given)

    def scores(self, pairs: Terms) -> Iterator[np.ndarray]:
        def in_space(space: tuple[str, str]) -> list[np.ndarray]:
            score = scorer(self.measure, pairs, *space)
            return [score(**params) for params in settings(self.grid)]

        for scores in with_progress(
            in_threads(in_space, self.spaces), f"scoring {self.name}", len(self.spaces)
        ):
            yield from scores


def score_everywhere(out: Path, *, pairs: Path, **choice: Any) -> None:
    sweep, table = Sweep(**choice), read_table(pairs)
    scores: Any = sweep.scores(sweep.terms(table["x"], table["y"]))
    if sweep.given and np.isnan(scores := list(scores)).all():
        raise InputError(
            f"{sweep.given}: scores none of the datasets' pairs; `kindof export pairs` lists them"
        )
    # Where a user's own files are, for questions that are put to the finished study.
    own = {"file": None if sweep.name in built_in_files() else sweep.file, "given": sweep.given}
    sources = {role: path and str(path.absolute()) for role, path in own.items()}
    write_scores(out, table, sweep.configurations, scores, **sources)
