"""Writing a taxonomy as CSV, SKOS, OWL or OBO."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd

from kindof.storage.display import save_table

SUFFIXES = (".csv", ".ttl", ".owl", ".obo")
BASE = "urn:kindof:"  # of the new terms' ids, until their owner gives them better ones
_OBO_BASE = "http://purl.obolibrary.org/obo/"


def write_taxonomy(path: Path, edges: pd.DataFrame, known: dict[str, str]) -> None:
    """Write the format of the suffix. `known` has the ids of the terms that the ontology has already."""
    if (suffix := path.suffix.lower()) == ".csv":
        return save_table([path], edges, "")
    ids = {term: known.get(term) or f"kindof:{quote(term.replace(' ', '_'), '')}" for term in edges["term"]}
    if len(set(ids.values()) - set(known.values())) < len(ids.keys() - known.keys()):  # `a b` beside `a_b`
        ids = {term: known.get(term) or f"kindof:{quote(term, '')}" for term in ids}
    edges = edges.assign(id=edges["term"].map(ids))
    edges["parent_id"] = (
        edges["parent_id"].where(edges["parent_id"] != "", edges["parent"].map(ids)).fillna("")
    )
    placed = edges[edges["parent"] != ""]
    labels = dict(zip([*edges["id"], *placed["parent_id"]], [*edges["term"], *placed["parent"]], strict=True))
    text = _obo(labels, placed) if suffix == ".obo" else _rdf(labels, placed, is_skos=suffix == ".ttl")
    path.write_text(text, "utf-8")
    return None


def _note(edge: Any) -> str:
    source = f': "{edge.sentence}" ({edge.document})' if edge.sentence else ""
    return f"A kind of {edge.parent}, with confidence {edge.confidence:.2f}, by {edge.basis}{source}"


def _address(own: str) -> str:
    if own.startswith("kindof:"):
        return BASE + own.removeprefix("kindof:")
    if re.match(r"(https?|urn|file):\S+$", own):
        return own
    return (
        _OBO_BASE + own.replace(":", "_")
        if re.fullmatch(r"[A-Za-z]\w*:\w+", own)
        else f"{BASE}id:{quote(own, '')}"
    )


def _rdf(labels: dict[str, str], edges: pd.DataFrame, is_skos: bool) -> str:
    from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef

    def text(value: str) -> Literal:
        return Literal("".join(filter(str.isprintable, value)), lang="en")

    graph, whole = Graph(), URIRef(f"{BASE}:taxonomy")
    node = {own: URIRef(_address(own)) for own in labels}
    graph.add((whole, RDF.type, SKOS.ConceptScheme if is_skos else OWL.Ontology))
    graph.add((whole, RDFS.label, text("A draft taxonomy")))
    tops = labels.keys() - set(edges["id"]) - {own for own in labels if not own.startswith("kindof:")}
    for own, label in labels.items():
        graph.add((node[own], RDF.type, SKOS.Concept if is_skos else OWL.Class))
        graph.add((node[own], SKOS.prefLabel if is_skos else RDFS.label, text(label)))
        if is_skos:
            graph.add((node[own], SKOS.inScheme, whole))
        if is_skos and own in tops:
            graph.add((whole, SKOS.hasTopConcept, node[own]))
            graph.add((node[own], SKOS.topConceptOf, whole))
    for edge in edges.itertuples():
        graph.add((node[edge.id], SKOS.broader if is_skos else RDFS.subClassOf, node[edge.parent_id]))
        graph.add((node[edge.id], SKOS.editorialNote if is_skos else RDFS.comment, text(_note(edge))))
    return graph.serialize(format="turtle" if is_skos else "xml")


def _obo(labels: dict[str, str], edges: pd.DataFrame) -> str:
    from fastobo import doc, header, id, term

    def ident(own: str) -> Any:
        if curie := re.fullmatch(rf"{_OBO_BASE}([A-Za-z]\w*)_(\w+)", own) or re.fullmatch(
            r"(\w+):([\w%.~-]+)", own
        ):
            return id.PrefixedIdent(*curie.groups())
        return id.Url(own) if own.startswith("http") else id.UnprefixedIdent(own)

    below = dict(list(edges.groupby("id")))
    frames = []
    for own, label in labels.items():
        rows = list(below[own].itertuples()) if own in below else []
        clauses: list[Any] = [term.NameClause(label)]
        clauses += [term.CommentClause("; ".join(map(_note, rows)))] if rows else []
        frames.append(
            term.TermFrame(ident(own), clauses + [term.IsAClause(ident(row.parent_id)) for row in rows])
        )
    opening = header.HeaderFrame([header.FormatVersionClause("1.4"), header.OntologyClause("kindof")])
    return str(doc.OboDoc(opening, frames))
