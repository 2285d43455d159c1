"""For one dataset: a heat map of the grid and precision-recall curves, for each relation."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve

from kindof.answers.report.drawing import panels, save_figure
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
    metrics = metrics[(metrics["dataset"] == dataset) & metrics["tuned_for_ap_at_all"]]
    pairs = pairs[(pairs["dataset"] == dataset) & (pairs["split"] == "test")]
    tasks = contrasts(pairs["relation"])
    if len(tasks) == 2:
        del tasks["all"]  # which is the one other relation again
    save_figure(heatmap, _heat_maps(dataset, metrics[metrics["split"] == "test"], list(tasks)))
    members, files = {name: pairs[mask] for name, mask in tasks.items()}, {path.stem: path for path in scores}
    save_figure(precision_recall, _curves(dataset, metrics, members, files))


def _heat_maps(dataset: str, metrics: pd.DataFrame, relations: list[str]) -> Figure:
    metrics = metrics.assign(
        space=(metrics["context"] + " " + metrics["weighting"]).mask(
            metrics["context"] == NO_SPACE, "no space"
        )
    )
    spaces = sorted(metrics["space"].unique(), key=lambda name: name == "no space")
    measures = list(
        metrics.sort_values("space", key=lambda name: name == "no space", kind="stable")["measure"].unique()
    )
    figure, axes = panels(len(relations), 0.16 * len(spaces) + 1.7, 0.15 * len(measures) + 1.3)
    for panel, versus in zip(axes, relations, strict=True):
        task = metrics[metrics["versus"] == versus]
        cells = task.pivot(index="measure", columns="space", values="ap_at_all").reindex(
            index=measures, columns=spaces
        )
        chance = task["chance"].iloc[0]
        reach = max(np.nanmax(np.abs(cells - chance)), 0.01)
        image = panel.imshow(cells, cmap="RdBu", vmin=chance - reach, vmax=chance + reach, aspect="auto")
        bar = figure.colorbar(image, shrink=0.7)
        bar.ax.set_ylim(max(chance - reach, 0), min(chance + reach, 1))
        panel.set_xticks(range(len(spaces)), spaces, rotation=90, fontsize=7)
        panel.set_yticks(range(len(measures)), measures, fontsize=7)
        panel.tick_params(length=0)
        panel.set(title=f"versus {relation_name(versus)} (chance {chance:.2f})", facecolor="#bbbbbb")
    figure.suptitle(f"{dataset}: test AP@all; blue is above chance, red below")
    return figure


def _curves(
    dataset: str, metrics: pd.DataFrame, tasks: dict[str, pd.DataFrame], files: dict[str, Path]
) -> Figure:
    figure, axes = panels(len(tasks), 4.0, 3.6)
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
        panel.legend(fontsize=7, loc="upper left", bbox_to_anchor=(0, -0.18))
    figure.suptitle(f"{dataset}: the measures best on validation, on the test split")
    return figure
