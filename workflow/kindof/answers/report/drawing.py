"""What all figures share."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#777777", "#000000"]
matplotlib.rcParams.update(
    {
        "font.size": 9,
        "axes.titlesize": 9,
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=COLOURS),
        "legend.frameon": False,
        "pdf.fonttype": 42,
        "text.parse_math": False,  # a relation may be called $x$
    }
)


def panels(
    count: int, width: float, height: float, most_columns: int = 3, **shared: Any
) -> tuple[Figure, list[Axes]]:
    """Return a figure with `count` panels of this many inches."""
    rows = max(math.ceil(count / most_columns), 1)
    columns = max(math.ceil(count / rows), 1)
    figure = Figure((width * columns + 1, height * rows + 0.4), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **shared).flat)
    for unused in axes[count:]:
        unused.remove()
    return figure, axes[:count]


def save_figure(files: Iterable[Path], figure: Figure) -> None:
    """Write a figure to each file, in the format of its suffix."""
    for path in files:
        figure.savefig(path, dpi=130, metadata={"CreationDate": None} if path.suffix == ".pdf" else None)
        figure.set_layout_engine("none")  # laying out takes as long as drawing, and is done


def label_cells(panel: Axes, cells: pd.DataFrame, is_dark: pd.DataFrame) -> None:
    """Write each cell's value on a heat map."""
    for (row, column), value in np.ndenumerate(cells):
        text = "" if np.isnan(value) else f"{value:.2f}".removeprefix("0")
        colour = "white" if is_dark.iat[row, column] else "black"
        panel.text(column, row, text, ha="center", va="center", color=colour, fontsize=7, in_layout=False)
