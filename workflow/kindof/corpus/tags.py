"""Universal part-of-speech tags for corpora that have only Penn or TreeTagger ones."""

from functools import cache

# The first prefix that fits decides.
_UPOS_OF_PREFIX = {
    ("NNP", "NP"): "PROPN",
    ("N",): "NOUN",
    ("V",): "VERB",
    ("J",): "ADJ",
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
    if upos not in ("_", ""):
        return upos
    return next((tag for prefixes, tag in _UPOS_OF_PREFIX.items() if xpos.startswith(prefixes)), "X")
