from math import log

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import sparse

import toy
from kindof import InputError, Results
from kindof.acquisition import simple
from kindof.acquisition.classes import write_own_classes
from kindof.acquisition.collapse import collapse
from kindof.acquisition.combined import Profiles
from kindof.acquisition.concordance import write_instances
from kindof.acquisition.instances import REACH, Instances
from kindof.acquisition.morphology import Morphology
from kindof.acquisition.protocol import Scheme, partition
from kindof.acquisition.training import train
from kindof.acquisition.tree import class_levels
from kindof.corpus.shards import shards_in
from kindof.evaluation.wordnet.convert import write_synsets
from kindof.evaluation.wordnet.graph import WordNet
from kindof.storage.layout import Layout
from stages import ENGLISH, tokens, vocabulary
from toy_wordnet import write_wordnet


def flat(text):
    return toy.sentence(" ".join(f"{token}/0/dep" for token in text.split()))


def instances_of(folder, parts, table):
    folder.mkdir(exist_ok=True)
    (folder / "own.tsv").write_text(table)
    write_own_classes(file=folder / "own.tsv", table=folder / "own.parquet", reading={})
    files = Layout(folder).instance_files()
    files["nouns"].parent.mkdir()
    listed = {"class_tables": [folder / "own.parquet"], "min_feature_count": 2}
    write_instances(parts=parts, **vocabulary(folder, parts), **files, **listed, name_words=ENGLISH)
    return Scheme(folder / "own.parquet", Instances(**files))


TABLE = "".join(f"{noun}\t{name}\n" for name, nouns in toy.NOUNS.items() for noun in [name, *nouns])


def test_compounds_names_and_numbers_become_one_token(tmp_path):
    sentences = [
        flat(
            "Mr./PROPN Smith/PROPN ,/PUNCT of/ADP Procter/PROPN &/CCONJ Gamble/PROPN &/CCONJ 12/NUM two/NUM"
        ),
        flat("Acme/PROPN Corp./PROPN sells:sell/VERB sports:sport/NOUN cars:car/NOUN car/NOUN"),
        flat("company/NOUN car/NOUN companies:company/NOUN"),
    ]
    (shard,) = shards_in([tokens(tmp_path, toy.conllu(sentences))])
    found = collapse(shard, pa.array(["sports_car", "car_company"]), lambda nouns: nouns, ENGLISH)
    assert found.labels.take(found.label).to_pylist() == [
        *("PERSON:PROPN", "of:ADP", "procter_&_gamble:PROPN", "&:CCONJ", "NUMBER:NUM", "two:NUM"),
        *("COMPANY:PROPN", "sell:VERB", "sports_car:NOUN", "car:NOUN", "company:NOUN", "car_company:NOUN"),
    ]
    assert found.plural[8:].tolist() == [True, False, False, True]
    assert np.flatnonzero(found.upper).tolist() == [0, 2, 6]


def test_a_window_stays_in_its_sentence_and_rare_words_hold_their_place(tmp_path):
    sentences = [flat("a/DET rare/ADJ cat/NOUN ,/PUNCT a/DET"), flat("a/DET dog/NOUN")]
    instances = instances_of(tmp_path, [tokens(tmp_path, toy.conllu(sentences))], "cat,x\ndog,y").instances
    assert instances.features.to_pylist() == ["a:DET"]
    assert instances.around[0, REACH - 3 : REACH + 2].tolist() == [-1, 0, -1, 0, -1]
    assert instances.counts(slice(None), 2, 2).toarray().tolist() == [[2], [1]]


def test_sharding_changes_no_instance(tmp_path):
    sentences = toy.corpus(8000)
    whole = instances_of(tmp_path / "a", [tokens(tmp_path, toy.conllu(sentences))], TABLE)
    instances_of(tmp_path / "b", [tokens(tmp_path, toy.conllu(sentences[at::3])) for at in (2, 0, 1)], TABLE)
    assert len(whole.instances.noun) < whole.instances.nouns["count"].sum()
    assert (tmp_path / "a/acquisition/instances.npz").read_bytes() == (
        tmp_path / "b/acquisition/instances.npz"
    ).read_bytes()


