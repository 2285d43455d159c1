"""One pass over a block of CoNLL-U or WaCky lines, giving a column per property of a token."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from kindof.corpus.blocks import Block, document_name
from kindof.errors import InputError
from kindof.kernels import kernel

MAX_LINE_BYTES = 1_000_000
MAX_SENTENCE_TOKENS = 10_000
MAX_SISTERS = 1_000

TAB, LF, CR, SPACE, HASH, HYPHEN, DOT, ZERO, LESS, UNDERSCORE = b"\t\n\r #-.0<_"
_NEWDOC, _TEXT, _NO_SPACE = (
    np.array(list(text), np.uint8) for text in (b"# newdoc", b"<text ", b"SpaceAfter=No")
)
NOT_A_NUMBER, ABSENT, NOT_A_TOKEN = -1, -2, -3
OK, COLUMNS, INDEX, HEAD, OUTSIDE, LONG_LINE, LONG_SENTENCE, SISTERS = range(8)
_FAULTS = {
    COLUMNS: "expected 10 columns separated by tabs; if this file is not CoNLL-U, leave it out with a glob",
    INDEX: "token ids must count up from 1 in each sentence",
    HEAD: "the head is not a number",
    OUTSIDE: "the head is not another token of this sentence",
    LONG_LINE: f"the line is longer than {MAX_LINE_BYTES:,} bytes",
    LONG_SENTENCE: f"the sentence is longer than {MAX_SENTENCE_TOKENS:,} tokens",
    SISTERS: f"more than {MAX_SISTERS:,} tokens share this head",
}


@dataclass
class ScannedBlock:
    type: pa.DictionaryArray  # form, lemma, UPOS and XPOS, joined by tabs
    relation: pa.DictionaryArray
    head: np.ndarray  # the head's position minus the token's; 0 for none
    first: np.ndarray  # whether the token opens a sentence
    attached: np.ndarray  # whether no space follows the token
    documents: list[tuple[int, str]]  # the first token and the name of each
    skipped_lines: int


def scan(block: Block, layout: str) -> ScannedBlock:
    data = block.data if block.data.endswith(b"\n") else block.data + b"\n"
    raw = np.frombuffer(data, np.uint8)
    lines = int(np.count_nonzero(raw == LF))
    if lines == 1 and data.count(b"\r") > 1:
        raise InputError(
            f"{block.path}:{block.first_line}: lines end in CR alone; save the file with LF or CRLF"
        )
    types, relations = np.empty(len(raw) + 2 * lines, np.uint8), np.empty(len(raw), np.uint8)
    type_ends, relation_ends = np.zeros((2, lines + 1), np.int32)
    head, (first, attached) = np.zeros(lines, np.int16), np.zeros((2, lines), np.bool_)
    openings = np.zeros((lines + 1, 3), np.int64)
    fault, line, count, skipped = _scan(
        raw, layout == "wacky", types, type_ends, relations, relation_ends, head, first, attached, openings
    )
    if fault:
        _refuse_other_encodings(block)
        raise InputError(f"{block.path}:{block.first_line + line}: {_FAULTS[fault]}")
    if skipped > max(count, 100) or (skipped and not count and block.first_line == 1):
        raise InputError(
            f"{block.path}:{block.first_line}: most lines lack WaCky's six columns; is `format` right?"
        )
    try:
        type_column = _interned(types, type_ends[: count + 1])
        relation_column = _interned(relations, relation_ends[: count + 1])
    except pa.ArrowInvalid:
        _refuse_other_encodings(block)
        raise
    named = [
        (token, document_name(data[start:stop]))
        for token, start, stop in openings[1 : openings[0, 0] + 1].tolist()
    ]
    documents = [(0, block.document), *((token, name or Path(block.path).name) for token, name in named)]
    return ScannedBlock(
        type_column, relation_column, head[:count], first[:count], attached[:count], documents, skipped
    )


def _interned(pool: np.ndarray, ends: np.ndarray) -> pa.DictionaryArray:
    strings = pa.StringArray.from_buffers(len(ends) - 1, pa.py_buffer(ends), pa.py_buffer(pool))
    column = strings.dictionary_encode()
    column.dictionary.validate(full=True)
    return column


def _refuse_other_encodings(block: Block) -> None:
    try:
        block.data.decode()
    except UnicodeDecodeError as error:
        line = block.first_line + block.data.count(b"\n", 0, error.start)
        raise InputError(
            f"{block.path}:{line}: not valid UTF-8; give the file's `encoding` in the study"
        ) from None


@kernel()
def _scan(
    raw: np.ndarray,
    wacky: bool,
    types: np.ndarray,
    type_ends: np.ndarray,
    relations: np.ndarray,
    relation_ends: np.ndarray,
    head: np.ndarray,
    first: np.ndarray,
    attached: np.ndarray,
    openings: np.ndarray,
) -> tuple[int, int, int, int]:
    """Fill the columns. Return a fault, its line from 0, the tokens and the skipped lines.

    `openings` gets the number of documents, and then each one's first token and the bounds of its line.
    """
    tabs = np.empty(16, np.int64)
    # The open sentence: each token's index, head and line, as written.
    sentence = np.empty((MAX_SENTENCE_TOKENS, 3), np.int64)
    scratch = np.empty((2, MAX_SENTENCE_TOKENS + 1), np.int64)
    size = count = skipped = last_index = 0
    damaged = False
    columns, index_column, head_column = (6, 3, 4) if wacky else (10, 0, 6)
    line, end = -1, -1
    while end < len(raw):
        line += 1
        start = end + 1
        end, found = _split_line(raw, start, tabs) if start < len(raw) else (start, 0)
        if end - start > MAX_LINE_BYTES:
            return LONG_LINE, line, 0, 0
        if end - start >= 3 and raw[start] == 0xEF and raw[start + 1] == 0xBB and raw[start + 2] == 0xBF:
            start += 3  # a byte order mark, which `cat` may have left in the middle
        stop = end
        while stop > start and raw[stop - 1] <= SPACE:
            found -= raw[stop - 1] == TAB
            stop -= 1
        tabs[0] = start - 1
        complete = found + 1 == columns
        if not complete and _holds(raw, start, stop, _TEXT if wacky else _NEWDOC):
            openings[0, 0] += 1
            opening = openings[openings[0, 0]]
            opening[0], opening[1], opening[2] = count, start, stop
        if not wacky and stop > start and raw[start] == HASH:
            continue
        boundary = stop == start or (wacky and not complete and _is_markup(raw, start, stop))
        index = target = 0
        if not boundary:
            if complete:
                tabs[columns] = stop
                index = _number(raw, tabs[index_column] + 1, tabs[index_column + 1])
                target = _number(raw, tabs[head_column] + 1, tabs[head_column + 1])
            if not wacky and index == NOT_A_TOKEN:
                continue
            target = 0 if target == ABSENT else target
            in_order = index == 1 or index == last_index + 1 or (wacky and index > last_index)
            if not complete or not in_order or target < 0:
                if not wacky:
                    return (COLUMNS if not complete else INDEX if not in_order else HEAD), line, 0, 0
                skipped += 1
                damaged = True
                continue
            if index > MAX_SENTENCE_TOKENS:
                return LONG_SENTENCE, line, 0, 0
        if size and index <= 1:
            fault, culprit = _link_heads(sentence[:size], damaged, scratch, head[count - size : count])
            if fault:
                return fault, culprit, 0, 0
            size = last_index = 0
            damaged = False
        if boundary:
            continue
        sentence[size, 0], sentence[size, 1], sentence[size, 2] = index, target, line
        first[count] = size == 0
        if wacky:
            at = _copy(raw, start, tabs[2] + 1, types, type_ends[count])
            types[at] = UNDERSCORE
            type_ends[count + 1] = _copy(raw, tabs[2], tabs[3], types, at + 1)
        else:
            for at in range(tabs[9] + 1, stop - len(_NO_SPACE) + 1):
                attached[count] |= _holds(raw, at, stop, _NO_SPACE)
            type_ends[count + 1] = _copy(raw, tabs[1] + 1, tabs[5], types, type_ends[count])
        relation_ends[count + 1] = _copy(
            raw, tabs[head_column + 1] + 1, tabs[head_column + 2], relations, relation_ends[count]
        )
        size, count, last_index = size + 1, count + 1, index
    return OK, 0, count, skipped


@kernel(inline="always")
def _split_line(raw: np.ndarray, start: int, tabs: np.ndarray) -> tuple[int, int]:
    """Note the tabs from `tabs[1]` on, without a branch per byte. Return the line's end and their number."""
    at, found = np.uint64(start), np.uint64(0)
    while raw[at] != LF:
        tabs[min(found, np.uint64(14)) + np.uint64(1)] = at
        found += np.uint64(raw[at] == TAB)
        at += np.uint64(1)
    return np.int64(at), np.int64(found)  # type: ignore[return-value]


