"""The tasks on which the search is fitted, and the test sets that are kept out of them."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from zlib import crc32

import pandas as pd

from kindof.discovery.encoder import Encodings
from kindof.discovery.index import TermIndex
from kindof.discovery.lists import read_gold, read_terms
from kindof.discovery.ontology import Ontology, read_ontology
from kindof.discovery.search import Search
from kindof.discovery.terminology import main_terms
from kindof.evaluation.wordnet.graph import WordNet
from kindof.evaluation.wordnet_search import HYPERNYM_STEPS, random_nouns
from kindof.storage.layout import Layout

SEMEVAL = {"general": "1A.english", "medical": "2A.medical"}
Gold = dict[str, set[str]]


@dataclass
class Task:
    """Terms with their right `hypernyms` and, for a taxonomy, their direct `parents`."""

    group: str
    hypernyms: Gold
    candidates: list[str] | None = None
    examples: Gold = field(default_factory=dict)
    parents: Gold | None = None
    into: Ontology | None = None
    encoder: bool = False


class Field:
    """A finished `discovery` study of `general` or `medical` text, or a `small` one, with the
    benchmarks in `data`.
    """

    def __init__(self, name: str, results: Path, data: Path, wordnet: Path) -> None:
        self.name, self.data, self.layout = name, data, Layout(results)
        self.index, self.wordnet = TermIndex(**self.layout.index_files()), WordNet(wordnet)
        self.nouns = read_ontology(wordnet)
        self.diseases = read_ontology(data / "taxonomies/HumanDO.tsv")

    @cached_property
    def encodings(self) -> Encodings:
        return Encodings(self.layout.encodings())

    def search(self, examples: Gold | None = None, encoder: bool = False) -> Search:
        edges = [(term, parent) for term, parents in (examples or {}).items() for parent in sorted(parents)]
        table = pd.DataFrame(edges, columns=["term", "parent"], dtype=str)
        return Search(self.index, table, self.encodings if encoder and self.name != "small" else None)

    def semeval(self, part: str, name: str = "") -> list[tuple[str, list[str]]]:
        stem = self.data / f"discovery/{SEMEVAL[name or self.name]}.{part}"
        return read_gold(Path(f"{stem}.data.txt"), Path(f"{stem}.gold.txt"))

    @cached_property
    def vocabulary(self) -> list[str]:
        return read_terms(self.data / f"discovery/{SEMEVAL[self.name]}.vocabulary.txt")

    def texeval(self) -> dict[str, set[tuple[str, str]]]:
        return {
            path.stem: {tuple(line.lower().split("\t")[1:3]) for line in path.read_text().splitlines()}
            for path in sorted(self.data.glob("taxonomies/*.taxo"))
        }

    @cached_property
    def vocabulary_nouns(self) -> list[str]:
        lookup = self.index.lookup
        return lookup.spelled(lookup.like("-n"), self.wordnet.senses).to_pylist()

    @cached_property
    def tested(self) -> set[str]:
        """The keys of all test terms, and of the first 1,000 nouns that `wordnet_search` draws by default."""
        terms = [term for name in SEMEVAL for term, _ in self.semeval("test", name)]
        terms += [term for edges in self.texeval().values() for edge in edges for term in edge]
        terms += [self.diseases.labels[leaf] for leaf in leaves(self.diseases, [0])]
        terms += [
            self.vocabulary_nouns[x] for x in random_nouns(self.wordnet, self.vocabulary_nouns, 1000, 0)
        ]
        return set(self.search().keys(terms).to_pylist())

    def untested(self, terms: Iterable[str]) -> list[str]:
        terms = list(terms)
        keys = self.search().keys(terms).to_pylist()
        return [term for term, key in zip(terms, keys, strict=True) if key not in self.tested]

    def above_in_wordnet(self, term: str) -> set[str]:
        senses = self.wordnet.senses.get(f"{term.lower().replace(' ', '_')}-n", [])
        synsets = self.wordnet.ancestors(senses, HYPERNYM_STEPS)
        return {lemma.replace("_", " ") for synset in synsets for lemma in self.wordnet["lemmas"][synset]}


def leaves(ontology: Ontology, residues: Iterable[int]) -> list[str]:
    """Return the ids of the leaves whose label's CRC-32 has one of these residues modulo 10."""
    inner = {parent for parents in ontology.parents.values() for parent in parents}
    return [
        own
        for own, label in ontology.labels.items()
        if own not in inner and ontology.parents[own] and crc32(label.encode()) % 10 in residues
    ]


