"""A term's best hypernyms or hyponyms, by the search or by any measure, in the same columns."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kindof.answers.finished import FinishedStudy
from kindof.corpus.words import split_word
from kindof.errors import InputError
from kindof.pairs import Pairs

MOST_CANDIDATES = 100_000  # the commonest words, for a measure, which must score each
_ANSWER = ["query", "answer", "confidence", "basis"]


def searches(study: FinishedStudy, term: str) -> bool:
    """Return whether the search answers for a term by default, as it does for nouns."""
    return study.layout.term_index().exists() and study.lookup.tagged(term).endswith("-n")


def best_answers(
    study: FinishedStudy,
    role: str,
    word: str | Iterable[str],
    scorer: str | None,
    top: int,
    candidates: Iterable[str] | None,
    settings: dict[str, Any],
) -> pd.DataFrame:
    terms, allowed = listed(word), None if candidates is None else listed(candidates)
    if scorer is None:
        is_noun = searches(study, terms[0]) if len(terms) == 1 else study.layout.term_index().exists()
        by_measure = study.layout.grid().exists() and (not is_noun or any(settings.values()))
        scorer = study.default_scorer if by_measure else "search"
    if scorer != "search":
        return pd.concat(
            [_best(study, term, role, scorer, top, allowed, settings) for term in terms], ignore_index=True
        )
    if any(settings.values()):
        raise InputError("search takes no context, weighting or hyper-parameter; choose another scorer")
    found = getattr(study.search, f"{role}s")(list(dict.fromkeys(terms)), allowed, top)
    if found.empty and len(terms) == 1 and not study.search.stand_in(terms[0]):
        raise InputError(study.lookup.absence(study.lookup.tagged(terms[0])))
    words = {"word": found["query"], role: found["answer"]}
    table = pd.DataFrame(
        {name: [f"{split_word(term)[0]}-n" for term in terms] for name, terms in words.items()}, dtype=str
    )
    return table.assign(score=found["confidence"]).join(found[["count", *_ANSWER]])


def _best(
    study: FinishedStudy,
    asked: str,
    role: str,
    scorer: str,
    top: int,
    allowed: list[str] | None,
    settings: dict[str, Any],
) -> pd.DataFrame:
    """Return the best of the vocabulary's words of the same part of speech, or of the `allowed` ones."""
    typed = pa.array([study.lookup.tagged(asked)])
    study.require_word(word := study.lookup.resolve(typed)[0].as_py())
    if allowed is None:
        names = study.lookup.spelled(candidates := study.lookup.like(word, MOST_CANDIDATES))
        answers = pc.replace_substring(pc.utf8_slice_codeunits(names, 0, -2), "_", " ")
    else:
        names, answers = (
            pa.array([split_word(each)[0] + word[-2:] for each in allowed]),
            pa.array(allowed),
        )
        candidates = study.lookup.resolve(names)
    terms, spellings = pa.concat_arrays([candidates, pa.array([word])]), pa.concat_arrays([names, typed])
    others, itself = np.arange(len(candidates)), np.full(len(candidates), len(candidates))
    x, y = (itself, others) if role == "hypernym" else (others, itself)
    scores = study.scores([scorer], Pairs(terms, x, y, spellings), **settings)[scorer]
    best = np.argsort(-scores, kind="stable")[: min(top, np.count_nonzero(~np.isnan(scores)))]
    found, counts = spellings.take(best).to_pandas(), study.lookup.count(candidates.take(best))
    table = pd.DataFrame({"word": typed[0].as_py(), role: found, "score": scores[best], "count": counts})
    return table.assign(query=asked, answer=answers.take(best).to_pandas(), confidence=np.nan, basis=scorer)


def listed(terms: str | Iterable[str]) -> list[str]:
    if not (given := [terms] if isinstance(terms, str) else list(terms)):
        raise InputError("a list of terms is empty")
    return given
