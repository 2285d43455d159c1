"""report.html: one file, with its figures and data inside it."""

from base64 import b64encode
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jinja2 import DictLoader, Environment, StrictUndefined

from kindof.answers.report.provenance import stage_costs, versions
from kindof.evaluation.tables import configuration_of, recommended, relation_name
from kindof.storage.display import Tables, caption_of, cell_text, read_saved
from kindof.storage.npz import open_npz
from kindof.storage.parquet import metadata_of, open_table, read_table

SIGNIFICANT = 0.05
SHOWN_FILES = 1000
_TEMPLATES = ["template/report.html", "template/report.css", "template/grid.js"]
_GRID_TEXT = ["dataset", "split", "versus", "measure", "params", "context", "weighting"]
_GRID_FIGURES = ["ap_at_100", "ap_at_all", "precision_at_100", "chance", "coverage"]


def write_page(
    *,
    tables: Tables,
    figures: dict[str, list[Path]],
    spaces: dict[str, list[Path]],
    vocabulary: Path,
    grid: Path,
    winners: Path,
    checksums: Path,
    page: Path,
    study: dict[str, Any],
    costs: list[dict[str, Any]],
) -> None:
    shown = {name: _table(read_saved(files[0]), caption_of(files[0])) for name, files in tables.items()}
    inputs = read_table(checksums).to_pandas()
    shown |= {
        "corpus": _table(_corpus(vocabulary)),
        "spaces": _table(_spaces(spaces)),
        "checksums": _table(
            inputs.head(SHOWN_FILES), f"{len(inputs):,} input files; checksums.parquet lists all."
        ),
        "versions": _table(versions()),
        "costs": _table(stage_costs(costs), "The last run of each job, as Snakemake sampled it."),
    }
    texts = {name: (Path(__file__).parent / name).read_text("utf-8") for name in _TEMPLATES}
    loader = DictLoader({Path(name).name: text for name, text in texts.items()})
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    text = environment.get_template("report.html").render(
        title=Path(study["results"]).name,
        answers=_answers(read_table(winners).to_pandas()),
        tables=shown,
        figures={name: b64encode(files[0].read_bytes()).decode() for name, files in figures.items()},
        datasets=[dataset["name"] for dataset in study["datasets"]],
        grid=_grid(read_table(grid).to_pandas()),
        config=yaml.safe_dump(study, sort_keys=False, allow_unicode=True, default_flow_style=None),
    )
    page.write_text(text, "utf-8")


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
            "coverage": pick["coverage"],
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


def _corpus(path: Path) -> pd.DataFrame:
    vocabulary = open_table(path)
    metadata = metadata_of(vocabulary)
    counts = {
        "tokens": metadata["tokens"],
        "sentences": metadata["sentences"],
        "words in the vocabulary": vocabulary.metadata.num_rows,
    }
    return pd.DataFrame([counts | {"broken lines skipped": metadata["skipped_lines"]}])


def _spaces(spaces: dict[str, list[Path]]) -> pd.DataFrame:
    rows = []
    for context, files in spaces.items():
        freq, ppmi = map(open_npz, files)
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
