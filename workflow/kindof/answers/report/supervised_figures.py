"""The memorisation gap, and the matrix across datasets."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kindof.answers.report.drawing import label_cells, panels, save_figure
from kindof.storage.display import Tables, read_saved


def draw(*, tables: Tables, figures: dict[str, list[Path]]) -> None:
    read = {name: read_saved(files[0]) for name, files in tables.items()}
    save_figure(figures["memorisation"], _gap(read["memorisation"], read["table5"]))
    save_figure(figures["cross_dataset"], _matrices(read["cross"]))


def _gap(splits: pd.DataFrame, switched: pd.DataFrame) -> Figure:
    datasets = splits["dataset"].unique()
    figure = Figure((7.2, 1.5 * len(datasets) + 0.9), layout="constrained")
    axes = figure.subplots(len(datasets), 2, squeeze=False, sharey=True)
    for (left, right), dataset in zip(axes, datasets, strict=True):
        figures = splits[splits["dataset"] == dataset].pivot(
            index="method", columns="setting", values="AP@all"
        )
        _bars(left, figures.reindex(columns=["random", "lexical"]).add_suffix(" split"))
        left.set(title=f"{dataset}, versus all", ylim=(0, 1.02), ylabel="AP@all")
        task = switched[switched["dataset"] == dataset]
        _bars(right, task.set_index("kind")[["original", "switched"]].add_suffix(" pairs"))
        right.set(title=" ".join([f"{dataset}, versus", *task["versus"].head(1)]), ylabel="AP@100")
    for panel in axes[-1] if len(axes) else ():
        panel.legend(ncols=2, fontsize=8, loc="upper center", bbox_to_anchor=(0.5, -0.25))
    figure.suptitle("What is left with new words (left) and with switched pairs (right)")
    return figure


def _bars(panel: Axes, table: pd.DataFrame) -> None:
    for offset, column in zip((-0.2, 0.2), table, strict=True):
        panel.bar(np.arange(len(table)) + offset, table[column], 0.4, label=column)
    panel.set_xticks(range(len(table)), table.index, fontsize=8)


def _matrices(cross: pd.DataFrame) -> Figure:
    size = cross["tested on"].nunique()
    figure, axes = panels(
        cross["method"].nunique(),
        0.3 * size + 1.3,
        0.22 * size + 0.9,
        most_columns=2,
        sharex=True,
        sharey=True,
    )
    figure.set_size_inches(figure.get_size_inches() + 0.7)  # for the datasets' names
    for panel, (method, rows) in zip(axes, cross.groupby("method"), strict=True):
        cells = rows.pivot(index="trained on", columns="tested on", values="AP@all")
        cells.loc["(chance)"] = rows.groupby("tested on")["chance"].first()
        image = panel.imshow(cells, cmap="Blues", vmin=0, vmax=1, aspect="auto")
        label_cells(panel, cells, cells > 0.6)
        panel.set_xticks(range(cells.shape[1]), cells.columns, rotation=30, ha="right", fontsize=8)
        panel.set_yticks(range(len(cells)), cells.index, fontsize=8)
        panel.set(title=method)
        panel.tick_params(labelbottom=any(panel is each for each in axes[-2:]))
    if axes:
        figure.colorbar(image, ax=axes, shrink=0.5, label="AP@all")
    figure.suptitle("AP@all across datasets, against all relations")
    figure.supxlabel("tested on")
    figure.supylabel("trained on")
    return figure
