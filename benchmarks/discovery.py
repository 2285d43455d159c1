"""The test figures of the search and the taxonomies, each beside a baseline, with the time taken.

    python -m benchmarks.discovery GENERAL MEDICAL DATA

The arguments are those of `benchmarks.ranker`. SemEval's figures come from `discovery.benchmarks` in a study.
"""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.search_tasks import Field, leaves, placing
from benchmarks.timing import seconds
from kindof.discovery.taxonomy import build_taxonomy
from kindof.discovery.universe import TfIdf, letter_counts
from kindof.storage.display import markdown
from kindof.storage.layout import Layout

Row = tuple[str, str, float, float]


def f1(found: set[tuple[str, str]], gold: set[tuple[str, str]]) -> float:
    return 2 * len(found & gold) / (len(found) + len(gold))


def texeval(field: Field) -> Iterator[Row]:
    for name, gold in field.texeval().items():
        terms = sorted({term for edge in gold for term in edge})
        endings = {term: [other for other in terms if term.endswith(f" {other}")] for term in terms}
        heads = {(term, max(found, key=len)) for term, found in endings.items() if found}
        yield f"{name}, F1", "the longest term that ends it", f1(heads, gold), float("nan")
        for encoder in (False, True):
            taken, edges = seconds(partial(build_taxonomy, field.search(encoder=encoder), terms))
            found = {(term, parent) for term, parent in edges[["term", "parent"]].to_numpy() if parent}
            yield f"{name}, F1", "kindof" + ", encoder" * encoder, f1(found, gold), taken


def placed_leaves(field: Field) -> Iterator[Row]:
    task, name = (
        placing("", field.diseases, leaves(field.diseases, [0]), into=True),
        "Disease Ontology leaves, right",
    )
    assert task.into and task.parents  # noqa: PT018
    terms, kept, labels = list(task.parents), leaves(task.into, range(10)), task.into.labels
    nearest = TfIdf(letter_counts([labels[own] for own in kept])).cosines(letter_counts(terms)).argmax(axis=1)
    copied = [[labels[parent] for parent in task.into.parents[kept[at]][:1]] for at in nearest]
    right = sum(
        bool(task.parents[term].intersection(found)) for term, found in zip(terms, copied, strict=True)
    )
    yield name, "the parent of the likest leaf", right / len(terms), float("nan")
    for encoder in (False, True):
        taken, edges = seconds(partial(build_taxonomy, field.search(encoder=encoder), terms, task.into))
        best = edges.sort_values("confidence", ascending=False).drop_duplicates("term")
        right = sum(parent in task.parents[term] for term, parent in best[["term", "parent"]].to_numpy())
        yield name, "kindof" + ", encoder" * encoder, right / len(terms), taken


def main(general: Path, medical: Path, data: Path) -> None:
    wordnet = Layout(general).wordnet(edition="wordnet")
    rows = [
        *texeval(Field("general", general, data, wordnet)),
        *placed_leaves(Field("medical", medical, data, wordnet)),
    ]
    print(markdown(pd.DataFrame(rows, columns=["test", "system", "figure", "seconds"]), "Taxonomies."))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
