"""A made-up world: a taxonomy of invented nouns, and a parsed corpus about it."""

import random
from itertools import product

# A class's ending, verbs and adjectives.
CLASSES = {
    "animal": ("ox", ["feed", "chase", "hunt"], ["wild", "furry"]),
    "food": ("ade", ["eat", "cook", "bake"], ["sweet", "fresh"]),
    "tool": ("ator", ["use", "sharpen", "mend"], ["blunt", "handy"]),
    "person": ("ist", ["meet", "hire", "thank"], ["kind", "clever"]),
}
STEMS = ["".join(parts) for parts in product("bdgklmnprt", "aeiou", "lmnr")]
random.Random(0).shuffle(STEMS)
NOUNS = {name: [stem + CLASSES[name][0] for stem in STEMS[at::4][:30]] for at, name in enumerate(CLASSES)}
UNLISTED = {nouns[-1]: name for name, nouns in NOUNS.items()}  # the toy WordNet lacks these
XPOS = {"NOUN": "NN", "PROPN": "NNP", "VERB": "VB", "AUX": "VB", "ADJ": "JJ", "DET": "DT", "ADP": "IN"}
XPOS |= {"CCONJ": "CC", "PUNCT": ".", "NUM": "CD", "PRON": "PRP", "ADV": "RB", "PART": "RB"}


def sentence(text):
    """From `cats:cat/NOUN/2/nsubj drink/VERB/0/root` to tokens of form, lemma, UPOS, head and relation."""
    tokens = []
    for token in text.split():
        word, upos, head, relation = token.rsplit("/", 3)
        form, _, lemma = word.partition(":")
        tokens.append((form, lemma or form.lower(), upos, int(head), relation))
    return tokens


def conllu(sentences):
    return "".join(
        "".join(
            f"{index}\t{form}\t{lemma}\t{upos}\t{XPOS[upos]}\t_\t{head}\t{relation}\t_\t_\n"
            for index, (form, lemma, upos, head, relation) in enumerate(tokens, 1)
        )
        + "\n"
        for tokens in sentences
    )


def wacky(sentences):
    body = "".join(
        "<s>\n"
        + "".join(
            f"{form}\t{lemma}\t{XPOS[upos]}\t{index}\t{head}\t{relation}\n"
            for index, (form, lemma, upos, head, relation) in enumerate(tokens, 1)
        )
        + "</s>\n"
        for tokens in sentences
    )
    return f'<text id="toy">\n{body}</text>\n'


def corpus(size=4000, seed=0):
    draw = random.Random(seed)
    sentences = []
    for _ in range(size):
        name = draw.choice(list(CLASSES))
        _, verbs, adjectives = CLASSES[name]
        noun, other = draw.sample(NOUNS[name], 2)
        noun = name if draw.random() < 0.2 else noun
        verb, adjective, actor = draw.choice(verbs), draw.choice(adjectives), draw.choice(NOUNS["person"])
        text = f"The/DET/2/det {actor}s:{actor}/NOUN/3/nsubj {verb}/VERB/0/root "
        if draw.random() < 0.1 and noun != name:
            text += f"{name}s:{name}/NOUN/3/obj such/ADJ/7/case as/ADP/5/fixed {noun}/NOUN/4/nmod "
            text += f"and/CCONJ/9/cc {other}/NOUN/7/conj ./PUNCT/3/punct"
        else:
            text += f"a/DET/6/det {adjective}/ADJ/6/amod {noun}/NOUN/3/obj ./PUNCT/3/punct"
        sentences.append(sentence(text))
    return sentences


def random_trees(seed, size=60, words=12):
    """Trees of any shape, with function words and rare words among the rest."""
    draw = random.Random(seed)
    sentences = []
    for _ in range(size):
        order = list(range(1, draw.randint(1, 14) + 1))
        draw.shuffle(order)
        heads = {index: draw.choice(order[:at]) if at else 0 for at, index in enumerate(order)}
        lemmas = [f"w{min(int(draw.paretovariate(0.6)), words)}" for _ in order]
        tags = draw.choices(["NOUN", "PROPN", "VERB", "ADJ", "DET"], k=len(order))
        relations = draw.choices(["nsubj", "obj", "nmod:poss"], k=len(order))
        sentences.append(
            [(lemmas[at], lemmas[at], tags[at], heads[at + 1], relations[at]) for at in range(len(order))]
        )
    return sentences


def pairs():
    draw = random.Random(1)
    rows = []
    for name, nouns in NOUNS.items():
        strangers = [noun for other, listed in NOUNS.items() if other != name for noun in listed]
        for noun, sister in zip(nouns, [*nouns[1:], nouns[0]], strict=True):
            rows += [(noun, name, "hyper"), (noun, sister, "coord"), (noun, draw.choice(strangers), "random")]
    return "".join(f"{x}-n\t{y}-n\t{relation == 'hyper'}\t{relation}\n" for x, y, relation in rows)


def vectors():
    """In GloVe's format. Every seventh noun is missing."""
    draw = random.Random(2)
    rows = []
    for at, (name, nouns) in enumerate(NOUNS.items()):
        for word in [name, *(noun for number, noun in enumerate(nouns) if number % 7)]:
            values = [(axis == at) + (axis == 4 and word == name) + draw.gauss(0, 0.1) for axis in range(6)]
            rows.append(" ".join([word, *(f"{value:.4f}" for value in values)]) + "\n")
    return "".join(rows)
