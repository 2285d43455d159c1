"""The job that gathers all that the pipeline knows of each noun, with no class in it, as named features."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kindof.acquisition.instances import Instances, grouping
from kindof.acquisition.kinds import kinds_of, property_of
from kindof.acquisition.morphology import separate_head
from kindof.acquisition.spelling import spelled
from kindof.needs import NeededFiles, Needs
from kindof.patterns.counts import PatternCounts
from kindof.spaces.space import Space
from kindof.spaces.vectors.low_rank import salient_rows
from kindof.storage.matrix import as_sparse, narrow, one_hot, sparse_arrays
from kindof.storage.npz import load_npz, write_npz
from kindof.storage.parquet import read_table, write_table

DIMENSIONS = 128
DEP_CONTEXTS = 100
NEIGHBOURS = 30
FEWEST_NOUNS = 3  # that must have a feature, unless it names a noun
_INSTANCES_AT_ONCE = 1_000_000
Block = tuple[sparse.csr_array, pa.Array]  # a row for each noun, and the names of the columns


def write_profiles(
    *,
    instances: dict[str, Path],
    class_tables: list[Path],
    needs: NeededFiles,
    vectors: dict[str, Path],
    matrix: Path,
    features: Path,
    derivations: list[str],
) -> None:
    """Write a row of features for each noun that has instances, and the features' names."""
    drawn, opened = Instances(**instances), Needs(needs).open
    lookup, dep, counts = opened("vocabulary"), opened("dep"), opened("counts")
    nouns = drawn.nouns["noun"].tolist()
    listed = {noun for path in class_tables for noun in read_table(path, ["noun"])["noun"].to_pylist()}
    tagged, size = {f"{noun}-n" for noun in listed}, len(lookup.words)

    def as_listed(words: pa.Array) -> pa.Array:
        return pc.replace_substring_regex(lookup.spelled(words, tagged), "-n$", "")

    words = lookup.resolve([f"{noun}-n" for noun in nouns])
    own = one_hot(dep.ids(words), size)
    head = one_hot(
        dep.ids(lookup.resolve([f"{separate_head(noun, listed) or ''}-n" for noun in nouns])), size
    )
    spelling, spelling_names = spelled(nouns, listed, derivations)
    blocks = [
        (spelling, pa.array(spelling_names, pa.string())),
        *_usage(drawn),
        *_matches(counts, counts.ids(words), as_listed(counts.terms)),
        (own @ _neighbours(opened("neighbours"), size), _named("neighbour", as_listed(lookup.words))),
        _dependencies(dep, own),
    ]
    # A compound is not in the spaces, so its head's vector stands in.
    stand_in = own + sparse.diags_array(1 - own.sum(axis=1)) @ head
    for context, path in vectors.items():
        of_nouns = sparse.csr_array(stand_in @ load_npz(path)["vectors"][:, :DIMENSIONS])
        blocks.append((of_nouns, _named(f"{context}_vector", np.arange(DIMENSIONS))))
    blocks = [_frequent(*blocks.pop(0)) for _ in range(len(blocks))]  # so that each is freed in turn
    write_table(
        features, {"feature": pa.concat_arrays([names for _, names in blocks])}, derivations=derivations
    )
    write_npz(matrix, sparse_arrays(sparse.hstack([block for block, _ in blocks], "csr", np.float32)))


def _usage(instances: Instances) -> list[Block]:
    """Return features for the words around a noun's tokens, and for how the tokens are written."""
    nouns, labels = instances.nouns, instances.features.combine_chunks()
    by_noun = grouping(instances.noun, len(nouns))
    blocks = []
    for kind, left, right in (("before", 1, 0), ("after", 0, 1), ("near", 4, 4)):
        spans = (
            slice(start, start + _INSTANCES_AT_ONCE)
            for start in range(0, len(instances.noun), _INSTANCES_AT_ONCE)
        )
        counts: sparse.csr_array = sum(
            narrow(grouping(instances.noun[span], len(nouns)) @ instances.counts(span, left, right))
            for span in spans
        )
        rarity = np.log(len(nouns) / np.maximum(np.bincount(counts.indices, minlength=len(labels)), 1))
        counts.data = np.log1p(counts.data) * np.sqrt(rarity, dtype=np.float32)[counts.indices]
        blocks.append((counts, _named(kind, labels)))
    tokens = np.maximum(by_noun.sum(axis=1), 1)
    shares = {"plural": by_noun @ instances.plural / tokens, "capital": by_noun @ instances.upper / tokens}
    shares["proper"] = (nouns["proper"] / nouns["count"]).to_numpy()
    steps = {
        f"{name}>{step}": share > step for name, share in shares.items() for step in (0, 0.1, 0.3, 0.6, 0.9)
    }
    steps |= {f"count>{step}": nouns["count"].to_numpy() > step for step in (0, 3, 10, 30, 100, 300)}
    return [
        *blocks,
        (sparse.csr_array(np.column_stack(list(steps.values()))), _named("written", list(steps))),
    ]


def _matches(counts: PatternCounts, rows: np.ndarray, terms: pa.Array) -> list[Block]:
    sides = {"hypernym": counts.up, "hyponym": counts.down}
    return [(as_sparse(side)[rows][:, :-1].log1p(), _named(kind, terms)) for kind, side in sides.items()]


def _neighbours(model: dict[str, np.ndarray], words: int) -> sparse.csr_array:
    weights, columns = (model[name][:words, :NEIGHBOURS].ravel() for name in ("weights", "neighbours"))
    return sparse.csr_array((weights, (np.arange(len(weights)) // NEIGHBOURS, columns)), shape=(words, words))


def _dependencies(dep: Space, own: sparse.csr_array) -> Block:
    salient = salient_rows(dep.rows, dep.reweighted("plmi").rows, (0, own.shape[1]), 0, DEP_CONTEXTS)
    return own @ salient, _named("dep", dep.contexts.combine_chunks())


def _named(kind: str, values: object) -> pa.Array:
    return pc.binary_join_element_wise(kind, pa.array(values).cast(pa.string()), "=")


def _frequent(matrix: sparse.csr_array, names: pa.Array) -> Block:
    names_a_noun = property_of("votes", kinds_of(names))
    nouns = np.bincount(matrix.indices, minlength=len(names))
    kept = np.flatnonzero(nouns >= np.where(names_a_noun, 1, FEWEST_NOUNS))
    return narrow(matrix)[:, kept], names.take(kept)
