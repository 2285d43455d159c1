"""Scoring pairs by a prompt such as "X is a type of Y", with each answer kept in the user's cache."""

import json
import re
from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
import pandas as pd

from kindof.corpus.parsers.gpus import own_gpu
from kindof.digest import EVERYTHING, code_digests, module_file
from kindof.errors import InputError
from kindof.models.likelihood import Cloze, LanguageModel
from kindof.models.loading import loading
from kindof.storage.downloads.cache import cache_entry, cache_folder
from kindof.storage.fingerprints import content_digest

_SLOT = re.compile(r"\b[XY]\b")
Words = Sequence[str] | np.ndarray
_KEPT_EVERY = 50_000  # clozes, so that an interrupted job loses little


def write_card(*, card: Path, model: str, gpu: bool, folder: Path | None = None) -> None:
    """Write where a model is, and a digest of its weights. This downloads it if need be."""
    source = str(folder.absolute()) if folder else model
    LanguageModel(source, gpu=False)
    with loading(source):
        from transformers.utils import cached_file

        stored = folder or Path(str(cached_file(model, "config.json"))).parent
    # The hub's cache names a model's folder by its revision.
    revision = content_digest(stored) if folder else stored.name
    card.write_text(json.dumps({"model": source, "revision": revision, "gpu": gpu}))


def prompted(card: Path, prompt: str, x: Words, y: Words) -> np.ndarray:
    """Return the log probability of the later word of each pair in the prompt, given the rest of it."""
    if sorted(_SLOT.findall(str(prompt))) != ["X", "Y"]:
        raise InputError(f"a prompt needs X and Y once each, as in 'X is a type of Y.', but is {prompt!r}")
    opening, middle, ending = _SLOT.split(prompt)
    earlier, later = (x, y) if _SLOT.findall(prompt)[0] == "X" else (y, x)
    asked = pd.DataFrame({"earlier": earlier, "later": later}, dtype=str)
    named, code = json.loads(card.read_text()), code_digests((module_file("models.likelihood"), EVERYTHING))
    key = sha256(json.dumps([named["model"], named["revision"], code, prompt]).encode()).hexdigest()[:32]
    (cache_folder() / "prompts").mkdir(mode=0o700, exist_ok=True)  # the pairs are the user's own
    with cache_entry(f"prompts/{key}.parquet") as path:
        known = pd.read_parquet(path) if path.exists() else asked[:0].assign(score=0.0)
        new = asked.drop_duplicates().merge(known, "left", indicator=True).query("_merge == 'left_only'")
        new = new[["earlier", "later"]].sort_values("earlier")
        with own_gpu() if named["gpu"] else nullcontext():
            for start in range(0, len(new), _KEPT_EVERY):
                pairs = new[start : start + _KEPT_EVERY]
                before = opening + pairs["earlier"] + middle
                clozes = [
                    Cloze(text + word + ending, len(text), len(text + word))
                    for text, word in zip(before, pairs["later"], strict=True)
                ]
                scores = _loaded(named["model"], named["gpu"]).log_probabilities(clozes)
                known = pd.concat([known, pairs.assign(score=scores)], ignore_index=True)
                known.to_parquet(draft := path.with_suffix(".partial"))
                draft.replace(path)
    return asked.merge(known, "left")["score"].to_numpy(float)


_loaded = cache(LanguageModel)
