"""Universal part-of-speech tags for corpora that have only Penn or TreeTagger ones."""

from functools import cache

UNIVERSAL = [
    "ADJ",
    "ADP",
    "ADV",
    "AUX",
    "CCONJ",
    "CONJ",
    "DET",
    "INTJ",
    "NOUN",
    "NUM",
    "PART",
    "PRON",
    "PROPN",
]
UNIVERSAL += ["PUNCT", "SCONJ", "SPACE", "SYM", "VERB", "X"]
# The first prefix that fits decides.
_UPOS_OF_PREFIX = {
    ("NNP", "NP"): "PROPN",
    ("NFP",): "PUNCT",
    ("N",): "NOUN",
    ("V",): "VERB",
    ("J", "ADJ"): "ADJ",
    ("RB", "WRB"): "ADV",
    ("IN", "TO"): "ADP",
    ("DT", "PDT", "WDT"): "DET",
    ("PP", "PRP", "WP", "EX"): "PRON",
    ("CC",): "CCONJ",
    ("CD",): "NUM",
    ("POS", "RP"): "PART",
    ("SENT", "HYPH", "-LRB", "-RRB", ".", ",", ":", "(", ")", "``", "''", '"'): "PUNCT",
}


@cache
def universal_tag(upos: str, xpos: str) -> str:
    """Return a token's universal tag.

    CoNLL-X has other tags in both columns, of which the finer is tried first.
    """
    if upos.upper() in UNIVERSAL:
        return upos.upper()
    fits = (
        tag
        for given in (xpos, upos)
        for prefixes, tag in _UPOS_OF_PREFIX.items()
        if given.startswith(prefixes)
    )
    return next(fits, "X")
