"""Typed words reach the tokens that were written so, and answers are spelled as the corpus spells them."""

import json

import pytest
from typer.testing import CliRunner

import toy
from kindof import Results
from kindof.commands.app import app
from kindof.corpus.lookup import Lookup
from stages import tokens, vocabulary
from studies import Study

TYPES = {
    "species:specie/NOUN": 150,
    "Species:species/PROPN": 4,
    "specie:specie/NOUN": 1,
    "mathematics:mathematic/NOUN": 5,
    "dog/NOUN": 5,
    "dogs:dog/NOUN": 20,
    "found:find/VERB": 90,
    "find/VERB": 9,
    "found/VERB": 3,
    "saw:see/VERB": 90,
    "see/VERB": 90,
    "saw/NOUN": 3,
    "كتاب:كِتَاب/NOUN": 5,
}


@pytest.fixture(scope="module")
def lookup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    sentences = [toy.sentence(f"{token}/0/root") for token, count in TYPES.items() for _ in range(count)]
    return Lookup(**vocabulary(folder, [tokens(folder, toy.conllu(sentences))], 3))


@pytest.mark.parametrize(
    ("typed", "word", "shown"),
    [
        ("Species", "specie-n", "species-n"),
        ("mathematics", "mathematic-n", "mathematics-n"),
        ("dogs", "dog-n", "dog-n"),
        ("found-v", "found-v", "found-v"),
        ("saw", "saw-n", "saw-n"),
        ("saw-v", "see-v", "see-v"),
        ("bird species", "bird_specie-n", "bird_species-n"),
        ("كتاب", "كِتَاب-n", "كتاب-n"),
        ("qzxv", "qzxv-n", "qzxv-n"),
    ],
)
def test_a_typed_word_and_how_it_is_shown(lookup, typed, word, shown):
    assert lookup.resolve([lookup.tagged(typed)]).to_pylist() == [word]
    assert lookup.spelled([word]).to_pylist() == [shown]


def test_answers_hold_each_spelling_once_and_a_lexicon_keeps_its_own(lookup):
    assert sorted(lookup.spelled(lookup.like("dog-n")).to_pylist()) == [
        "mathematics-n",
        "saw-n",
        "species-n",
        "كتاب-n",
    ]
    listed = {"specie-n", "species-n", "mathematic-n"}
    assert lookup.spelled(["specie-n", "mathematic-n"], listed).to_pylist() == ["species-n", "mathematic-n"]


def test_a_mangled_lemma_changes_no_answer(tmp_path):
    beast = toy.NOUNS["animal"][0]
    classes = {"classes": [{"name": "own", "path": "classes.csv"}], "seeds": 1, "rounds": 5, "test_types": 10}
    study = Study(tmp_path, contexts=["dep"], measures=["blend", "cosine"], acquisition=classes)
    (tmp_path / "classes.csv").write_text(
        "".join(f"{noun},{name}\n" for name, nouns in toy.NOUNS.items() for noun in nouns[1:])
    )
    for file in (tmp_path / "corpus").iterdir():
        text = file.read_text().replace("\tanimal\tNOUN", "\tanima\tNOUN")
        file.write_text(text.replace(f"\t{beast}\tNOUN", f"\t{beast[:-1]}\tNOUN"))
    study.run("unsupervised", "results/toy/acquisition/proposals/own.csv")
    results = Results(study.results)
    assert study.table()["coverage"].min() == 1
    assert results.hypernyms(beast, "blend", top=1)[["word", "hypernym"]].to_numpy().tolist() == [
        [f"{beast}-n", "animal-n"]
    ]
    assert results.explain(beast, "animal")["sentences"][["x", "y"]].to_numpy().tolist() == [
        [beast, "animal"]
    ]
    assert f"\n{beast},animal," in (study.results / "acquisition/proposals/own.csv").read_text()
    answer = CliRunner().invoke(
        app, ["classify", beast, "-r", str(study.results), "-f", "json"], catch_exceptions=False
    )
    assert {"word": beast, "class": "animal", "basis": "corpus and morphology"}.items() <= json.loads(
        answer.stdout
    )[0].items()