@kernel(inline="always")
def _number(raw: np.ndarray, start: int, stop: int) -> int:
    if stop - start == 1 and raw[start] == UNDERSCORE:
        return ABSENT
    value = 0
    for at in range(start, stop):
        if at > start and (raw[at] == HYPHEN or raw[at] == DOT):
            return NOT_A_TOKEN
        if not ZERO <= raw[at] <= ZERO + 9 or at - start > 9:
            return NOT_A_NUMBER
        value = value * 10 + raw[at] - ZERO
    return value if stop > start else NOT_A_NUMBER


@kernel(inline="always")
def _copy(raw: np.ndarray, start: int, stop: int, pool: np.ndarray, at: int) -> int:
    for step in range(stop - start):
        pool[np.uint64(at + step)] = raw[np.uint64(start + step)]
    return at + stop - start


@kernel(inline="always")
def _holds(raw: np.ndarray, start: int, stop: int, text: np.ndarray) -> bool:
    """Return whether the text stands at `start`, before `stop`."""
    at = 0
    while at < len(text) and start + at < stop and raw[start + at] == text[at]:
        at += 1
    return at == len(text)


@kernel()
def _is_markup(raw: np.ndarray, start: int, stop: int) -> bool:
    return raw[start] == LESS and stop - start > 2 and raw[start + 1] != TAB and raw[stop - 1] == ord(">")


@kernel()
def _link_heads(
    sentence: np.ndarray, damaged: bool, scratch: np.ndarray, head: np.ndarray
) -> tuple[int, int]:
    """Turn head indices into offsets. A token whose head was on a skipped line is left without one."""
    last_index = sentence[-1, 0]
    position, daughters = scratch[0], scratch[1]
    position[: last_index + 1] = -1
    daughters[: last_index + 1] = 0
    for token in range(len(sentence)):
        position[sentence[token, 0]] = token
    for token in range(len(sentence)):
        index, target, line = sentence[token, 0], sentence[token, 1], sentence[token, 2]
        if target == index or (target > last_index and not damaged):
            return OUTSIDE, line
        if 0 < target <= last_index and position[target] >= 0:
            head[token] = position[target] - token
            daughters[target] += 1
            if daughters[target] > MAX_SISTERS:
                return SISTERS, line
    return OK, 0
