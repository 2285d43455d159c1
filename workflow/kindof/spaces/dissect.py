"""Spaces as the text that DISSECT and the 2017 scripts use: cells in .sm, labels in .rows and .cols."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kindof.corpus.words import normalise, split_word
from kindof.errors import InputError
from kindof.parallel import with_progress
from kindof.spaces.counting.build import tie_break_order
from kindof.spaces.space import Space
from kindof.spaces.weighting import write_counts
from kindof.storage.blocks import cuts
from kindof.storage.parquet import positions_in, write_table
from kindof.storage.streams import open_text
from kindof.storage.tsv import lines

_BLOCK_CHARACTERS = 1 << 24
_NUMBER = r"^\+?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?$"
# What a context adds to the word that it stands for, as kindof and the 2017 scripts write it.
_MARKS = [
    (r"^.*?-[^#]#", ""),  # dog-n itself, eat-v#dog-n, in-i#dog-n
    (r"/[lr]$", ""),  # dog-n/l
    (r"-[lr](-[nvj])$", r"\1"),  # dog-l-n
    (r"^(.*-[nvj]):.*$", r"\1"),  # dog-n:nmod:poss-1
    (r"^[^:]*:", ""),  # NMOD-1:dog-n
    (r"^.*:", ""),  # nmod:poss:dog-n
]


def export_space(cells: Path, rows: Path, columns: Path, space: Space) -> None:
    words, contexts = space.words.combine_chunks(), space.contexts.combine_chunks()
    rows.write_bytes(lines(words))
    columns.write_bytes(lines(contexts))
    indptr, indices, data, _ = space.rows
    with open(cells, "wb") as file:
        for start, stop in with_progress(pairwise(cuts(indptr)), "exporting"):
            word = np.repeat(np.arange(start, stop), np.diff(indptr[start : stop + 1]))
            span = slice(indptr[start], indptr[stop])
            fields = words.take(word), contexts.take(indices[span]), pa.array(data[span]).cast(pa.string())
            file.write(lines(pc.binary_join_element_wise(*fields, "\t")))


def import_space(
    *, cells: Path, rows: Path, columns: Path, counts: Path, words: Path, contexts: Path, encoding: str
) -> None:
    """Write a space from its three text files.

    Rows that are one word once normalised are summed, as are repeated cells.
    """
    typed, labels = _labels(rows, encoding), _labels(columns, encoding)
    row_of_typed, vocabulary = pd.factorize(np.array([normalise(word) for word in typed.to_pylist()], object))
    if not any(split_word(word)[1] for word in vocabulary):
        raise InputError(f"{rows}: words must end in -n, -v or -j, as in dog-n")
    blocks = list(_cells(cells, encoding, {rows: typed, columns: labels}))
    if not any(value.any() for *_, value in blocks):
        raise InputError(f"{cells}: holds no cells")
    row, column, value = (np.concatenate(part) for part in zip(*blocks, strict=True))
    del blocks
    value = value.astype(np.int64) if (value == value.round()).all() and value.sum() < 2**62 else value
    matrix = sparse.csr_array((value, (row_of_typed[row], column)), shape=(len(vocabulary), len(labels)))
    matrix.eliminate_zeros()
    described = pa.table(
        {"context": labels, "count": matrix.sum(axis=0), "word_id": _word_ids(labels, vocabulary)}
    )
    order = tie_break_order(described)
    matrix = matrix[:, order].sorted_indices()
    write_table(words, {"word": pa.array(vocabulary, pa.string()), "count": matrix.sum(axis=1)})
    write_table(contexts, described.take(order))
    write_counts(counts, [(np.diff(matrix.indptr), matrix.indices, matrix.data)], matrix.sum(axis=0))


def _word_ids(labels: pa.Array, vocabulary: np.ndarray) -> np.ndarray:
    """Return the row of the word that each context stands for, or -1."""
    found = np.full(len(labels), -1, np.int32)
    for marks, replacement in _MARKS:
        missing = np.flatnonzero(found < 0)
        unmarked = pc.replace_substring_regex(labels.take(missing), marks, replacement).to_pylist()
        found[missing] = positions_in(vocabulary, list(map(normalise, unmarked)))
    return found


def _labels(path: Path, encoding: str) -> pa.Array:
    with open_text(path, encoding) as text:
        return pc.unique(pa.array(filter(None, map(str.strip, text)), pa.string()))


def _cells(path: Path, encoding: str, labels: dict[Path, pa.Array]) -> Iterator[list[np.ndarray]]:
    """Yield blocks of rows, columns and values."""
    indexes = {file: pd.Index(known.to_pandas()) for file, known in labels.items()}
    with open_text(path, encoding) as text:
        first_line = 1
        while block := text.readlines(_BLOCK_CHARACTERS):
            trimmed = pc.ascii_trim_whitespace(pa.array(block, pa.string()))
            filled = np.flatnonzero(pc.binary_length(trimmed))
            fields, number = pc.ascii_split_whitespace(trimmed.take(filled)), first_line + filled
            _refuse(
                path,
                number,
                np.array(pc.list_value_length(fields)) != 3,
                "expected a word, a context and a count",
            )
            value = pc.list_element(fields, 2)
            _refuse(
                path,
                number,
                ~np.array(pc.match_substring_regex(value, _NUMBER)),
                "the count is not a number from 0",
            )
            positions = []
            for at, (file, index) in enumerate(indexes.items()):
                coded = pc.list_element(fields, at).dictionary_encode()
                positions.append(
                    index.get_indexer(coded.dictionary.to_pandas()).astype(np.int32)[coded.indices]
                )
                _refuse(path, number, positions[-1] < 0, f"field {at + 1} is not listed in {file.name}")
            yield [*positions, pc.ascii_ltrim(value, "+").cast(pa.float64()).to_numpy()]
            first_line += len(block)


def _refuse(path: Path, line: np.ndarray, faulty: np.ndarray, cause: str) -> None:
    if faulty.any():
        raise InputError(f"{path}:{line[faulty.argmax()]}: {cause}")
