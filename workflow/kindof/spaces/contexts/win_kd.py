"""The K vocabulary words on each side, within the sentence, marked by side: `cute-j/l`, `milk-n/r`."""

from collections.abc import Iterable, Iterator

from kindof.spaces.counting.run import Run
from kindof.spaces.counting.tokens import Corpus, Tokens
from kindof.spaces.counting.window import window_runs

NAMES = "win(?P<k>[1-9][0-9]*)d"
LABEL = "{word}/{mark}"


def marks(corpus: Corpus) -> list[str]:
    return ["l", "r"]


def runs(shards: Iterable[Tokens], corpus: Corpus, budget: int, k: int) -> Iterator[Run]:
    # Windows have too many events to list, so a kernel counts them in place.
    return window_runs(shards, len(corpus.words), k, budget)
