"""The search, taxonomies and their files."""

import json
from graphlib import TopologicalSorter

import numpy as np
import obonet
import pandas as pd
import pytest
import rdflib
import skosify
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import toy
from kindof import InputError, Results
from kindof.commands.app import app
from kindof.discovery.lists import read_gold, read_terms
from kindof.discovery.ontology import read_ontology
from kindof.discovery.taxonomy import choose_edges
from kindof.evaluation.semeval import semeval_metrics
from stages import SHARED, needs_shared
from studies import Study

BEAST, DISH = toy.NOUNS["animal"][0], toy.NOUNS["food"][0]
KNOWN = [(noun, f"class of {name}") for name, nouns in toy.NOUNS.items() for noun in nouns[5:]]
NEW = {noun: name for name, nouns in toy.NOUNS.items() for noun in nouns[:5]}


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("discovery")
    benchmark = {"name": "toy", "terms": "new.txt", "gold": "gold.txt", "candidates": "allowed.txt"}
    study = Study(
        folder,
        discovery={"examples": ["known.tsv"], "benchmarks": [benchmark]},
        acquisition={
            "classes": [{"name": "mine", "path": "classes.tsv"}],
            "seeds": 1,
            "rounds": 20,
            "test_types": 20,
        },
    )
    (folder / "known.tsv").write_text("hyponym\thypernym\n" + lines(map("\t".join, KNOWN)))
    (folder / "new.txt").write_text(lines(NEW))
    (folder / "gold.txt").write_text(lines(f"class of {name}" for name in NEW.values()))
    (folder / "allowed.txt").write_text(lines(f"Class of {name}" for name in toy.NOUNS))
    (folder / "classes.tsv").write_text(
        lines(f"{noun}\t{name}" for name in ("animal", "food") for noun in toy.NOUNS[name][1:])
    )
    study.output = study.run("discovery", "acquisition")
    return study


@pytest.fixture
def ask(study, monkeypatch):
    monkeypatch.chdir(study.folder)
    return lambda *words: CliRunner().invoke(app, [*words, "-r", str(study.results)], catch_exceptions=False)


def test_examples_teach_what_the_corpus_never_says(study):
    table = study.table("hypernym_discovery").set_index("system")["MRR"]
    assert table["the commonest hypernyms of the examples"] == 25
    assert table["search, with examples"] == 100


def test_answers_are_spelled_as_the_candidates_are(ask):
    rows = json.loads(
        ask("hypernyms", "--terms", "new.txt", "--candidates", "allowed.txt", "-n", "1", "-f", "json").stdout
    )
    assert {row["query"]: row["answer"] for row in rows} == {
        noun: f"Class of {name}" for noun, name in NEW.items()
    }
    assert list(rows[0]) == ["word", "hypernym", "score", "count", "query", "answer", "confidence", "basis"]


def test_a_querys_answers_do_not_depend_on_the_others(study):
    results = Results(study.results)
    together = results.hypernyms(list(NEW)).query("query == @DISH")
    assert together["confidence"].tolist() == pytest.approx(
        results.hypernyms(DISH)["confidence"].tolist(), abs=1e-4
    )
    assert set(results.hyponyms("tool", top=8)["answer"]) < set(toy.NOUNS["tool"])


def test_the_terminal_says_what_it_does_not_know(ask):
    assert f"its head {BEAST!r} stands in" in ask("hypernyms", f"qzxv {BEAST}").output
    assert "only its spelling is used" in ask("hypernyms", "qzxv").output
    assert "No good answer" in ask("hypernyms", "qzxv").output


def test_a_word_like_no_listed_noun_is_none_of_these(study):
    best = Results(study.results).classify([BEAST, DISH, toy.NOUNS["tool"][0], f"wild {BEAST}"], top=1)
    assert best["class"].tolist() == ["animal", "food", "none of these", "animal"]
    assert set(best["basis"]) == {"corpus and morphology"}
    proposed = pd.read_csv(study.results / "acquisition/proposals/mine.csv").set_index("word")["class"]
    assert set(proposed[toy.NOUNS["person"]]) == {"none of these"}


