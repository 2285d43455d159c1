import json
import os
import subprocess
import sys
from hashlib import md5
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
import pytest

import toy
from kindof import InputError
from kindof.corpus.parsers import stanza_parser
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


def test_models_are_downloaded_by_stanza_itself(tmp_path, models):
    resources = json.loads((models / "resources.json").read_text())
    for file in models.glob("en/*/toy.pt"):
        resources["en"][file.parent.name]["toy"]["md5"] = md5(file.read_bytes()).hexdigest()
    with serving(models) as address:
        (models / "resources_toy.json").write_text(
            json.dumps(resources | {"url": address + "/{lang}/{filename}"})
        )
        source = {
            "STANZA_RESOURCES_URL": address,
            "STANZA_RESOURCES_VERSION": "toy",
            "KINDOF_CACHE": str(tmp_path / "cache"),
        }
        call = "from kindof.storage.downloads.stanza_models import *; download(Path('got'), language='en')"
        subprocess.run([sys.executable, "-c", call], cwd=tmp_path, env=os.environ | source, check=True)
    assert b"\tanimal\tNOUN\t" in stanza_parser(tmp_path / "got", "en", False)(
        ["The bakers feed a wild animal ."]
    )


def test_a_folder_without_models_is_explained(tmp_path):
    with pytest.raises(InputError, match="no usable Stanza model for language 'de'"):
        stanza_parser(tmp_path, "de", False)
