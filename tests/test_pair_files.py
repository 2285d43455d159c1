import pandas as pd
import pytest
from openpyxl import Workbook

import toy
from kindof import InputError
from kindof.acquisition.classes import read_classes, understood_classes
from kindof.evaluation.datasets.pair_files import read_labelled, read_pairs, read_scored, understood
from kindof.evaluation.datasets.prepare import prepare_file
from kindof.evaluation.published import TABLE_1
from kindof.storage.parquet import metadata_of, open_table, write_table
from stages import SHARED, needs_shared, vocabulary

ROWS = [
    ["null", "true", "True"],
    ["café", "hot dog", "False"],
    ["NA", "nan", "True"],
    ["dog", "animal", "False"],
]
EXPECTED = [["null", "true", True], ["café", "hot_dog", False], ["na", "nan", True], ["dog", "animal", False]]
TSV = "".join("\t".join(row) + "\n" for row in ROWS)


@pytest.mark.parametrize(
    "saved",
    [
        TSV.encode(),
        TSV.replace("\t", ",").encode(),
        TSV.replace("\t", ";").replace("\n", "\r\n").encode("cp1252"),
        TSV.encode("utf-8-sig"),
        TSV.encode("utf-16"),
        ("My pairs\n\nword1\tword2\tlabel\n" + TSV).encode(),
        ("My pairs,,\n,,\n" + TSV.replace("\t", " , ").replace("\n", "\n,,\n")).encode(),
        TSV.replace("\tTrue", "\t1").replace("False", "0").encode(),
        TSV.replace("\tTrue", "\tYES").replace("False", "no").encode(),
        "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in ROWS).encode(),
        "".join(f"{label}\t{y}\t{x}\n" for x, y, label in [["Hyponym", "Hypernym", "Label"], *ROWS]).encode(),
    ],
)
def test_lists_as_people_save_them(tmp_path, saved):
    (tmp_path / "pairs").write_bytes(saved)
    assert read_pairs(tmp_path / "pairs", ["label"]).to_numpy().tolist() == EXPECTED


@pytest.mark.parametrize("index", [0, 2])
@pytest.mark.parametrize("third", ["antonym", "True", "0.5"])
def test_a_pair_that_reads_like_a_header_is_a_pair(tmp_path, index, third):
    lines = [f"hot\tcold\t{third}\n"] * 3
    lines[index] = f"left\tright\t{third}\n"
    (tmp_path / "pairs").write_text("".join(lines))
    assert read_pairs(tmp_path / "pairs")["x"].tolist() == [line.split()[0] for line in lines]


def test_a_spreadsheet(tmp_path):
    book = Workbook()
    for row in [["My pairs"], [], ["x", "y", "label"], *([x, y, label == "True"] for x, y, label in ROWS)]:
        book.active.append(row)
    book.save(tmp_path / "pairs.xlsx")
    assert read_pairs(tmp_path / "pairs.xlsx", ["label"]).to_numpy().tolist() == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "dog-n\tanimal-n\thyper\nrun-v\twalk-v\tcoord",
        "Dog\tAnimal\tN\tHypernym\nRun\tWalk\tV\tcoord",
        "x,y,pos,relation\ndog,animal,noun,hypernym\nrun,walk,verb,coord",
        "relation,pos,x,y\nHypernym.,n,dog,animal\ncoord,v,run,walk",
        "dog n animal n hyper\nrun v walk v coord",
    ],
)
def test_parts_of_speech_and_relations(tmp_path, text):
    (tmp_path / "pairs").write_text(text)
    found = read_labelled(tmp_path / "pairs")[["x", "y", "relation"]].to_numpy().tolist()
    assert found == [["dog-n", "animal-n", "hyper"], ["run-v", "walk-v", "coord"]]


