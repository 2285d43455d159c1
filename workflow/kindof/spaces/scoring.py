"""The scoring job: one measure, on every pair, in every space, with every setting."""

from itertools import chain, product
from pathlib import Path

import numpy as np

from kindof.parallel import in_threads, with_progress
from kindof.registry import read_measure, settings
from kindof.spaces.space import Space
from kindof.storage.parquet import read_table
from kindof.storage.scores import Configuration, write_scores


def score_in_spaces(
    out: Path,
    *,
    name: str,
    file: Path,
    grid: dict[str, list],
    pairs: Path,
    spaces: str,
    contexts: list[str],
    weightings: list[str],
) -> None:
    measure, table = read_measure(file, name), read_table(pairs)
    places = list(product((Path(spaces, context) for context in contexts), weightings))

    def score(place: tuple[Path, str]) -> list[np.ndarray]:
        space = Space(*place)
        batch = space.pairs(space.ids(table["x"]), space.ids(table["y"]))
        return [batch.score(measure, **params) for params in settings(grid)]

    configurations = [
        Configuration.of(name, params, folder.name, weighting)
        for folder, weighting in places
        for params in settings(grid)
    ]
    scores = with_progress(in_threads(score, places), f"scoring {name}", len(places))
    write_scores(out, table, configurations, chain.from_iterable(scores))
