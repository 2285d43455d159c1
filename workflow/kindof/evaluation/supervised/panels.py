"""How the supervised tables are laid out for reading: in narrow panels, with ours beside the published."""

import pandas as pd

from kindof.evaluation.panels import PUBLISHED_COLUMNS, panel, pivoted
from kindof.storage.display import Panels

_KINDS = ("supervised", "unsupervised")


def table_4(table: pd.DataFrame) -> Panels:
    beside, winners, fair = (dict[str, str]() for _ in range(3))
    for kind, published in zip(_KINDS, ("published concat", "published measure"), strict=True):
        beside |= {kind: f"{kind} on test", f"{kind}, 2017": f"published {kind}"}
        winners |= {kind: f"{kind}, picked on test", f"{kind}, 2017": published}
        fair |= {
            kind: f"{kind}, picked in training",
            f"its AP@100{' ' * (kind != _KINDS[0])}": f"{kind} in training",
        }
    return {
        PUBLISHED_COLUMNS if "published supervised" in table else "": panel(
            table, **beside, y_only="y_only", measures="measures", chance="chance"
        ),
        "Those winners by name. All the supervised ones of 2017 are concat.": panel(table, **winners),
        "The winners of a fair pick inside the training pairs, by cross-validation for classifiers.": panel(
            table, **fair
        ),
    }


def table_5(table: pd.DataFrame) -> Panels:
    beside = {"method": "method"}
    for name in ("original", "switched", "taken for hypernyms"):
        beside |= {name: name, f"{name}, 2017": f"published {name}"}
    winners = " and ".join(table["published method"].dropna()) if "published method" in table else ""
    return (
        {f"{PUBLISHED_COLUMNS} Its winners were {winners}." if winners else "": panel(table, **beside)}
        if len(table)
        else {}
    )


def memorisation(table: pd.DataFrame) -> Panels:
    chance = table.assign(method="chance", **{"AP@all": table["chance"]})
    wide = pivoted(pd.concat([table, chance]), ["dataset", "method"], "setting", "AP@all")
    return {"": wide.sort_values("dataset", kind="stable")}


def cross(table: pd.DataFrame) -> Panels:
    chance = table.assign(method="chance", **{"trained on": "", "AP@all": table["chance"]})
    rows = pd.concat([table, chance]).assign(**{"tested on": lambda rows: "on " + rows["tested on"]})
    return {"": pivoted(rows, ["method", "trained on"], "tested on", "AP@all")} if len(table) else {}
