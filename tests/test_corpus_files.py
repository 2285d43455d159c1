import gzip
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xopen import xopen

import toy
from kindof import InputError
from kindof.corpus import parsed
from kindof.corpus.blocks import Block
from kindof.corpus.documents import documents
from kindof.corpus.scanner import scan
from kindof.corpus.shards import shards_in
from stages import SHARED, needs_shared, token_rows, tokens, vocabulary

SENTENCES = [
    toy.sentence('Cafés:café/NOUN/2/nsubj open/VERB/0/root "/PUNCT/2/punct'),
    toy.sentence("#/NOUN/0/root null/ADJ/1/amod"),
]
TEXT = toy.conllu(SENTENCES)
ROWS = [
    ("Cafés", "café-n", 1, "nsubj", True),
    ("open", "open-v", 0, "root", False),
    ('"', None, -1, "punct", False),
    ("#", "#-n", 0, "root", True),
    ("null", "null-j", -1, "amod", False),
]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT,
        TEXT.replace("\n", "\r\n"),
        "\ufeff" + TEXT,
        TEXT.rstrip("\n"),
        "# a comment\n" + TEXT.replace("\n\n", "\n\n\n# sent_id = 2\n"),
        TEXT.replace("\n\n", "\n"),
        TEXT.replace("\tcafé\t", "\tCafe\u0301\t"),
        TEXT.replace("\topen\tVERB", "\t_\tVERB"),
        "1-2\tboth" + "\t_" * 8 + "\n" + TEXT.replace('3\t"', "2.1\tgap" + "\t_" * 8 + '\n3\t"'),
    ],
)
def test_conllu_as_people_save_it(tmp_path, saved):
    assert token_rows(tokens(tmp_path, saved)) == ROWS


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_compressed_files_are_read_and_truncated_ones_refused(tmp_path, suffix):
    path = tmp_path / f"mon corpus é.conllu.{suffix}"
    with xopen(path, "wb", threads=0) as file:
        file.write(TEXT.encode() * 50)
    assert token_rows(tokens(tmp_path, path)) == ROWS * 50
    path.write_bytes(path.read_bytes()[:-12])
    with pytest.raises(InputError, match=r"mon corpus é.*truncated"):
        tokens(tmp_path, path)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_another_encoding_needs_its_key(tmp_path, encoding):
    assert token_rows(tokens(tmp_path, TEXT.encode(encoding), encoding=encoding)) == ROWS
    with pytest.raises(InputError, match=r":1: not valid UTF-8.*`encoding`"):
        tokens(tmp_path, TEXT.encode(encoding))


@pytest.mark.parametrize("marked", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("of_the_folder", [None, "cp1252"])
def test_a_byte_order_mark_says_the_encoding(tmp_path, marked, of_the_folder):
    assert token_rows(tokens(tmp_path, TEXT.encode(marked), encoding=of_the_folder)) == ROWS
    (table := tmp_path / "a.csv.gz").write_bytes(gzip.compress("id,text\r\n7,Un café.\r\n".encode(marked)))
    assert [each[:2] for each in documents(table, of_the_folder, "text")] == [("7", ["Un café."])]


def test_lines_that_end_in_cr_are_not_one_comment(tmp_path):
    with pytest.raises(InputError, match="CR alone"):
        tokens(tmp_path, ("# a\n" + TEXT).replace("\n", "\r"))


def test_other_scripts_are_lower_cased(tmp_path):
    text = toy.conllu([toy.sentence("Кошки:Кошка/NOUN/2/nsubj 喝/VERB/0/root")])
    assert [row[1] for row in token_rows(tokens(tmp_path, text))] == ["кошка-n", "喝-v"]


def test_wacky_is_latin_1_and_utf_8_is_not_garbled(tmp_path):
    assert token_rows(tokens(tmp_path, toy.wacky(SENTENCES).encode("latin-1"), "wacky")) == ROWS
    with pytest.raises(InputError, match="looks like UTF-8"):
        tokens(tmp_path, toy.wacky(SENTENCES), "wacky")


def test_wacky_skips_broken_lines_and_heads_follow_the_index(tmp_path, capsys):
    text = (
        "<s>\nbig\tbig\tJJ\t1\t3\tNMOD\nbroken\tline\ncats\tcat\tNNS\t3\t0\tROOT\nx\tx\tNN\t4\t2\tP\n</s>\n"
    )
    part = tokens(tmp_path, text, "wacky")
    assert [row[1:3] for row in token_rows(part)] == [("big-j", 1), ("cat-n", 0), ("x-n", 0)]
    vocabulary(tmp_path, [part])
    assert "skipped 1 broken" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2\tcat\tcat", "expected 10 columns"),
        ("2\ta\ta\tX\tX\t_\t9\tdep\t_\t_", "not another token of this sentence"),
        ("2\ta\ta\tX\tX\t_\t2\tdep\t_\t_", "not another token of this sentence"),
        ("2\ta\ta\tX\tX\t_\tone\tdep\t_\t_", "not a number"),
        ("5\ta\ta\tX\tX\t_\t1\tdep\t_\t_", "count up"),
        pytest.param("2\t" + "a" * 1_000_001, "longer than 1,000,000 bytes", id="long line"),
    ],
)
def test_a_fault_names_its_line_in_any_block(tmp_path, line, cause):
    text = TEXT * 20 + f"1\ta\ta\tX\tX\t_\t0\troot\t_\t_\n{line}\n"
    with pytest.raises(InputError, match=f"corpus:142: .*{re.escape(cause)}"):
        tokens(tmp_path, text, block_bytes=500)