@pytest.mark.parametrize("suffix", ["ttl", "owl", "obo"])
def test_a_taxonomy_is_valid_and_can_be_added_to(study, ask, tmp_path, caplog, suffix):
    awkward = 'the "wild" <b> & \\ ! {x} ' + BEAST
    (tmp_path / "terms.txt").write_text(lines([*toy.NOUNS, awkward, *(noun for noun, _ in KNOWN), BEAST]))
    out = tmp_path / f"draft.{suffix}"
    ask("taxonomy", "--terms", str(tmp_path / "terms.txt"), "--out", str(out))
    ontology, before = read_ontology(out), out.read_bytes()
    assert {(BEAST, "animal"), (awkward, BEAST)} <= set(ontology.edges())
    if suffix == "obo":
        assert obonet.read_obo(out).number_of_edges() == len(ontology.edges())
    if suffix == "ttl":
        graph = rdflib.Graph().parse(out)
        assert not skosify.check.hierarchy_cycles(graph)
        assert not skosify.check.hierarchical_redundancy(graph)
        assert not skosify.check.preflabel_uniqueness(graph, "shortest")
        assert not [record for record in caplog.records if record.levelname == "WARNING"]
    placed = Results(study.results).taxonomy([DISH], into=out).iloc[0]
    assert (placed["parent"], ontology.labels[placed["parent_id"]]) == ("food", "food")
    with pytest.raises(InputError, match="never altered"):
        ask("taxonomy", "--into", str(out), "--out", str(out), "--force")
    assert out.read_bytes() == before


def test_an_edge_has_its_sentence_and_a_stranger_has_no_parent(study):
    edges = Results(study.results).taxonomy([DISH, "Foods", "qzxv"]).set_index("term")
    assert edges["parent"].to_dict() == {DISH: "Foods", "Foods": "", "qzxv": ""}
    assert "foods such as" in edges.loc[DISH, "sentence"]
    assert ".conllu" in edges.loc[DISH, "document"]


def test_a_list_of_strangers_has_no_edge(study):
    assert set(Results(study.results).taxonomy([nouns[0] for nouns in toy.NOUNS.values()])["parent"]) == {""}


def test_a_synonym_leads_to_its_class(study, tmp_path):
    frames = [
        f'[Term]\nid: X:{at}\nname: kingdom {at}\nsynonym: "{name}" EXACT []\n'
        for at, name in enumerate(toy.NOUNS)
    ]
    (tmp_path / "a.obo").write_text("format-version: 1.2\n\n" + "\n".join(frames))
    edges = Results(study.results).taxonomy([BEAST, DISH], into=tmp_path / "a.obo")
    assert edges["parent_id"].tolist() == ["X:0", "X:1"]


@pytest.mark.parametrize(
    ("terms", "ontology", "message"),
    [
        ("\n", "term\tparent\na\tb\n", "holds no terms"),
        (BEAST, "term\tparent\ncat\tpet\npet\tcat\n", "has a cycle, (cat|pet) → "),
        ("qzxv\nwvvz\n", "term\tparent\ncat\tpet\n", "the corpus has none of the 2 terms"),
    ],
)
def test_what_cannot_be_placed_is_refused(ask, tmp_path, terms, ontology, message):
    (tmp_path / "a.txt").write_text(terms)
    (tmp_path / "b.tsv").write_text(ontology)
    with pytest.raises(InputError, match=message):
        ask(
            "taxonomy",
            "--terms",
            str(tmp_path / "a.txt"),
            "--into",
            str(tmp_path / "b.tsv"),
            "-o",
            str(tmp_path / "c.csv"),
        )
    assert not (tmp_path / "c.csv").exists()


@given(st.dictionaries(st.tuples(*[st.sampled_from("abcdef")] * 2), st.floats(0, 1), min_size=1))
def test_edges_have_no_cycle_and_none_follows_from_others(confidence):
    found = pd.DataFrame(
        [(*edge, value) for edge, value in confidence.items()], columns=["child", "key", "confidence"]
    )
    edges = choose_edges(found, 0.1)
    TopologicalSorter(edges.groupby("child")["key"].agg(set).to_dict()).prepare()
    step = np.zeros((6, 6), int)
    for child, parent in zip(edges["child"], edges["key"], strict=True):
        step["abcdef".index(child), "abcdef".index(parent)] = 1
    assert not (step * sum(np.linalg.matrix_power(step, steps) for steps in range(2, 7))).any()


def test_semevals_metrics():
    gold = [("a", ["x", "y"]), ("b", ["x"]), ("c", ["x"])]
    found = semeval_metrics(gold, {"a": ["z", "X", "y"], "b": ["z", "x"]})
    assert found == pytest.approx({"MAP": 100 * 7 / 15 / 3, "MRR": 50 / 3, "P@5": 50 / 3})


@needs_shared
@pytest.mark.parametrize(
    ("task", "expected"), [("1A.english", (8.78, 21.40)), ("2A.medical", (28.93, 35.80))]
)
def test_semevals_published_baseline(task, expected):
    training, test = (
        read_gold(*(SHARED / f"discovery/{task}.{part}.{file}.txt" for file in ("data", "gold")))
        for part in ("training", "test")
    )
    commonest = pd.Series([each for _, parents in training for each in parents]).value_counts().index[:15]
    found = semeval_metrics(test, {term: list(commonest) for term, _ in test})
    assert (found["MAP"], found["MRR"]) == pytest.approx(expected, abs=0.01)


