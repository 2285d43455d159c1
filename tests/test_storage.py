import shutil
import tarfile
import zipfile
from hashlib import sha256
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import toy
from kindof import InputError, Space
from kindof.evaluation.wordnet.convert import write_synsets
from kindof.parallel import in_threads
from kindof.spaces.dissect import export_space, import_space
from kindof.storage.display import read_saved, save_table
from kindof.storage.downloads import packages
from kindof.storage.downloads.cache import copy_file
from kindof.storage.npz import load_npz, write_npz
from kindof.storage.parquet import StoredRows, write_table
from kindof.storage.whole import dissect_files
from servers import serving
from stages import cells, space_files, spaces, tokens, weigh
from toy_wordnet import write_wordnet

DATA = b"some pairs\n" * 100
CHECKSUM = sha256(DATA).hexdigest()


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("KINDOF_CACHE", str(tmp_path / "cache"))
    (tmp_path / "site").mkdir()
    (tmp_path / "site/a.tsv").write_bytes(DATA)
    with serving(tmp_path / "site") as address:
        yield {"file": "a.tsv", "url": f"{address}/a.tsv", "sha256": CHECKSUM, "mirror": None}


def test_a_download_is_cached_and_a_corrupt_copy_replaced(tmp_path, source):
    copy_file(download=tmp_path / "a.tsv", **source)
    (cached,) = (tmp_path / "cache").glob("*a.tsv")
    cached.write_bytes(b"rot")
    copy_file(download=tmp_path / "a.tsv", **source)
    (tmp_path / "site/a.tsv").unlink()
    copy_file(download=tmp_path / "a.tsv", **source)
    assert (tmp_path / "a.tsv").read_bytes() == DATA


def test_a_download_cut_short_leaves_nothing(tmp_path, source):
    (tmp_path / "site/a.tsv").write_bytes(DATA[:50])
    with pytest.raises(InputError, match=r"cut short.*`mirror`"):
        copy_file(download=tmp_path / "a.tsv", **source)
    assert not [*tmp_path.glob("a.tsv"), *tmp_path.glob("cache/*a.tsv")]


def test_studies_side_by_side_share_a_download(tmp_path, source, capfd):
    outputs = [tmp_path / name / "a.tsv" for name in "abcd"]
    list(in_threads(lambda out: (out.parent.mkdir(), copy_file(download=out, **source)), outputs))
    assert [out.read_bytes() for out in outputs] == [DATA] * 4
    assert capfd.readouterr().err.count("GET /a.tsv") == 1


def test_the_mirror_comes_first_and_is_checked(tmp_path, source):
    source |= {"url": source["url"] + ".absent", "mirror": str(tmp_path / "site")}
    copy_file(download=tmp_path / "a.tsv", **source)
    assert (tmp_path / "a.tsv").read_bytes() == DATA
    (tmp_path / "site/a.tsv").write_bytes(b"edited")
    with pytest.raises(InputError, match="SHA-256 is not"):
        copy_file(download=tmp_path / "a.tsv", **source)


def test_unpacking_keeps_what_is_needed_inside_its_folder(tmp_path, source):
    with tarfile.open(tmp_path / "site/p.tar.bz2", "w:bz2") as archive:
        for name in ("lib/keep/a", "lib/drop/b", "lib/keep/../../escaped"):
            archive.add(tmp_path / "site/a.tsv", name)
    package = [
        "p",
        "noarch",
        "p.tar.bz2",
        sha256((tmp_path / "site/p.tar.bz2").read_bytes()).hexdigest(),
        "lib/",
        "keep.*",
    ]
    for out in (tmp_path / "first", tmp_path / "second"):
        packages.unpack(folder=out, pinned=package, mirror=str(tmp_path / "site"))
        assert {str(file.relative_to(out)) for file in out.rglob("*") if file.is_file()} == {
            "keep/a",
            "keep/escaped",
        }
        (kept,) = (tmp_path / "cache").glob("*.zip")
        kept.write_bytes(kept.read_bytes()[:-30])
    assert not (tmp_path / "escaped").exists()
    for _ in range(2):  # after a cut, and then after damage to a member
        packages.copy_zip(archive=tmp_path / "copy.zip", pinned=package, mirror=str(tmp_path / "site"))
        assert zipfile.ZipFile(tmp_path / "copy.zip").read("keep/a") == DATA
        kept.write_bytes(kept.read_bytes()[:45] + b"???" + kept.read_bytes()[48:])


