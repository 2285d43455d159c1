"""A word's parent and each of its daughters, with the relation: `drink-v:nsubj`, `cute-j:amod-1`."""

from kindof.spaces.counting.tokens import Corpus, Events, Tokens

NEEDS = ["trees"]
LABEL = "{word}:{mark}"


def marks(corpus: Corpus) -> list[str]:
    return [relation + direction for relation in corpus.relations for direction in ("", "-1")]


def events(tokens: Tokens) -> Events:
    daughter, parent = tokens.arcs
    relation = tokens.relation[daughter]
    yield daughter, parent, 2 * relation
    yield parent, daughter, 2 * relation + 1
