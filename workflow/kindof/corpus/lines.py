"""Which line breaks of raw text fall inside a sentence.

Text is either wrapped at a margin, or has a heading, a sentence or a paragraph on each line. A line is
joined to the next only where there is a sign of wrapping.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from statistics import median_high

import regex

SENTENCE_END = r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\"'“«]*"
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\u3000-\u303f\uff00-\uff65ー]"
_ENDS_SENTENCE = regex.compile(f"{SENTENCE_END}$")
_HOLDS_AN_END = regex.compile(rf"(?<=\p{{L}}{{3}}){SENTENCE_END} \p{{L}}|[。！？।؟].")  # noqa: RUF001
# No sentence ends in these. The words are English, and rarely end a sentence in another language.
_GOES_ON = regex.compile(
    r"(?:\p{L}-|[,，、،(]|(?:is|was|as) an?"  # noqa: RUF001
    r"|(?:^| )(?:the|of|and|or|as|with|from|than|e\.g\.|i\.e\.|Mrs?\.|Dr\.))$"
)
_OPENS_A_BLOCK = regex.compile(r"(?:[-*•·▪◦‣#>]+|\d{1,2}[.)]) |[-=_*]{3,}$")
_FIRST_WORD = regex.compile(rf"{UNSPACED}|\S+")
_UNSPACED = regex.compile(UNSPACED)
_WIDE = regex.compile(r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}]")
_NARROWEST, _WIDEST = 25, 200  # margins, in columns
_LINES_AT_ONCE = 2000


def joined_lines(lines: Iterable[str], mode: str) -> Iterator[str]:
    """Yield the lines, with those of one sentence joined. `mode` is `auto`, `sentences` or `wrapped`."""
    if mode == "sentences":
        yield from filter(None, lines)
        return
    for window in _windows(lines):
        paragraphs = [list(group) for filled, group in groupby(window, bool) if filled]
        margin = _margin(paragraphs)
        for paragraph in paragraphs:
            joins = [True] * (len(paragraph) - 1) if mode == "wrapped" else _joins(paragraph, margin)
            pieces = [paragraph[0]]
            for (before, line), joined in zip(pairwise(paragraph), joins, strict=True):
                if not joined:
                    yield "".join(pieces)
                    pieces = []
                pieces += [_separator(before, line) * joined, line]
            yield "".join(pieces)


def _windows(lines: Iterable[str]) -> Iterator[list[str]]:
    """Yield a few thousand lines at a time, ending with a sentence where there is one."""
    held: list[str] = []
    size = 0
    for line in lines:
        held.append(line)
        size += 1 + len(line) // _WIDEST
        if size >= _LINES_AT_ONCE and (not line or _ends_sentence(line) or size >= 2 * _LINES_AT_ONCE):
            yield held
            held, size = [], 0
    yield held


def _ends_sentence(line: str) -> bool:
    return bool(_ENDS_SENTENCE.search(line[-8:]))


def _columns(text: str) -> int:
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def _reach(line: str, following: str) -> int:
    """Return how wide a line would be with the first word of the next."""
    return _columns(line + _separator(line, following) + _FIRST_WORD.match(following)[0])


def _separator(line: str, following: str) -> str:
    unspaced = _UNSPACED.match(line[-1]) or _UNSPACED.match(following[0])
    return "" if unspaced or (line[-1] == "-" and line[-2:-1].isalpha()) else " "


def _starts_small(line: str) -> bool:
    """Return whether the first word is in lower case, which mRNA and p53 are not."""
    return bool(regex.match(r"[(\"'“‘]?\p{Ll}[\p{Ll}'’-]*+(?!\w)", line))  # noqa: RUF001


def _margin(paragraphs: list[list[str]]) -> int | None:
    """Return the width at which the text is wrapped, if most lines that end no sentence reach one."""
    open_lines = [
        (line, following, paragraph)
        for paragraph in paragraphs
        for line, following in pairwise(paragraph)
        if not _ends_sentence(line) and not _OPENS_A_BLOCK.match(following)
    ]
    if not open_lines:
        return None
    lines = [line for paragraph in paragraphs for line in paragraph]
    capitalised = any(line[0].isupper() for line in lines)
    # Where sentences start with capitals, only lines that go on in lower case are sure to be wrapped.
    sure = [
        each for each in open_lines if not capitalised or _starts_small(each[1]) or not each[1][0].isascii()
    ]
    sure = [each for each in sure if not each[1][0].isupper()]
    if not sure:
        return None
    margin = median_high(_columns(line) for line, _, _ in sure)
    full = [each for each in sure if _fills(each[0], each[1], margin)]
    prose = any(_ends_sentence(paragraph[-1]) or _HOLDS_AN_END.search(line) for line, _, paragraph in full)
    unspaced = bool(_UNSPACED.search(sure[0][0]))
    fits = sum(_columns(line) <= 1.25 * margin + 8 for line in lines) >= 0.7 * len(lines)
    wide = (_NARROWEST - 10 * unspaced if prose else 55) <= margin <= _WIDEST
    return margin if wide and fits and len(full) >= max(0.6 * len(sure), 1 if prose else 4) else None


def _fills(line: str, following: str, margin: int) -> bool:
    return _reach(line, following) >= 0.92 * margin and _columns(line) <= 1.25 * margin + 8


def _joins(paragraph: list[str], margin: int | None) -> list[bool]:
    """Return for each line break whether the sentence goes on after it."""
    closed = [False] * len(paragraph)  # whether a sentence ends on this line or a later one
    for at in reversed(range(len(paragraph))):
        line = paragraph[at]
        closed[at] = any(closed[at + 1 : at + 2]) or _ends_sentence(line) or bool(_HOLDS_AN_END.search(line))
    joins: list[bool] = []
    opening, widest = paragraph[0], max(map(_columns, paragraph))
    for at, (line, following) in enumerate(pairwise(paragraph)):
        at_margin = margin is not None and _fills(line, following, margin)
        goes_on_small = _starts_small(following) and not _starts_small(opening) and closed[at + 1]
        longest = _NARROWEST <= widest <= _WIDEST and _reach(line, following) > widest
        if line.startswith("#") or (
            _OPENS_A_BLOCK.match(following) and not (at_margin and following[0].isdigit())
        ):
            joined = False
        elif _GOES_ON.search(line[-12:]):
            joined = True
        elif _ends_sentence(line):
            joined = at_margin  # the parser can tell an abbreviation from the end of a sentence
        elif goes_on_small:
            joined = at_margin or line.count(" ") >= 3 or _reach(line, following) > widest
        else:
            joined = at_margin or (longest and widest <= 120 and bool(_HOLDS_AN_END.search(line)))
        joins.append(joined)
        opening = opening if joined else following
    return joins
