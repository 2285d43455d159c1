"""How the unsupervised tables are laid out for reading: in narrow panels, with ours beside the published."""

import pandas as pd

from kindof.storage.display import Panels

PAPER = "Shwartz et al. (2017)"
PUBLISHED_COLUMNS = f"Columns marked 2017 are from {PAPER}, on 3 billion tokens of other text."


def panel(table: pd.DataFrame, **columns: str) -> pd.DataFrame:
    """Return a `task` column, and then those of the columns that the table has, each under its keyword."""
    shown = {name: table[source] for name, source in columns.items() if source in table}
    return pd.DataFrame({"task": table["dataset"] + " v. " + table["versus"], **shown})


def pivoted(table: pd.DataFrame, rows: str | list[str], columns: str, values: str) -> pd.DataFrame:
    """Return a wide table whose rows and columns keep their order."""
    wide = table.pivot_table(values, rows, columns, "first", dropna=False, sort=False).dropna(how="all")
    return wide.rename_axis(columns=None).reset_index()


def relations_panels(table: pd.DataFrame) -> Panels:
    columns = {"published pairs": "pairs, 2017"}
    order = ["dataset", "relation", "pairs", "published pairs", "val", "test", "coverage"]
    return {"": table.filter(order).rename(columns=columns)}


def best_panels(table: pd.DataFrame, metric: str) -> Panels:
    beside = {"best here": "best on test", "AP@100": "AP@100", "AP@100, 2017": "published AP@100"}
    beside |= {"AP@all": "AP@all", "AP@all, 2017": "published AP@all", "best in 2017": "published best"}
    certainty = {name: name for name in (f"{metric} interval", "P@100", "chance", "coverage")}
    validated = {"best on validation": "best on val", f"its test {metric}": f"its {metric}"}
    return {
        PUBLISHED_COLUMNS if "published best" in table else "": panel(table, **beside),
        "How sure those winners are, and the winner of a fair pick on the validation split. "
        "Intervals are 95%, "
        "by a bootstrap over the words x.": panel(table, **certainty, **validated),
    }


def consistent_panels(table: pd.DataFrame) -> Panels:
    shown = table.assign(configuration=table["measure"] + " " + table["context"] + " " + table["weighting"])
    shown = shown.filter(
        ["relation", "qualifying", "configuration", "lowest AP@100", "lowest coverage", "published"]
    )
    return {
        PUBLISHED_COLUMNS if "published" in table else "": shown.rename(columns={"published": "best in 2017"})
    }


def recommended_panels(table: pd.DataFrame) -> Panels:
    table = table.assign(scorer=noted(table["scorer"], table["note"]))
    columns = {"scorer": "scorer", "AP@all": "AP@all", "95% interval": "AP@all interval"}
    columns |= {name: name for name in ("chance", "coverage", "how sure")}
    is_all = table["versus"] == "all"
    # Against a dataset's only other relation, the pairs are the same again.
    by_relation = table[~is_all & (table.groupby("dataset")["versus"].transform("size") > 2)]
    panels = {notes(table): panel(table[is_all], **columns)}
    return panels | (
        {"The same against one relation at a time.": panel(by_relation, **columns)}
        if len(by_relation)
        else {}
    )


def measures_panels(table: pd.DataFrame) -> Panels:
    table = table.assign(measure=noted(table["scorer"].str.partition(" ")[0], table["note"]))
    order = table.groupby("measure")["AP@all"].transform("mean")
    table = table.loc[order.sort_values(ascending=False, kind="stable").index]

    def by_dataset(figure: str, chance: str | None = None) -> pd.DataFrame:
        baseline = [table.assign(measure="chance", **{figure: table[chance]})] if chance else []
        rows = pd.concat([table, *baseline]).rename(columns={"measure": "the measure"})
        wide = pivoted(rows, "the measure", "dataset", figure)
        return wide[["the measure", *sorted(wide.columns[1:])]]

    return {
        notes(table): by_dataset("AP@all", "chance"),
        "The same on true pairs against their words switched, "
        "where knowing which words are typical hypernyms "
        "does not help.": by_dataset("AP@all, switched", "chance, switched"),
        "The same on the pairs whose y is the rarer word, where frequency does not help.": by_dataset(
            "AP@all, y rarer", "chance, y rarer"
        ),
        "Coverage: the share of test pairs that have a score.": by_dataset("coverage"),
    }


def noted(names: pd.Series, remarks: pd.Series) -> pd.Series:
    """Return the names, with the number of its note after each that has one."""
    marks = {note: f" [{number}]" for number, note in enumerate(_distinct(remarks), 1)}
    return names + remarks.map(lambda note: marks.get(note, "")).astype(str)


def notes(table: pd.DataFrame) -> str:
    return " ".join(
        f"[{number}] {note[0].upper()}{note[1:]}." for number, note in enumerate(_distinct(table["note"]), 1)
    )


def _distinct(remarks: pd.Series) -> list[str]:
    return sorted(set(remarks.dropna()) - {""})
