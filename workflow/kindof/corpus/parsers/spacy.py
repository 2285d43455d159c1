"""Parsing with spaCy."""

from collections.abc import Callable
from importlib.util import find_spec
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.shards import ids_and_heads
from kindof.errors import InputError

_TYPE: Any = ["ORTH", "LEMMA", "POS", "TAG", "DEP", "NORM", "MORPH"]  # all that rules may read or set
_FIELDS: Any = [*_TYPE, "HEAD", "SENT_START", "SPACY"]


def load(model: Path | str, language: str, gpu: bool) -> Callable[[list[str]], list[str]]:
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    if not gpu:
        set_current_ops(NumpyOps(use_blis=False))  # NumPy multiplies twice as fast
    elif not spacy.prefer_gpu():
        raise InputError("`gpu: true`, but spaCy finds no GPU; install CuPy, or set `gpu: false`")
    try:
        pipeline = spacy.load(model, exclude=["ner"])
    except OSError as error:
        raise InputError(f"{model}: neither a folder with a spaCy model nor an installed one") from error
    rules = _Rules(pipeline)

    def strings(hashes: np.ndarray) -> pa.Array:
        distinct, indices = np.unique(hashes, return_inverse=True)
        return pa.array([pipeline.vocab.strings[key] or "_" for key in distinct.tolist()]).take(indices)

    def parse(passages: list[str]) -> list[str]:
        documents = list(pipeline.pipe(passages, batch_size=64, disable=rules.names))
        tokens = rules.tokens(documents)
        form, lemma, upos, xpos, relation = (strings(tokens[:, field]) for field in range(5))
        offset, opens, spaced = tokens[:, -3].view(np.int64), tokens[:, -2] == 1, tokens[:, -1] == 1
        ends = np.cumsum([0, *map(len, documents)])
        spaced[ends[1:] - 1] = True
        ids, heads = (pa.array(numbers).cast(pa.string()) for numbers in ids_and_heads(opens, offset))
        relation = pc.replace_substring(relation, "ROOT", "root")
        misc = pc.if_else(spaced, "_\t_\n", "_\tSpaceAfter=No\n")
        lines = pc.binary_join_element_wise(
            ids, form, lemma, upos, xpos, "_", heads, relation, misc, "\t"
        ).to_pylist()
        return ["".join(lines[start:stop]) for start, stop in pairwise(ends)]

    return parse


def model_folder(model: Path | str, language: str) -> Path:
    """Return the folder of a model, which may be an installed package."""
    spec = None if Path(model).exists() or not str(model).isidentifier() else find_spec(str(model))
    return Path(spec.origin).parent if spec and spec.origin else Path(model)


class _Rules:
    """The attribute ruler and the lemmatiser that end a pipeline, run once for each type of token.

    They take a third of the time if run on every token. A passage in which a rule of several tokens
    applies goes through them as usual, so the result is the same.
    """

    def __init__(self, pipeline: Any) -> None:
        from spacy.matcher import Matcher

        def is_rule(name: str) -> bool:
            return pipeline.get_pipe_meta(name).factory in ("attribute_ruler", "lemmatizer")

        self.names = list(takewhile(is_rule, reversed(pipeline.pipe_names)))[::-1]
        self._components, self._vocab = [pipeline.get_pipe(name) for name in self.names], pipeline.vocab
        self._indices: dict[bytes, int] = {}
        # For each type: its fields after the rules, and whether it fits the first and second token of a
        # longer rule.
        self._types = np.empty((0, len(_TYPE) + 2), np.uint64)
        self._tokens_of_rules = Matcher(pipeline.vocab)
        rules = [rule for component in self._components for rule in getattr(component, "patterns", [])]
        longer = [
            pattern
            for rule in rules
            for pattern in rule["patterns"]
            if len(pattern) > 1 or "OP" in pattern[0]
        ]
        self._longest = max(map(len, longer), default=0)
        for number, pattern in enumerate(longer):
            has_repeats = any("OP" in token for token in pattern)
            for side, token in enumerate([{}, {}] if has_repeats else pattern[:2]):  # type: ignore[var-annotated]
                self._tokens_of_rules.add(f"{side} {number % 64}", [[token]])

    def tokens(self, documents: list[Any]) -> np.ndarray:
        """Return the `_FIELDS` of every token, with the rules applied."""
        tokens = np.concatenate([each.to_array(_FIELDS) for each in documents])
        keys = np.ascontiguousarray(tokens[:, : len(_TYPE)]).view(f"V{8 * len(_TYPE)}").ravel().tolist()
        if new := [key for key in dict.fromkeys(keys) if key not in self._indices]:
            self._indices |= {key: index for index, key in enumerate(new, len(self._types))}
            self._types = np.concatenate(
                [self._types, self._of_types(np.frombuffer(b"".join(new), np.uint64))]
            )
        types = self._types[[self._indices[key] for key in keys]]
        tokens[:, : len(_TYPE)] = types[:, :-2]
        starts = np.cumsum([0, *map(len, documents)])
        in_context = np.flatnonzero(types[:-1, -2] & types[1:, -1])
        for number in np.unique(np.searchsorted(starts, in_context, "right") - 1):
            tokens[starts[number] : starts[number + 1]] = self._applied(documents[number]).to_array(_FIELDS)
        return tokens

    def _of_types(self, values: np.ndarray) -> np.ndarray:
        from spacy.tokens import Doc

        types = values.reshape(-1, len(_TYPE))

        def document_of(rows: np.ndarray) -> Any:
            words = [self._vocab.strings[key] for key in rows[:, 0].tolist()]
            attributes: Any = np.ascontiguousarray(rows[:, 1:])
            return Doc(self._vocab, words).from_array(_TYPE[1:], attributes)

        fits = np.zeros((len(types), 2), np.uint64)
        for name, start, _ in (
            self._tokens_of_rules(document_of(types), allow_missing=True)
            if len(self._tokens_of_rules)
            else []
        ):
            side, number = map(int, self._vocab.strings[name].split())
            fits[start, side] |= np.uint64(1 << number)
        applied = self._applied(document_of(types)).to_array(_TYPE)
        # Types that stand side by side by chance, and so fit a longer rule, go through again one by one.
        for index in np.flatnonzero(fits[:-1, 0] & fits[1:, 1]):
            for alone in range(index, min(index + self._longest, len(types))):  # type: ignore[call-overload]
                applied[alone] = self._applied(document_of(types[alone : alone + 1])).to_array(_TYPE)[0]
        return np.hstack([applied, fits])

    def _applied(self, document: Any) -> Any:
        for component in self._components:
            document = component(document)
        return document
