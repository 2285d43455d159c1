"""Token shards: a table of tokens as integers, beside a table of the types that they point to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.storage.parquet import metadata_of, open_table, positions_in, read_table

_OPENING, _CLOSING = (
    r"^[-(\[“$]$",
    r"^([-,.;:!?)\]”%]|n?['’][a-z]{0,2})$",
)  # marks with no space after, or before


@dataclass
class Shard:
    """Whole sentences. Columns are read on first use."""

    stem: Path
    _types: dict[str, pa.ChunkedArray] = field(default_factory=dict)

    @property
    def tokens_path(self) -> Path:
        return self.stem.with_suffix(".tokens.parquet")

    @property
    def types_path(self) -> Path:
        return self.stem.with_suffix(".types.parquet")

    @property
    def documents_path(self) -> Path:
        return self.stem.with_suffix(".documents.parquet")

    @cached_property
    def metadata(self) -> dict:
        """`tokens`, `sentences`, `skipped_lines`, and the names of the `relations`."""
        return metadata_of(open_table(self.tokens_path))

    @cached_property
    def type(self) -> np.ndarray:
        return self._column("type")

    @cached_property
    def head(self) -> np.ndarray:
        """The head's position minus the token's; 0 for none."""
        return self._column("head")

    @cached_property
    def relation(self) -> np.ndarray:
        """An index into `metadata["relations"]`."""
        return self._column("relation")

    @cached_property
    def first(self) -> np.ndarray:
        """Whether the token opens a sentence."""
        return self._column("first")

    @cached_property
    def sentence(self) -> np.ndarray:
        """The number of the token's sentence, from 0."""
        return np.cumsum(self.first, dtype=np.int32) - 1

    @cached_property
    def attached(self) -> np.ndarray:
        """Whether no space follows the token. Shards of release 0.1 do not say."""
        stored = "attached" in open_table(self.tokens_path).schema_arrow.names
        return self._column("attached") if stored else np.zeros(len(self.first), bool)

    def documents(self, tokens: np.ndarray) -> pa.Array:
        """Return the name of the document of each of these tokens. Shards of release 0.1 have none."""
        if not self.documents_path.exists():
            return pa.repeat("", len(tokens))
        table = read_table(self.documents_path)
        return table["document"].take(np.searchsorted(table["token"], tokens, "right") - 1).combine_chunks()

    def texts(self, first: np.ndarray, last: np.ndarray) -> pa.Array:
        """Return the text from each first token to its last, as it was written or else with usual spacing."""
        length = np.maximum(last - first + 1, 0)
        ends = np.cumulative_sum(length, include_initial=True)
        tokens = np.arange(ends[-1]) + np.repeat(first - ends[:-1], length)
        forms = self.types("form")["form"].combine_chunks()
        if self.attached.any():
            attached = self.attached[tokens]
        else:
            opens, closes = (
                np.array(pc.match_substring_regex(forms, marks)) for marks in (_OPENING, _CLOSING)
            )
            attached = (
                opens[self.type[tokens]] | closes[self.type[np.minimum(tokens + 1, len(self.type) - 1)]]
            )
        spaced = pc.binary_join_element_wise(forms.take(self.type[tokens]), pc.if_else(attached, "", " "), "")
        return pc.utf8_rtrim(pc.binary_join(pa.ListArray.from_arrays(ends.astype(np.int32), spaced), ""), " ")

    def types(self, *columns: str) -> pa.Table:
        """Return any of `form`, `lemma`, `upos`, `xpos`, `word` and `count`, with a row per type."""
        for name in set(columns) - self._types.keys():
            self._types[name] = read_table(self.types_path, [name])[name]
        return pa.table({name: self._types[name] for name in columns})

    def word_ids(self, vocabulary: pa.ChunkedArray) -> np.ndarray:
        """Return each token's index in the vocabulary, or -1."""
        return positions_in(vocabulary, self.types("word")["word"])[self.type]

    def _column(self, name: str) -> np.ndarray:
        return read_table(self.tokens_path, [name])[name].to_numpy()


def shards_in(folders: Iterable[Path]) -> Iterable[Shard]:
    """Yield the shards one by one, so that a shard's columns are freed when the caller moves on."""
    for folder in folders:
        for path in sorted(folder.glob("*.tokens.parquet")):
            yield Shard(folder / path.name.partition(".")[0])


def ids_and_heads(first: np.ndarray, offset: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the ID and HEAD columns of CoNLL-U, given each token's `first` and the offset of its head."""
    position = np.arange(len(first))
    index = position - np.maximum.accumulate(position * first) + 1
    return index, (index + offset) * (offset != 0)
