"""Terms are kept whole, and what looks like a match but is none is left out."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import toy
from kindof.discovery.abbreviations import long_form
from kindof.discovery.explanation import supporting_matches
from kindof.discovery.grammar import Grammar
from kindof.discovery.search import GOOD_CONFIDENCE
from kindof.discovery.terminology import main_terms
from kindof.discovery.universe import Universe
from kindof.discovery.votes import Queries, mentions
from kindof.discovery.wording import Wording, compared
from kindof.languages.language import Language
from stages import ENGLISH, matches_in, term_search, tokens

GRAMMAR = Grammar(None, Language.listed(ENGLISH))
PHRASES = {
    "chronic obstructive pulmonary disease": "chronic/ADJ obstructive/ADJ pulmonary/ADJ disease/NOUN",
    "non-small cell lung cancer": "non/ADJ -/ADJ small/ADJ cell/NOUN lung/NOUN cancer/NOUN",
    "B-cell lymphoma": "B/NOUN -/PUNCT cell/NOUN lymphoma/NOUN",
    "type 2 diabetes": "type/NOUN 2/NUM diabetes/NOUN",
    "T-shirt": "T/NOUN -/PUNCT shirt/NOUN",
    "cone-rod dystrophy 1": "cone/NOUN -/PUNCT rod/NOUN dystrophy/NOUN 1/NUM",
}


def flat(text):
    """A sentence whose last noun before `is` is the subject, and whose other words hang on their
    neighbours.
    """
    words = [token.split("/") for token in text.split()]
    verb = [form for form, _ in words].index("is") + 1
    subject = max(
        at
        for at, (_, tag) in enumerate(
            words[: words.index(["(", "PUNCT"]) if ["(", "PUNCT"] in words else verb], 1
        )
        if tag == "NOUN"
    )
    last = max(at for at, (_, tag) in enumerate(words, 1) if tag == "NOUN")
    heads = {subject: (verb, "nsubj"), verb: (0, "root"), last: (verb, "attr")}
    return [
        (form, form.lower(), tag, *heads.get(at, (subject if at < verb else last, "compound")))
        for at, (form, tag) in enumerate(words, 1)
    ]


@pytest.fixture(scope="module")
def search(tmp_path_factory):
    sentences = [
        flat(f"{phrase} is/AUX a/DET genetic/ADJ disorder/NOUN ./PUNCT") for phrase in PHRASES.values()
    ]
    sentences.append(
        flat("cystic/ADJ fibrosis/NOUN (/PUNCT CF/PROPN )/PUNCT is/AUX an/DET illness/NOUN ./PUNCT")
    )
    text = "# newdoc id = leaflet\n" + toy.conllu(sentences * 4)
    return term_search(tmp_path_factory.mktemp("terms"), text)


@pytest.mark.parametrize("term", PHRASES)
def test_a_term_is_whole_and_finds_a_hypernym_of_two_words(search, term):
    assert term in set(main_terms(search.index)["term"])
    found = search.hypernyms([term]).set_index("answer")
    assert found.loc["genetic disorder", "basis"] == "matched"
    assert found.loc["genetic disorder", "count"] == 24


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Thrush, Oral", "oral thrush"),
        ("Thrush,oral", "oral thrush"),
        ("Leukemia, Myeloid, Acute", "acute myeloid leukemia"),
        ("Leukemia, Acute (AL)", "acute leukemia"),
        ("loss of appetite, severe", "severe loss of appetite"),
        ("Diabetes, Type 2", "type 2 diabetes"),
        ("cone-rod dystrophy, 1", "cone rod dystrophy 1"),  # as the corpus has it
        ("hand, foot and mouth disease", "hand foot and mouth disease"),
        ("dystonia, early with lesions", "dystonia early with lesions"),
        ("1,4-dioxane", "1 4 dioxane"),
        ("N,N-dimethylglycine", "n n dimethylglycine"),
        ("bank (finance, law)", "bank finance law"),
    ],
)
def test_a_thesauruss_inverted_term_is_turned_round(search, typed, meant):
    assert search.keys([typed, "T-shirt"]).to_pylist() == [meant, "t shirt"]


def test_an_inverted_term_gets_the_same_answers(search):
    inverted, plain = (search.hypernyms([term]) for term in ("Lymphoma, B-Cell", "B-cell lymphoma"))
    assert "genetic disorder" in set(plain["answer"])
    assert inverted.drop(columns="query").equals(plain.drop(columns="query"))


def test_a_spelling_has_the_votes_of_all_its_tags(tmp_path):
    spellings = ["DNA/NOUN", "DNA/PROPN"] * 3 + ["dna/NOUN"] * 4
    sentences = [flat(f"matter/NOUN is/AUX {spelling} ./PUNCT") for spelling in spellings]
    terms = term_search(tmp_path, toy.conllu(sentences)).index.table["term"].to_pylist()
    assert sorted(terms) == ["DNA", "matter"]


def test_a_term_is_found_however_it_is_typed(search):
    typed = ["non-small cell lung cancer", "Non Small-Cell  Lung Cancer", "non_small_cell_lung_cancer-n"]
    assert search.absent(typed) == []
    best = search.hypernyms(typed, top=1)
    assert best["confidence"].tolist() == pytest.approx([best["confidence"][0]] * 3, abs=1e-4)
    assert best["confidence"][0] > GOOD_CONFIDENCE


def test_an_abbreviation_has_its_long_forms_matches_with_their_document(search):
    assert main_terms(search.index).set_index("term").loc["cystic fibrosis", "abbreviation"] == "CF"
    assert search.judged("CF", "illness")["basis"].tolist() == ["matched"]
    [match] = supporting_matches(search, "CF", "illness", 5).itertuples()
    assert (match.sentence, match.count) == ("cystic fibrosis (CF) is an illness.", 4)
    assert "leaflet" in match.document


def test_a_terms_sentence_votes_for_the_terms_in_it_the_nearest_most(search):
    universe = Universe(search.index, ["qzxv"])
    votes = mentions(Queries(universe, universe.ids(["t shirt", "qzxv", "cf"]), None)).toarray()
    phrase, noun, illness = votes[:, universe.ids(["genetic disorder", "disorder", "illness"])].T
    assert phrase[0] > noun[0] > illness[0] == 0
    assert not votes[1].any()
    assert illness[2] > noun[2] == 0


def test_wording_is_compared_word_by_word(search):
    universe = Universe(search.index, [])
    query, terms = (
        Wording(universe, keys) for keys in (["red qzxv oak"], ["qzxv oak", "old red qzxv oak", "elm"])
    )
    found = compared(query, terms, np.zeros(3, int), np.arange(3))
    assert found["share_of_query"] == pytest.approx([2 / 3, 1, 0])
    assert found["like_its_words"] == pytest.approx([1, 3 / 4, 0])
    assert found["ends_query"].tolist() == [True, False, False]
    assert found["query_is_its_head"].tolist() == [False, True, False]


def test_what_stands_in_for_an_unknown_term_is_named(search):
    assert search.stand_in("qzxv B-cell lymphoma") == "B-cell lymphoma"
    assert search.stand_in("qzxv") is None
    assert set(search.hypernyms(["qzxv B-cell lymphoma"])["basis"]) == {"head word"}
    support = supporting_matches(search, "qzxv B-cell lymphoma", "banana disorder", 1)
    assert support[["through", "x", "y"]].to_numpy().tolist() == [
        ["head word", "B-cell lymphoma", "genetic disorder"]
    ]


@pytest.mark.parametrize(
    ("key", "noun"),
    [
        ("disease of lung", "disease"),
        ("cone rod dystrophy 1", "dystrophy"),
        ("diabetes type 2", "diabetes"),
        ("hepatitis b", "hepatitis"),
    ],
)
def test_heads(key, noun):
    assert GRAMMAR.head_noun(key) == noun


def test_a_subtype_is_a_kind_of_its_type():
    assert GRAMMAR.heads("neuropathy type 1a") == ["neuropathy type 1", "neuropathy"]


def test_a_denial_is_no_kind_of_what_it_denies():
    assert {"lung cancer", "small cell lung cancer"} & set(GRAMMAR.heads("non small cell lung cancer")) == {
        "lung cancer"
    }


@given(st.lists(st.sampled_from(["a", "of", "type", "2", "cell", "non", "lung", "ii"]), max_size=7))
def test_a_head_is_shorter_than_its_term(words):
    assert all(0 < len(head.split()) < len(words) for head in GRAMMAR.heads(" ".join(words)))


@pytest.mark.parametrize(
    ("short", "before", "expected"),
    [
        ("NSCLC", "patients with non-small cell lung cancer", "non-small cell lung cancer"),
        (
            "SSRIs",
            "we gave selective serotonin reuptake inhibitors",
            "selective serotonin reuptake inhibitors",
        ),
        ("USA", "bought from Sigma", None),
    ],
)
def test_long_forms(short, before, expected):
    assert long_form(short, before) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The/DET/2/det tumor/NOUN/3/nsubj is/AUX/0/root 2/NUM/5/nummod centimeters:centimeter/NOUN/3/attr",
        "cancer/NOUN/0/root that/PRON/3/nsubj is/AUX/1/relcl receptor/NOUN/5/npadvmod positive/ADJ/3/acomp",
    ],
)
def test_a_measure_or_a_modifier_is_no_hypernym(tmp_path, text):
    assert matches_in(tokens(tmp_path, toy.conllu([toy.sentence(text)]))) == []
