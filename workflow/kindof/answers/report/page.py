"""report.html: one file, with its figures and data inside it."""

import re
from base64 import b64encode
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import DictLoader, Environment, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from kindof.answers.report import contents, provenance
from kindof.storage.display import Tables, markdown, read_saved
from kindof.storage.parquet import read_table

_TEMPLATES = [
    *("template/report.html", "template/parts.html", "template/report.css"),
    *("template/found.html", "template/answer.html", "template/errors.html", "template/measures.html"),
    *("template/shwartz.html", "template/roller.html", "template/ciaramita.html", "template/grid.html"),
    *("template/glossary.html", "template/provenance.html"),
    *("template/page.js", "template/search.js", "template/grid.js", "template/heat.js"),
]
_PIXELS_PER_POINT = 1.25  # the figures are drawn finer than they are shown


def write_page(
    *,
    spaces: dict[str, list[Path]],
    vocabulary: Path,
    grid: Path,
    checksums: Path,
    page: Path,
    study: dict[str, Any],
    sources: list[dict[str, str]],
    remarks: list[str],
    costs: list[dict[str, Any]],
    skipped: Sequence[str] = (),
    tables: Tables | None = None,
    figures: dict[str, list[Path]] | None = None,
    answers: Path | None = None,
) -> None:
    """Write the page from whichever tables and figures the study has. `skipped` says why it lacks others."""
    saved, metrics = tables or {}, read_table(grid).to_pandas()
    read = {name: read_saved(saved[name][0]) for name in saved.keys() & {"best", "errors", "taxonomy"}}
    texts = {Path(name).name: (Path(__file__).parent / name).read_text("utf-8") for name in _TEMPLATES}
    environment = Environment(
        loader=DictLoader(texts), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters["table"] = lambda table: _html(markdown(table, ""))
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    found = read_table(answers).to_pandas() if answers else None
    text = environment.get_template("report.html").render(
        today=date.today().isoformat(),
        remarks=[*remarks, *(f"skipped {reason}" for reason in skipped)],
        tables={name: _saved_table(files) for name, files in saved.items()},
        figures={name: _figure(files[0]) for name, files in (figures or {}).items()},
        found=contents.found_terms(found) if found is not None else None,
        tree=contents.tree(read["taxonomy"]) if "taxonomy" in read else [],
        favourite=contents.favourite(read["best"]) if "best" in read else None,
        errors=contents.errors(read["errors"]) if "errors" in read else [],
        datasets=list(pd.unique(metrics["dataset"])),
        grid=contents.grid(metrics) if len(metrics) else None,
        **provenance.facts(study, sources, vocabulary, spaces, checksums, costs),
    )
    page.write_text(text, "utf-8")


def _html(text: str) -> Markup:
    """Return Markdown's tables as HTML. Their cells are escaped already, and no markup is let through."""
    rendered = MarkdownIt("zero").enable(["table", "escape"]).render(text)
    unbroken = re.sub(r"<td>(?=[^<]{1,20}</td>)", '<td class="short">', rendered)
    panel = r'<div class="panel">\1<div class="scroll" tabindex="0">\2</div></div>'
    return Markup(re.sub(r"(<p>.*</p>\n)?((?s:<table>.*?</table>))", panel, unbroken))


def _saved_table(files: Sequence[Path]) -> dict[str, Any]:
    by_suffix = {file.suffix: file for file in files}
    downloads = {suffix: b64encode(file.read_bytes()).decode() for suffix, file in by_suffix.items()}
    return {"html": _html(by_suffix[".md"].read_text("utf-8")), "downloads": downloads}


def _figure(png: Path) -> dict[str, Any]:
    data = png.read_bytes()
    return {"data": b64encode(data).decode(), "width": round(int.from_bytes(data[16:20]) / _PIXELS_PER_POINT)}