@needs_shared
def test_an_ontology_reads_the_same_as_obo_and_as_owl():
    obo, owl = (
        read_ontology(SHARED / f"taxonomies/DO_infectious_disease_slim.{suffix}") for suffix in ("obo", "owl")
    )
    assert set(obo.edges()) == set(owl.edges())
    assert len(obo.edges()) > 500


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.txt", "café au lait\r\n\r\n 1,4-dioxane \r\n", "utf-16"),
        ("a.txt", "café au lait\tConcept\n1,4-dioxane\tEntity", "utf-8-sig"),
        ("a.csv", 'id;Term\n1;café au lait\n2;"1,4-dioxane"\n', "cp1252"),
        ("a.csv", 'My list\n\nTerm,note\ncafé\u00a0au lait,a drink\n"1,4-dioxane",\n', "utf-8"),
        ("a.csv", "ID;Preferred label;Notes\nT001;café au lait;x\nT002;1,4-dioxane;\n", "utf-8"),
        ("a.csv", "Source;Term (English)\nmenu;café au lait\nlab;1,4-dioxane\n", "utf-8"),
        ("a.csv", "Code;Benennung\nA1;café au lait\nB2;1,4-dioxane\n", "utf-8"),
        ("a.tsv", "FOOD:4\tcafé au lait\nCHEBI:47032\t1,4-dioxane\n", "utf-8"),
        ("a.txt", "1. café au lait\n2) 1,4-dioxane\n", "utf-8"),
        ("a.md", "# Terms\n\n- café au lait\n- 1,4-dioxane\n", "utf-8"),
        ("a.csv", 'term\ncafé au lait\n"1,4-dioxane"\n', "utf-8"),
    ],
)
def test_lists_as_people_save_them(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_terms(tmp_path / name) == ["café au lait", "1,4-dioxane"]


@pytest.mark.parametrize("terms", [["CD4", "CD8"], ["1. FC Köln", "club"], ["serial number", "bar code"]])
def test_terms_that_look_like_ids_or_numbers_are_kept(tmp_path, terms):
    (tmp_path / "a.tsv").write_text(lines(f"{term}\tabout {term}" for term in terms))
    assert read_terms(tmp_path / "a.tsv") == terms


def test_an_abbreviation_in_brackets_is_no_part_of_a_term(study):
    typed = ["chronic kidney disease (CKD)", "iridium (III)", "bank (finance)", "type 2 (NIDDM) diabetes"]
    expected = ["chronic kidney disease", "iridium iii", "bank finance", "type 2 niddm diabetes"]
    assert Results(study.results).search.keys(typed).to_pylist() == expected


def test_a_listed_head_decides_though_the_list_has_no_compound(study, ask):
    beast, dish = toy.NOUNS["animal"][1], toy.NOUNS["food"][1]
    (study.folder / "compounds.txt").write_text(f"{beast} {dish}\n{dish} {beast}\n{beast}, {dish}\n")
    rows = json.loads(ask("classify", "--terms", "compounds.txt", "-n", "1", "-f", "json").stdout)
    assert [row["class"] for row in rows] == ["food", "animal", "animal"]
    assert all(row["features"].startswith("head=") for row in rows)


def test_explain_after_new_text_and_a_run_of_discovery_alone(tmp_path):
    study = Study(tmp_path, measures=["blend"])
    study.run("unsupervised", "discovery")
    assert "blend" in Results(study.results).explain(DISH, "food")
    (tmp_path / "corpus/2.conllu").write_text(toy.conllu(toy.corpus(100, 2)))
    study.run("discovery")
    parts = Results(study.results).explain(DISH, "food")
    assert "blend" not in parts
    assert DISH in parts["support"]["sentence"][0]


def test_an_encoder_in_a_folder_is_used_until_the_study_drops_it(study, monkeypatch):
    modules = pytest.importorskip("sentence_transformers.sentence_transformer.modules")
    from sentence_transformers import SentenceTransformer

    words = [*toy.NOUNS, *(noun for nouns in toy.NOUNS.values() for noun in nouns), "class", "of"]
    SentenceTransformer(modules=[modules.BoW(words)]).save(str(study.folder / "encoder"))
    plain = Results(study.results).hypernyms(f"qzxv {DISH}")
    study.run("discovery", keys={"discovery": study.keys["discovery"] | {"encoder": "encoder"}})
    assert study.table("hypernym_discovery")["system"].iloc[-1] == "search, with examples, with the encoder"
    assert not Results(study.results).hypernyms(f"qzxv {DISH}").equals(plain)
    with monkeypatch.context() as patched:  # listed terms are stored, even those that the corpus lacks
        patched.setattr("kindof.discovery.encoder.load_encoder", None)
        assert len(Results(study.results).hypernyms("class of food"))
    study.run("discovery")
    pd.testing.assert_frame_equal(Results(study.results).hypernyms(f"qzxv {DISH}"), plain)
