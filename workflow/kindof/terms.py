"""What a scorer is given when it reads a whole study and not one space."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.storage.parquet import strings


@dataclass
class Terms:
    """Pairs of words such as `dog-n`, known or not. `x` and `y` are indices into `words`."""

    words: pa.Array
    x: np.ndarray
    y: np.ndarray
    results: Path
    counts: str = "corpus"  # whose pattern counts: `corpus` or `published`
    given: Path | None = None  # a user's file of scores

    def __len__(self) -> int:
        return len(self.x)

    def spread(self, by_word: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return by_word[self.x], by_word[self.y]

    @cached_property
    def lemmas(self) -> pa.Array:
        return pc.utf8_slice_codeunits(self.words, 0, -2)

    @cached_property
    def letters(self) -> pa.Array:
        return pc.utf8_slice_codeunits(self.words, -1)


def coded(x: Any, y: Any) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """Two columns of words, as the distinct words and the indices of each column among them."""
    both = pa.concat_arrays([strings(x), strings(y)]).dictionary_encode()
    return both.dictionary, *both.indices.to_numpy().reshape(2, -1)
