"""Parsing with Stanza."""

import json
import logging
from collections.abc import Callable
from pathlib import Path

from kindof.errors import InputError

PROCESSORS = "tokenize,pos,lemma,depparse"
# On a CPU, smaller batches are quicker than Stanza's own, which are mostly padding.
BATCHES = {"pos_batch_size": 250, "pos_batch_maximum_tokens": 1500, "depparse_batch_size": 1500}


def load(model: Path | str, language: str, gpu: bool) -> Callable[[list[str]], list[str]]:
    import stanza
    import torch

    if gpu and not torch.cuda.is_available():
        raise InputError("`gpu: true`, but PyTorch finds no GPU; install its CUDA build, or set `gpu: false`")
    logging.getLogger("stanza").setLevel(logging.ERROR)
    try:
        pipeline = stanza.Pipeline(
            language,
            dir=str(model),
            processors=PROCESSORS,
            use_gpu=gpu,
            download_method=None,
            **({} if gpu else BATCHES),
        )
    except (OSError, ValueError, KeyError) as error:
        raise InputError(
            f"{model}: no usable Stanza model for language {language!r} ({str(error).partition(chr(10))[0]})"
        ) from error
    return lambda passages: [f"{document:c}\n\n" for document in pipeline.bulk_process(passages)]


def model_folder(model: Path | str, language: str) -> Path:
    """Return the folder of the files that this language's parse depends on."""
    listing = Path(model, "resources.json")
    resources = json.loads(listing.read_bytes()) if listing.is_file() else {}
    return Path(model, resources.get(language, {}).get("alias", language))
