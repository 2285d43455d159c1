"""Reading an ontology: SKOS, OWL, OBO, a table of term and parent, or WordNet."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any
from unicodedata import normalize

from kindof.errors import InputError
from kindof.storage.streams import inner_suffix, open_bytes, open_text

RDF_FORMATS = {".ttl": "turtle", ".owl": "xml", ".rdf": "xml", ".xml": "xml", ".nt": "nt", ".n3": "n3"}
_EXACT_SYNONYM = "http://www.geneontology.org/formats/oboInOwl#hasExactSynonym"


@dataclass
class Ontology:
    """Each mapping is by id.

    Where two classes have a name in common, the first has the better claim to it.
    """

    labels: dict[str, str]
    parents: dict[str, list[str]]
    synonyms: dict[str, list[str]] = field(default_factory=dict)
    rare_senses: set[str] = field(default_factory=set)  # whose label yields to another class's synonym

    def ids_of(self, terms: Iterable[str]) -> dict[str, str]:
        """Return the ids of those terms that are a label here, in any case."""
        ids = {label.lower(): own for own, label in reversed(self.labels.items())}
        return {term: ids[term.lower()] for term in terms if term.lower() in ids}

    def edges(self) -> list[tuple[str, str]]:
        """Return each name of each class with the label of each of its parents."""
        return [
            (name, self.labels[parent])
            for child, label in self.labels.items()
            for name in (label, *self.synonyms.get(child, []))
            for parent in self.parents.get(child, [])
        ]


def is_ontology(path: Path) -> bool:
    return inner_suffix(path) in (*RDF_FORMATS, ".obo") or path.is_dir()


def read_ontology(path: Path, **reading: Any) -> Ontology:
    """Return the classes that have a label and are not obsolete. `reading` is for a table."""
    suffix = inner_suffix(path)
    if not path.exists():
        raise InputError(f"{path}: No such file or directory")
    if path.is_dir() or suffix == ".parquet":
        return _wordnet(path)
    found = _obo(path) if suffix == ".obo" else _rdf(path) if suffix in RDF_FORMATS else _table(path, reading)
    found.parents = {
        child: [parent for parent in dict.fromkeys(found.parents.get(child, [])) if parent in found.labels]
        for child in found.labels
    }
    found.labels = {own: label.strip() for own, label in found.labels.items()}
    if not found.labels:
        raise InputError(f"{path}: holds no class or concept with a label")
    try:
        TopologicalSorter(found.parents).prepare()
    except CycleError as error:
        loop = " → ".join(found.labels[each] for each in reversed(error.args[1]))
        raise InputError(f"{path}: has a cycle, {loop}; no term can be a kind of itself") from None
    return found


def _table(path: Path, reading: dict[str, Any]) -> Ontology:
    from kindof.storage.columns import read_word_table

    table = read_word_table(path, **reading)
    rows = table.cells.loc[table.cells["x"] != "", ["x", "y"]]
    # A parent that is typed in another case is the same class.
    spellings = {_folded(name): name for name in [*rows["y"][::-1], *rows["x"][::-1]]}
    own = set(rows["x"])
    rows["y"] = [name if name in own else spellings[_folded(name)] for name in rows["y"]]
    ids = dict(zip(rows["x"], table.ids[rows.index], strict=True)) if table.ids is not None else {}
    # A parent may be given by its id, and an id that is not one term's own numbers the rows.
    labels = {each: label for label, each in ids.items()}
    if len(labels) != len(ids) or (ids and len(set(table.ids)) > len(ids) + table.cells["x"].eq("").sum()):  # type: ignore[arg-type]
        ids, labels = {}, {}
    parents: dict[str, list[str]] = defaultdict(list)
    for term, parent in zip(rows["x"], rows["y"], strict=True):
        for name in filter(None, (term, parent)):
            labels.setdefault(ids.get(name, name), name)
        parents[ids.get(term, term)] += [ids.get(parent, parent)] if parent else []
    return Ontology(labels, parents)


def _folded(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split()).removesuffix(".")


def _obo(path: Path) -> Ontology:
    import fastobo

    with open_text(path, "utf-8") as stream:
        text = stream.read()
    try:
        frames = [
            frame
            for frame in fastobo.loads(text + "\n", threads=1)
            if isinstance(frame, fastobo.term.TermFrame)
        ]
    except SyntaxError as error:
        raise InputError(f"{path}:{error.lineno}: not valid OBO ({error.msg})") from None
    found = Ontology({}, {})
    for frame in frames:
        clauses = defaultdict(list)
        for clause in frame:
            clauses[clause.raw_tag()].append(clause)
        if clauses["name"] and not any(clause.obsolete for clause in clauses["is_obsolete"]):
            found.labels[own := str(frame.id)] = clauses["name"][0].name
            found.parents[own] = [str(clause.term) for clause in clauses["is_a"]]
            synonyms = (clause.synonym for clause in clauses["synonym"])
            found.synonyms[own] = [synonym.desc for synonym in synonyms if synonym.scope == "EXACT"]
    return found


def _rdf(path: Path) -> Ontology:
    from rdflib import OWL, RDF, RDFS, SKOS, Graph, URIRef

    with open_bytes(path) as stream:
        data = stream.read()
    layout = RDF_FORMATS[inner_suffix(path)]
    if layout == "xml" and data.lstrip().startswith((b"@", b"#", b"PREFIX")):  # OWL is saved as Turtle too
        layout = "turtle"
    try:
        graph = Graph().parse(data=data, format=layout)
    except Exception as error:  # each syntax has its own
        raise InputError(
            f"{path}: not valid RDF in {layout} syntax ({' '.join(str(error).split())[:150]})"
        ) from error

    def texts(node: Any, *predicates: Any) -> list[str]:
        """Return a node's names: the English ones, and those in no language, if it has any."""
        found = [text for predicate in predicates for text in sorted(graph.objects(node, predicate), key=str)]
        english = [text for text in found if (getattr(text, "language", None) or "en").startswith("en")]
        return list(map(str, english or found))

    links = [*graph[: SKOS.broader], *graph[: RDFS.subClassOf], *((b, a) for a, b in graph[: SKOS.narrower])]
    typed = [node for kind in (SKOS.Concept, OWL.Class, RDFS.Class) for node in graph[: RDF.type : kind]]
    nodes = sorted(
        {node for node in (*typed, *(end for link in links for end in link)) if isinstance(node, URIRef)}
    )
    live = [node for node in nodes if node != OWL.Thing and str(graph.value(node, OWL.deprecated)) != "true"]
    names = {node: texts(node, SKOS.prefLabel, RDFS.label) for node in live}
    if not any(names.values()):  # the names are in the addresses
        names = {node: [node.replace("#", "/").rpartition("/")[2].replace("_", " ")] for node in live}
    parents = defaultdict(list)
    for child, parent in sorted(links):
        parents[str(child)].append(str(parent))
    synonyms = {str(node): texts(node, SKOS.altLabel, URIRef(_EXACT_SYNONYM)) for node in live}
    return Ontology({str(node): found[0] for node, found in names.items() if found}, parents, synonyms)


def _wordnet(path: Path) -> Ontology:
    """Return the nouns of a study's table of synsets, or of a folder of database files."""
    from tempfile import TemporaryDirectory

    from kindof.evaluation.wordnet.graph import WordNet

    if path.is_dir():
        from kindof.evaluation.wordnet.convert import write_synsets

        with TemporaryDirectory() as folder:
            write_synsets(root=path, table=Path(folder, "synsets.parquet"), folder=".")
            return _wordnet(Path(folder, "synsets.parquet"))
    wordnet = WordNet(path)
    name, senses = wordnet["name"], wordnet["senses"]
    nouns = sorted((at for at, pos in enumerate(wordnet["pos"]) if pos == "n"), key=lambda at: senses[at][0])
    words = {at: [lemma.replace("_", " ") for lemma in wordnet["lemmas"][at]] for at in nouns}
    return Ontology(
        {name[at]: words[at][0] for at in nouns},
        {name[at]: [name[above] for above in wordnet["hypernyms"][at]] for at in nouns},
        {
            name[at]: [word for word, sense in zip(words[at][1:], senses[at][1:], strict=True) if not sense]
            for at in nouns
        },
        {name[at] for at in nouns if senses[at][0]},
    )