def test_loading_refuses_pickles_later_formats_and_damage(tmp_path):
    np.savez(tmp_path / "pickled.npz", kindof_format=1, data=np.array([{}]))
    write_npz(tmp_path / "later.npz", {"kindof_format": 2})
    write_npz(tmp_path / "cut.npz", {"data": np.arange(99)})
    assert zipfile.ZipFile(tmp_path / "cut.npz").testzip() is None
    (tmp_path / "cut.npz").write_bytes((tmp_path / "cut.npz").read_bytes()[:-99])
    for name, message in {"pickled": "pickled objects", "later": "upgrade kindof", "cut": "damaged"}.items():
        with pytest.raises(InputError, match=message):
            load_npz(tmp_path / f"{name}.npz")


@pytest.mark.parametrize("rows", [[], [0], [22, 3, 4, 22], [9, 8, 7], list(range(23))])
@pytest.mark.parametrize("group_rows", [4, 100])
def test_reading_a_few_rows(tmp_path, rows, group_rows):
    write_table(tmp_path / "a.parquet", {"row": np.arange(23)}, group_rows)
    assert StoredRows(tmp_path / "a.parquet")[np.array(rows, int)]["row"].to_pylist() == rows


def test_a_spreadsheet_runs_no_cell(tmp_path):
    table = pd.DataFrame({"word": ["=1+1", "-x", "null", 'a,"b"'], "score": [-1.0, 0, 1, 2]})
    save_table([tmp_path / "t.csv"], table, "")
    assert (tmp_path / "t.csv").read_text().splitlines()[1:3] == ["'=1+1,-1", "'-x,0"]
    assert read_saved(tmp_path / "t.csv").to_numpy().tolist() == table.to_numpy().tolist()


def imported(folder):
    import_space(**space_files(folder), **dissect_files(folder / "a.sm"), encoding="utf-8")
    weigh(folder)
    return cells(folder)


@pytest.mark.parametrize("context", ["win2d", "dep", "joint"])
def test_a_space_survives_export_and_import(tmp_path, context):
    original = (
        spaces(tmp_path / "r", [tokens(tmp_path, toy.conllu(toy.random_trees(0)))], [context]) / context
    )
    export_space(*dissect_files(tmp_path / "a").values(), Space.load(original, "freq"))
    assert imported(tmp_path) == cells(original)
    for name in ("contexts.parquet", "ppmi.npz"):
        assert (tmp_path / name).read_bytes() == (original / name).read_bytes()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ufeffDog-n  eat 2.0\r\n\r\ndog-n\teat\t1e1\r\n", {("dog-n", "eat"): 12}),
        ("dog-n eat 0.5", {("dog-n", "eat"): 0.5}),
        ("dog-n eat 1\n\ndog-n eat", r"a\.sm:3: expected a word"),
        ("dog-n eat -1", ":1: the count is not a number from 0"),
        ("dog-n run 1", r":1: field 2 is not listed in a\.cols"),
        ("", "holds no cells"),
    ],
)
def test_matrices_as_people_save_them(tmp_path, text, expected):
    for name, content in {"a.sm": text, "a.rows": "Dog-n\r\ndog-n\r\n", "a.cols": "eat"}.items():
        (tmp_path / name).write_bytes(content.encode())
    if isinstance(expected, dict):
        assert imported(tmp_path) == expected
    else:
        with pytest.raises(InputError, match=expected):
            imported(tmp_path)


