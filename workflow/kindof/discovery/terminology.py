"""Which of the corpus's noun phrases are its main terms."""

import numpy as np
import pandas as pd

from kindof.discovery.grammar import word_counts
from kindof.discovery.index import TermIndex

LEAST_WHOLE = 3  # times that a phrase must stand alone to be a term, unless it is listed or matched


def main_terms(index: TermIndex, top: int | None = None) -> pd.DataFrame:
    """Return `term`, `count`, `score` and any `abbreviation`, the best first.

    A term stands often as a whole phrase, and is often defined or given as an example, for its frequency.
    """
    table, size = index.table, len(index)
    whole, long_form = table["whole"].to_numpy().astype(float), table["long_form"].to_numpy()
    short = np.flatnonzero(long_form >= 0)[::-1]  # so that the commonest is written last
    abbreviation = np.full(size, -1)
    abbreviation[long_form[short]] = short
    whole += np.bincount(long_form[short], whole[short], size)
    count = np.maximum(index.count, whole)
    matches = index.arrays["as_hyponym"] + index.arrays["as_hypernym"] / 4
    classified = matches / (matches + 2 + count / 25)
    is_name = table["name"].to_numpy() > 0.8 * index.count
    score = (
        np.log1p(whole) * np.sqrt((whole + 1) / (count + 1)) * (0.1 + classified + 0.12 * (abbreviation >= 0))
    )
    score *= np.where(word_counts(index.keys) > 1, 1.3, 1) * np.where(is_name, 0.6, 1)
    usable = np.flatnonzero(
        ((whole >= LEAST_WHOLE) & (long_form < 0) & ~index.grammar.is_vague(index.keys))
        | table["listed"].to_numpy() & (whole > 0) & (long_form < 0)
    )
    best = usable[np.argsort(-score[usable], kind="stable")][:top]
    shortened = (
        table["term"].take(np.maximum(abbreviation[best], 0)).to_pandas().where(abbreviation[best] >= 0, "")
    )
    return pd.DataFrame(
        {
            "term": table["term"].take(best).to_pandas(),
            "count": index.count[best],
            "score": score[best],
            "abbreviation": shortened,
        }
    )