def ancestors(ontology: Ontology, own: str) -> set[str]:
    return {each for parent in ontology.parents[own] for each in (parent, *ancestors(ontology, parent))}


def part_of(ontology: Ontology, kept: Iterable[str]) -> Ontology:
    """Return these classes, each under its nearest ancestors among them."""
    labels = {own: ontology.labels[own] for own in kept}

    def nearest(own: str) -> list[str]:
        return [each for up in ontology.parents[own] for each in ([up] if up in labels else nearest(up))]

    synonyms = {own: names for own, names in ontology.synonyms.items() if own in labels}
    return Ontology(labels, {own: nearest(own) for own in labels}, synonyms)


def placing(group: str, ontology: Ontology, placed: list[str], into: bool, encoder: bool = False) -> Task:
    """Return the task of finding these classes' parents: among themselves, or in the rest of the ontology."""
    above, parents, labels = defaultdict(set), defaultdict(set), ontology.labels
    for own in placed:
        above[labels[own]] |= {labels[each] for each in ancestors(ontology, own)}
        parents[labels[own]] |= {labels[each] for each in ontology.parents[own]}
    gone = set(placed)
    rest = part_of(ontology, (own for own in labels if own not in gone)) if into else None
    return Task(group, dict(above), parents=dict(parents), into=rest, encoder=encoder)


