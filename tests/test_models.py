"""Language models as scorers and sentence encoders as vectors, with small real models from the hub."""

import numpy as np
import pandas as pd
import pytest

from kindof import InputError, Results
from kindof.models import prompts
from kindof.models.likelihood import Cloze, LanguageModel
from studies import Study

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

CAUSAL, MASKED = "distilbert/distilgpt2", "distilbert/distilbert-base-uncased"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
KINDS = {
    "animal": "dog cat horse tiger rabbit sheep",
    "fruit": "apple banana peach cherry mango pear",
    "vehicle": "truck bus van tractor sedan jeep",
    "instrument": "violin flute piano trumpet cello guitar",
}


@pytest.fixture(scope="module", autouse=True)
def hub():
    try:
        transformers.AutoConfig.from_pretrained(CAUSAL)
    except OSError:
        pytest.skip("needs the Hugging Face hub")


def cloze(x, y):
    return Cloze(text := f"{x} is a type of {y}.", text.index(y), len(text) - 1)


@pytest.mark.parametrize("name", [CAUSAL, MASKED])
def test_batches_give_what_the_model_gives_for_one_text(name):
    pairs = [
        ("dog", "animal"),
        ("dog", "quadrupedal carnivore"),
        ("dog", "car"),
        ("hot air balloon", "aircraft"),
    ]
    tokeniser = transformers.AutoTokenizer.from_pretrained(name)
    model = (
        (transformers.AutoModelForMaskedLM if name == MASKED else transformers.AutoModelForCausalLM)
        .from_pretrained(name)
        .eval()
    )
    expected = []
    for x, y in pairs:
        opening, word = (
            tokeniser.encode(text, add_special_tokens=False) for text in (f"{x} is a type of", f" {y}")
        )
        with torch.no_grad():
            if name == MASKED:
                text = f"{x} is a type of {'[MASK]' * len(word)}."
                logits = model(**tokeniser(text, return_tensors="pt")).logits[0, len(opening) + 1 :]
            else:
                logits = model(torch.tensor([opening + word])).logits[0, len(opening) - 1 :]
        found = logits.log_softmax(-1)[range(len(word)), word]
        expected.append(float(found.mean() if name == MASKED else found.sum()))
    scores = LanguageModel(name, gpu=False).log_probabilities(
        [cloze(*pair) for pair in [*pairs, ("x " * 200, "thing")]]
    )
    assert scores == pytest.approx([*expected, np.nan], abs=1e-3, nan_ok=True)


def test_a_pair_is_asked_once(tmp_path, monkeypatch):
    prompts.write_card(card=tmp_path / "card", model=CAUSAL, gpu=False)
    first = prompts.prompted(tmp_path / "card", "X is a Y", ["dog", "rose"], ["pet", "flower"])
    asked, real = [], LanguageModel.log_probabilities
    monkeypatch.setattr(
        LanguageModel, "log_probabilities", lambda self, clozes: asked.extend(clozes) or real(self, clozes)
    )
    again = prompts.prompted(
        tmp_path / "card", "X is a Y", ["rose", "cat", "rose"], ["flower", "pet", "flower"]
    )
    assert (again[0], again[2]) == (first[1], first[1])
    prompts.prompted(tmp_path / "card", "Y such as X.", ["rose"], ["flower"])
    assert asked == [Cloze("cat is a pet", 9, 12), Cloze("flower such as rose.", 15, 19)]


def test_what_cannot_be_prompted_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="needs X and Y"):
        prompts.prompted(tmp_path / "card", "X is a thing", ["a"], ["b"])
    with pytest.raises(InputError, match="no weights for predicting words"):
        LanguageModel(ENCODER, gpu=False)
    with pytest.raises(InputError, match="neither a folder"):
        LanguageModel(str(tmp_path), gpu=False)
    monkeypatch.setattr("torch.accelerator.is_available", lambda: False)
    with pytest.raises(InputError, match="finds no GPU"):
        LanguageModel(CAUSAL, gpu=True)


def test_a_study_with_a_language_model_and_an_encoder(tmp_path):
    study = Study(
        tmp_path,
        measures=[
            "cosine",
            {
                "name": "gpt",
                "model": "gpt",
                "params": {"prompt": ["X is a type of Y.", "X and other Y"], "discount": 1},
            },
            {"name": "both", "model": CAUSAL, "plus_blend": True, "params": {"discount": 1, "weight": 0.5}},
        ],
        supervised={
            "vectors": [{"name": "minilm", "encoder": ENCODER}],
            "strengths": [10],
            "methods": ["asym"],
            "folds": 2,
        },
    )
    for kind in (transformers.AutoTokenizer, transformers.AutoModelForCausalLM):
        kind.from_pretrained(CAUSAL).save_pretrained(tmp_path / "gpt")
    rows = [
        (x, y, "hyper" if y == own else "random", "val" if at < 2 else "test")
        for own, nouns in KINDS.items()
        for at, x in enumerate(nouns.split())
        for y in KINDS
    ]
    rows.append(("food", "animal", "random", "test"))  # the only pair that the toy corpus has
    pd.DataFrame(rows, columns=["x", "y", "relation", "split"]).to_csv(
        tmp_path / "pairs.tsv", sep="\t", index=False
    )
    study.run("unsupervised", "results/toy/tables/supervised.parquet")
    tested = (
        study.table()
        .query("split == 'test' and versus == 'all' and tuned_for_ap_at_all")
        .set_index("measure")
    )
    assert tested.loc["gpt", "ap_at_all"] > 0.5 > 0.3 > tested.loc["gpt", "chance"]
    assert "Knows more than the corpus" in (study.results / "tables/measures.md").read_text()
    assert study.table("supervised").query("vectors == 'minilm' and method == 'asym'")["coverage"].min() == 1
    found = Results(study.results).score(
        [("sparrow", "bird"), ("sparrow", "tool")], ["gpt", "both"], prompt="X is a type of Y."
    )
    assert found["gpt"][0] > found["gpt"][1]
    assert found["both"].tolist() == pytest.approx((0.5 * found["gpt"] - 1).tolist(), abs=1e-3)
    (tmp_path / "gpt/notes.txt").write_text("changed")
    assert study.pending()["score"] == 1
