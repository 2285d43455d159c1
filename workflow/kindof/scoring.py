"""Scoring pairs with any measure, and the job that does so in every configuration."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from kindof.errors import InputError, notice
from kindof.needs import NeededFiles, Needs
from kindof.pairs import Pairs, coded
from kindof.parallel import in_threads, with_progress
from kindof.registry import Part, find_measure, settings
from kindof.spaces.pairs import apply_measure
from kindof.storage.parquet import read_table
from kindof.storage.scores import NO_SPACE, Configuration, write_scores


class Scorers:
    """A study's measures, with the files that they read. `own` has a user's code or scores, by name."""

    def __init__(self, needs: NeededFiles, own: Mapping[str, Path] | None = None) -> None:
        self.needs, self.own = Needs(needs), own or {}

    def measure(self, name: str) -> Part:
        return find_measure(name, self.own.get(name))

    def pairs(self, x: Any, y: Any) -> Pairs:
        """Return two columns of tagged words as pairs of the vocabulary's words."""
        typed, of_x, of_y = coded(x, y)
        return Pairs(self.needs.open("vocabulary").resolve(typed), of_x, of_y, typed)

    def scorer(self, name: str, pairs: Pairs, context: str, weighting: str) -> Callable[..., np.ndarray]:
        """Return a function from hyper-parameters to scores. Its calls share their sums and rankings."""
        measure = self.measure(name)
        needs = {need: self.needs.open(need) for need in measure.needs if need in measure.arguments}
        if not measure.per_space:
            return partial(apply_measure, measure, pairs, needs)
        space = self.needs.space(context, weighting)

        def rows_of_words() -> np.ndarray:
            # An imported space has a vocabulary of its own.
            return np.where((rows := space.ids(pairs.terms)) < 0, space.ids(pairs.typed), rows)

        rows = pairs.remember(space.folder, rows_of_words)
        return partial(space.pairs(*pairs.spread(rows)).score, measure, needs)

    def scores(
        self, configuration: Configuration, pairs: Pairs, params: Mapping[str, Any] | None = None
    ) -> np.ndarray:
        """Return each pair's score in one configuration, whose hyper-parameters `params` may replace."""
        name, _, context, weighting = configuration
        return self.scorer(name, pairs, context, weighting)(**{**configuration.settings, **(params or {})})

    def sweep(
        self, name: str, pairs: Pairs, grid: Mapping[str, list], spaces: Sequence[Sequence[str]]
    ) -> Iterator[np.ndarray]:
        """Yield the pairs' scores in each of `configurations(name, grid, spaces)`."""

        def in_space(space: Sequence[str]) -> list[np.ndarray]:
            score = self.scorer(name, pairs, *space)
            return [score(**params) for params in settings(grid)]

        spaces = spaces or [(NO_SPACE, NO_SPACE)]
        for scores in with_progress(in_threads(in_space, spaces), f"scoring {name}", len(spaces)):
            yield from scores


def configurations(
    name: str, grid: Mapping[str, list], spaces: Sequence[Sequence[str]]
) -> list[Configuration]:
    """Return a measure's configurations: each of its settings in each context and weighting."""
    return [Configuration.of(name, params, *space) for space in spaces or [()] for params in settings(grid)]


def score_everywhere(
    *,
    pairs: Path,
    needs: NeededFiles,
    scores: Path,
    measure: str,
    grid: dict[str, list],
    spaces: list[tuple[str, str]],
    own: dict[str, Path] | None = None,
) -> None:
    """Write one measure's score for every pair in every configuration."""
    scorers, table = Scorers(needs, own), read_table(pairs)
    tried = configurations(measure, grid, spaces)
    values: Any = (
        scorers.sweep(measure, scorers.pairs(table["x"], table["y"]), grid, spaces)
        if len(table)
        else np.empty((len(tried), 0))
    )
    file = scorers.own.get(measure)
    is_table = bool(file and file.suffix == ".parquet")
    if is_table and len(table):
        scored = np.count_nonzero(~np.isnan(values := list(values)))
        if not scored:
            raise InputError(f"{file}: scores none of the datasets' pairs; `kindof export pairs` lists them")
        if 2 * scored < len(table):
            notice(f"{measure} scores only {scored:,} of the {len(table):,} pairs; the rest rank last")
    # Where the user's file is, for questions that are put to the finished study, even if it has moved.
    where = {"file": str(file.absolute()), "nearby": os.path.relpath(file, scores.parent)} if file else {}
    write_scores(scores, table, tried, values, note=scorers.measure(measure).note, is_table=is_table, **where)
