"""Against what the papers' own programs compute."""

from hashlib import sha256

import numpy as np
import pandas as pd
import pytest

from kindof import Space
from kindof.registry import STANDARD_CONTEXTS
from stages import SHARED, cells, needs_shared, spaces, tokens

pytestmark = needs_shared
BY_RANK = {"apsyn", "bal_apinc", "slqs", "slqs_sub"}  # rounding may swap near-equal weights


@pytest.fixture(scope="module")
def simple(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simple")
    return spaces(
        folder, [tokens(folder, SHARED / "corpus" / "simple-00.conllu.zst")], STANDARD_CONTEXTS, 20, 5
    )


@pytest.mark.parametrize("context", STANDARD_CONTEXTS)
def test_counts_match_exactly(simple, context):
    expected = pd.read_csv(SHARED / "expected" / "counts.tsv", sep="\t", index_col="context").loc[context]
    found = cells(simple / context)
    lines = sorted(f"{word}\t{label}\t{count}\n".encode() for (word, label), count in found.items())
    assert (len(found), sum(found.values())) == (expected["cells"], expected["total"])
    assert sha256(b"".join(lines)).hexdigest() == expected["sha256"]


def test_scores_match(simple):
    rows = pd.read_csv(SHARED / "expected" / "scores.tsv.gz", sep="\t")
    rows["ours"] = pd.concat(
        pd.Series(Space.load(simple / context, weighting).score(measure, group[["x", "y"]]), group.index)
        for (context, weighting, measure), group in rows.groupby(["context", "weighting", "measure"])
    )
    rows["differs"] = ~np.isclose(rows["ours"], rows["score"], rtol=1e-4, atol=1e-4, equal_nan=True)
    shares = rows.groupby("measure")["differs"].mean()
    assert len(shares) == 14
    assert {name: share for name, share in shares.items() if share > 0.01 * (name in BY_RANK)} == {}