def test_no_test_noun_trains_and_none_is_ambiguous(tmp_path):
    ambiguous = toy.NOUNS["food"][:15]
    table = "Nouns\nNoun;Class\n" + (
        TABLE + "".join(f"{noun.title()}\tTool\n" for noun in ambiguous)
    ).replace("\t", ";")
    scheme = instances_of(tmp_path, [tokens(tmp_path, toy.conllu(toy.corpus()))], table)
    assert scheme.classes == sorted(toy.NOUNS)
    nouns, drawn = scheme.instances.nouns, set()
    for seed in range(5):
        split = partition(scheme, seed, 20, 1000)
        trained, tested = (set(scheme.instances.noun[rows]) for rows in (split.train, split.test))
        assert (len(split.train), len(tested)) == (1000, 20)
        assert not tested & (trained | set(scheme.candidates(tuning=True)))
        assert not set(nouns["noun"][list(trained | tested)]) & set(ambiguous)
        assert nouns["count"][list(tested)].between(10, 300).all()
        drawn.add(frozenset(tested))
    assert len(drawn) == 5


def test_too_few_nouns_to_test(tmp_path):
    scheme = instances_of(tmp_path, [tokens(tmp_path, toy.conllu(toy.corpus(50)))], TABLE)
    with pytest.raises(InputError, match="own: too few nouns to test 200"):
        partition(scheme, 0, None, 1000)


def test_the_papers_examples_of_morphology():
    lists = [ENGLISH["suffixes"], ENGLISH["prefixes"]]
    assert list(map(len, lists)) == [61, 26]
    morphology = Morphology(*map(set, lists), {"age", "man", "chair"})
    assert morphology.features("drinking_age") == ["MS=age", "MSHH=age"]
    assert morphology.features("chairman") == ["MS=an", "MSSH=man"]
    assert morphology.features("trillman") == ["MS=an", "MP=tri"]


def test_simple_models_worked_out_on_paper():
    sums = simple.Sums(
        np.array([[3.0, 4], [2, 0]]), sparse.csr_array([[2, 1]]), np.array([6, 2]), np.array([4, 1])
    )
    assert simple.nn(sums)[0] == pytest.approx([(6 + 4) / 5, 2])
    assert simple.nn_tfidf(sums)[0] == pytest.approx(
        np.array([(2 * 3 + 3 * 12) / np.hypot(3, 12), 2]) * log(2)
    )
    assert simple.nb(sums)[0] == pytest.approx(
        [log(6.5 * (3.5 / 8) ** 2 * 4.5 / 8), log(2.5 * (2.5 / 3) ** 2 * 0.5 / 3)]
    )


def test_levels_are_nested_and_cover_every_noun(tmp_path, monkeypatch):
    write_synsets(table=tmp_path / "w.parquet", root=write_wordnet(tmp_path / "wordnet"), folder=".")
    monkeypatch.setattr("kindof.acquisition.tree.LEVEL_SIZES", (1, 4, 9))
    levels = class_levels(WordNet(tmp_path / "w.parquet"))
    assert [len(set(level.names)) for level in levels] == [1, 4, 9]
    assert set(levels[1].names) < {"entity", *toy.NOUNS}
    assert [levels[2].parents[name] for name in levels[2].names] == levels[1].names


def test_combined_never_reads_a_test_nouns_entry(whole):
    folder = whole.results / "acquisition"
    scheme, profiles = (
        Scheme(folder / "classes/supersenses.parquet", Instances(**Layout(whole.results).instance_files())),
        Profiles.load(**Layout(whole.results).profile_files()),
    )
    tested = partition(scheme, 0, 20, 1000).test_nouns
    before = train(scheme, profiles, tested).scores(profiles.of(tested))
    scheme.table.loc[scheme.table["noun"].isin(scheme.instances.nouns["noun"][tested]), "class"] = "tops"
    scheme.label[tested] = scheme.classes.index("tops")
    np.testing.assert_array_equal(train(scheme, profiles, tested).scores(profiles.of(tested)), before)


def test_every_model_learns_the_toy_world(whole):
    errors = whole.table("acquisition").groupby("model")["type_error"].mean()
    assert errors[["base", "rand"]].min() > 0.5
    assert errors[["nb", "nn_tfidf", "boost_m", "combined"]].max() < 0.05
    assert errors[["nn", "boost_s"]].max() < 0.5


def test_nouns_that_wordnet_lacks_get_their_classes(whole):
    proposals = pd.read_parquet(whole.results / "acquisition/proposals/supersenses.parquet")
    assert dict(zip(proposals["word"], proposals["class"], strict=True)) == toy.UNLISTED
    assert proposals["probability"].is_monotonic_decreasing


def test_a_word_that_the_corpus_lacks_is_classed_by_morphology(whole):
    found = Results(whole.results).classify(["Zuzzator", toy.NOUNS["food"][0]], top=1)
    assert found[["class", "basis", "listed"]].to_numpy().tolist() == [
        ["tool", "morphology alone", False],
        ["food", "corpus and morphology", True],
    ]
    assert "ending=" in found["features"][0]
