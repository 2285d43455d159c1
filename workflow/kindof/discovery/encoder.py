"""Terms as a sentence encoder sees them, which needs the `models` extra."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from kindof.discovery.index import TermIndex, top_indices, usefulness
from kindof.models.loading import encode, load_encoder
from kindof.spaces.vectors.unit import unit_rows
from kindof.storage.npz import load_npz, write_npz
from kindof.storage.parquet import positions_in, read_table

ENCODED_NEIGHBOURS = 40_000
ENCODED_CLASSES = 15_000


def write_encodings(
    *, index: dict[str, Path], listed: Path, encodings: Path, encoder: str, folder: Path | None = None
) -> None:
    """Write the encodings of the terms that a search is likeliest to need.

    `folder` is a user's own encoder.
    """
    terms = TermIndex(**index)
    arrays = terms.arrays
    chosen = [
        top_indices(usefulness(terms.count, arrays["as_hyponym"]), ENCODED_NEIGHBOURS),
        top_indices(arrays["as_hypernym"] * (terms.count > 2), ENCODED_CLASSES),
    ]
    keys = pc.unique(terms.keys_of(read_table(listed)["term"]))[:ENCODED_NEIGHBOURS]
    own = positions_in(terms.keys, keys)
    ids = np.union1d(np.concatenate(chosen), own[own >= 0])
    absent = keys.filter(own < 0).to_pylist()
    vectors = encode(load_encoder(str(folder or encoder)), terms.keys.take(ids).to_pylist() + absent)
    mean = vectors[: len(ids)].mean(axis=0)
    known, others = np.split(unit_rows(vectors - mean), [len(ids)])
    write_npz(
        encodings,
        {
            "terms": ids,
            "vectors": known,
            "absent": np.array(absent, str),
            "absent_vectors": others,
            "mean": mean,
            "encoder": str(folder.absolute()) if folder else encoder,
        },
    )


class Encodings:
    """`vectors` has a row for each of `terms`. The user's terms that the corpus lacks are stored by key.

    The encoder is loaded only for a term that is in neither.
    """

    def __init__(self, path: Path) -> None:
        self._arrays = load_npz(path)
        self.terms, self.vectors = self._arrays["terms"], self._arrays["vectors"]
        self._more = dict(zip(self._arrays["absent"].tolist(), self._arrays["absent_vectors"], strict=True))

    def stored(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each term's stored vector or zeros, and whether it has one."""
        at = pd.Index(self.terms).get_indexer(terms)
        return self.vectors[at] * (at >= 0)[:, None], at >= 0

    def of(self, keys: list[str], terms: np.ndarray) -> np.ndarray:
        vectors, known = self.stored(terms)
        missing = np.flatnonzero(~known)
        if new := sorted({keys[at] for at in missing} - self._more.keys()):
            self._more |= zip(new, unit_rows(encode(self._model, new) - self._arrays["mean"]), strict=True)
        for at in missing:
            vectors[at] = self._more[keys[at]]
        return vectors

    @cached_property
    def _model(self) -> Any:
        return load_encoder(str(self._arrays["encoder"]))
