"""Scoring the benchmark with one measure, in the configuration that does best on the validation folds."""

from pathlib import Path
from typing import Any

import numpy as np

from kindof.evaluation.metrics import average_precision
from kindof.evaluation.suite.pairs import DETECTION
from kindof.scoring import Sweep, scorer
from kindof.storage.parquet import read_table
from kindof.storage.scores import write_scores


def score_suite(out: Path, *, rows: Path, pairs: Path, **choice: Any) -> None:
    sweep, table = Sweep(**choice), read_table(pairs)
    # Another model has scored the words as the benchmark spells them, not their lemmas.
    words = table.select(["typed_x", "typed_y"] if sweep.given else ["x", "y"])
    best = sweep.configurations[0]
    if len(sweep.configurations) > 1:
        val = read_table(rows).to_pandas().query("fold == 'val' and dataset in @DETECTION")
        members = np.array([val["dataset"] == name for name in DETECTION])
        scores = sweep.scores(sweep.terms(*words.take(val["pair"].to_numpy()).columns))
        metrics = [
            average_precision(each, val["gold"].to_numpy() > 0, members).ap_at_all.mean() for each in scores
        ]
        best = sweep.configurations[np.argmax(metrics)]

    def score(x: Any, y: Any) -> np.ndarray:
        return scorer(sweep.measure, sweep.terms(x, y), best.context, best.weighting)(**best.settings)

    found = score(*words.columns)
    if "counts" in sweep.measure.needs:
        # Behind the published pattern figures, a word is known only if it was matched as it is spelled.
        found[np.isnan(score(table["typed_x"], table["typed_y"]))] = np.nan
    write_scores(out, words.rename_columns(["x", "y"]), [best], [found])
