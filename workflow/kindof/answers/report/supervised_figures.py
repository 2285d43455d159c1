"""The memorisation gap, and the matrix across datasets."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kindof.answers.report.drawing import panels, save_figure
from kindof.storage.display import Tables, read_saved


def draw(*, tables: Tables, figures: dict[str, list[Path]]) -> None:
    read = {name: read_saved(files[0]) for name, files in tables.items()}
    save_figure(figures["memorisation"], _gap(read["memorisation"], read["table5"]))
    save_figure(figures["cross_dataset"], _matrices(read["cross"]))


def _gap(splits: pd.DataFrame, switched: pd.DataFrame) -> Figure:
    datasets = splits["dataset"].unique()
    figure = Figure((3.0 * max(len(datasets), 2) + 0.5, 6), layout="constrained")
    axes = figure.subplots(2, len(datasets), squeeze=False, sharey=True)
    for above, below, dataset in zip(*axes, datasets, strict=True):
        figures = splits[splits["dataset"] == dataset].pivot(
            index="method", columns="setting", values="AP@all"
        )
        _bars(above, figures.reindex(columns=["random", "lexical"]).add_suffix(" split"))
        above.set(title=f"{dataset}, versus all", ylim=(0, 1.15))
        task = switched[switched["dataset"] == dataset]
        _bars(below, task.set_index("kind")[["original", "switched"]].add_suffix(" pairs"))
        below.set_title(" ".join([f"{dataset}, versus", *task["versus"].head(1)]))
    for row, label in zip(axes, ("AP@all", "AP@100"), strict=True):
        row[0].set_ylabel(label)
        row[0].legend(ncols=2, fontsize=8, loc="upper left")
    figure.suptitle("What is left with new words (above) and switched pairs (below)")
    return figure


def _bars(panel: Axes, table: pd.DataFrame) -> None:
    for offset, column in zip((-0.2, 0.2), table, strict=True):
        panel.bar(np.arange(len(table)) + offset, table[column], 0.4, label=column)
    panel.set_xticks(range(len(table)), table.index, fontsize=8)


def _matrices(cross: pd.DataFrame) -> Figure:
    size = cross["tested on"].nunique()
    figure, axes = panels(cross["method"].nunique(), 0.5 * size + 1.5, 0.45 * size + 1.5)
    for panel, (method, rows) in zip(axes, cross.groupby("method"), strict=True):
        cells = rows.pivot(index="trained on", columns="tested on", values="AP@all")
        chance = rows.groupby("tested on")["chance"].first()
        lift = (cells - chance) / (1 - chance)
        image = panel.imshow(lift, cmap="Blues", vmin=0, vmax=1, aspect="auto")
        for (row, column), value in np.ndenumerate(cells):
            colour = "white" if lift.iat[row, column] > 0.6 else "black"
            panel.text(column, row, f"{value:.2f}", ha="center", va="center", color=colour)
        panel.set_xticks(range(cells.shape[1]), cells.columns, rotation=30, ha="right", fontsize=8)
        panel.set_yticks(range(len(cells)), cells.index, fontsize=8)
        panel.set(title=method, xlabel="tested on", ylabel="trained on")
    if axes:
        figure.colorbar(image, ax=axes, shrink=0.5, label="from chance (0) to perfect (1)")
    figure.suptitle("AP@all across datasets, against all relations")
    return figure
