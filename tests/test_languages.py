"""German, a language of the user's own, one without a folder, and a user's own patterns and counts."""

import random
import re

import pandas as pd
import pytest

import toy
from kindof import InputError, Results
from kindof.corpus.language import require_language_of_parsed
from kindof.discovery.grammar import Grammar
from kindof.languages.compounds import Compounds
from kindof.languages.language import Language, built_in_folders, read_words
from kindof.patterns.given import read_counts
from kindof.patterns.templates import read_patterns
from stages import ENGLISH, ROOT, language_keys, matches_in, term_search, tokens
from studies import Study

GERMAN = Language.listed(language_keys("de")[0])
# Tagged words; then each word's head and relation in UD and in TIGER; then the pairs.
CASES = [
    (
        "Tiere:tier/NOUN wie/ADP Hunde:hund/NOUN ,/PUNCT Katzen:katze/NOUN und/CCONJ Mäuse:maus/NOUN "
        "schlafen/VERB",
        "8/nsubj 3/case 1/nmod 5/punct 3/conj 7/cc 3/conj 0/root",
        "8/sb 3/cm 1/cc 3/punct 3/cj 5/cd 6/cj 0/root",
        {"hund tier", "katze tier", "maus tier"},
    ),
    (
        "Die/DET Eiche/NOUN ist:sein/AUX ein/DET Baum/NOUN",
        "2/det 5/nsubj 5/cop 5/det 0/root",
        "2/nk 3/sb 0/root 5/nk 3/pd",
        {"eiche baum"},
    ),
    (
        "Der/DET Wal/NOUN ist:sein/AUX kein/DET Fisch/NOUN",
        "2/det 5/nsubj 5/cop 5/det 0/root",
        "2/nk 3/sb 0/root 5/nk 3/pd",
        set(),
    ),
    (
        "Geigen:geige/NOUN und/CCONJ andere/ADJ Instrumente:instrument/NOUN klingen/VERB",
        "5/nsubj 4/cc 4/amod 1/conj 0/root",
        "5/sb 1/cd 4/nk 2/cj 0/root",
        {"geige instrument"},
    ),
    (
        "Die/DET Tanne/NOUN gehört:gehören/VERB zu/ADP den/DET Pflanzen:pflanze/NOUN",
        "2/det 3/nsubj 0/root 6/case 6/det 3/obl",
        "2/nk 3/sb 0/root 3/op 6/nk 4/nk",
        {"tanne pflanze"},
    ),
    (
        "Brie/NOUN ist:sein/AUX eine/DET Art/NOUN von/ADP Käse/NOUN",
        "4/nsubj 4/cop 4/det 0/root 6/case 4/nmod",
        "2/sb 0/root 4/nk 2/pd 4/pg 5/nk",
        {"brie käse"},
    ),
]


def parsed(words, tree):
    return toy.sentence(" ".join(map("/".join, zip(words.split(), tree.split(), strict=True))))


def pairs_in(rows):
    return {f"{row['x']} {row['y']}" for row in rows}


def german_text(copies=30):
    return toy.conllu([parsed(words, tree) for words, tree, *_ in CASES] * copies)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0][:20])
@pytest.mark.parametrize("scheme", [1, 2], ids=["UD", "TIGER"])
def test_german_patterns(tmp_path, case, scheme):
    part = tokens(tmp_path, toy.conllu([parsed(case[0], case[scheme])]))
    assert pairs_in(matches_in(part, "de")) == case[-1]
    assert matches_in(part, "en") == []


@pytest.mark.parametrize(
    ("word", "heads"),
    [
        ("apfelbaum", ["baum"]),
        ("hundehütte", ["hütte"]),
        ("schreibtisch", ["tisch"]),
        ("bundeskanzleramt", ["kanzleramt", "amt"]),
        ("mannschaft", []),
        ("traum", []),
        ("qzxvbaum", []),
    ],
)
def test_compounds(word, heads):
    nouns = "amt baum raum apfel hund hütte tisch mann schaft bund kanzler kanzleramt traum"
    assert Compounds([*(f"{noun}-n" for noun in nouns.split()), "schreiben-v"], GERMAN).heads(word) == heads


def test_a_german_search_uses_matches_and_compounds(tmp_path):
    found = term_search(tmp_path, german_text(), "de").hypernyms(["Hunde", "Eichenbaum", "Tannenbaum"], top=1)
    assert found["answer"].tolist() == ["Tiere", "Baum", "Baum"]


def test_the_language_that_the_manual_adds(tmp_path):
    words, patterns = re.findall(r"```yml\n(.*?)```", (ROOT / "docs/languages.md").read_text(), re.DOTALL)[
        -2:
    ]
    (tmp_path / "words.yaml").write_text(words)
    (tmp_path / "patterns.yaml").write_text(patterns)
    sentence = parsed(
        "des/DET animaux:animal/NOUN domestiques/ADJ tels/ADJ que/ADP le/DET chat/NOUN persan/ADJ "
        "et/CCONJ le/DET chien/NOUN",
        "2/det 0/root 2/amod 2/amod 7/case 7/det 4/obl 7/amod 11/cc 11/det 7/conj",
    )
    rows = matches_in(tokens(tmp_path, toy.conllu([sentence])), "fr", tmp_path)
    assert pairs_in(row for row in rows if row["whole"]) == {
        "chat_persan animal_domestiques",
        "chien animal_domestiques",
    }
    assert "chat animal" in pairs_in(rows)
    french = Grammar(None, Language.listed(read_words(tmp_path, "fr")))
    assert french.heads("cancer primitif de la peau") == ["cancer primitif", "cancer"]


