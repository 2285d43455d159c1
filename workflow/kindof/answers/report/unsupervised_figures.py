"""For one dataset: a heat map of the grid, and precision-recall curves for each relation."""

from pathlib import Path
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve

from kindof.answers.report.drawing import label_cells, panels, save_figure
from kindof.errors import TooSmall
from kindof.evaluation.datasets.pair_files import HYPERNYM
from kindof.evaluation.grid import CONFIGURATION, best_first, contrasts
from kindof.evaluation.tables import configuration_of, relation_name
from kindof.storage.parquet import read_table
from kindof.storage.scores import NO_SPACE, Configuration, StoredScores

CURVES = 4


def draw(
    *,
    grid: Path,
    rows: Path,
    scores: list[Path],
    heatmap: list[Path],
    precision_recall: list[Path],
    dataset: str,
) -> None:
    metrics, pairs = (read_table(path).to_pandas() for path in (grid, rows))
    if dataset not in set(pairs["dataset"]):
        raise TooSmall(f"the figures of {dataset}: it has no pairs")
    metrics = metrics[(metrics["dataset"] == dataset) & metrics["tuned_for_ap_at_all"]]
    pairs = pairs[(pairs["dataset"] == dataset) & (pairs["split"] == "test")]
    tasks = contrasts(pairs["relation"])
    if len(tasks) == 2:
        del tasks["all"]  # which is the one other relation again
    save_figure(heatmap, _heat_map(dataset, metrics.query("split == 'test' and versus == 'all'")))
    members, files = {name: pairs[mask] for name, mask in tasks.items()}, {path.stem: path for path in scores}
    save_figure(precision_recall, _curves(dataset, metrics, members, files))


def _heat_map(dataset: str, metrics: pd.DataFrame) -> Figure:
    """Return AP@all by measure and space. Scorers with no space stand below, and do not set the scale."""
    in_spaces, others = metrics[metrics["context"] != NO_SPACE], metrics[metrics["context"] == NO_SPACE]
    chance = metrics["chance"].iloc[0]
    in_spaces = in_spaces.assign(space=in_spaces["context"] + " " + in_spaces["weighting"])
    cells = in_spaces.pivot(index="measure", columns="space", values="ap_at_all")
    figure, (panel,) = panels(1, max(0.3 * cells.shape[1] + 1.1, 4.5), 0.2 * len(cells) + 1.5)
    if len(cells):
        reach = max(np.nanmax(np.abs(cells - chance)), 0.01)
        image = panel.imshow(cells, cmap="RdBu", vmin=chance - reach, vmax=chance + reach, aspect="auto")
        figure.colorbar(image, shrink=0.7).ax.set_ylim(max(chance - reach, 0), min(chance + reach, 1))
        label_cells(panel, cells, np.abs(cells - chance) > 0.6 * reach)
    panel.set_xticks(range(cells.shape[1]), cells.columns, rotation=90, fontsize=7)
    panel.set_yticks(range(len(cells)), cells.index, fontsize=7)
    listed = ", ".join(
        f"{row.measure} {row.ap_at_all:.2f}" for row in best_first(others, "ap_at_all").itertuples()
    )
    figure.supxlabel(fill(f"With no space: {listed}", 90) if listed else "", fontsize=7)
    figure.suptitle(
        f"{dataset}: test AP@all against all relations\nBlue is above chance ({chance:.2f}), and red below"
    )
    return figure


def _curves(
    dataset: str, metrics: pd.DataFrame, tasks: dict[str, pd.DataFrame], files: dict[str, Path]
) -> Figure:
    figure, axes = panels(len(tasks), 3.2, 2.9, most_columns=2)
    for panel, (versus, pairs) in zip(axes, tasks.items(), strict=True):
        task = metrics[metrics["versus"] == versus]
        validated = task[task["split"] == "val"].dropna(subset="ap_at_all")
        positive = pairs["relation"] == HYPERNYM
        for _, pick in (
            best_first(validated if len(validated) else task, "ap_at_all")
            .drop_duplicates("measure")
            .head(CURVES)
            .iterrows()
        ):
            scores = pd.Series(
                StoredScores(files[pick["measure"]])[Configuration(*pick[CONFIGURATION])][pairs["pair"]]
            )
            precision, recall, _ = precision_recall_curve(
                positive, scores.rank(na_option="top"), drop_intermediate=True
            )
            panel.step(recall, precision, where="post", linewidth=1.1, label=configuration_of(pick))
        panel.axhline(positive.mean(), color="#777777", linestyle=":", linewidth=1, label="chance")
        panel.set(
            title=f"versus {relation_name(versus)}",
            xlabel="recall",
            ylabel="precision",
            xlim=(0, 1),
            ylim=(0, 1.02),
        )
        panel.legend(fontsize=6.5, loc="upper left", bbox_to_anchor=(-0.1, -0.22), labelspacing=0.2)
    figure.suptitle(f"{dataset}, test split\nThe measures that are best on validation")
    return figure
