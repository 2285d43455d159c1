import pandas as pd
import pytest
from openpyxl import Workbook

import toy
from kindof import InputError
from kindof.evaluation.datasets.pair_files import read_pairs
from kindof.evaluation.datasets.prepare import prepare_file
from kindof.evaluation.published import TABLE_1
from kindof.storage.parquet import metadata_of, open_table, write_table
from stages import SHARED, needs_shared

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
    assert read_pairs(tmp_path / "pairs")[["x", "y", "label"]].to_numpy().tolist() == EXPECTED


@pytest.mark.parametrize("place", [0, 2])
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
    assert read_pairs(tmp_path / "pairs.xlsx")[["x", "y", "label"]].to_numpy().tolist() == EXPECTED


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
    found = read_pairs(tmp_path / "pairs")[["x", "x_pos", "y", "y_pos", "relation"]].to_numpy().tolist()
    assert found == [["dog", "n", "animal", "n", "hyper"], ["run", "v", "walk", "v", "coord"]]


def prepared(folder, text, words, val=None):
    if isinstance(text, str):
        (folder / "pairs").write_text(text)
    write_table(folder / "v.parquet", {"word": words, "count": [9] * len(words)})
    test = folder / "pairs" if isinstance(text, str) else text
    prepare_file(
        folder / "out.parquet", test=test, val=val, encoding=None, vocabulary=folder / "v.parquet", seed=0
    )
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


def test_untagged_pairs_become_those_that_the_corpus_has(tmp_path):
    rows = prepared(
        tmp_path,
        "run\tmove\tTrue\nrun\tred\tFalse\n",
        ["run-n", "run-v", "move-n", "move-v", "red-n", "red-j"],
    )
    assert set(rows["x"] + " " + rows["y"]) == {"run-n move-n", "run-v move-v", "run-n red-n"}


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