def test_the_manual_explains_every_key_of_a_language():
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs/languages.md").read_text()))
    assert set(Language.__dataclass_fields__) - {"code"} <= named
    assert set(built_in_folders()) == {"de", "en"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("as: X such as", "needs one hyponym"),
        ("as: Y such as Z", "unknown slot or list 'Z'"),
        ("as: Y BE X", "unknown slot or list 'BE'"),
        ("as: Y of? X", "a word that must be there"),
        ("as: Y is S", "S must come first"),
        ("as: {templates: Y as X, precision: 7}", "precision must be"),
        ("as: {template: Y as X}", "did you mean 'templates'"),
        ("Y such as X", "must give each pattern a name"),
        ("as: [", "not valid YAML"),
    ],
)
def test_a_faulty_pattern_file_is_refused(tmp_path, text, cause):
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(InputError, match=f"own.yaml.*{cause}"):
        read_patterns(tmp_path / "own.yaml")


def test_parsed_text_in_another_language_is_refused_but_made_up_text_is_not(tmp_path):
    (tmp_path / "de.conllu").write_text(german_text())
    with pytest.raises(InputError, match="set `language: de`"):
        require_language_of_parsed([tmp_path / "de.conllu"], "en", ENGLISH["common"], "conllu", None)
    require_language_of_parsed([tmp_path / "de.conllu"], "de", [], "conllu", None)
    (tmp_path / "none.conllu").write_text(toy.conllu(toy.random_trees(0, 200)))
    require_language_of_parsed([tmp_path / "none.conllu"], "en", ENGLISH["common"], "conllu", None)


@pytest.mark.parametrize(
    "text", ["Hot Dog\tfood\t3\ncat\tpet\t1\n", "hypernym,hyponym,count\nfood,hot dog,3\npet,cat,1\n"]
)
def test_own_counts_as_people_save_them(tmp_path, text):
    (tmp_path / "counts.txt").write_text(text)
    assert read_counts(tmp_path / "counts.txt").to_pydict() == {
        "x": ["hot_dog", "cat"],
        "y": ["food", "pet"],
        "count": [3, 1],
    }


def test_a_count_that_may_be_one_or_a_thousand_is_refused(tmp_path):
    (tmp_path / "counts.tsv").write_text("dog\tpet\t3\ncat\tpet\t1,000\n")
    with pytest.raises(InputError, match="tsv:2: a count must be a whole number"):
        read_counts(tmp_path / "counts.tsv")


def test_own_patterns_and_counts_run_and_run_again(tmp_path):
    study = Study(
        tmp_path,
        measures=["cosine", "hearst_count"],
        patterns=["builtin", "own.yaml"],
        pattern_counts=["corpus", "counts.tsv"],
    )
    beast, dish = toy.NOUNS["animal"][0], toy.NOUNS["food"][0]
    extra = toy.sentence(f"{beast}/NOUN/0/root ,/PUNCT/1/punct being/VERB/1/acl a/DET/5/det tool/NOUN/3/obj")
    (tmp_path / "corpus/2.conllu").write_text(toy.conllu([extra] * 4))
    (tmp_path / "own.yaml").write_text(
        re.findall(r"```yml\n(.*?)```", (ROOT / "docs/languages.md").read_text(), re.DOTALL)[0]
    )
    (tmp_path / "counts.tsv").write_text(f"{dish}\ttool\t7\n{beast}\ttool\t2\n")
    assert f"{dish} is a kind of tool, by 7 matches" in study.run("unsupervised")
    found = Results(study.results).score([(beast, "tool"), (dish, "tool"), (dish, "food")], "hearst_count")[
        "hearst_count"
    ]
    assert (found[0], found[1], found[2] > 0) == (4 + 2, 7, True)
    (tmp_path / "own.yaml").write_text("# a comment\n" + (tmp_path / "own.yaml").read_text())
    assert study.pending() == {}
    (tmp_path / "own.yaml").write_text("as: Y as X")
    pending = study.pending()
    assert (pending["match"], pending["score"], "count" in pending) == (1, 1, False)


def test_a_language_without_a_folder_or_pairs_gets_the_valid_scorers_and_a_report(tmp_path):
    source = {"path": "corpus", "format": "conllu", "language": "fi", "check_language": False}
    study = Study(
        tmp_path, corpus=[source], measures=["inv_cl", "blend", "hearst_count"], datasets=["WordNetPairs"]
    )
    output = study.run()
    assert "no patterns for language 'fi', so these are left out: blend, hearst_count, discovery" in output
    assert "left out as English: WordNetPairs" in output
    assert not (study.results / "downloads").exists()
    assert "no patterns for language" in (study.results / "report.html").read_text()
    results = Results(study.results)
    assert results.scorers == ["inv_cl"]
    assert results.hypernyms(toy.NOUNS["food"][0], top=1)["hypernym"].tolist() == ["food-n"]


def test_a_german_study(tmp_path):
    study = Study(
        tmp_path, corpus=[{"path": "de.conllu", "format": "conllu", "language": "de"}], measures=["blend"]
    )
    (tmp_path / "de.conllu").write_text(german_text())
    true = [("Hund", "Tier"), ("Eiche", "Baum"), ("Geige", "Instrument"), ("Tannenbaum", "Baum")]
    false = [(y, x) for x, y in true] + [("Hund", "Katze"), ("Geige", "Baum")]
    rows = [(*pair, "HYP") for pair in true] + [(*pair, "RANDOM") for pair in false]
    random.Random(0).shuffle(rows)
    pd.DataFrame(rows).to_csv(tmp_path / "gold.txt", sep="\t", index=False, header=False)
    study.run("unsupervised", keys={"datasets": [{"name": "gold", "path": "gold.txt", "hypernym": "HYP"}]})
    tested = study.table().query("split == 'test' and versus == 'all'").iloc[0]
    assert (tested["coverage"], tested["ap_at_all"] > 0.9) == (1, True)
