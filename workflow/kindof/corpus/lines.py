"""Which line breaks of raw text fall inside a sentence.

Text is either wrapped at a margin, or has a heading, a sentence or a paragraph on each line. A line is
joined to the next only where there is a sign of wrapping.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

import regex

SENTENCE_END = r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\"'“«]*"
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\u3000-\u303f\uff00-\uff65ー]"
_ENDS_SENTENCE = regex.compile(f"{SENTENCE_END}$")
_HOLDS_AN_END = regex.compile(rf"(?<=\p{{L}}{{3}}){SENTENCE_END} \p{{L}}|[。！？।؟].")  # noqa: RUF001
# No sentence ends in these. The words are English, and rarely end a sentence in another language.
_GOES_ON = regex.compile(
    r"(?:\p{L}-|[,，、،(]|(?:is|was|as) an?"  # noqa: RUF001
    r"|(?:^| )(?:the|of|and|or|such as|than|e\.g\.|i\.e\.|Mrs?\.|Dr\.))$"
)
_OPENS_A_BLOCK = regex.compile(r"(?:[-*•·▪◦‣#>]+|\d{1,2}[.)]) |[-=_*]{3,}$")
_FIRST_WORD = regex.compile(rf"{UNSPACED}|\S+")
_SMALL_WORD = regex.compile(r"[(\"'“‘]?\p{Ll}[\p{Ll}'’-]*+(?!\w)")  # noqa: RUF001
_UNSPACED = regex.compile(UNSPACED)
_WIDE = regex.compile(r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}]")
_NARROWEST, _WIDEST = 25, 200  # margins, in columns
_SLACK = 1.4  # how much wider than the margin a line may be, as where letters differ in width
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
    return bool(_SMALL_WORD.match(line))


def _margin(paragraphs: list[list[str]]) -> int | None:
    """Return the width at which the text is wrapped, if nearly all lines that go on in lower case
    reach one.
    """
    lines = [line for paragraph in paragraphs for line in paragraph]
    breaks = [
        (line, following)
        for paragraph in paragraphs
        for line, following in pairwise(paragraph)
        if not _ends_sentence(line) and following[0].isalpha()
        if not following[0].isupper() and (_starts_small(following) or not following[0].islower())
    ]
    if not breaks:
        return None
    margin = sorted(_columns(line) for line, _ in breaks)[len(breaks) * 9 // 10]
    long = [each for each in breaks if 2 * _columns(each[0]) >= margin]  # the rest may be headings
    full = sum(_fills(*each, margin) for each in long)
    # Lines of one length that have few full stops are more likely a list, unless they are wide.
    is_prose = 12 * sum(_ends_sentence(line) or bool(_HOLDS_AN_END.search(line)) for line in lines) >= full
    narrowest = 55 if not is_prose else _NARROWEST - 10 if _UNSPACED.search(breaks[0][0]) else _NARROWEST
    fits = sum(_columns(line) <= _SLACK * margin for line in lines) >= 0.7 * len(lines)
    enough = full >= max(0.85 * len(long), 1 if is_prose else 4)
    return margin if narrowest <= margin <= _WIDEST and fits and enough else None


def _fills(line: str, following: str, margin: int) -> bool:
    return _reach(line, following) >= 0.9 * margin and _columns(line) <= _SLACK * margin


def _joins(paragraph: list[str], margin: int | None) -> list[bool]:
    """Return for each line break whether the sentence goes on after it."""
    closed = [False] * len(paragraph)  # whether the sentence that is open here ends with a mark
    for at in reversed(range(len(paragraph))):
        line = paragraph[at]
        later = at + 1 < len(paragraph) and closed[at + 1] and _starts_small(paragraph[at + 1])
        closed[at] = later or _ends_sentence(line) or bool(_HOLDS_AN_END.search(line))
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
            joined = (
                at_margin
                or (line.count(" ") >= 3 and len(line) <= _WIDEST)
                or _reach(line, following) > widest
            )
        else:
            joined = at_margin or (longest and widest <= 120 and bool(_HOLDS_AN_END.search(line)))
        joins.append(joined)
        opening = opening if joined else following
    return joins
