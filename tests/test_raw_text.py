import json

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
from kindof.corpus.passages import MAX_PASSAGE_CHARACTERS, passage_blocks, passages
from stages import token_rows, tokens

DOCUMENTS = ["Cats drink milk.", 'A "dog" is an\nanimal.']
PASSAGES = ["Cats drink milk.", 'A "dog" is an animal.']


def read(path, encoding=None, column="text"):
    return [
        line
        for block in passage_blocks(path, encoding, column, 100)
        for line in block.data.decode().split("\n")
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\n\n".join(DOCUMENTS)),
        ("a.txt", "\ufeff" + "\n".join(DOCUMENTS).replace("\n", "\r\n")),
        ("wiki_00", "".join(f'<doc id="1" title="T">\n{text}\n</doc>\n' for text in DOCUMENTS)),
        ("a.jsonl", "\n\n".join(json.dumps({"id": 1, "text": text}) for text in [*DOCUMENTS, None])),
        ("wiki_01", "\n".join(json.dumps({"text": text}) for text in DOCUMENTS)),
    ],
)
def test_every_form_gives_the_same_passages(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read(tmp_path / name) == PASSAGES


def test_accents_are_composed_before_parsing():
    assert list(passages(["Cafe\u0301."])) == ["Caf\u00e9."]


def test_parquet_and_its_column(tmp_path):
    pd.DataFrame({"body": DOCUMENTS}).to_parquet(tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet", column="body") == PASSAGES
    with pytest.raises(InputError, match="give one of body as `text_column`"):
        read(tmp_path / "a.parquet")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.jsonl", b'{"text": "a"}\n{"text', ":2: not a line of JSON"),
        ("a.txt", b"caf\xe9", "`encoding`"),
        ("a", b"a\0", "NUL"),
    ],
)
def test_faults(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        read(tmp_path / name)


@given(st.lists(st.tuples(st.text("ab. ", max_size=9), st.sampled_from([1, 700, 3000])), max_size=5))
def test_passages_are_bounded_and_lose_nothing(pieces):
    lines = [text * times for text, times in pieces]
    found = list(passages(lines))
    assert all(0 < len(passage) <= MAX_PASSAGE_CHARACTERS for passage in found)
    assert "".join(found).replace(" ", "") == "".join(lines).replace(" ", "")


def test_spacy_gives_the_trees_that_it_was_trained_on(tmp_path):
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
    reading = {"share": None, "encoding": None, "column": "text", "block_bytes": 200}
    parsing = {"parser": "spacy", "model": tmp_path / "model", "language": "en", "gpu": False}
    raw.tokenise(tmp_path / "out", files=[tmp_path / "a.txt"], **reading, **parsing)
    # The model has no lemmatiser, so forms stand in.
    without_lemmas = [[(form, "_", *rest) for form, _, *rest in sentence] for sentence in sentences]
    assert token_rows(tmp_path / "out") == token_rows(tokens(tmp_path, toy.conllu(without_lemmas)))
