"""What a word is: a normalised lemma, a hyphen, and n, v or j."""

import unicodedata

PARTS_OF_SPEECH = ("n", "v", "j")
LETTER_OF_UPOS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "j"}


def normalise(lemma: str) -> str:
    return "_".join(unicodedata.normalize("NFC", lemma).lower().split())


def split_word(typed: str) -> tuple[str, str]:
    """Return a typed word's lemma and tag: `Dog-n` gives ("dog", "n"), and `hot dog` gives
    ("hot_dog", "").
    """
    word = normalise(typed)
    lemma, _, letter = word.rpartition("-")
    return (lemma, letter) if lemma and letter in PARTS_OF_SPEECH else (word, "")
