"""A scorer's worst errors.

It is taken to accept as many pairs as the split has hypernyms, from its highest score down.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from kindof.corpus.lookup import Lookup
from kindof.errors import TooSmall
from kindof.evaluation.datasets.pair_files import HYPERNYM
from kindof.evaluation.grid import CONFIGURATION, best_first
from kindof.evaluation.tables import relation_name
from kindof.patterns.sentences import matches_between
from kindof.spaces.shared_contexts import heaviest_contexts
from kindof.spaces.space import Space
from kindof.storage.display import Tables, describe, save_table
from kindof.storage.parquet import read_table
from kindof.storage.scores import Configuration, StoredScores

SHOWN = 10  # of each kind of error, for each dataset and relation
_KINDS = ["false positive", "miss", "no score"]
_CAPTION = (
    "The worst errors of each dataset's best scorer on its test split. The scorer is taken to accept as many "
    "pairs as are hypernyms; `errors` counts all of that kind, out of the relation's `pairs`."
)


def write_errors(
    *,
    rows: Path,
    grid: Path,
    scores: list[Path],
    vocabulary: Path,
    spellings: Path,
    tables: Tables,
    space: Sequence[Path] = (),
    matches: Sequence[Path] = (),
) -> None:
    pairs, files = read_table(rows).to_pandas(), {path.stem: path for path in scores}
    if pairs.empty:
        raise TooSmall("the evaluation: no dataset has labelled pairs")
    found = worst_errors(pairs[pairs["split"] == "test"], read_table(grid).to_pandas(), files, SHOWN)
    shown = with_evidence(found, Lookup(vocabulary, spellings), matches, space[0].parent if space else None)
    groups = shown.assign(pair=shown["x"].str[:-2] + " → " + shown["y"].str[:-2]).groupby(
        ["dataset", "error", "relation"], sort=False
    )
    counted = groups.agg(
        errors=("errors", "first"),
        pairs=("pairs", "first"),
        worst=("pair", lambda pairs: ", ".join(pairs[:3])),
    )
    save_table(tables["errors"], shown, _CAPTION, {"": counted.reset_index()})


def picked_configuration(grid: pd.DataFrame, dataset: str) -> Configuration:
    """Return the configuration that is best on a dataset's validation split, or the first if it has none."""
    own = grid[(grid["dataset"] == dataset) & (grid["versus"] == "all")]
    validated = own[CONFIGURATION].drop_duplicates().merge(own[own["split"] == "val"], "left")
    return Configuration(*best_first(validated, "ap_at_all")[CONFIGURATION].iloc[0])


def worst_errors(rows: pd.DataFrame, grid: pd.DataFrame, files: Mapping[str, Path], top: int) -> pd.DataFrame:
    """Return the `top` errors of each dataset, kind and relation, by the best scorer that `grid` has."""
    tables = []
    for dataset, pairs in rows.groupby("dataset", sort=False):
        chosen = picked_configuration(grid, dataset)
        score = pd.Series(StoredScores(files[chosen.measure])[chosen][pairs["pair"]], pairs.index)
        # A tie is accepted if most of it fits.
        rank, positive = score.rank(ascending=False), pairs["relation"] == HYPERNYM
        accepted = rank <= positive.sum()
        kind = np.select(
            [~positive & accepted, positive & ~accepted & score.notna(), positive & score.isna()],
            [0, 1, 2],
            -1,
        )
        judged = pairs.assign(
            scorer=describe(*chosen),
            kind=kind,
            score=score,
            rank=rank,
            badness=score.where(~positive, -score),
        )
        judged["pairs"] = judged.groupby("relation")["x"].transform("size")
        wrong = judged[kind >= 0].sort_values(
            ["kind", "relation", "badness"], ascending=[True, True, False], kind="stable"
        )
        wrong["errors"] = wrong.groupby(["kind", "relation"])["x"].transform("size")
        tables.append(wrong.drop_duplicates(["relation", "pair"]).groupby(["kind", "relation"]).head(top))
    found = pd.concat(tables, ignore_index=True)
    found = found.assign(
        error=np.array(_KINDS)[found["kind"]],
        relation=found["relation"].map(relation_name),
        rank=found["rank"].round().astype("Int64"),
    )
    return found[
        [
            "dataset",
            "scorer",
            "error",
            "relation",
            "errors",
            "pairs",
            "x",
            "y",
            "score",
            "rank",
            "x_count",
            "y_count",
        ]
    ]


def with_evidence(
    errors: pd.DataFrame, lookup: Lookup, matches: Sequence[Path], space: Path | None
) -> pd.DataFrame:
    """Return the rows with their `evidence`: a sentence that matches, an unknown word, or shared contexts."""
    x, y = (lookup.resolve(errors[slot].tolist()).to_pylist() for slot in ("x", "y"))
    found = matches_between(matches, [word[:-2] for word in x + y]).groupby(["x", "y"])
    sentences = found.agg(count=("count", "sum"), sentence=("sentence", "first")).to_dict("index")
    weighted = Space(space, "plmi") if space else None

    def evidence(x: str, y: str, row: pd.Series) -> str:
        for label, pair in (("matched", (x[:-2], y[:-2])), ("matched in reverse", (y[:-2], x[:-2]))):
            if match := sentences.get(pair):
                return f"{label} ({match['count']:,}): {match['sentence']}"
        if unknown := [row[slot] for slot in ("x", "y") if not row[f"{slot}_count"]]:
            return f"not in the vocabulary: {', '.join(unknown)}"
        if not weighted:
            return ""
        shared = heaviest_contexts(weighted, lookup, x, y, 4).query("of == 'both'")["context"]
        return f"shared contexts: {', '.join(shared) or 'none'}"

    return errors.assign(
        evidence=[evidence(a, b, row) for a, b, (_, row) in zip(x, y, errors.iterrows(), strict=True)]
    )
