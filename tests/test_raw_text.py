import gzip
import io
import json
import os
import random
import tarfile
import textwrap
import zipfile

import pandas as pd
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

import toy
from kindof import InputError
from kindof.corpus import raw
from kindof.corpus.language import require_language
from kindof.corpus.parsers import spacy as spacy_parser
from kindof.corpus.parsers.gpus import own_gpu
from kindof.corpus.passages import MAX_PASSAGE_CHARACTERS, passage_blocks, passages, passages_of
from kindof.corpus.shards import shards_in
from stages import token_rows, tokens

DOCUMENTS = ["Cats & dogs drink milk.", 'A "dog" is an\nanimal.']
PASSAGES = ["Cats & dogs drink milk.", 'A "dog" is an animal.']
RECORDS = [{"id": 1, "text": text} for text in DOCUMENTS]
PAGE = """<!DOCTYPE html><html><head><title>Pets</title><style>p {}</style></head><body><nav>Home</nav>
<h1>Cats &amp; <b>d</b>ogs drink milk.</h1><script>var a;</script><!-- no --><p>A "dog" is an
<a href="x">animal</a>.</p></body></html>"""
DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/"><siteinfo><sitename>W</sitename></siteinfo>
<page><title>Pets</title><ns>0</ns><revision><text>Old.</text></revision><revision><text>{{Infobox|a=b}}
[[File:a.jpg|thumb|A [[cat]]]]'''Cats''' &amp;amp; [[Dog|dogs]] drink milk.&lt;ref&gt;A book&lt;/ref&gt;
{| class="wikitable"
| cell
|}
A "dog" is an [[animal]].
[[Category:Pets]]</text></revision></page>
<page><title>Talk:Pets</title><ns>1</ns><revision><text>Talk.</text></revision></page>
<page><title>Pet</title><ns>0</ns><redirect title="Pets"/>
<revision><text>#REDIRECT [[Pets]]</text></revision></page>
</mediawiki>"""


def read(path, encoding=None, column="text"):
    return [
        line for block in passage_blocks(path, encoding, column, "auto", 100) for line in passages_of(block)
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\n\n".join(DOCUMENTS)),
        ("Wachtel.txt", "\ufeff" + "\n".join(DOCUMENTS).replace("\n", "\r\n")),
        (
            "wiki_00",
            "".join(f'<doc id="1" title="T">\n{text.replace("&", "&amp;")}\n</doc>\n' for text in PASSAGES),
        ),
        ("a.jsonl", "\n\n".join(map(json.dumps, [*RECORDS, {"text": None}]))),
        ("wiki_01", "\n".join(map(json.dumps, RECORDS)).replace("&", "&amp;")),
        ("a.json", json.dumps(RECORDS)),
        ("a.txt", json.dumps(RECORDS, indent=2)),
        ("a.json", json.dumps(DOCUMENTS)),
        ("a.json", json.dumps({"text": "\n".join(DOCUMENTS)}, indent=2)),
        ("a.csv", pd.DataFrame(RECORDS).to_csv(index=False)),
        (
            "a.csv",
            "\ufeff" + pd.DataFrame(RECORDS).rename(columns=str.title).to_csv(sep=";", lineterminator="\r\n"),
        ),
        ("a.tsv", "text\tid\n" + "".join(f"{text}\t1\n" for text in PASSAGES)),
        ("a.html", PAGE),
        ("page.txt", PAGE),
        ("a.md", '# Cats & *dogs* drink milk.\n```\ncode\n```\nA "dog" is an\n[animal](x).'),
        ("dump.xml", DUMP),
    ],
)
def test_every_form_gives_the_same_passages(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(text.encode()))
    assert read(tmp_path / name) == read(tmp_path / f"{name}.gz") == PASSAGES


def test_accents_are_composed_before_parsing():
    assert list(passages(["Cafe\u0301."])) == ["Caf\u00e9."]


def test_parquet_and_its_column(tmp_path):
    pd.DataFrame({"body": DOCUMENTS}).to_parquet(tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet", column="body") == PASSAGES
    with pytest.raises(InputError, match="give one of body as `text_column`"):
        read(tmp_path / "a.parquet")


def archive(kind):
    with (zipfile.ZipFile if kind == "zip" else tarfile.TarFile)(
        **{"file" if kind == "zip" else "fileobj": (held := io.BytesIO())}, mode="w"
    ) as packed:
        (packed.write if kind == "zip" else packed.add)(__file__, "a.txt")
    return held.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.jsonl", b'{"text": "a"}\n{"text', ":2: not a line of JSON"),
        ("a.json", b'[{"body": "a"}]', "`text_column`, which may be body"),
        ("a.json", b'[{"text": "a"},', "not valid JSON"),
        ("a.csv", b"id,body\n1,a", "give one of id, body as `text_column`"),
        ("a.csv", b"id,text\n1,a, b", ":2: more cells"),
        ("a.txt", b"caf\xe9", "`encoding`"),
        ("a", b"a\0", "NUL"),
        ("a.txt", b"%PDF-1.4\n", "is a PDF"),
        ("a.txt", b'<?xml version="1.0"?><TEI><text>a</text></TEI>', "is XML"),
        ("a.txt", b"<corpus>\n<item>a</item>", "is XML"),
        ("a.txt", b"{\\rtf1 a}", "is RTF"),
        ("a.txt", b"\\documentclass{article}", "is LaTeX"),
        ("a.xml", DUMP.encode()[:-30], "not a whole MediaWiki dump"),
        pytest.param("a.zip", archive("zip"), "is a zip archive", id="zip"),
        pytest.param("a.tar.gz", gzip.compress(archive("tar")), "is a tar archive", id="tar"),
        pytest.param("a.txt", toy.conllu(toy.corpus(2)).encode(), "is CoNLL-U, not raw text", id="conllu"),
        pytest.param("a.xml", toy.wacky(toy.corpus(2)).encode(), "is WaCky", id="wacky"),
    ],
)
def test_faults(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        read(tmp_path / name)


@pytest.mark.parametrize(
    "opening", ["BMW makes cars.", "MZ is a make.", "[1] A note.", "<3 is a heart.", "{a} is a set."]
)
def test_prose_is_not_taken_for_a_format(tmp_path, opening):
    (tmp_path / "a.txt").write_text(opening)
    assert read(tmp_path / "a.txt") == [opening]


@pytest.mark.parametrize(
    "text",
    [
        "cats are pets\nroses are flowers",
        "cats are pets\nroses are flowers.",
        "Cats are pets\nroses are flowers",
        "the cat is a small furry pet\nthe rose is a sweet flower\nthe oak is a very tall tree\niron is "
        "a metal",
        "Treatment\nAspirin is a drug.",
        "Treatment\naspirin is a drug.",
        "Treatment of chronic pain in older adults\nAspirin is a drug.",
        "Vitamin A\nRetinol is a vitamin.",
        "How cells make their proteins\nmRNA is a molecule.",
        "Symptoms include:\n- fever\n- a cough that lasts.",
        "बिल्ली एक जानवर है।\nगुलाब एक फूल है।",
        "هل القط حيوان؟\nالوردة زهرة.",  # noqa: RUF001
        "他说：「猫是动物。」\n玫瑰是花。",  # noqa: RUF001
        "治疗\n阿司匹林是一种药物。",
    ],
)
def test_headings_and_a_sentence_on_each_line_stay_apart(text):
    assert list(passages(text.split("\n"))) == text.split("\n")


def prose(seed):
    draw = random.Random(seed)
    words = "cats dogs drink Paris milk in Monday quickly small anti-inflammatory 1984 were animals".split()  # noqa: SIM905
    return [" ".join(["The", *draw.choices(words, k=draw.randint(4, 25))]) + "." for _ in range(12)]


@pytest.mark.parametrize("width", [30, 45, 72, 120])
@pytest.mark.parametrize("case", [str, str.lower])
def test_wrapped_prose_is_joined_and_its_heading_is_not(width, case):
    sentences = list(map(case, prose(width)))
    found = list(passages([case("Treatment"), *textwrap.wrap(" ".join(sentences), width)]))
    assert found[0] == case("Treatment")
    assert " ".join(found[1:]) == " ".join(sentences)
    assert all(passage.endswith(".") for passage in found[1:])


@pytest.mark.parametrize("mode", ["auto", "wrapped", "sentences"])
def test_a_heading_that_its_sentence_repeats_is_no_part_of_it(mode):
    line = "See below.    Radiation Therapy     Radiation therapy is a treatment.   Surgery   Surgery is too."
    assert list(passages([line], mode)) == [
        "See below. Radiation Therapy",
        "Radiation therapy is a treatment. Surgery",
        "Surgery is too.",
    ]


@pytest.mark.parametrize(
    "line", ["Bora Bora is an island.", "They   had   had   enough.", "Neurosurgery   Surgery", "Man   Many"]
)
def test_other_repeats_and_gaps_stay_in_their_sentence(line):
    assert list(passages([line])) == [" ".join(line.split())]


def test_chinese_gains_no_space_and_is_cut_between_sentences():
    sentence = "猫和狗都是常见的家养动物而玫瑰是一种花。"
    assert "".join(found := list(passages(textwrap.wrap(sentence * 400, 23)))) == sentence * 400
    assert len(found) > 1
    assert all(passage.endswith("。") for passage in found)


def test_the_user_may_say_how_lines_end():
    lines = ["a dog is one of the", "animals", "", "roses"]
    assert list(passages(lines, "sentences")) == ["a dog is one of the", "animals", "roses"]
    assert list(passages(["Treatment", "Works", "", "Roses"], "wrapped")) == ["Treatment Works", "Roses"]


@given(st.lists(st.tuples(st.text("aB. 。猫", max_size=9), st.sampled_from([1, 700, 3000])), max_size=5))
def test_passages_are_bounded_and_lose_nothing(pieces):
    lines = [text * times for text, times in pieces]
    found = list(passages(lines))
    assert all(0 < len(passage) <= MAX_PASSAGE_CHARACTERS for passage in found)
    assert "".join(found).replace(" ", "") == "".join(lines).replace(" ", "")


def test_text_in_another_language_is_refused(tmp_path):
    (file := tmp_path / "a.txt").write_text(
        "Der Hund ist ein Tier, und die Eiche ist ein Baum, der sehr alt wird.\n" * 9
    )
    require_language([file], "de", None, "text")
    with pytest.raises(
        InputError, match=r"reads as language 'de', but would be taken for 'en'.*`check_language: false`"
    ):
        require_language([file], "en", None, "text")


def test_jobs_side_by_side_take_a_gpu_each(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3,5")
    with own_gpu():
        first = os.environ["CUDA_VISIBLE_DEVICES"]
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3,5")
        with own_gpu():
            assert (first, os.environ["CUDA_VISIBLE_DEVICES"]) == ("3", "5")


def test_spacy_without_a_gpu_is_an_error(monkeypatch):
    monkeypatch.setattr("spacy.prefer_gpu", lambda: False)
    with pytest.raises(InputError, match="finds no GPU"):
        spacy_parser.load("any", "en", True)


def test_rules_run_by_type_give_what_spacy_gives(tmp_path):
    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    ruler = pipeline.add_pipe("attribute_ruler")
    ruler.add([[{"LOWER": "cats"}]], {"LEMMA": "cat", "POS": "NOUN"})
    ruler.add([[{"LOWER": "big"}, {"LOWER": "cats"}]], {"LEMMA": "lion"}, index=1)
    pipeline.to_disk(tmp_path / "model")
    texts = ["Cats purr.", "I like big cats and cats.", "cats", "big"]
    parses = spacy_parser.load(tmp_path / "model", "en", False)(texts)
    assert [[line.split("\t")[2:4] for line in parse.splitlines()] for parse in parses] == [
        [[token.lemma_ or "_", token.pos_ or "_"] for token in pipeline(text)] for text in texts
    ]


def test_spacy_gives_the_trees_that_it_was_trained_on_and_parses_no_text_twice(tmp_path, monkeypatch):
    sentences = toy.corpus(12)
    spacy.util.fix_random_seed(0)
    pipeline = spacy.blank("en")
    pipeline.add_pipe("morphologizer")
    pipeline.add_pipe("parser", config={"min_action_freq": 1})
    examples = []
    for sentence in sentences:
        forms, _, tags, heads, relations = map(list, zip(*sentence, strict=True))
        heads = [head - 1 if head else at for at, head in enumerate(heads)]
        gold = {"pos": tags, "heads": heads, "deps": [name.replace("root", "ROOT") for name in relations]}
        examples.append(Example.from_dict(Doc(pipeline.vocab, forms), gold))
    optimiser = pipeline.initialize(lambda: examples)
    for _ in range(40):
        pipeline.update(examples, sgd=optimiser)
    pipeline.to_disk(tmp_path / "model")
    (tmp_path / "a.txt").write_text(
        "\n".join(" ".join(token[0] for token in sentence) for sentence in sentences)
    )
    reading = {"share": None, "encoding": None, "text_column": "text", "lines": "auto", "block_bytes": 200}
    parsing = {
        "parser": "spacy",
        "model": tmp_path / "model",
        "language": "en",
        "gpu": False,
        "share_parse": True,
    }
    raw.tokenise(tokens=tmp_path / "out", files=[tmp_path / "a.txt"], **reading, **parsing)
    # The model has no lemmatiser, so forms stand in.
    without_lemmas = [[(form, "_", *rest) for form, _, *rest in sentence] for sentence in sentences]
    assert token_rows(tmp_path / "out") == token_rows(tokens(tmp_path, toy.conllu(without_lemmas)))
    assert (tmp_path / "cache/parses").stat().st_mode & 0o077 == 0

    monkeypatch.setattr(spacy_parser, "load", lambda *_: pytest.fail("parsed again"))
    copy = (tmp_path / "a.txt").rename(tmp_path / "b.txt")
    raw.tokenise(tokens=tmp_path / "again", files=[copy], **reading, **parsing)
    assert token_rows(tmp_path / "again") == token_rows(tmp_path / "out")
    assert next(shards_in([tmp_path / "again"])).documents([0]).to_pylist() == ["b.txt"]
    (tmp_path / "model/meta.json").write_text("{}")  # another model
    with pytest.raises(pytest.fail.Exception):
        raw.tokenise(tokens=tmp_path / "anew", files=[copy], **reading, **parsing)
