"""What lies behind a pair's score."""

from pathlib import Path

import pandas as pd

from kindof.corpus.lookup import Lookup
from kindof.measures.blend import NEEDS, contributions
from kindof.needs import Needs
from kindof.pairs import Pairs
from kindof.patterns.sentences import matches_between


def blend_terms(needs: Needs, pair: Pairs) -> pd.DataFrame:
    """Return what each term adds to one pair's `blend`, from the most to the least."""
    parts = contributions(pair, *map(needs.open, NEEDS))
    table = pd.DataFrame([(name, value) for name, value in parts.items() if value], columns=["term", "adds"])
    return table.sort_values("adds", ascending=False, ignore_index=True)


def sentences(files: list[Path], lookup: Lookup, x: str, y: str, top: int) -> pd.DataFrame:
    """Return an example for each pattern that matches the pair, either way round."""
    matches = matches_between(files, [word[:-2] for word in (x, y) if word.endswith("-n")])
    table = matches.groupby(["x", "y", "pattern"], as_index=False).agg(
        count=("count", "sum"), sentence=("sentence", "first")
    )
    for slot in ("x", "y"):
        table[slot] = [word[:-2] for word in lookup.spelled((table[slot] + "-n").tolist()).to_pylist()]
    return table.sort_values("count", ascending=False, kind="stable", ignore_index=True).head(top)
