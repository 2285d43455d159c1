"""The page as a reader meets it: on a screen, on a phone and on paper."""

import html
import re
import shutil
import subprocess

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

import toy
from conftest import AWKWARD_RELATION
from kindof.evaluation import panels
from kindof.evaluation.tables import certainty
from kindof.storage.display import save_table

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FLAGS = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)
BEAST = toy.NOUNS["animal"][0]


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS.split())


@pytest.fixture
def page(whole, browser):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda fault: faults.append(fault))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.goto((whole.results / "report.html").as_uri())
    yield page
    page.close()
    assert not faults


def cells(page, selector):
    return page.locator(f"{selector} tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.path()


def test_the_page_leads_with_words_and_needs_no_network(whole):
    page = (whole.results / "report.html").read_text()
    assert re.findall("<h2>(.*)</h2>", page)[:3] == [
        "What was found",
        "Which scorer to use",
        "Where it goes wrong",
    ]
    assert re.findall(r"<h3>Table (\d)", page) == list("12345")
    assert "<title>Hypernyms in corpus</title>" in page
    assert "kindof hypernyms" in page
    assert not re.findall(r'(?:src|href)="(?!data:|#)', page)
    assert "<script>alert" not in page
    assert html.escape(AWKWARD_RELATION) in page
    assert "stanza" not in re.sub(r'"data:[^"]*"', "", page).lower()
    assert "start with results/it's a tëst/report.html" in whole.output


def test_the_search_and_the_tree(page):
    page.fill("#search", f" {BEAST.upper()} ")
    term, hypernym, _, basis, sentence, document = cells(page, "#search-table")[0]
    assert (term, hypernym, basis) == (BEAST, "animal", "matched")
    assert "animals such as" in sentence
    assert document.endswith(".conllu")
    page.fill("#search", "<img src=x>")
    expect(page.locator("#search-count")).to_contain_text("No main term matches")
    assert BEAST in page.locator(".tree > li", has=page.locator("summary", has_text="animal")).text_content()


def test_the_grid_filters_sorts_exactly_and_downloads(whole, page):
    page.select_option("#grid select[name=measure]", label="heavier")
    page.click("#grid-table button:text('AP@all')")
    expected = (
        whole.table()
        .query("measure == 'heavier' and split == 'test' and versus == 'all'")
        .sort_values("ap_at_all")
    )
    rows = cells(page, "#grid-table")
    assert [float(row[8]) for row in rows] == pytest.approx(expected["ap_at_all"].tolist(), abs=0.0006)
    assert {row[4] for row in rows} == {"power=1", "power=2"}
    saved = pd.read_csv(downloaded(page, page.locator("#grid-download")))
    assert saved["AP@all"].tolist() == pytest.approx(expected["ap_at_all"].tolist(), abs=1e-6)
    assert page.locator("#grid-table thead").inner_text().split("\t")[:2] == ["dataset", "split"]


def test_after_back_the_grids_rows_are_those_of_its_menus(page):
    page.select_option("#grid select[name=measure]", label="inv_cl")
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("#grid-count")).to_contain_text("measure is inv_cl")
    assert {row[3] for row in cells(page, "#grid-table")} == {"inv_cl"}


def test_a_heat_map_has_numbers_and_a_scale_of_its_own(whole, page):
    heat = ".heat[data-dataset=mine]"
    page.select_option(f"{heat} select", label="random")
    rows = whole.table().query(
        "dataset == 'mine' and split == 'test' and versus == 'random' and measure == 'inv_cl'"
    )
    shown = {row[0]: list(map(float, row[1:])) for row in cells(page, heat)}
    assert shown["inv_cl"] == pytest.approx(rows["ap_at_all"].tolist(), abs=0.0051)
    assert "blend" not in shown
    expect(page.locator(heat)).to_contain_text("blend ")


def test_each_table_can_be_downloaded(whole, page):
    saved = downloaded(page, page.locator("#table-table2 a[download='table2.csv']"))
    assert saved.read_bytes() == (whole.results / "tables/table2.csv").read_bytes()
    assert page.locator(".table").count() == page.locator(".table .downloads").count() > 10


def test_on_a_phone_nothing_shrinks_and_rows_keep_their_names(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert min(page.evaluate("[...document.images].map(image => image.width / image.naturalWidth)")) > 0.7
    scroller = page.locator("#table-best .scroll").first
    assert scroller.evaluate("box => (box.scrollLeft = 500, box.scrollLeft)") > 0
    assert scroller.locator("td").first.bounding_box()["x"] >= 0


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_on_paper_nothing_is_lost(whole, page, tmp_path):
    last_row = cells(page, "#grid-table")[-1]
    page.pdf(path=tmp_path / "page.pdf", format="A4")
    printed = " ".join(
        subprocess.check_output(["pdftotext", "-layout", tmp_path / "page.pdf", "-"], text=True).split()
    )
    for expected in (
        "how sure",
        "The commonest errors, over all seeds",
        "min_context_count",
        " ".join(last_row[-2:]),
    ):
        assert expected in printed
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 688, "height": 1000})  # A4 inside its margins
    assert page.evaluate("document.documentElement.scrollWidth") == 688


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ({}, "ahead of lin (p < 0.002)"),
        ({"p_value": 0.031}, "ahead of lin (p = 0.031)"),
        ({"p_value": 0.3}, "level with lin (p = 0.300)"),
        ({"tied": 12, "runner_up_figure": 0.95}, "validation cannot tell it from 11 others"),
        ({"runner_up_figure": 0.95}, "the runner-up, lin, did better on test (p < 0.002)"),
        ({"chance": 0.85}, "not clearly above chance"),
    ],
)
def test_how_sure_a_pick_is(changes, verdict):
    pick = {
        "ap_at_all": 0.9,
        "ap_at_all_low": 0.8,
        "chance": 0.5,
        "picked_on": "val",
        "tied": 1,
        "resamples": 1000,
    }
    pick |= {"p_value": 2 / 1001, "runner_up_figure": 0.7, "runner_up_measure": "lin"}
    pick |= {f"runner_up_{name}": "" for name in ("params", "context", "weighting")}
    assert certainty(pd.Series(pick | changes)) == verdict


def test_a_published_figure_stands_right_after_ours(tmp_path):
    row = {
        "dataset": "BLESS",
        "versus": "all",
        "best on test": "lin",
        "AP@100": 0.1,
        "AP@all": 0.2,
        "pairs": 26554,
    }
    table = pd.DataFrame(
        [row | {"published best": "inv_cl", "published AP@100": 0.3, "published AP@all": 0.4}]
    )
    save_table(
        [tmp_path / "t.md"], table, "", panels.best_panels(table, "AP@100") | {"Sizes": table[["pairs"]]}
    )
    text = (tmp_path / "t.md").read_text()
    assert "| BLESS v. all | lin | 0.100 | 0.300 | 0.200 | 0.400 | inv_cl |" in text
    assert "| 26,554 |" in text


def test_every_figure_is_a_png_and_a_pdf(whole):
    pictures = list(whole.results.glob("figures/*.png"))
    assert len(pictures) == 11
    assert all(picture.with_suffix(".pdf").read_bytes().startswith(b"%PDF") for picture in pictures)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_latex_table_compiles_and_fits_a_page(whole, tmp_path):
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
    assert b"Float too large" not in compiled.stdout
