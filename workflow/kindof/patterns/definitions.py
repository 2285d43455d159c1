"""The patterns, for English. X is the hyponym and Y the hypernym.

    X, Y     a noun phrase
    X+, Y+   a noun phrase and those coordinated with it
    Y<       a noun phrase that the tree hangs on an earlier word
    S        the subjects of the verb that follows, as hyponyms, however far away the tree puts them
    KIND     a phrase such as "a rare breed", whose head is one of KINDS
    a|b      either word, in any case; with `?` after it, the word may be absent

A negation matches no element, so "is not a" and "no X is a" give nothing.
"""

_BE = "is|are|was|were also|still|now|often|usually|generally|actually|just|really|simply|both?"
_FOR_EXAMPLE = ",|(|:|-|–|—?"

PATTERNS = {
    "such as": [f"Y {_FOR_EXAMPLE} such as X+", "such Y as X+"],
    "including": [
        f"Y {_FOR_EXAMPLE} including|especially|particularly|notably|mostly|mainly|namely X+",
        "Y include X+",
    ],
    "for example": [
        f"Y {_FOR_EXAMPLE} e.g.|e.g|eg ,? X+",
        f"Y {_FOR_EXAMPLE} for example|instance ,|:? X+",
        "examples|example|types|kinds of Y is|are|include :? X+",
    ],
    "like": ["Y ,|(? like X+"],
    "and other": [
        "X+ ,? and|or any|some|many|several|most|various|all? other Y",
        "X+ ,? and|or similar|related Y",
        "X+ ,? as well as other Y",
    ],
    "unlike other": ["like|unlike most|many|all|some? other Y , X", "Y other than X+"],
    "is a": [f"S {_BE} Y+", f"X ,|(? which|that|who {_BE} Y+", f"S {_BE} one|any|some of Y"],
    "is a kind of": [f"S {_BE} KIND of|for Y+", "X ,|( a|an KIND of Y"],
    "apposition": ["X ,|( a|an|another Y<"],
    "called": ["Y ,? called|named X+", "Y ,? known as X+"],
}

KINDS = {
    *("kind", "type", "sort", "form", "variety", "class", "category", "style", "genre", "brand", "example"),
    *("species", "subspecies", "genus", "family", "order", "breed", "group", "piece", "name", "word", "term"),
}
NEGATIONS = {"no", "not", "n't", "n’t", "never", "neither", "nor", "none"}
# Adjectives that do not belong to the term that they stand before.
NOT_IN_TERMS = {"other", "such", "many", "several", "various", "most", "more", "few", "same", "different"}

# As Universal Dependencies, spaCy and WaCky name them, in lower case and without a subtype.
SUBJECT_RELATIONS = {"nsubj", "sbj", "sub"}
CONJUNCT_RELATIONS = {"conj", "coord"}
