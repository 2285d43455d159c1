"""The figure of a comparison: AP against the corpus's size, or by study where the sizes are alike."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, NullLocator

from kindof.answers.report.drawing import COLOURS, panels

_DIFFERENT_SIZES = 1.25
_MARKERS = "osD^v"


def comparison_figure(table: pd.DataFrame) -> Figure:
    sizes = table.groupby("study", sort=False)["tokens"].first()
    by_size = (np.diff(np.log(sizes.sort_values())) > np.log(_DIFFERENT_SIZES)).all()
    place = sizes if by_size else pd.Series(range(len(sizes)), sizes.index)
    figure, axes = panels(table["dataset"].nunique(), 2.9, 2.7)
    for panel, (dataset, rows) in zip(axes, table.groupby("dataset", sort=False), strict=True):
        for number, (scorer, line) in enumerate(rows.groupby("scorer", sort=False)):
            line = line.assign(at=line["study"].map(place)).sort_values("at")
            style: dict[str, Any] = {
                "color": COLOURS[number % len(COLOURS)],
                "marker": _MARKERS[number // len(COLOURS) % len(_MARKERS)],
            }
            label = f"{scorer} ({note})" if (note := line["note"].iloc[0]) else scorer
            panel.plot(line["at"], line["AP@all"], label=label, markersize=3, linewidth=1.1, **style)
            panel.fill_between(
                line["at"], line["low"], line["high"], color=style["color"], alpha=0.12, linewidth=0
            )
        panel.axhline(rows["chance"].iloc[0], color="black", linestyle=":", linewidth=1, label="chance")
        panel.set(title=dataset, ylabel="test AP@all")
        if by_size:
            panel.set(xscale="log", xlabel="tokens")
            panel.set_xticks(place, [EngFormatter(places=0, sep="")(size) for size in place])
            panel.xaxis.set_minor_locator(NullLocator())
        else:
            panel.set_xticks(place, place.index, rotation=20, ha="right")
    figure.legend(
        *axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=min(len(axes) + 1, 4)
    )
    return figure
