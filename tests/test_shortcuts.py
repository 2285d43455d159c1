"""Each quicker way of ours gives what the library's own gives."""

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse
from sklearn.utils.extmath import randomized_svd
from spacy.lookups import Lookups

from kindof.corpus.parsers import spacy as spacy_parser
from kindof.corpus.parsers.by_type import embed_by_type
from kindof.corpus.parsers.convolution import fuse_convolutions
from kindof.prefetch import aligned_zeros
from kindof.spaces.coherence import distinct_rows
from kindof.spaces.ranking import rank_rows
from kindof.spaces.vectors.low_rank import salient_rows
from kindof.spaces.vectors.svd import OVERSAMPLES, POWER_ITERATIONS, right_singular_vectors
from kindof.storage.matrix import Rows
from kindof.storage.parquet import positions_in

TEXTS = ["Dogs", "Cats and dogs are animals, like mice.", "Violins are instruments. " * 200]


def encoding_pipeline(architecture, **encoder):
    """A pipeline of one `tok2vec`, all of whose weights are random."""
    embed = {"width": 24, "attrs": ["NORM", "SUFFIX"], "rows": [99, 99], "include_static_vectors": False}
    model = {
        "@architectures": "spacy.Tok2Vec.v2",
        "embed": {"@architectures": "spacy.MultiHashEmbed.v2", **embed},
        "encode": {"@architectures": architecture, "width": 24, "depth": 3, **encoder},
    }
    pipeline, random = spacy.blank("en"), np.random.default_rng(0)
    component = pipeline.add_pipe("tok2vec", config={"model": model})
    pipeline.initialize()
    for node in component.model.walk():
        for name in node.param_names:
            node.set_param(name, random.normal(0, 0.3, node.get_param(name).shape).astype(np.float32))
    return pipeline


@pytest.mark.parametrize(
    ("architecture", "encoder", "fused"),
    [
        ("spacy.MaxoutWindowEncoder.v2", {"window_size": 1, "maxout_pieces": 3}, 3),
        ("spacy.MaxoutWindowEncoder.v2", {"window_size": 2, "maxout_pieces": 2}, 3),
        ("spacy.MishWindowEncoder.v2", {"window_size": 1}, 0),
    ],
)
def test_spacys_token_vectors(architecture, encoder, fused):
    pipeline = encoding_pipeline(architecture, **encoder)
    expected = [document.tensor for document in pipeline.pipe(TEXTS)]
    embed_by_type(pipeline)
    fuse_convolutions(pipeline)
    names = [node.name for node in pipeline.get_pipe("tok2vec").model.walk()]
    assert (names.count("embed_by_type"), names.count("fused_convolution")) == (1, fused)
    for document, vectors in zip(pipeline.pipe(TEXTS), expected, strict=True):
        np.testing.assert_allclose(document.tensor, vectors, atol=1e-4)


def test_spacys_lemmas_by_rule(tmp_path):
    pipeline, lookups = spacy.blank("en"), Lookups()
    pipeline.add_pipe("sentencizer")
    pipeline.add_pipe("attribute_ruler").add([[{}]], {"POS": "NOUN"})
    lookups.add_table("lemma_rules", {"noun": [["s", ""], ["es", ""]]})
    lookups.add_table("lemma_index", {"noun": ["box", "horse"]})
    pipeline.add_pipe("lemmatizer", config={"mode": "rule"}).initialize(lookups=lookups)
    pipeline.to_disk(tmp_path)
    (parse,) = spacy_parser.load(tmp_path, "en", False)(["boxes horses foxes"])
    lemmas = [line.split("\t")[2] for line in parse.splitlines()]
    assert lemmas == [token.lemma_ for token in pipeline("boxes horses foxes")] == ["box", "horse", "foxe"]


@pytest.mark.parametrize(("shape", "rank"), [((300, 500), 20), ((500, 60), 20), ((9, 30), 9)])
def test_the_randomised_svd(shape, rank):
    matrix = sparse.random_array(shape, density=0.3, format="csr", dtype=np.float32, rng=0)
    options = {"n_iter": POWER_ITERATIONS, "n_oversamples": OVERSAMPLES, "transpose": False}
    _, *expected = randomized_svd(matrix, rank, power_iteration_normalizer="none", random_state=0, **options)
    for found, wanted in zip(right_singular_vectors(matrix, rank), expected, strict=True):
        np.testing.assert_allclose(found, wanted, atol=1e-3)


WORDS = st.text("abé", max_size=2)


@given(st.lists(WORDS, max_size=60), st.lists(WORDS | st.none(), max_size=7))
def test_positions_are_the_first_however_many_are_sought(known, values):
    expected = [known.index(value) if value in known else -1 for value in values]
    assert positions_in(known, values).tolist() == expected
    assert positions_in(known * 20, values).tolist() == expected


def rows_of(dense):
    matrix = sparse.csr_array(dense)
    return Rows(matrix.indptr.astype(np.int64), matrix.indices, matrix.data, dense.shape[1])


COUNTS = arrays(
    np.int32, array_shapes(min_dims=2, max_dims=2, max_side=40), elements=st.integers(0, 9), fill=st.nothing()
)


@given(COUNTS, st.integers(1, 8), st.sampled_from([np.int32, np.float32]))
def test_the_heaviest_contexts_are_those_of_a_stable_sort(counts, most, dtype):
    ranking = rank_rows(rows_of(counts.astype(dtype)), np.arange(len(counts)), most)
    for row, top in zip(counts, ranking.top(most), strict=True):
        assert top[top >= 0].tolist() == [at for at in np.argsort(-row, kind="stable")[:most] if row[at]]


@given(COUNTS, st.integers(1, 8), st.integers(0, 3))
def test_the_salient_cells_of_a_row(counts, most, first_column):
    first_column = min(first_column, counts.shape[1] - 1)
    untied = (counts * (1 + np.arange(counts.shape[1]) / 1000)).astype(np.float32)
    found = salient_rows(rows_of(np.sqrt(untied)), rows_of(untied), (0, len(counts)), first_column, most)
    for row, kept in zip(untied[:, first_column:], found.toarray(), strict=True):
        expected = np.sqrt(row) * (np.argsort(np.argsort(-row)) < most)
        np.testing.assert_allclose(kept, expected / max(np.linalg.norm(expected), 1e-9), rtol=1e-5)


@given(arrays(np.int32, array_shapes(min_dims=2, max_dims=2), elements=st.integers(-1, 1)))
def test_distinct_rows(table):
    rows, indices = distinct_rows(table)
    assert len(rows) == len(np.unique(table, axis=0))
    np.testing.assert_array_equal(rows[indices], table)


@pytest.mark.parametrize(
    ("columns", "dtype", "widened"), [(9, np.float32, 16), (16, float, 16), (17, float, 24)]
)
def test_each_row_of_an_aligned_table_starts_a_cache_line(columns, dtype, widened):
    table = aligned_zeros(5, columns, dtype)
    assert (table.shape, table.dtype, table.any()) == ((5, widened), dtype, False)
    assert [row.ctypes.data % 64 for row in table] == [0] * 5
