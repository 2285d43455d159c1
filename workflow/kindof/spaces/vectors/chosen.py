"""The vectors of just the words that the datasets use, from any source, in npz."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pandas as pd

from kindof.corpus.lookup import Lookup
from kindof.corpus.parsers.gpus import own_gpu
from kindof.corpus.words import normalise
from kindof.errors import InputError, TooSmall
from kindof.models.loading import encode, load_encoder
from kindof.spaces.vectors.files import Row, Wanted, read_vectors
from kindof.spaces.vectors.unit import unit_rows
from kindof.storage.npz import load_npz, write_npz
from kindof.storage.parquet import positions_in, read_table


def choose_vectors(
    *,
    pairs: Path,
    chosen: Path,
    source: Path | None = None,
    member: str | None = None,
    vocabulary: Sequence[Path] = (),
    encoder: str | None = None,
    gpu: bool = False,
) -> None:
    """Write each word's vector at length 1, or NaN. With `vocabulary`, the source is the study's own SVD."""
    table = read_table(pairs)
    words = sorted({*table["x"].to_pylist(), *table["y"].to_pylist()})
    if not words:
        raise TooSmall("supervised: no dataset has labelled pairs")
    if encoder or not source:
        with own_gpu() if gpu else nullcontext():
            vectors = encode(
                load_encoder(str(source or encoder), gpu), [word[:-2].replace("_", " ") for word in words]
            )
    elif vocabulary:
        lookup = Lookup(*vocabulary)
        places = positions_in(lookup.words, lookup.resolve(words))
        vectors = load_npz(source)["vectors"][places] * (places >= 0)[:, None]
    else:
        if source.is_dir() and member:
            source = source / member
        keys = {*words, *(word[:-2] for word in words)}

        def wanted(word: str) -> bool:
            return normalise(word) in keys

        rows = _spacy_rows(source, wanted) if source.is_dir() else read_vectors(source, member, wanted)
        vectors = _matched(source, words, rows)
    known = vectors.any(axis=1, keepdims=True)
    if not known.any():
        raise InputError(
            f"{source}: has none of the datasets' words, such as {words[len(words) // 2][:-2]!r}"
        )
    write_npz(
        chosen, {"words": np.array(words), "vectors": np.where(known, unit_rows(vectors), np.float32("nan"))}
    )


def _matched(source: Path, words: list[str], rows: Iterable[Row]) -> np.ndarray:
    """`dog-n` takes the vector of `dog-n`, or of `dog`, or else the first of `Dog` and `DOG`."""
    exact: dict[str, np.ndarray] = {}
    folded: dict[str, np.ndarray] = {}
    for word, vector in rows:
        if not np.isfinite(vector).all():
            raise InputError(f"{source}: the vector of {word!r} holds something that is no number")
        (exact if word == normalise(word) else folded).setdefault(normalise(word), vector)
    found = folded | exact
    none = np.zeros_like(next(iter(found.values()), [0.0]))
    return np.array([found.get(word, found.get(word[:-2], none)) for word in words])


def _spacy_rows(model: Path, wanted: Wanted) -> Iterator[Row]:
    from spacy.vocab import Vocab

    try:
        vocab = Vocab().from_disk(model / "vocab")
    except (OSError, ValueError) as error:
        raise InputError(f"{model}: a folder of vectors must be a spaCy model") from error
    table = np.asarray(vocab.vectors.data)
    named = ((vocab.strings[key], row) for key, row in vocab.vectors.key2row.items())
    return ((word, table[row]) for word, row in named if wanted(word))


class WordVectors:
    def __init__(self, path: Path) -> None:
        arrays = load_npz(path)
        self._words, self._vectors = pd.Index(arrays["words"]), arrays["vectors"]

    def of(self, words: pd.Series) -> np.ndarray:
        return self._vectors[self._words.get_indexer(words)]
