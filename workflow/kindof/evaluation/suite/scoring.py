"""Scoring the benchmark with one measure, in the configuration that does best on the validation folds."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from kindof.evaluation.metrics import average_precision
from kindof.evaluation.suite.pairs import DETECTION
from kindof.needs import NeededFiles
from kindof.pairs import Pairs, coded
from kindof.scoring import Scorers, configurations
from kindof.storage.parquet import read_table
from kindof.storage.scores import write_scores


def score_suite(
    *,
    rows: Path,
    pairs: Path,
    needs: NeededFiles,
    scores: Path,
    measure: str,
    counts: str,
    grid: dict[str, list],
    spaces: list[tuple[str, str]],
    own: dict[str, Path] | None = None,
) -> None:
    """Write a score for each of the benchmark's pairs. `counts` says whose pattern counts `needs` holds."""
    scorers, table = Scorers(needs, own), read_table(pairs)
    part, spelled = scorers.measure(measure), table.select(["typed_x", "typed_y"])
    # Another model has scored the words as the benchmark spells them, not their lemmas.
    words = spelled if "table" in part.settings else table.select(["x", "y"])
    as_published = counts == "published" and "counts" in part.needs

    def pairs_of(columns: pa.Table) -> Pairs:
        return Pairs(*coded(*columns.columns)) if as_published else scorers.pairs(*columns.columns)

    best, *others = tried = configurations(measure, grid, spaces)
    if others:
        val = read_table(rows).to_pandas().query("fold == 'val' and dataset in @DETECTION")
        members, gold = np.array([val["dataset"] == name for name in DETECTION]), val["gold"].to_numpy() > 0
        swept = scorers.sweep(measure, pairs_of(words.take(val["pair"].to_numpy())), grid, spaces)
        best = tried[np.argmax([average_precision(each, gold, members).ap_at_all.mean() for each in swept])]
    found = scorers.scores(best, pairs_of(words))
    if as_published:
        # Behind the published pattern figures, a word is known only if it was matched as it is spelled.
        found[np.isnan(scorers.scores(best, pairs_of(spelled)))] = np.nan
    write_scores(scores, words.rename_columns(["x", "y"]), [best], [found], note=part.note)
