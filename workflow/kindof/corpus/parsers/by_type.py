"""The stages of a spaCy pipeline that look at one token at a time, run once for each type of token.

They take half of the time if run on every token, and give the same result.
"""

from collections.abc import Callable
from itertools import takewhile
from typing import Any

import numpy as np

TYPE: Any = ["ORTH", "LEMMA", "POS", "TAG", "DEP", "NORM", "MORPH"]  # all that rules may read or set
_SPELLING: Any = ["ORTH", "NORM", "SPACY"]
_OF_SPELLING = {*_SPELLING, "LOWER", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE"}


class Memo:
    """A function from rows to rows, which is called only for those that it has not seen."""

    def __init__(self, function: Callable[[np.ndarray], np.ndarray]) -> None:
        self._function = function
        self._indices: dict[bytes, int] = {}
        self._values = np.empty(0)

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        keys = np.ascontiguousarray(rows).view(f"V{rows.itemsize * rows.shape[1]}").ravel().tolist()
        if new := [key for key in dict.fromkeys(keys) if key not in self._indices]:
            values = self._function(np.frombuffer(b"".join(new), rows.dtype).reshape(len(new), -1))
            start, stop = len(self._indices), len(self._indices) + len(new)
            if stop > len(self._values):
                self._values = np.resize(self._values if start else values, (2 * stop, values.shape[1]))
            self._values[start:stop] = values
            self._indices |= zip(new, range(start, stop), strict=True)
        return self._values[list(map(self._indices.__getitem__, keys))]


def _document(vocab: Any, fields: list[str], rows: np.ndarray) -> Any:
    from spacy.tokens import Doc

    words = [vocab.strings[key] for key in rows[:, 0].tolist()]
    attributes: Any = np.ascontiguousarray(rows[:, 1:])
    return Doc(vocab, words).from_array(fields[1:], attributes)  # type: ignore[arg-type]


def embed_by_type(pipeline: Any) -> None:
    """Replace the first layer of the pipeline's `tok2vec`, if that reads a token's spelling alone."""
    from thinc.api import Model

    encoder = pipeline.get_pipe("tok2vec").model if "tok2vec" in pipeline.pipe_names else None
    if not encoder or not encoder.has_ref("embed"):
        return
    embed = encoder.get_ref("embed")
    read = {column for layer in embed.walk() for column in layer.attrs.get("columns", ())}
    if not read or not read <= _OF_SPELLING:
        return
    vectors = Memo(lambda rows: embed.predict([_document(pipeline.vocab, _SPELLING, rows)])[0])

    def forward(_model: Any, documents: list[Any], is_train: bool) -> tuple[list[np.ndarray], Any]:
        found = vectors(np.concatenate([each.to_array(_SPELLING) for each in documents]))
        return np.split(found, np.cumsum([len(each) for each in documents])[:-1]), None

    encoder.replace_node(embed, Model("embed_by_type", forward))


def _index_by_sets(component: Any) -> None:
    """Turn a lemmatiser's lists of known lemmas, which it searches for every word, into sets."""
    if hasattr(component, "lookups"):
        index = component.lookups.get_table("lemma_index", {})
        for tag, lemmas in list(index.items()):
            index[tag] = set(lemmas)


class Rules:
    """The attribute ruler and the lemmatiser that end a pipeline. `names` lists them."""

    def __init__(self, pipeline: Any) -> None:
        from spacy.matcher import Matcher

        def is_rule(name: str) -> bool:
            return pipeline.get_pipe_meta(name).factory in ("attribute_ruler", "lemmatizer")

        self.names = list(takewhile(is_rule, reversed(pipeline.pipe_names)))[::-1]
        self._components, self._vocab = [pipeline.get_pipe(name) for name in self.names], pipeline.vocab
        for component in self._components:
            _index_by_sets(component)
        rules = [rule for component in self._components for rule in getattr(component, "patterns", [])]
        longer = [each for rule in rules for each in rule["patterns"] if len(each) > 1 or "OP" in each[0]]
        self._longest = max(map(len, longer), default=0)
        self._openings = Matcher(pipeline.vocab)
        for number, pattern in enumerate(longer):
            has_repeats = any("OP" in token for token in pattern)
            for side, token in enumerate([{}, {}] if has_repeats else pattern[:2]):  # type: ignore[var-annotated]
                self._openings.add(f"{side} {number % 64}", [[token]])
        self._alone = Memo(self._of_types)

    def __call__(self, tokens: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """Return the `TYPE` of each token after the rules, given it before. Passages stop at `ends`."""
        types = self._alone(tokens)
        for start, stop in self._stretches(types[:, -2:], ends):
            types[start:stop, :-2] = self._applied(tokens[start:stop])
        return types[:, :-2]

    def _stretches(self, fits: np.ndarray, ends: np.ndarray) -> list[list[int]]:
        """Return the start and stop of each run of tokens to which a rule of several tokens may apply."""
        found: list[list[int]] = []
        for start in np.flatnonzero(fits[:-1, 0] & fits[1:, 1]).tolist():
            stop = min(start + max(self._longest, 2), int(ends[np.searchsorted(ends, start, "right")]))
            if found and start < found[-1][1]:
                found[-1][1] = stop
            else:
                found.append([start, stop])
        return found

    def _of_types(self, types: np.ndarray) -> np.ndarray:
        """Return each type after the rules, and the longer rules whose first and second token it fits."""
        fits, document = np.zeros((len(types), 2), np.uint64), _document(self._vocab, TYPE, types)
        for name, start, _ in self._openings(document, allow_missing=True) if len(self._openings) else []:
            side, number = map(int, self._vocab.strings[name].split())
            fits[start, side] |= np.uint64(1 << number)
        applied = self._applied(types)
        # Types that stand side by side by chance, and so fit a longer rule, go through again one by one.
        for start, stop in self._stretches(fits, np.array([len(types)])):
            applied[start:stop] = [self._applied(types[at : at + 1])[0] for at in range(start, stop)]
        return np.hstack([applied, fits])

    def _applied(self, tokens: np.ndarray) -> np.ndarray:
        document = _document(self._vocab, TYPE, tokens)
        for component in self._components:
            document = component(document)
        return document.to_array(TYPE)
