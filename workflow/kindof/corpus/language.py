"""Checking that raw text is in the language that its parser expects."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from kindof.corpus.passages import passage_blocks, passages_of
from kindof.errors import InputError

_FILES = 12
_CHARACTERS_PER_FILE = 20_000
_PIECE = 400  # characters that get one vote
_LEAST_SHARE = 0.25  # of the votes, for the declared language
# Too alike to tell apart with certainty.
_FAMILIES = ["no nb nn da", "hr bs sr", "ms id", "zh wuu yue lzh", "es gl", "nl af", "cs sk", "ar ary arz"]


def require_language(files: Sequence[Path], language: str, encoding: str | None, column: str) -> None:
    """Refuse text whose sample is mostly in one other language."""
    import py3langid

    code = language.lower().partition("-")[0]
    alike = next((family.split() for family in _FAMILIES if code in family.split()), [code])
    votes: Counter[str] = Counter()
    for file in files[:: -(-len(files) // _FILES)]:
        block = next(passage_blocks(file, encoding, column, "sentences", _CHARACTERS_PER_FILE), None)
        text = " ".join(passages_of(block))[:_CHARACTERS_PER_FILE] if block else ""
        pieces = [text[start : start + _PIECE] for start in range(0, len(text) - _PIECE // 8, _PIECE)]
        for piece in pieces:
            votes[py3langid.classify(piece)[0]] += file.stat().st_size / len(pieces)  # type: ignore[assignment]
    if not votes or code not in {known for known, _ in py3langid.rank("")}:
        return
    (found, most), total = votes.most_common(1)[0], votes.total()
    if most > total / 2 and sum(votes[each] for each in alike) < _LEAST_SHARE * total:
        raise InputError(
            f"{files[0]}: the text reads as language {found!r}, but would be parsed as {language!r}; "
            f"set `language: {found}`, or `check_language: false` if that is wrong"
        )
