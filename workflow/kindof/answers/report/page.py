"""report.html: one file, with its figures and data inside it."""

from base64 import b64encode
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kindof.answers.report.provenance import stage_costs, versions
from kindof.evaluation.tables import configuration_of, recommended, relation_name
from kindof.storage.display import caption_of, cell_text, read_saved
from kindof.storage.npz import open_npz
from kindof.storage.parquet import metadata_of, open_table, read_table

SIGNIFICANT = 0.05
SHOWN_FILES = 1000
_GRID_TEXT = ["dataset", "split", "versus", "measure", "params", "context", "weighting"]
_GRID_FIGURES = ["ap_at_100", "ap_at_all", "precision_at_100", "chance", "coverage"]


def write_page(
    out: Path,
    *,
    template: Path,
    results: str,
    study: dict[str, Any],
    tables: list[Path],
    figures: list[Path],
    contexts: list[str],
) -> None:
    folder = Path(results)
    shown = {path.stem: _table(read_saved(path), caption_of(path)) for path in tables}
    checksums = read_table(folder / "checksums.parquet").to_pandas()
    shown |= {
        "corpus": _table(_corpus(folder)),
        "spaces": _table(_spaces(folder, contexts)),
        "checksums": _table(
            checksums.head(SHOWN_FILES), f"{len(checksums):,} input files; checksums.parquet lists all."
        ),
        "versions": _table(versions()),
        "costs": _table(stage_costs(folder), "The last run of each job."),
    }
    environment = Environment(loader=FileSystemLoader(template), autoescape=True, undefined=StrictUndefined)
    page = environment.get_template("report.html").render(
        title=folder.resolve().name,
        answers=_answers(read_table(folder / "tables/winners.parquet").to_pandas()),
        tables=shown,
        figures={path.stem: b64encode(path.read_bytes()).decode() for path in figures},
        datasets=[dataset["name"] for dataset in study["datasets"]],
        grid=_grid(read_table(folder / "tables/average_precision.parquet").to_pandas()),
        config=yaml.safe_dump(study, sort_keys=False, allow_unicode=True, default_flow_style=None),
    )
    out.write_text(page, "utf-8")


def _table(table: pd.DataFrame, caption: str = "") -> dict[str, Any]:
    def text(cell: Any) -> str:
        return f"{cell:,}" if isinstance(cell, int) else cell_text(cell)

    return {
        "caption": caption,
        "columns": list(table.columns),
        "numeric": [pd.api.types.is_numeric_dtype(dtype) for dtype in table.dtypes],
        "rows": [list(map(text, row)) for row in table.astype(object).itertuples(index=False)],
    }


def _answers(winners: pd.DataFrame) -> dict[str, Any]:
    picks = recommended(winners)
    rows = pd.DataFrame(
        {
            "dataset": pick["dataset"],
            "hypernyms versus": relation_name(pick["versus"]),
            "use": configuration_of(pick),
            "AP@all": pick["ap_at_all"],
            "95% interval": f"{pick['ap_at_all_low']:.3f}–{pick['ap_at_all_high']:.3f}",
            "chance": pick["chance"],
            "how sure": _certainty(pick),
        }
        for _, pick in picks.iterrows()
    )
    wins = picks["measure"].value_counts()
    return {"favourite": wins.index[0], "wins": wins.iloc[0], "tasks": len(picks), "table": _table(rows)}


def _certainty(pick: pd.Series) -> str:
    runner_up, p = configuration_of(pick, "runner_up_"), pick["p_value"]
    if pick["ap_at_all_low"] <= pick["chance"]:
        return "not clearly above chance"
    if pick["picked_on"] == "test":
        return "picked on the test split, so optimistic"
    if not runner_up:
        return "above chance"
    if p >= SIGNIFICANT:
        return f"level with {runner_up} (p = {p:.2f})"
    verdict = "better" if pick["ap_at_all"] > pick["runner_up_figure"] else "worse on test"
    return f"{verdict} than {runner_up} (p = {p:.3f})"


def _corpus(results: Path) -> pd.DataFrame:
    vocabulary = open_table(results / "vocabulary.parquet")
    metadata = metadata_of(vocabulary)
    counts = {
        "tokens": metadata["tokens"],
        "sentences": metadata["sentences"],
        "words in the vocabulary": vocabulary.metadata.num_rows,
    }
    return pd.DataFrame([counts | {"broken lines skipped": metadata["skipped_lines"]}])


def _spaces(results: Path, contexts: list[str]) -> pd.DataFrame:
    rows = []
    for context in contexts:
        freq, ppmi = (open_npz(results / "spaces" / context / f"{name}.npz") for name in ("freq", "ppmi"))
        rows.append((context, *freq["shape"][:].tolist(), len(freq["data"]), len(ppmi["data"])))
    return pd.DataFrame(rows, columns=["context", "words", "contexts", "cells", "cells with positive PMI"])


def _grid(grid: pd.DataFrame) -> list[dict[str, Any]]:
    """By column: text as codes into its values, and figures in thousandths."""
    columns: list[dict[str, Any]] = []
    for name in _GRID_TEXT:
        codes, values = pd.factorize(grid[name].replace("{}", ""), sort=True)
        columns.append({"name": name, "values": values.tolist(), "cells": codes.tolist()})
    thousandths = (grid[_GRID_FIGURES] * 1000).round().fillna(-1).astype(int)
    return columns + [{"name": name, "cells": thousandths[name].tolist()} for name in _GRID_FIGURES]
