"""The contexts that two words share, and those that they do not."""

import numpy as np
import pandas as pd

from kindof.corpus.lookup import Lookup
from kindof.spaces.space import Space


def heaviest_contexts(space: Space, lookup: Lookup, x: str, y: str, top: int) -> pd.DataFrame:
    """Return the heaviest contexts that both words have, by the smaller weight, and that only one has."""

    def row(word: int) -> pd.Series:
        cells = slice(*space.rows.indptr[word : word + 2]) if word >= 0 else slice(0)
        return pd.Series(space.rows.data[cells], space.rows.indices[cells], float)

    weights = pd.concat(map(row, space.ids([x, y])), axis=1, keys=["x", "y"], sort=True)
    holder = np.select([weights["y"].isna(), weights["x"].isna()], ["x only", "y only"], "both")
    ranked = weights.assign(of=holder, least=weights.min(axis=1)).sort_values(
        ["of", "least"], ascending=[True, False]
    )
    shown = ranked.groupby("of").head(top)
    columns = space.columns[shown.index.to_numpy(int)]
    words = space.words.take(np.maximum(columns["word_id"], 0))
    spellings = zip(words.to_pylist(), lookup.spelled(words).to_pylist(), strict=True)
    labels = [
        each.replace(*spelling)
        for each, spelling in zip(columns["context"].to_pylist(), spellings, strict=True)
    ]
    return shown.assign(context=labels)[["of", "context", "x", "y"]].reset_index(drop=True)
