"""Stanza models from Stanza's own trainers.

python tiny_stanza.py FOLDER                    tiny ones of the toy language
python tiny_stanza.py FOLDER TREEBANK.conllu    untrained ones of the published size, to time
"""

import json
import sys
from pathlib import Path

import torch
from stanza.models import charlm, lemmatizer, parser, tagger, tokenizer
from stanza.models.common.char_model import CharacterLanguageModel
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.pos.vocab import CharVocab

import toy

_SMALL = (
    "--no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 --word_emb_dim 16 --tag_emb_dim 8 "
)
_SMALL += (
    "--num_layers 1 --dropout 0 --word_dropout 0 --word_cutoff 1 --lr 0.02 --max_steps 60 --eval_interval 60 "
)
_SMALL += "--batch_size 100 --augment_nopunct 0 --optim adam --lang en"


def full_size(folder, sentences):
    """Write the word vectors and character models that published models read, and return the flags
    for them.
    """
    files = {
        kind: folder / "en" / kind / "toy.pt" for kind in ("pretrain", "forward_charlm", "backward_charlm")
    }
    words = sorted({token[0] for each in sentences for token in each})
    vocabulary = PretrainedWordVocab(words)
    files["pretrain"].parent.mkdir(parents=True)
    Pretrain(vocab=vocabulary, emb=torch.rand(len(vocabulary), 100)).save(str(files["pretrain"]))
    for direction in ("forward", "backward"):
        settings, vocabulary = (
            charlm.parse_args(["--direction", direction]),
            {"char": CharVocab([list("".join(words) + " \n")])},
        )
        CharacterLanguageModel(settings, vocabulary, is_forward_lm=direction == "forward").save(
            str(files[f"{direction}_charlm"])
        )
    flags = "--wordvec_pretrain_file {pretrain} --charlm --charlm_shorthand toy "
    flags += "--charlm_forward_file {forward_charlm} "
    flags += (
        "--charlm_backward_file {backward_charlm} --max_steps 1 --eval_interval 1 --batch_size 20 --lang en"
    )
    return flags.format(**files), [{"model": kind, "package": "toy"} for kind in files]


def written(sentences, unspaced):
    """A paragraph's text, and for each character whether it ends a token (1) or a sentence (2)."""
    text = labels = ""
    for each in sentences:
        for at, (form, *_) in enumerate(each, 1):
            space = " " * bool(text and form not in unspaced)
            text, labels = text + space + form, labels + "0" * (len(space + form) - 1) + "12"[at == len(each)]
    return text, labels


def read_treebank(path):
    rows = (
        [line.split("\t") for line in each.split("\n") if line.split("\t")[0].isdigit()]
        for each in path.read_text().split("\n\n")
    )
    return [
        [(row[1], row[2], row[3] if row[3] in toy.XPOS else "ADV", int(row[6]), row[7]) for row in each]
        for each in rows
        if each
    ]


def train(folder, real=None):
    sentences = read_treebank(real) if real else toy.corpus(150)
    sized, needs = full_size(folder, sentences) if real else ("", [])
    (treebank := folder / "toy.conllu").write_text(toy.conllu(sentences[-30:] if real else sentences))
    unspaced = ".,;:?!)" if real else ""
    texts, ends = zip(
        *(written(sentences[at : at + 3], unspaced) for at in range(0, len(sentences), 3)), strict=True
    )
    (text := folder / "toy.txt").write_text("\n\n".join(texts))
    (labels := folder / "toy.labels").write_text("\n\n".join(ends))
    (gold := folder / "gold.conllu").write_text(toy.conllu(sentences))
    (mwt := folder / "mwt.json").write_text("[]")

    def run(trainer, processor, settings, **files):
        (saved := folder / "en" / processor).mkdir(parents=True, exist_ok=True)
        files |= {"save_dir": saved, "save_name": "toy.pt", "shorthand": "en_toy"}
        trainer.main(
            [*settings.split(), *(part for name, path in files.items() for part in (f"--{name}", str(path)))]
        )

    texts = {"txt_file": text, "label_file": labels, "dev_txt_file": text, "dev_label_file": labels}
    settings = "--lang en --steps 80 --eval_steps 80 --emb_dim 8 --hidden_dim 16 "
    settings += "--lr0 0.03 --batch_size 8 --dropout 0"
    run(
        tokenizer,
        "tokenize",
        "--lang en --steps 150 --eval_steps 150 --lr0 0.01" if real else settings,
        **texts,
        mwt_json_file=mwt,
        dev_conll_gold=gold,
        conll_file=folder / "out",
    )
    trees = {"train_file": treebank, "eval_file": treebank}
    run(tagger, "pos", sized or _SMALL + " --composite_deep_biaff_hidden_dim 8", **trees)
    run(lemmatizer, "lemma", "--dict_only", **trees)
    run(
        parser,
        "depparse",
        (sized or _SMALL + " --deep_biaff_output_dim 16") + " --no_second_optim --no_checkpoint",
        **trees,
    )
    processors = ["tokenize", "pos", "lemma", "depparse"]
    english = {name: {"toy": {"dependencies": needs * (name in ("pos", "depparse"))}} for name in processors}
    english |= {"lang_name": "English", "packages": {"default": dict.fromkeys(processors, "toy")}}
    (folder / "resources.json").write_text(json.dumps({"en": english}))


if __name__ == "__main__":
    train(*map(Path, sys.argv[1:]))