@pytest.mark.parametrize(
    ("size", "head", "cause"),
    [
        (10_001, lambda at: at, "longer than 10,000 tokens"),
        (1_002, lambda at: min(at, 1), "1,000 tokens share"),
    ],
)
def test_limits_are_exact(tmp_path, size, head, cause):
    sentence = [("a", "a", "NOUN", head(at), "dep") for at in range(size)]
    assert len(token_rows(tokens(tmp_path, toy.conllu([sentence[:-1]])))) == size - 1
    with pytest.raises(InputError, match=cause):
        tokens(tmp_path, toy.conllu([sentence]))


def test_an_empty_vocabulary_is_explained(tmp_path):
    with pytest.raises(InputError, match=r"vocabulary is empty.*`min_count` = 2"):
        vocabulary(tmp_path, [tokens(tmp_path, TEXT)], 2)


@pytest.mark.parametrize("layout", ["conllu", "wacky"])
def test_the_shares_of_one_file_hold_each_token_once(tmp_path, layout):
    (file := tmp_path / "large").write_text(getattr(toy, layout)(toy.corpus(300)))
    reading = {"format": layout, "encoding": None, "block_bytes": 2000}
    parsed.split(blocks=tmp_path / "split.parquet", files=[file], **reading)
    shares = []
    for number in range(3):
        parsed.tokenise(
            tokens=tmp_path / str(number), files=[tmp_path / "split.parquet"], share=[number, 3], **reading
        )
        shares.append(token_rows(tmp_path / str(number)))
    assert all(shares)
    assert sorted((row for share in shares for row in share), key=str) == sorted(
        token_rows(tokens(tmp_path, file, layout)), key=str
    )


@settings(max_examples=400)
@given(
    st.sampled_from(["conllu", "wacky"]), st.integers(0, 10**6), st.lists(st.binary(max_size=4), max_size=6)
)
def test_any_bytes_give_tokens_or_a_message(layout, seed, noise):
    draw = random.Random(seed)
    data = bytearray(getattr(toy, layout)(toy.random_trees(seed, 3)).encode())
    for damage in noise:
        at = draw.randrange(len(data) + 1)
        data[at : at + draw.choice([0, 1, 1, 30])] = draw.choice(
            [damage, b"\t", b"\n", b"9", b"\t" * 20, b"9" * 30]
        )
    try:
        block = scan(Block("fuzz", 1, bytes(data)), layout)
    except InputError as error:
        assert re.match(r"fuzz:\d+: ", str(error))  # noqa: PT017
        return
    sentence = block.first.cumsum()
    assert all(
        0 <= at + step < len(sentence) and sentence[at + step] == sentence[at]
        for at, step in enumerate(block.head.tolist())
    )
    assert all(text.count("\t") == 3 for text in block.type.to_pylist())


@pytest.mark.parametrize("columns", ["{xpos}\t{xpos}", "{xpos}\t_", "{xpos[0]}\t{xpos}", "_\t{xpos}"])
def test_conll_x_has_penn_tags_where_the_universal_ones_would_be(tmp_path, columns):
    text = re.sub(r"\t[A-Z]{3,}\t(\S+)", lambda tags: "\t" + columns.format(xpos=tags[1]), TEXT)
    assert token_rows(tokens(tmp_path, text)) == ROWS


def test_unknown_tags_are_blamed_and_not_min_count(tmp_path):
    with pytest.raises(InputError, match=r"none of 1 tokens is tagged as a noun.*such as subst"):
        vocabulary(tmp_path, [tokens(tmp_path, "1\tkot\tkot\tsubst\tsubst\t_\t0\troot\t_\t_\n")])


@pytest.mark.parametrize("block_bytes", [150, 1 << 22])
def test_documents_and_spacing_are_kept(tmp_path, block_bytes):
    text = (
        TEXT
        + "# newdoc id = second one\n"
        + TEXT.replace("root\t_\t_", "root\t_\tA=1|SpaceAfter=No", 1)
        + TEXT * 3
    )
    (shard,) = shards_in([tokens(tmp_path, text, block_bytes=block_bytes)])
    assert shard.documents(list(range(25))).to_pylist() == ["corpus"] * 5 + ["second one"] * 20
    assert shard.attached.nonzero()[0].tolist() == [6]


@needs_shared
def test_a_real_treebank(tmp_path):
    path = SHARED / "treebank" / "en_ewt-ud-dev.conllu"
    (shard,) = shards_in([tokens(tmp_path, path)])
    assert shard.metadata["tokens"] == len(re.findall(r"^\d+\t", path.read_text("utf-8"), re.MULTILINE))
    assert shard.metadata["sentences"] == path.read_text("utf-8").count("# sent_id")
