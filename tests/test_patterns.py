import re

import pytest

import toy
from stages import SHARED, matches_in, needs_shared, tokens

# Tagged words; then each word's head and relation in UD, in spaCy's scheme and in WaCky's; then the pairs.
CASES = {
    "such as, with coordination": (
        "animals:animal/NOUN such/ADJ as/ADP cats:cat/NOUN ,/PUNCT "
        "dogs:dog/NOUN and/CCONJ mice:mouse/NOUN sleep/VERB",
        "9/nsubj 4/case 2/fixed 1/nmod 6/punct 4/conj 8/cc 4/conj 0/root",
        "9/nsubj 3/amod 1/prep 3/pobj 4/punct 4/conj 6/cc 6/conj 0/root",
        "9/SBJ 3/DEP 1/NMOD 3/PMOD 4/P 4/COORD 4/CC 4/COORD 0/ROOT",
        {"cat animal", "dog animal", "mouse animal"},
    ),
    "including, with a whole term": (
        "trees:tree/NOUN including:include/VERB silver/NOUN birches:birch/NOUN grow/VERB",
        "5/nsubj 4/case 4/compound 1/nmod 0/root",
        "5/nsubj 1/prep 4/compound 2/pobj 0/root",
        "5/SBJ 1/NMOD 4/NMOD 2/PMOD 0/ROOT",
        {"birch tree", "silver_birch tree"},
    ),
    "and other": (
        "iron/NOUN ,/PUNCT tin/NOUN and/CCONJ other/ADJ metals:metal/NOUN melt/VERB",
        "7/nsubj 3/punct 1/conj 6/cc 6/amod 1/conj 0/root",
        "7/nsubj 1/punct 1/conj 3/cc 6/amod 3/conj 0/root",
        "7/SBJ 1/P 1/COORD 1/CC 6/NMOD 1/COORD 0/ROOT",
        {"iron metal", "tin metal"},
    ),
    "is a, with a distant subject": (
        "the/DET oak/NOUN of/ADP legend/NOUN is:be/AUX a/DET tree/NOUN",
        "2/det 7/nsubj 4/case 2/nmod 7/cop 7/det 0/root",
        "2/det 5/nsubj 2/prep 3/pobj 0/root 7/det 5/attr",
        "2/NMOD 5/SBJ 2/NMOD 3/PMOD 0/ROOT 7/NMOD 5/PRD",
        {"oak tree"},
    ),
    "is a kind of": (
        "brie/NOUN is:be/AUX a/DET kind/NOUN of/ADP cheese/NOUN",
        "4/nsubj 4/cop 4/det 0/root 6/case 4/nmod",
        "2/nsubj 0/root 4/det 2/attr 4/prep 5/pobj",
        "2/SBJ 0/ROOT 4/NMOD 2/PRD 4/NMOD 5/PMOD",
        {"brie cheese"},
    ),
    "is not a": (
        "a/DET whale/NOUN is:be/AUX not/PART a/DET fish/NOUN",
        "2/det 6/nsubj 6/cop 6/advmod 6/det 0/root",
        "2/det 3/nsubj 0/root 3/neg 6/det 3/attr",
        "2/NMOD 3/SBJ 0/ROOT 3/VMOD 6/NMOD 3/PRD",
        set(),
    ),
    "no X is a": (
        "no/DET whale/NOUN is:be/AUX a/DET fish/NOUN",
        "2/det 5/nsubj 5/cop 5/det 0/root",
        "2/det 3/nsubj 0/root 5/det 3/attr",
        "2/NMOD 3/SBJ 0/ROOT 5/NMOD 3/PRD",
        set(),
    ),
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("scheme", ["UD", "spaCy", "WaCky"])
def test_each_scheme_of_trees(tmp_path, scheme, case):
    words, *trees, expected = CASES[case]
    tree = trees[["UD", "spaCy", "WaCky"].index(scheme)]
    sentence = toy.sentence(" ".join(map("/".join, zip(words.split(), tree.split(), strict=True))))
    layout = "wacky" if scheme == "WaCky" else "conllu"
    rows = matches_in(tokens(tmp_path, getattr(toy, layout)([sentence] * 2), layout))
    assert {f"{row['x']} {row['y']}" for row in rows} == expected
    written = re.sub(" ([,.])", r"\1", " ".join(token[0] for token in sentence))
    assert all((row["count"], row["sentence"]) == (2, written) for row in rows)


def test_no_match_crosses_a_sentence(tmp_path):
    sentences = [
        toy.sentence("animals/NOUN/0/root"),
        toy.sentence("such/ADJ/3/case as/ADP/1/fixed cats/NOUN/0/root"),
    ]
    assert matches_in(tokens(tmp_path, toy.conllu(sentences))) == []


@needs_shared
def test_a_real_ud_treebank(tmp_path):
    rows = matches_in(tokens(tmp_path, SHARED / "treebank" / "en_ewt-ud-dev.conllu"))
    assert {"such as", "is a", "and other"} <= {row["pattern"] for row in rows}
