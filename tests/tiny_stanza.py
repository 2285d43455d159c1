"""Tiny Stanza models of the toy language, from Stanza's own trainers: `python tiny_stanza.py FOLDER`."""

import json
import sys
from pathlib import Path

from stanza.models import lemmatizer, parser, tagger, tokenizer

import toy

_SMALL = (
    "--no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 --word_emb_dim 16 --tag_emb_dim 8 "
)
_SMALL += (
    "--num_layers 1 --dropout 0 --word_dropout 0 --word_cutoff 1 --lr 0.02 --max_steps 60 --eval_interval 60 "
)
_SMALL += "--batch_size 100 --augment_nopunct 0 --optim adam --lang en"


def train(folder):
    sentences = toy.corpus(150)
    (treebank := folder / "toy.conllu").write_text(toy.conllu(sentences))
    paragraphs = [sentences[at : at + 3] for at in range(0, len(sentences), 3)]
    (text := folder / "toy.txt").write_text(
        "\n\n".join(" ".join(token[0] for each in group for token in each) for group in paragraphs)
    )
    ends = (
        "0".join("0" * (len(token[0]) - 1) + "12"[token[0] == "."] for each in group for token in each)
        for group in paragraphs
    )
    (labels := folder / "toy.labels").write_text("\n\n".join(ends))
    (mwt := folder / "mwt.json").write_text("[]")

    def run(trainer, processor, settings, **files):
        (saved := folder / "en" / processor).mkdir(parents=True)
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
        settings,
        **texts,
        mwt_json_file=mwt,
        dev_conll_gold=treebank,
        conll_file=folder / "out",
    )
    trees = {"train_file": treebank, "eval_file": treebank}
    run(tagger, "pos", _SMALL + " --composite_deep_biaff_hidden_dim 8", **trees)
    run(lemmatizer, "lemma", "--dict_only", **trees)
    run(parser, "depparse", _SMALL + " --no_second_optim --no_checkpoint --deep_biaff_output_dim 16", **trees)
    processors = ["tokenize", "pos", "lemma", "depparse"]
    english = {name: {"toy": {}} for name in processors}
    english |= {"lang_name": "English", "packages": {"default": dict.fromkeys(processors, "toy")}}
    (folder / "resources.json").write_text(json.dumps({"en": english}))


if __name__ == "__main__":
    train(Path(sys.argv[1]))