def semeval_tasks(field: Field, chance: random.Random) -> Iterator[Task]:
    known = {term: set(parents) for part in ("training", "trial") for term, parents in field.semeval(part)}
    known = {term: known[term] for term in field.untested(known)}
    for encoder in (False, True):
        group = f"{SEMEVAL[field.name]}{', encoder' * encoder}"
        yield Task(group, known, field.vocabulary, encoder=encoder)
        terms = chance.sample(list(known), len(known))
        for fold in range(6):
            asked = {term: known[term] for term in terms[fold::6]}
            rest = {term: known[term] for term in terms if term not in asked}
            yield Task(f"{group}, examples", asked, field.vocabulary, rest, encoder=encoder)
            if fold % 2 == encoder:
                few = dict(chance.sample(list(rest.items()), [20, 80, 400][fold // 2]))
                yield Task(f"{group}, few examples", asked, field.vocabulary, few, encoder=encoder)
                more = {term: parents | field.above_in_wordnet(term) for term, parents in asked.items()}
                yield Task(
                    f"{group}, examples, no list", more, None, few if fold < 2 else rest, encoder=encoder
                )


def _main_nouns(field: Field) -> list[str]:
    """Return those of the corpus's main terms that WordNet has, since users ask about such terms most."""
    terms = main_terms(field.index, 8000)["term"]
    return [term for term in terms if f"{term.replace(' ', '_')}-n" in field.wordnet.senses][:2000]


def wordnet_tasks(field: Field, chance: random.Random) -> Iterator[Task]:
    nouns, wordnet = field.vocabulary_nouns, field.wordnet
    terms = [term for term in field.index.table["term"].to_pylist()[:150_000] if " " in term][::3]
    terms += [noun[:-2] for noun in nouns]
    terms += chance.sample(
        list(field.nouns.labels.values()), 500 if field.name == "small" else 1500
    )  # many of which the corpus lacks
    common = [
        term
        for term in terms
        if (word := f"{term.replace(' ', '_')}-n") in wordnet.senses and not wordnet.is_name(word)
    ]
    common = field.untested(dict.fromkeys(common))
    drawn = chance.sample(common, min(6000 if field.name == "general" else 1500, len(common)))
    drawn = list(dict.fromkeys([*drawn, *field.untested(_main_nouns(field))]))
    for fold in range(4):
        gold = {term: field.above_in_wordnet(term) for term in drawn[fold::4]}
        group = f"WordNet, {field.name}{', encoder' * (fold == 3)}{', list' * (fold == 2)}"
        yield Task(group, gold, nouns if fold == 2 else None, encoder=fold == 3)


def disease_tasks(field: Field, chance: random.Random) -> Iterator[Task]:
    held = set(leaves(field.diseases, [0]))
    ontology = part_of(field.diseases, (own for own in field.diseases.labels if own not in held))
    allowed = set(field.untested(ontology.labels.values()))
    usable = [own for own, label in ontology.labels.items() if label in allowed]
    for residue in (1, 2, 3):
        placed = [own for own in leaves(ontology, [residue]) if ontology.labels[own] in allowed]
        yield placing("diseases, into" + ", encoder" * (residue == 3), ontology, placed, True, residue == 3)
    seen = set(field.index.table["term"].to_pylist()[:200_000])
    asked = [own for own in usable if ontology.labels[own] in seen or chance.random() < 0.02]
    for encoder in (False, True):
        gold = placing("", ontology, chance.sample(asked, 700), False).hypernyms
        for term, parents in gold.items():  # WordNet adds the everyday words, such as `condition`
            parents |= {"disorder", "condition"}.union(*map(field.above_in_wordnet, (term, *parents)))
        yield Task("diseases" + ", encoder" * encoder, gold, encoder=encoder)
    yield from subtree_tasks("diseases", part_of(ontology, usable), 8, chance)
    yield from short_list_tasks(field, "diseases", part_of(ontology, usable), 100, chance)
    yield from loose_list_tasks(field, "diseases", part_of(ontology, usable))


def subtree_tasks(name: str, ontology: Ontology, number: int, chance: random.Random) -> Iterator[Task]:
    """Yield taxonomies to rebuild: whole subtrees, thinned ones, mixtures, and ones to place leaves into."""
    below = defaultdict(list)
    for own in ontology.labels:
        for above in ancestors(ontology, own):
            below[above].append(own)
    roots = sorted(own for own, members in below.items() if 60 <= len(members) <= 700)
    for turn, root in enumerate(chance.sample(roots, min(number, len(roots)))):
        members, encoder = [root, *below[root]], chance.random() < 0.3
        if turn % 4 == 3:
            members = [own for top in chance.sample(roots, min(8, len(roots))) for own in (top, *below[top])]
        if turn % 2:
            members = [
                own
                for own in dict.fromkeys(members)
                if chance.random() < (0.8 if own in below else 200 / len(members))
            ]
        part = part_of(ontology, members)
        into = turn % 8 in (2, 5)
        placed = leaves(part, range(4)) if into else members
        yield placing(f"{name}, {'small ontology' if into else 'list'}", part, placed, into, encoder)


def short_list_tasks(
    field: Field, name: str, ontology: Ontology, number: int, chance: random.Random
) -> Iterator[Task]:
    """Yield lists of a few terms that the corpus has, with some of their ancestors, as users first try."""
    seen = set(field.index.table["term"].to_pylist()[:30_000])
    known = [own for own, label in ontology.labels.items() if label in seen and ontology.parents[own]]
    for turn in range(number):
        terms = chance.sample(known, min(chance.choice([1, 2, 4, 8, 20, 50]), len(known)))
        above = [
            [each for each in sorted(ancestors(ontology, own)) if ontology.labels[each] in seen]
            for own in terms
        ]
        classes = [each for found in above for each in chance.sample(found, min(len(found), 1))]
        classes += [own for term in terms for own in ontology.parents[term] if chance.random() < 0.5]
        part = part_of(ontology, dict.fromkeys([*terms, *classes]))
        placed = [own for own in terms if own not in classes]
        into = turn % 3 == 0 and 0 < len(placed) < len(part.labels)
        task = placing(
            f"{name}, short {'ontology' if into else 'list'}",
            part,
            placed if into else list(part.labels),
            into,
        )
        if turn % 4 == 0:  # the study's examples may be of quite other terms
            task.examples = (
                placing(
                    "",
                    ontology,
                    [own for own in chance.sample(known, min(len(known), 60)) if own not in part.labels],
                    False,
                ).parents
                or {}
            )
        yield task


def loose_list_tasks(field: Field, name: str, ontology: Ontology) -> Iterator[Task]:
    """Yield lists of sisters and strangers, in which most terms have no parent."""
    chance, seen = random.Random(len(field.index)), set(field.index.table["term"].to_pylist()[:30_000])
    everything, children = list(ontology.labels), defaultdict(list)
    known = [own for own in everything if ontology.labels[own] in seen and ontology.parents[own]]
    for own in known:
        children[ontology.parents[own][0]].append(own)
    for turn in range(60):
        drawn = chance.sample(known, min(chance.choice([1, 2, 3, 5, 10, 30]), len(known)))
        terms = chance.sample(everything, chance.randint(0, len(drawn)))
        for own in drawn:
            sisters = children[parent := ontology.parents[own][0]]
            terms += [own, *chance.sample(sisters, min(len(sisters), chance.choice([0, 1, 2, 5])))]
            terms += [parent] * (chance.random() < turn % 3 / 3)
        part = part_of(ontology, dict.fromkeys(terms))
        yield placing(f"{name}, loose list", part, list(part.labels), False, turn % 5 == 0)


def whole_wordnet_tasks(field: Field) -> Iterator[Task]:
    """Yield leaves to put back into all of WordNet, which is too large to compare each class with each."""
    nouns, chance = field.nouns, random.Random(len(field.index))
    senses = Counter(
        name
        for own, label in nouns.labels.items()
        for name in {*map(str.lower, (label, *nouns.synonyms.get(own, [])))}
    )
    allowed, seen = set(field.untested(nouns.labels.values())), set(field.index.table["term"].to_pylist())
    usable = [
        own
        for own in leaves(nouns, range(10))
        if (label := nouns.labels[own]) in allowed
        and senses[label.lower()] == 1
        and (label in seen or chance.random() < 0.2)
    ]
    drawn = chance.sample(usable, 3000 if field.name == "general" else 1000)
    yield placing("WordNet, whole", nouns, drawn, True)


def ontology_tasks(field: Field, path: Path, chance: random.Random) -> Iterator[Task]:
    """Yield taxonomies of another field, whose terms are mostly phrases that the corpus lacks."""
    ontology = read_ontology(path)
    allowed = set(field.untested(ontology.labels.values()))
    usable = part_of(ontology, (own for own, label in ontology.labels.items() if label in allowed))
    yield from subtree_tasks(path.stem, usable, 10, chance)


def training_tasks(field: Field, ontologies: Iterable[Path]) -> Iterator[Task]:
    chance = random.Random(len(field.index))
    if field.name != "small":
        yield from semeval_tasks(field, chance)
        yield from whole_wordnet_tasks(field)
        for path in ontologies:
            yield from ontology_tasks(field, path, chance)
    yield from wordnet_tasks(field, chance)
    if field.name == "medical":
        yield from disease_tasks(field, chance)
    else:
        allowed = set(field.untested(field.nouns.labels.values()))
        common = [
            own
            for own, label in field.nouns.labels.items()
            if label in allowed and not field.wordnet.is_name(f"{label.replace(' ', '_')}-n")
        ]
        yield from subtree_tasks(
            "WordNet", part_of(field.nouns, common), 56 if field.name == "general" else 12, chance
        )
        yield from short_list_tasks(
            field, "WordNet", part_of(field.nouns, common), 100 if field.name == "general" else 60, chance
        )
        yield from loose_list_tasks(field, "WordNet", part_of(field.nouns, common))
