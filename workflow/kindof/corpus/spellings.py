"""How the corpus writes its words, where that is not the lemma.

Lemmatisers make words that nobody writes: `specie` for species, or Arabic with its vowels.
"""

import pyarrow as pa
import pyarrow.compute as pc

from kindof.corpus.shards import Shard
from kindof.corpus.words import normalise

KEYS = pa.schema({"written": pa.string(), "word": pa.string()})
RARE_SHARE = 0.01  # a noun that is written as its lemma less often than this is shown in its commonest form


def written_forms(shard: Shard) -> pa.Table:
    """Return `written`, such as dogs-n, with its `word` and `count`, for each of a shard's types."""
    types = shard.types("form", "word", "count").drop_null()
    forms = pc.utf8_lower(types["form"].combine_chunks())
    unusual = pc.match_substring_regex(forms, r"[^!-~]")
    normalised = pa.array(map(normalise, types["form"].filter(unusual).to_pylist()), pa.string())
    forms = pc.replace_with_mask(forms, unusual, normalised)
    written = pc.binary_join_element_wise(forms, pc.utf8_slice_codeunits(types["word"], -2), "")
    return types.append_column("written", written)


def spelling_table(forms: pa.Table, totals: pa.Table, vocabulary: pa.Table) -> pa.Table:
    """Return the forms that differ from their word, and for which either of two columns is true.

    `reaches` says that typing the form finds the word, and `shown` that answers spell the word so.
    """
    forms = forms.sort_by([("count", "descending"), ("written", "ascending"), ("word", "ascending")])
    written, word = forms["written"], forms["word"]

    def is_commonest(column: pa.ChunkedArray) -> pa.Array:
        return pc.equal(pc.index_in(column, column), pa.arange(0, len(forms)))

    def count_in(table: pa.Table) -> pa.Array:
        return table["count"].take(pc.index_in(word, table["word"])).fill_null(0)

    is_lemma, is_noun = pc.equal(written, word), pc.ends_with(word, "-n")
    least = pc.multiply(count_in(totals), pc.if_else(is_noun, RARE_SHARE, 0.0))
    shown = pc.and_(is_commonest(word), pc.less_equal(count_in(forms.filter(is_lemma)), least))
    # A verb or adjective keeps its own entry: found-v is not find-v.
    overrides = pc.or_(pc.or_(is_noun, shown), pc.invert(pc.is_in(written, vocabulary["word"])))
    reaches = pc.and_(is_commonest(written), overrides)
    table = pa.table({"written": written, "word": word, "reaches": reaches, "shown": shown})
    return table.filter(pc.and_(pc.invert(is_lemma), pc.or_(reaches, shown)))