def prepared(folder, text, words, val=None):
    if isinstance(text, str):
        (folder / "pairs").write_text(text)
    write_table(vocabulary(folder)["vocabulary"], {"word": words, "count": [9] * len(words)})
    test = folder / "pairs" if isinstance(text, str) else text
    prepare_file(rows=folder / "out.parquet", test=test, val=val, reading={}, **vocabulary(folder), seed=0)
    return pd.read_parquet(folder / "out.parquet")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\0\tb\tTrue\n" + TSV, "NUL byte"),
        ("", "holds no pairs"),
        ("a\tb\nb\ta\n", "needs a column of labels"),
        (TSV + "a\tb\tmaybe\n", "pairs:5: label is 'maybe'"),
        (TSV + "a\t\tTrue\n", "pairs:5: y is ''"),
        (TSV, "no pair has both its words"),
        ("a\tb\tTrue\nb\ta\tTrue\n", "needs both hypernyms and other pairs"),
    ],
)
def test_faults(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        prepared(tmp_path, text, ["a-n", "b-n"])


def test_each_row_is_one_pair_whatever_the_corpus(tmp_path):
    text = "chair\tobject\tTrue\nrun\tmove\tTrue\nchair\tqzxv\tFalse\n"
    rows = prepared(
        tmp_path, text, ["chair-n", "chair-v", "object-n", "object-v", "run-v", "move-n", "move-v"]
    )
    assert rows[["x", "y", "y_count"]].to_numpy().tolist() == [
        ["chair-n", "object-n", 9],
        ["run-v", "move-v", 9],
        ["chair-n", "qzxv-n", 0],
    ]
    assert len(prepared(tmp_path, text, ["chair-n", "object-n"])) == 3


def written(folder, text):
    (folder / "table").write_text(text)
    return folder / "table"


def labelled(folder, text, **keys):
    return read_labelled(written(folder, text), **keys)[["x", "y", "relation"]].to_numpy().tolist()


SPECIFIC_THEN_GENERAL = """
    target,relatum narrower,broader hyponyms,hypernyms subclass,superclass term,category source,target
    child,parent word1,word2 word_a,word_b NarrowerTerm,BroaderTerm label,subClassOf hyponym,word
    term,hypernym concept,relatum species,genus Hyponym,Oberbegriff item,type
""".split()  # noqa: SIM905


@pytest.mark.parametrize("names", SPECIFIC_THEN_GENERAL)
def test_a_header_says_which_way_round_a_pair_is(tmp_path, names):
    x, y = names.split(",")
    expected = [["dog", "animal", "hyper"], ["oak", "rose", "other"]]
    assert labelled(tmp_path, f"{x},{y},gold\ndog,animal,1\noak,rose,0") == expected
    assert labelled(tmp_path, f"{y},{x},gold\nanimal,dog,1\nrose,oak,0") == expected
    assert read_pairs(written(tmp_path, f"{y},{x}\nanimal,dog\n")).to_numpy().tolist() == [["dog", "animal"]]


GERMAN = "".join(
    f"tier{'abcdefghijklmn'[n]},hund{'abcdefghijklmn'[n]},{['HYP', 'SYN'][n % 2]}\n" for n in range(14)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Oberbegriff,Unterbegriff,label\ntier,hund,1\nrose,eiche,0", "which word is the hyponym.*`columns`"),
        ("term,word,label\nanimal,dog,1\nrose,oak,0", "which word is the hyponym"),
        ("Oben,Unten,Richtig\n" + "tier,hund,1\nrose,eiche,0\n" * 2, "which word is the hyponym"),
        ("Oben,Unten,Beziehung\n" + GERMAN, "is a header; say `header: true`"),
        (GERMAN, r"relations are hyp \(7\), syn \(7\); .*`hypernym`"),
        ("dog,animal,hypo\noak,rose,coord", r"relations are hypo \(1\), coord \(1\)"),
        ("dog,pet,mero,tail\noak,tree,hyper,plant", "cannot tell what column 4 holds"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_key_that_settles_it(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        labelled(tmp_path, text)


def test_columns_header_and_hypernym_settle_it(tmp_path):
    keys = {"columns": ["y", "x", "relation"], "hypernym": ["HYP"]}
    rows = labelled(tmp_path, "Oben,Unten,Beziehung\n" + GERMAN, header=True, **keys)
    assert rows[:2] == [["hunda", "tiera", "hyper"], ["hundb", "tierb", "syn"]]
    assert labelled(tmp_path, GERMAN, **keys) == rows
    assert labelled(tmp_path, "oak,tree,hypo\ntree,oak,hyper", hypernym=["hypo"])[1][2] == "hyper, as written"


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("x,y,label,type\ndog,animal,True,easy\noak,rose,False,easy", "other"),
        ("x,y,label,type\ndog,animal,True,HYP\noak,rose,False,COORD", "coord"),
        ("word1,word2,label\ndog,animal,hyper\noak,rose,coord", "coord"),
        (",x,y,label\n0,dog,animal,1\n1,oak,rose,-1", "other"),
        ("1\tdog\tanimal\n0\toak\trose", "other"),
        ("dog\thyper\tanimal\noak\tcoord\trose", "coord"),
        ("Q7\tdog\tanimal\tyes\nQ8\toak\trose\tno", "other"),
    ],
)
def test_labels_relations_and_ids_in_any_column(tmp_path, text, other):
    assert labelled(tmp_path, text) == [["dog", "animal", "hyper"], ["oak", "rose", other]]


@pytest.mark.parametrize("ids", [(0, 1, 2), ("DOID:4", "DOID:5", "DOID:4")])
def test_an_id_is_not_a_word(tmp_path, ids):
    text = "{}\tlife science\tscience\n{}\tbiophysics\tlife science\n{}\toptics\tphysics".format(*ids)
    assert read_pairs(written(tmp_path, text)).iloc[0].tolist() == ["life_science", "science"]


def test_how_a_table_was_understood_is_said_with_a_row(tmp_path):
    path = written(tmp_path, "broader,narrower,label\nrose,oak,0\nanimal,hot dog,1")
    assert understood("a.csv", read_labelled(path)) == (
        "a.csv: hot dog is a kind of animal; 1 of 2 rows are hypernyms (columns: y, x, label; "
        "line 1 is a header)"
    )
    scored = read_scored(written(tmp_path, "hypernym,hyponym,score\nrose,oak,.1\nanimal,dog,.9"))
    assert understood("a.csv", scored).startswith("a.csv: is dog a kind of animal? 2 pairs")


CLASSES = [(noun, name) for name, nouns in toy.NOUNS.items() for noun in nouns[:5]]


@pytest.mark.parametrize(
    "names", ["name,type", "item,category", "Noun,Class", "word,domain", "term,label", "lemma,supersense"]
)
def test_class_tables_either_way_round(tmp_path, names):
    for step in (1, -1):
        text = "".join(",".join(row[::step]) + "\n" for row in [names.split(","), *CLASSES])
        table = read_classes(written(tmp_path, text))
        assert list(table.itertuples(index=False)) == CLASSES
    assert understood_classes("c", table).startswith(
        f"c: {CLASSES[0][0]} is a kind of animal; 20 nouns in 4 classes"
    )


def test_class_tables_that_are_ambiguous(tmp_path):
    with pytest.raises(InputError, match=r"class seems to come first.*`columns: \[class, noun\]`"):
        read_classes(written(tmp_path, "".join(f"{name},{noun}\n" for noun, name in CLASSES)))
    assert len(read_classes(tmp_path / "table", columns=["y", "x"])) == 20
    with pytest.raises(InputError, match="'Wort, Klasse' is a header"):
        read_classes(
            written(tmp_path, "Wort,Klasse\n" + "".join(f"{noun},{name}\n" for noun, name in CLASSES))
        )
    assert list(read_classes(tmp_path / "table", header=True).itertuples(index=False)) == CLASSES


def test_the_seeded_split_is_a_tenth_and_ignores_row_order(tmp_path):
    lines, words = toy.pairs().splitlines(True), [f"{noun}-n" for noun in toy.NOUNS["food"]]
    rows = prepared(tmp_path, "".join(lines), words)
    assert rows[rows["split"] == "val"]["relation"].value_counts().tolist() == [12, 12, 12]
    pd.testing.assert_frame_equal(prepared(tmp_path, "".join(lines[::-1]), words), rows)


@needs_shared
@pytest.mark.parametrize("name", TABLE_1)
def test_published_datasets_give_table_1(tmp_path, name):
    test, val = (SHARED / "pairs" / f"{name}.{split}" for split in ("test", "val"))
    counts = (
        prepared(tmp_path, test, test.read_text().lower().split()[:2], val)["relation"]
        .value_counts()
        .to_dict()
    )
    counts.pop("entailm", None)
    assert counts | {"all": sum(counts.values())} == TABLE_1[name]
    assert metadata_of(open_table(tmp_path / "out.parquet"))["label_conflicts"] == 364 * (name == "EVALution")


@pytest.mark.parametrize(("header", "last"), [("label,prob", ".2"), ("gold,prediction", "1")])
def test_gold_labels_are_never_taken_for_a_models_scores(tmp_path, header, last):
    file = written(tmp_path, f"x,y,{header}\ndog,animal,1,0\ndog,cat,0,{last}\noak,tree,1,1")
    with pytest.raises(InputError, match=f"cannot tell whether '{header.split(',')[1]}' holds the model's"):
        read_scored(file)
    assert read_scored(file, columns=["x", "y", "_", "score"])["score"].tolist() == [0, float(last), 1]


def test_a_models_yes_or_no_is_a_score(tmp_path):
    file = written(tmp_path, ",id,x,y,label\n0,7,dog,animal,yes\n1,8,dog,cat,no")
    assert read_scored(file)["score"].tolist() == [1, 0]


def test_two_scores_of_one_pair_are_both_located(tmp_path):
    with pytest.raises(InputError, match=":4: the pair dog, cat has another score on line 2"):
        read_scored(written(tmp_path, "x,y,score\ndog,cat,.1\ndog,animal,.9\nDog,cat,.3"))
