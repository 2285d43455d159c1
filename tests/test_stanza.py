import json
import os
import shutil
import subprocess
import sys
from hashlib import md5
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
import pytest

import toy
from kindof import InputError
from kindof.corpus.parsers.stanza import load
from servers import serving
from stages import token_rows, tokens
from studies import Study

pytestmark = pytest.mark.skipif(
    not find_spec("stanza"), reason='needs the stanza extra: pip install ".[stanza]"'
)


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza")
    command = [sys.executable, Path(__file__).with_name("tiny_stanza.py"), folder]
    trained = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, env=os.environ | {"OMP_NUM_THREADS": "1"}
    )
    assert trained.returncode == 0, trained.stderr[-3000:]
    return folder


def test_stanza_is_the_default_parser_of_raw_text(tmp_path, models):
    sentences = toy.corpus(150)
    study = Study(tmp_path, corpus=[{"path": "raw.txt", "format": "text", "model": str(models)}])
    (tmp_path / "raw.txt").write_text(" ".join(token[0] for sentence in sentences for token in sentence))
    study.run("results/toy/vocabulary.parquet")
    (part,) = (study.results / "tokens").iterdir()
    parsed, gold = token_rows(part), token_rows(tokens(tmp_path, toy.conllu(sentences)))
    assert [row[0] for row in parsed] == [row[0] for row in gold]
    assert sum(found == right for found, right in zip(parsed, gold, strict=True)) > 0.9 * len(gold)
    assert "animal-n" in set(pd.read_parquet(study.results / "vocabulary.parquet")["word"])


@pytest.mark.parametrize("lemmatiser", ["toy", "identity"])
def test_models_are_downloaded_once_and_outlive_the_cache(tmp_path, models, lemmatiser):
    resources = json.loads((models / "resources.json").read_text())
    for file in models.glob("en/*/toy.pt"):
        resources["en"][file.parent.name]["toy"]["md5"] = md5(file.read_bytes()).hexdigest()
    resources["en"]["packages"]["default"]["lemma"] = lemmatiser
    if lemmatiser == "identity":
        del resources["en"]["lemma"]

    def download(folder, language="en"):
        source = {"STANZA_RESOURCES_URL": address, "STANZA_RESOURCES_VERSION": "toy"}
        call = "from kindof.storage.downloads.stanza_models import *; "
        call += f"download(folder=Path({folder!r}), language={language!r})"
        command = [sys.executable, "-c", call]
        return subprocess.run(command, cwd=tmp_path, env=os.environ | source, capture_output=True, text=True)

    with serving(models) as address:
        (models / "resources_toy.json").write_text(
            json.dumps(resources | {"url": address + "/{lang}/{filename}"})
        )
        assert download("first").returncode == 0
    assert download("offline").returncode == 0
    assert "Language xx is currently unsupported" in download("other", "xx").stderr.splitlines()[-1]
    shutil.rmtree(tmp_path / "cache")
    assert (
        "\tanimal\tNOUN\t" in load(tmp_path / "offline", "en", False)(["The bakers feed a wild animal ."])[0]
    )


def test_a_missing_gpu_is_an_error(models, monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(InputError, match="finds no GPU"):
        load(models, "en", True)


def test_a_folder_without_models_is_explained(tmp_path):
    with pytest.raises(InputError, match="no usable Stanza model for language 'de'"):
        load(tmp_path, "de", False)