def test_the_contexts_of_the_2017_scripts_stand_for_their_words(tmp_path):
    labels = [
        "NMOD:dog-n",
        "NMOD-1:dog-n",
        "dog-l-n",
        "dog-r-n",
        "in-i#dog-n",
        ",-,#dog-n",
        "dog-n:nmod:poss-1",
        "dog-n",
    ]
    (tmp_path / "a.rows").write_text("cat-n\ndog-n\nin-n")
    (tmp_path / "a.cols").write_text("\n".join([*labels, "NMOD:eel-n"]))
    (tmp_path / "a.sm").write_text("".join(f"cat-n {label} 1\n" for label in [*labels, "NMOD:eel-n"]))
    imported(tmp_path)
    found = pd.read_parquet(tmp_path / "contexts.parquet").set_index("context")["word_id"].to_dict()
    assert found == dict.fromkeys(labels, 1) | {"NMOD:eel-n": -1}


@pytest.mark.parametrize("link", [Path.hardlink_to, Path.symlink_to])
def test_wordnet_whose_files_are_links(tmp_path, link):
    (tmp_path / "linked").mkdir()
    for file in write_wordnet(tmp_path / "stored").iterdir():
        link(tmp_path / "linked" / file.name, file)
    write_synsets(root=tmp_path / "linked", table=tmp_path / "linked.parquet", folder=".")
    write_synsets(root=write_wordnet(tmp_path / "plain"), table=tmp_path / "plain.parquet", folder=".")
    assert (tmp_path / "linked.parquet").read_bytes() == (tmp_path / "plain.parquet").read_bytes()


@pytest.mark.parametrize("name", ["index.noun", "noun.exc", "lexnames"])
def test_wordnet_with_a_byte_order_mark(tmp_path, name):
    root = write_wordnet(tmp_path / "wordnet")
    write_synsets(root=root, table=tmp_path / "plain.parquet", folder=".")
    (root / name).write_text((root / name).read_text(), "utf-8-sig")
    write_synsets(root=root, table=tmp_path / "marked.parquet", folder=".")
    assert (tmp_path / "marked.parquet").read_bytes() == (tmp_path / "plain.parquet").read_bytes()


@pytest.mark.filterwarnings("ignore:No WordNet synset")
def test_wordnet_whose_line_ends_were_changed(tmp_path):
    for file in write_wordnet(tmp_path / "wordnet").iterdir():
        file.write_text(file.read_text(), newline="\r\n")
    with pytest.raises(InputError, match=r"offsets do not fit .* other line ends"):
        write_synsets(root=tmp_path / "wordnet", table=tmp_path / "w.parquet", folder=".")


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_ZSTANDARD])
def test_a_damaged_zip_is_named(tmp_path, method):
    with zipfile.ZipFile(path := tmp_path / "data.zip", "w", method) as archive:
        archive.writestr("wordnet/data.noun", DATA)
    path.write_bytes(path.read_bytes()[:47] + bytes([255] * 4) + path.read_bytes()[51:])
    with pytest.raises(InputError, match=r"data\.zip: cannot be read; it may be truncated or damaged"):
        write_synsets(root=path, table=tmp_path / "w.parquet", folder="wordnet")


def test_wordnet_in_a_zip(tmp_path):
    write_synsets(root=write_wordnet(tmp_path / "wordnet"), table=tmp_path / "plain.parquet", folder=".")
    archive = Path(shutil.make_archive(tmp_path / "data", "zip", tmp_path, "wordnet"))
    (out := tmp_path / "out").mkdir()
    write_synsets(root=archive, table=out / "zipped.parquet", folder="wordnet")
    assert [file.read_bytes() for file in out.iterdir()] == [(tmp_path / "plain.parquet").read_bytes()]


def test_wordnet_as_princeton_ships_3_1(tmp_path):
    (write_wordnet(tmp_path / "dict") / "lexnames").unlink()
    write_synsets(root=tmp_path, table=tmp_path / "w.parquet", folder=".")
    # The toy's files are numbered 0 to 4, which in WordNet end with noun.Tops and noun.act.
    assert pd.read_parquet(tmp_path / "w.parquet")["supersense"].unique().tolist()[-2:] == ["tops", "act"]
