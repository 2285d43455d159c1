"""The sentences behind an answer: the term's own matches, and those of the terms that stood in for it."""

import numpy as np
import pandas as pd

from kindof.discovery.search import Search
from kindof.discovery.universe import Universe
from kindof.discovery.votes import Queries
from kindof.storage.parquet import positions_in

_COMPOUNDS = 200


def supporting_matches(search: Search, x: str, y: str, top: int) -> pd.DataFrame:
    """Return the matches of x, its heads, its compounds and its neighbours with y, or else with y's heads."""
    index, (x_key, y_key) = search.index, search.keys([x, y]).to_pylist()
    universe = Universe(index, [x_key])
    query = Queries(universe, universe.ids([x_key]), None)
    neighbours, cosines = (each[0] for each in query.neighbours)
    order = np.argsort(-cosines)[: np.count_nonzero(cosines)]
    compounds = (
        index.matrix("heads")[:, query.terms].nonzero()[0][:_COMPOUNDS] if query.terms[0] < len(index) else []
    )
    stand_ins = {
        "itself": query.terms,
        "head word": query.heads.indices,
        "neighbour": neighbours[order],
        "compound": compounds,
    }
    through = {int(term): role for role, terms in reversed(stand_ins.items()) for term in terms}
    rank = {int(term): at for at, term in reversed(list(enumerate(np.concatenate(list(stand_ins.values())))))}
    matches = index.evidence(list(through))
    named = matches["hypernym"].map(lambda key: {key, *index.grammar.heads(key)})
    row = positions_in(index.keys, [y_key])[0]
    for target in [
        y_key if row < 0 else index.keys[int(index.in_full[row])].as_py(),
        *index.grammar.heads(y_key),
    ]:
        if len(found := matches[np.array([target in keys for keys in named], bool)]):
            break
    found = found.assign(rank=found["term"].map(rank)).sort_values(["rank", "count"], ascending=[True, False])
    found = found.groupby("term").head(top if found["term"].nunique() == 1 else 3).head(top)
    columns = {
        "through": found["term"].map(through),
        "x": index.table["term"].take(found["term"].to_numpy(int)).to_pylist(),
    }
    return found.assign(**columns, y=found["hypernym"])[
        ["through", "x", "y", "pattern", "count", "sentence", "document"]
    ].reset_index(drop=True)


def example_sentences(search: Search, children: pd.Series, parents: pd.Series) -> pd.DataFrame:
    """Return the `sentence` and `document` of the best match for each pair of keys, or "" where
    there is none.
    """
    index = search.index
    rows = positions_in(index.keys, children)
    rows = np.where(rows < 0, -1, index.in_full[rows])
    matches = index.evidence(rows[rows >= 0]).sort_values("count", ascending=False, kind="stable")
    named = matches.assign(
        parent=matches["hypernym"].map(lambda key: [key, *index.grammar.heads(key)])
    ).explode("parent")
    best = named.drop_duplicates(["term", "parent"]).astype({"parent": str, "term": int})
    wanted = pd.DataFrame({"term": rows, "parent": parents.to_numpy()}).astype({"parent": str, "term": int})
    return wanted.merge(best, "left", ["term", "parent"])[["sentence", "document"]].fillna("")
