"""A word's parent together with each of its sisters: `drink-v#milk-n` (Chersoni et al. 2016)."""

from collections.abc import Sequence

from kindof.spaces.counting.tokens import Corpus, Events, Tokens

NEEDS = ["trees"]
LABEL = "{mark}#{word}"


def marks(corpus: Corpus) -> Sequence[str]:
    return corpus.words


def events(tokens: Tokens) -> Events:
    for token, sister, parent in tokens.sisters():
        yield token, sister, tokens.word[parent]
