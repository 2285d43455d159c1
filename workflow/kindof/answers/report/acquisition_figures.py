"""The figures of the acquisition paper."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from kindof.acquisition.tables import MODELS
from kindof.answers.report.drawing import COLOURS, panels, save_figure
from kindof.storage.display import Tables, read_saved

_COLOUR = dict(zip(MODELS, (COLOURS[at] for at in (7, 6, 5, 4, 3, 2, 0, 1)), strict=True))


def draw(*, tables: Tables, figures: dict[str, list[Path]]) -> None:
    """Draw each figure from the table of the same name."""
    drawers: dict[str, Any] = {
        "type_error": _by_level,
        "error_by_window": _by_window,
        "error_by_round": _by_round,
    }
    drawers |= {"morphology": _shares, "class_tree": _tree}
    for name, files in tables.items():
        save_figure(figures[name], drawers[name](read_saved(files[0])))


def _by_level(errors: pd.DataFrame) -> Figure:
    figure, (panel,) = panels(1, 6.3, 3.6)
    schemes = list(errors["classes"].unique())
    for shift, model in zip(np.linspace(-0.1, 0.1, len(MODELS)), MODELS, strict=True):
        rows = errors[errors["model"] == model]
        at, error = np.arange(len(rows)) + shift, rows["type error"]
        spread = np.abs([rows["low"] - error, rows["high"] - error])
        panel.errorbar(at, error, spread, fmt="o", markersize=3.5, color=_COLOUR[model], label=model)
        levels = rows["classes"].str.fullmatch(r"level\d").to_numpy()
        panel.plot(at[levels], error[levels], color=_COLOUR[model], linewidth=1)
    panel.set_xticks(range(len(schemes)), schemes)
    panel.set(title="Type error by set of classes, with 95% intervals", ylabel="type error", ylim=(0, 1.02))
    figure.legend(loc="outside right center")
    return figure


def _by_window(errors: pd.DataFrame) -> Figure:
    figure, (panel,) = panels(1, 4.5, 3)
    for model, rows in errors.groupby("model", sort=False):
        panel.plot(
            rows["window"], rows["type_error"], "o-", markersize=3.5, color=_COLOUR[model], label=model
        )
    panel.set(
        title=f"Type error by window, {errors['classes'].iloc[0]}",
        xlabel="tokens on each side",
        ylabel="type error",
    )
    panel.set(xticks=errors["window"].unique(), ylim=(0, 1))
    panel.legend(ncols=3)
    return figure


def _by_round(errors: pd.DataFrame) -> Figure:
    figure, (panel,) = panels(1, 4.5, 3)
    for (model, part), rows in errors.groupby(["model", "part"], sort=False):
        style = "-" if part == "test" else "--"
        panel.plot(
            rows["round"], rows["instance_error"], style, color=_COLOUR[model], label=f"{model}, {part}"
        )
    panel.set(
        title=f"Error on instances by round, {errors['classes'].iloc[0]}", xlabel="round", ylabel="error"
    )
    figure.legend(loc="outside lower center", ncols=2)
    return figure


def _shares(table: pd.DataFrame) -> Figure:
    figure, (panel,) = panels(1, 6.2, 3)
    for offset, first in ((-0.2, 100), (0.2, 200)):
        panel.bar(
            np.arange(len(table)) + offset,
            table[f"morphological, first {first}"],
            0.4,
            label=f"first {first} rounds",
        )
    panel.set_xticks(range(len(table)), [*table["classes"][:-1], "Ciaramita\n2002, level 5"])
    panel.set(title="The share of morphological features among those that boost_m chooses", ylim=(0, 1.1))
    panel.legend(ncols=2, loc="upper right")
    return figure


def _tree(tree: pd.DataFrame) -> Figure:
    """A column for each level, in which a class spans the rows of its leaves."""
    levels = tree.drop(columns="synsets")
    figure, (panel,) = panels(1, 6.5, 0.085 * len(tree) + 0.3)
    root = pd.factorize(levels.iloc[:, 0])[0]
    for depth, level in enumerate(levels):
        for name, rows in levels.groupby(level):
            top, colour = rows.index[0], COLOURS[root[rows.index[0]] % 6]
            panel.barh(top, 0.98, len(rows) - 0.12, depth, align="edge", color=colour, alpha=0.25)
            panel.text(depth + 0.03, top + len(rows) / 2, name, va="center", fontsize=6)
        panel.text(depth + 0.03, -0.6, f"{level}: {levels[level].nunique()} classes", fontweight="bold")
    panel.set(ylim=(len(tree), -2), xlim=(0, levels.shape[1]))
    panel.set_axis_off()
    return figure
