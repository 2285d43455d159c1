"""The features of `combined` that need no corpus. A feature is `kind=value`."""

import re
from collections.abc import Container, Iterable

from scipy import sparse

from kindof.acquisition.morphology import indicators, joined_head, separate_head

NGRAM_LENGTHS = (3, 4, 5)
LONGEST_ENDING = 7


def spelled(
    words: Iterable[str], nouns: Container[str], derivations: Iterable[str]
) -> tuple[sparse.csr_array, list[str]]:
    """Return a row of features for each word, and the names of the columns."""
    return indicators(_features(word, nouns, derivations) for word in words)


def _features(word: str, nouns: Container[str], derivations: Iterable[str]) -> list[str]:
    marked = f"<{word}>"
    parts = re.split("[-_]", word)
    found = [f"letters={marked[at : at + n]}" for n in NGRAM_LENGTHS for at in range(len(marked) - n + 1)]
    found += [f"ending={word[-n:]}" for n in range(1, min(LONGEST_ENDING + 1, len(word)))]
    found += [f"words={min(len(parts), 3)}", f"length={min(len(word), 14)}"]
    related = {
        "head": separate_head(word, nouns),
        "joined_head": joined_head(word, nouns),
        "modifier": parts[0] if len(parts) > 1 and parts[0] in nouns else None,
        "same_letters": next(
            (other for other in _respellings(parts) if other != word and other in nouns), None
        ),
        "stem": next((stem for stem in _stems(word, derivations) if stem in nouns), None),
    }
    return found + [f"{kind}={noun}" for kind, noun in related.items() if noun]


def _respellings(parts: list[str]) -> list[str]:
    whole = "".join(parts)
    return [whole, *(whole[:cut] + mark + whole[cut:] for mark in "_-" for cut in range(2, len(whole) - 1))]


def _stems(word: str, derivations: Iterable[str]) -> list[str]:
    return [
        word.removesuffix(ending) + tail
        for ending in derivations
        if word.endswith(ending)
        for tail in ("", "e")
    ]
