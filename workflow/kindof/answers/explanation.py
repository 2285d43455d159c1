"""What lies behind a pair's score."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.lookup import Lookup
from kindof.measures.blend import NEEDS, contributions
from kindof.needs import Needs
from kindof.pairs import Pairs
from kindof.spaces.space import Space
from kindof.storage.layout import Layout
from kindof.storage.parquet import metadata_of, open_table


def blend_terms(needs: Needs, pair: Pairs) -> pd.DataFrame:
    """Return what each term adds to one pair's `blend`, from the most to the least."""
    parts = contributions(pair, *map(needs.open, NEEDS))
    table = pd.DataFrame(
        [(name, float(value[0])) for name, value in parts.items() if value[0]], columns=["term", "adds"]
    )
    return table.sort_values("adds", ascending=False, ignore_index=True)


def contexts(space: Space, lookup: Lookup, x: str, y: str, top: int) -> pd.DataFrame:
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
    columns = shown.index.to_numpy()
    words = space.words.take(np.maximum(space.context_words[columns], 0))
    spellings = zip(words.to_pylist(), lookup.spelled(words).to_pylist(), strict=True)
    labels = [
        each.replace(*spelling)
        for each, spelling in zip(space.contexts.take(columns).to_pylist(), spellings, strict=True)
    ]
    return shown.assign(context=labels)[["of", "context", "x", "y"]].reset_index(drop=True)


def sentences(results: Layout, lookup: Lookup, x: str, y: str, top: int) -> pd.DataFrame:
    """Return an example for each pattern that matches the pair, either way round."""
    found, lemmas = [], [word[:-2] for word in (x, y) if word.endswith("-n")]
    for name in metadata_of(open_table(results.pattern_terms(counts="corpus")))["matches"]:
        file = open_table(results.matches(batch=Path(name).stem))
        spans = [file.metadata.row_group(group).column(0).statistics for group in range(file.num_row_groups)]
        groups = [
            group
            for group, span in enumerate(spans)
            if span.has_min_max and any(span.min <= lemma <= span.max for lemma in lemmas)
        ]
        wanted = pa.array(lemmas, pa.string())
        found.append(
            file.read_row_groups(groups).filter(pc.field("x").isin(wanted) & pc.field("y").isin(wanted))
        )
    matches = (
        pa.concat_tables(found)
        .to_pandas()
        .query("x != y")
        .sort_values("sentence", key=lambda text: text.str.len())
    )
    table = matches.groupby(["x", "y", "pattern"], as_index=False).agg(
        count=("count", "sum"), sentence=("sentence", "first")
    )
    for slot in ("x", "y"):
        table[slot] = [word[:-2] for word in lookup.spelled((table[slot] + "-n").tolist()).to_pylist()]
    return table.sort_values("count", ascending=False, kind="stable", ignore_index=True).head(top)
