"""Checking that a corpus is in the language that the study says."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kindof.corpus.blocks import sentence_blocks
from kindof.corpus.passages import passage_blocks, passages_of
from kindof.errors import InputError

_FILES = 12
_CHARACTERS_PER_FILE = 20_000
_PIECE = 400  # characters that get one vote
_FEWEST_TOKENS = 200
_LEAST_COMMON = 0.08  # the share of the tokens that a language's commonest words make up
_LEAST_STOP_WORDS = 0.2
_LEAST_SHARE = 0.25  # of the votes, for the declared language
# Too alike to tell apart with certainty.
_FAMILIES = ["no nb nn da", "hr bs sr", "ms id", "zh wuu yue lzh", "es gl", "nl af", "cs sk", "ar ary arz"]


def require_language(files: Sequence[Path], language: str, encoding: str | None, column: str) -> None:
    """Refuse text whose sample is mostly in one other language."""
    import py3langid

    alike = _alike(language)
    votes: Counter[str] = Counter()
    for file in files[:: -(-len(files) // _FILES)]:
        block = next(passage_blocks(file, encoding, column, "sentences", _CHARACTERS_PER_FILE), None)
        text = " ".join(passages_of(block))[:_CHARACTERS_PER_FILE] if block else ""
        pieces = [text[start : start + _PIECE] for start in range(0, len(text) - _PIECE // 8, _PIECE)]
        for piece in pieces:
            votes[py3langid.classify(piece)[0]] += file.stat().st_size / len(pieces)  # type: ignore[assignment]
    if not votes or language not in {known for known, _ in py3langid.rank("")}:
        return
    (found, most), total = votes.most_common(1)[0], votes.total()
    if most > total / 2 and sum(votes[each] for each in alike) < _LEAST_SHARE * total:
        raise _mismatch(files[0], found, language)


def require_language_of_parsed(
    files: Sequence[Path], language: str, common: Sequence[str], layout: str, encoding: str | None
) -> None:
    """Refuse parsed text that lacks the language's `common` words, and has the stop words of another.

    Tokens of no language, as in a made-up corpus, are let through.
    """
    blocks = (
        next(sentence_blocks(file, layout, encoding, 1 << 16), None)
        for file in files[:: -(-len(files) // _FILES)]
    )
    lines = (
        line.split("\t")
        for block in blocks
        if block
        for line in block.data.decode(errors="replace").split("\n")
    )
    forms = [cells[layout == "conllu"].lower() for cells in lines if len(cells) > 5]
    if len(forms) < _FEWEST_TOKENS or sum(map(set(common).__contains__, forms)) >= _LEAST_COMMON * len(forms):
        return
    import py3langid

    found = py3langid.classify(" ".join(forms))[0]
    if found in _alike(language):
        return
    from spacy.util import get_lang_class

    with suppress(ImportError):  # spaCy does not know the language
        if sum(map(get_lang_class(found).Defaults.stop_words.__contains__, forms)) >= _LEAST_STOP_WORDS * len(
            forms
        ):
            raise _mismatch(files[0], found, language)


def _alike(language: str) -> list[str]:
    return next((family.split() for family in _FAMILIES if language in family.split()), [language])


def _mismatch(file: Path, found: str, language: str) -> InputError:
    return InputError(
        f"{file}: the text reads as language {found!r}, but would be taken for {language!r}; "
        f"set `language: {found}`, or `check_language: false` if that is wrong"
    )
