"""Loading a model, with its faults turned into messages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from kindof.errors import InputError
from kindof.models import NEEDS_EXTRA


@contextmanager
def loading(name: str, gpu: bool = False) -> Iterator[str]:
    """Give the device on which to load the model of this name or folder."""
    try:
        import torch
        from transformers.utils import logging
    except ImportError:
        raise InputError(NEEDS_EXTRA) from None
    logging.disable_progress_bar()
    logging.set_verbosity_error()
    if gpu and not torch.accelerator.is_available():
        raise InputError("`gpu: true`, but PyTorch finds no GPU; install its CUDA build, or set `gpu: false`")
    try:
        yield str(torch.accelerator.current_accelerator()) if gpu else "cpu"
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name}: neither a folder with a usable model nor one on the hub ({str(error)[:150]})"
        ) from error


def load_encoder(name: str, gpu: bool = False) -> Any:
    with loading(name, gpu) as device:
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(name, device=device)


def encode(encoder: Any, texts: Sequence[str]) -> np.ndarray:
    """Return a vector of length 1 for each text."""
    return encoder.encode(list(texts), batch_size=256, normalize_embeddings=True, show_progress_bar=False)
