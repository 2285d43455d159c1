"""The patterns, for English. X is the hyponym and Y the hypernym.

    X, Y     a noun phrase
    X+, Y+   a noun phrase and those coordinated with it
    Ya+      the same after `a` or `an`, or in the plural; Ythe+ after `the`. Neither is a measure, as in
             "2 centimeters", nor modifies what follows, as in "receptor positive"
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
    "including": [f"Y {_FOR_EXAMPLE} including|especially|particularly|notably|mostly|mainly|namely X+"],
    "include": ["Y include X+"],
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
    "is a": [f"S {_BE} Ya+", f"X ,|(? which|that|who {_BE} Ya+"],
    "is the": [f"S {_BE} Ythe+", f"X ,|(? which|that|who {_BE} Ythe+"],
    "is one of": [f"S {_BE} one|any|some of Y"],
    "is a kind of": [f"S {_BE} KIND of|for Y+", "X ,|( a|an KIND of Y"],
    "apposition": ["X ,|( a|an|another Y<"],
    "called": ["Y ,? called|named X+", "Y ,? known as X+"],
}
# The share of each pattern's matches that are right, by which the search weighs them. See docs/discovery.md.
PRECISION = {
    "such as": 0.72,
    "including": 0.5,
    "include": 0.43,
    "for example": 0.4,
    "like": 0.64,
    "and other": 0.7,
    "unlike other": 0.73,
    "is a": 0.54,
    "is the": 0.4,
    "is one of": 0.68,
    "is a kind of": 0.72,
    "apposition": 0.48,
    "called": 0.74,
}
# These say what a thing is, and the rest give examples.
DEFINING = {"is a", "is the", "is one of", "is a kind of", "apposition"}

KINDS = {
    *("kind", "type", "sort", "form", "variety", "class", "category", "style", "genre", "brand", "example"),
    *("species", "subspecies", "genus", "family", "order", "breed", "group", "piece", "name", "word", "term"),
}
NEGATIONS = {"no", "not", "n't", "n’t", "never", "neither", "nor", "none"}
# Adjectives that do not belong to the term that they stand before.
NOT_IN_TERMS = {"other", "such", "many", "several", "various", "most", "more", "few", "same", "different"}
NOT_IN_TERMS |= {"own", "certain", "particular", "following", "above", "former", "latter", "whole", "entire"}
# Nouns that take a number inside a term, as in type 2 diabetes.
NUMBERED = {"type", "stage", "grade", "class", "phase", "group", "factor", "level", "category", "chromosome"}
# A non-small cell cancer is no small cell cancer.
DENIALS = {"non", "anti", "pseudo", "ex"}
PREPOSITIONS = {"of", "in", "for", "with", "to", "due", "by", "on", "from", "at", "without", "against"}
# These judge or count, so a phrase that opens with one is a poor term.
NOT_TERM_OPENINGS = {
    *("important", "good", "better", "best", "great", "major", "main", "common", "rare", "well", "popular"),
    *("famous", "significant", "possible", "potential", "useful", "effective", "serious", "first", "last"),
    *(
        "only",
        "largest",
        "biggest",
        "previous",
        "present",
        "recent",
        "appropriate",
        "specific",
        "standard",
        "related",
        "further",
        "additional",
        "similar",
    ),
}
# Too empty to be an answer.
NOT_HYPERNYMS = {
    *("way", "thing", "lot", "number", "part", "result", "example", "kind", "type", "sort", "form", "one"),
    *("other", "others", "cause", "reason", "use", "case", "matter", "bit", "variety", "range", "percent"),
}

# As Universal Dependencies, spaCy and WaCky name them, in lower case and without a subtype.
SUBJECT_RELATIONS = {"nsubj", "sbj", "sub"}
CONJUNCT_RELATIONS = {"conj", "coord"}
