"""What every measure is given: pairs of words."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.storage.parquet import strings


class Pairs:
    """Pairs of words such as `dog-n`, known or not.

    `terms` holds each word once, as the vocabulary spells it, and `typed` as it was asked for. `x` and `y`
    are indices into those, with an entry for each pair.
    """

    def __init__(self, terms: pa.Array, x: np.ndarray, y: np.ndarray, typed: pa.Array | None = None) -> None:
        self.terms, self.x, self.y = terms, x, y
        self.typed = terms if typed is None else typed
        self._remembered: dict[Any, Any] = {}

    def __len__(self) -> int:
        return len(self.x)

    def spread(self, by_word: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Turn an array with an entry for each word into two with an entry for each pair: x's and y's."""
        return by_word[self.x], by_word[self.y]

    def remember[Value](self, key: Any, compute: Callable[[], Value]) -> Value:
        """Return `compute()`, calling it once for all the hyper-parameters that are tried on these pairs."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return self._remembered[key]

    @cached_property
    def lemmas(self) -> pa.Array:
        """Each term without its part of speech."""
        return pc.utf8_slice_codeunits(self.terms, 0, -2)

    @cached_property
    def letters(self) -> pa.Array:
        """Each term's part of speech: `n`, `v` or `j`."""
        return pc.utf8_slice_codeunits(self.terms, -1)


def coded(x: Any, y: Any) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """Return the distinct words of two columns, and each column as indices into them."""
    both = pa.concat_arrays([strings(x), strings(y)]).dictionary_encode()
    return both.dictionary, *both.indices.to_numpy().reshape(2, -1)
