import html
import os
import re
import shutil
import subprocess

import pytest

from conftest import AWKWARD_RELATION

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
# Run inside the page: filter to one measure, then sort by ap_at_all from the lowest.
CLICKS = """<script>
const menu = document.querySelector("select[aria-label=measure]");
menu.value = [...menu.options].find((option) => option.text === "inv_cl").value;
menu.dispatchEvent(new Event("change"));
[...document.querySelectorAll("th button")].find((button) => button.textContent === "ap_at_all").click();
const drawn = () => [...document.images].filter((image) => image.naturalWidth).length;
onload = () => (document.title = "drawn: " + drawn());
</script>"""


def test_the_page_leads_with_the_answer_and_needs_no_network(whole):
    page = (whole.results / "report.html").read_text()
    assert re.findall("<h2>(.*)</h2>", page)[0] == "Which scorer to use"
    assert not re.findall(r'(?:src|href)="(?!data:|#)', page)
    assert "<script>alert" not in page
    assert html.escape(AWKWARD_RELATION) in page
    assert "start with results/it's a tëst/report.html" in whole.output


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_the_grid_filters_and_sorts_in_a_browser(whole, tmp_path):
    (tmp_path / "page.html").write_text((whole.results / "report.html").read_text() + CLICKS)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    flags += "--disable-component-update --disable-sync --dump-dom"
    command = [
        CHROMIUM,
        *flags.split(),
        *["--no-sandbox"] * (os.geteuid() == 0),
        f"--user-data-dir={tmp_path}/profile",
    ]
    page = subprocess.run(
        [*command, (tmp_path / "page.html").as_uri()], capture_output=True, text=True, timeout=120
    ).stdout
    body = re.search(r'id="grid-table">.*?<tbody>(.*?)</tbody>', page, re.DOTALL)[1]
    shown = [float(re.findall("<td[^>]*>(.*?)</td>", row)[8]) for row in body.split("<tr>")[1:]]
    expected = whole.table().query("measure == 'inv_cl' and split == 'test' and versus == 'all'")["ap_at_all"]
    assert shown == pytest.approx(sorted(expected), abs=0.0006)
    assert f"<title>drawn: {len(list(whole.results.glob('figures/*.png')))}</title>" in page


def test_every_figure_is_a_png_and_a_pdf(whole):
    pictures = list(whole.results.glob("figures/*.png"))
    assert len(pictures) == 11
    assert all(picture.with_suffix(".pdf").read_bytes().startswith(b"%PDF") for picture in pictures)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_latex_table_compiles(whole, tmp_path):
    tables = "\\clearpage\n".join(path.read_text() for path in whole.results.glob("tables/*.tex"))
    assert "alert" in tables
    (tmp_path / "all.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs,graphicx}}\begin{{document}}{tables}\end{{document}}"
    )
    compiled = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"],
        cwd=tmp_path,
        capture_output=True,
    )
    assert compiled.returncode == 0, compiled.stdout[-1500:]
