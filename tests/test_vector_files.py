import gzip
import zipfile

import numpy as np
import pandas as pd
import pytest
import spacy

from kindof import InputError
from kindof.spaces.vectors.chosen import WordVectors, choose_vectors
from kindof.storage.parquet import write_table

ROWS = {"Dog": [1, 0], "dog": [3, 4], "Hot_Dog": [0, 2], "unused": [1, 1], "café": [-5, 0]}
TEXT = "".join(f"{word} {x} {y}\n" for word, (x, y) in ROWS.items()).encode()
BINARY = b"5 2\n" + b"".join(
    word.encode() + b" " + np.float32(row).tobytes() + b"\n" for word, row in ROWS.items()
)
WORDS = ["dog-n", "hot_dog-n", "café-n", "cat-n"]
EXPECTED = [[0.6, 0.8], [0, 1], [-1, 0], [np.nan, np.nan]]


def chosen(folder, name, data=None, member=None):
    if data is not None:
        (folder / name).write_bytes(data)
    write_table(folder / "pairs.parquet", {"x": WORDS[:2], "y": WORDS[2:]})
    choose_vectors(
        chosen=folder / "out.npz",
        pairs=folder / "pairs.parquet",
        source=folder / name,
        member=member,
    )
    return WordVectors(folder / "out.npz").of(pd.Series(WORDS))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("glove.txt", TEXT + b". . . 1 2\n"),
        ("word2vec.txt", b"\xef\xbb\xbf5 2\r\n" + TEXT.replace(b"\n", b" \r\n") + b"\r\n"),
        ("deps.words.gz", gzip.compress(TEXT, mtime=0)),
        ("tabs.tsv", TEXT.replace(b" ", b"\t")),
        ("word2vec.bin", BINARY),
        ("word2vec.bin.gz", gzip.compress(BINARY, mtime=0)),
    ],
)
def test_every_format_gives_the_same_vectors(tmp_path, name, data):
    np.testing.assert_allclose(chosen(tmp_path, name, data), EXPECTED, rtol=1e-6)
    assert np.load(tmp_path / "out.npz")["words"].tolist() == sorted(WORDS)


def test_a_member_of_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("50d.txt", TEXT)
        archive.writestr("other.txt", "")
    np.testing.assert_allclose(chosen(tmp_path, "a.zip", member="50d.txt"), EXPECTED, rtol=1e-6)
    with pytest.raises(InputError, match=r"one of 50d.txt, other.txt as `member`"):
        chosen(tmp_path, "a.zip")


def test_a_spacy_model(tmp_path):
    pipeline = spacy.blank("en")
    for word, row in ROWS.items():
        pipeline.vocab.set_vector(word, np.float32(row))
    pipeline.to_disk(tmp_path / "model")
    np.testing.assert_allclose(chosen(tmp_path, "model"), EXPECTED, rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", TEXT + b"other 1\n", ":6: the row has 1 numbers, but earlier rows have 2"),
        ("a.txt", TEXT + b"other 1 2 3\n", ":6: the row has 3 numbers"),
        ("a.txt", b"5 3\n" + TEXT, ":2: .* the header promises 3"),
        ("a.txt", b"9 2\n" + TEXT, "promises 9 words, but the file holds 5"),
        ("a.txt", TEXT + b"cat 1 x\n", ":6: .*no number"),
        ("a.txt", TEXT + b"cat 1 nan\n", "no number"),
        ("a.txt", b"Hund 1 2\n", "none of the datasets' words"),
        ("a.txt", b"", "none of the datasets' words"),
        ("a.txt", BINARY, r"must end in \.bin"),
        ("a.bin", BINARY[:-3], "header promises"),
        ("a.bin", b"4" + BINARY[1:], "header promises"),
        ("a.bin", TEXT, "must start with"),
    ],
)
def test_faults(tmp_path, name, data, message):
    with pytest.raises(InputError, match=message):
        chosen(tmp_path, name, data)
