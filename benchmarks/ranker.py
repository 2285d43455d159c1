"""Fit the three networks of the search, and write their weights. No test term is read as a query.

    python -m benchmarks.ranker GENERAL MEDICAL DATA --small SMALL... --ontologies FILE...

GENERAL and MEDICAL are `discovery` studies with an encoder, and DATA holds `discovery/` and `taxonomies/`.
Each SMALL is a study of little text, from which the networks learn that one match may be all there is.
Each FILE is an ontology of some other field, whose subtrees are rebuilt from both corpora.
A fifth of the queries is held out to report on.
"""

import json
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, repeat
from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd
import pyarrow as pa
import torch

from benchmarks.search_tasks import Field, Task, training_tasks
from kindof.discovery import ranker
from kindof.discovery.features import Features, Request
from kindof.discovery.taxonomy import request_for
from kindof.storage.display import markdown
from kindof.storage.layout import Layout

HIDDEN, EPOCHS, QUERIES_AT_ONCE = (128, 48), 12, 48
NOISE = 0.12  # keeps a network from knowing one field's classes by their counts
# In a taxonomy, these tell which term a candidate is, and so let a network learn one corpus's roots by heart.
BLUR, BLURRED = (
    0.7,
    ["count", "as_head", "as_hypernym", "as_hyponym", "coherence", "whole_share", "name_share"],
)


def labelled(field: Field, task: Task) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return a row for each candidate, with its labels, and the same rows' inputs."""
    search = field.search(task.examples, task.encoder)
    keys = search.keys(list(task.hypernyms))
    if task.parents is None:
        request = Request(keys, task.candidates and search.keys(task.candidates), search.examples)
    else:
        request = request_for(search, keys, task.into)[0]
    features = Features(field.index, request, search.encodings)
    table, universe = features.table(), features.universe
    term, asked = universe.in_full[table["term"]], table["query"].to_numpy()
    rows = pd.DataFrame({"query": asked, "child": universe.in_full[features.queries[asked]], "term": term})
    for name, gold in {"is_hypernym": task.hypernyms, "is_parent": task.parents or {}}.items():
        owners = np.repeat(np.arange(len(gold)), list(map(len, gold.values())))
        right = universe.ids(search.keys([each for parents in gold.values() for each in parents]))
        rows[name] = np.isin(
            asked * len(universe) + term, (owners * len(universe) + universe.in_full[right])[right >= 0]
        )
    if (
        request.candidates is None
    ):  # a gold list has `disorder`, and lacks the `genetic disorder` that the text says
        nouns = universe.ids(
            [universe.index.grammar.head_noun(key) for key in universe.keys.take(term).to_pylist()]
        )
        known = (asked * len(universe) + term)[rows["is_hypernym"]]
        rows["is_hypernym"] |= (
            (table["own"] > 0.15) & (table["words"] > 0) & np.isin(asked * len(universe) + nouns, known)
        )
    rows["held"] = np.array([crc32(key.encode()) % 5 == 0 for key in keys.to_pylist()])[asked]
    # A gold list lacks most true head words, such as `cell lymphoma`, so they count neither way.
    rows["judged"] = (
        rows["is_hypernym"]
        | (table["is_head"] == 0)
        | (table["words"] == 0)
        | (request.candidates is not None)
    )
    rows = rows.assign(group=task.group, is_taxonomy=task.parents is not None)
    return rows, ranker.network_inputs(table).astype(np.float16)


def gathered(
    name: str, results: Path, data: Path, wordnet: Path, ontologies: list[Path]
) -> list[tuple[pd.DataFrame, pd.DataFrame]]:
    torch.set_num_threads(1)
    pa.set_cpu_count(1)
    field = Field(name, results, data, wordnet)
    return [labelled(field, task) for task in training_tasks(field, ontologies)]


def stacked(tasks: list[tuple[pd.DataFrame, pd.DataFrame]]) -> tuple[pd.DataFrame, pd.DataFrame]:
    names = sorted({name for _, inputs in tasks for name in inputs})
    rows = pd.concat([rows.assign(task=at) for at, (rows, _) in enumerate(tasks)], ignore_index=True)
    values = np.concatenate(
        [inputs.reindex(columns=names, fill_value=0).to_numpy(np.float16) for _, inputs in tasks]
    )
    return rows.assign(query=rows.groupby(["task", "query"]).ngroup()), pd.DataFrame(
        values, columns=names, copy=False
    )


def fit(rows: pd.DataFrame, inputs: pd.DataFrame, label: str, blur: float = 0) -> dict:
    """Return a network that is trained both to rank each query's candidates and to be calibrated."""
    torch.manual_seed(0)
    values, used = (
        torch.from_numpy(np.require(inputs.to_numpy(), requirements="CW")),
        rows[rows["judged"] & ~rows["held"]],
    )
    mean, spread = values[::17].float().mean(0), values[::17].float().std(0).clamp(min=0.05)
    queries = [torch.tensor(at.to_numpy()) for at in used.groupby("query").groups.values()]
    right = torch.tensor(rows[label].to_numpy(np.float32))
    sizes = [values.shape[1], *HIDDEN, 1]
    layers = [torch.nn.Linear(*pair) for pair in pairwise(sizes)]
    network = torch.nn.Sequential(*[part for layer in layers for part in (layer, torch.nn.ReLU())][:-1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps = EPOCHS * -(-len(queries) // QUERIES_AT_ONCE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    noise = torch.tensor(NOISE + blur * inputs.columns.isin(BLURRED)).float() * torch.randn(
        200_000, values.shape[1]
    )
    for batch in (
        part for _ in range(EPOCHS) for part in torch.randperm(len(queries)).split(QUERIES_AT_ONCE)
    ):
        chosen = [queries[at] for at in batch]
        at, owner = torch.cat(chosen), torch.repeat_interleave(torch.tensor(list(map(len, chosen))))
        start = int(torch.randint(len(noise) - len(at), ()))
        added = noise[start : start + len(at)]
        logit, gold = network((values[at].float() - mean) / spread + added)[:, 0], right[at]
        power = logit.clamp(-20, 20).exp()
        total, hit, hits = (
            torch.zeros(len(batch)).index_add(0, owner, each) for each in (power, power * gold, gold)
        )
        ranking = (total.log() - (hit + 1e-9).log())[hits > 0].sum()
        calibration = torch.nn.functional.binary_cross_entropy_with_logits(logit, gold, reduction="sum")
        optimiser.zero_grad()
        ((calibration + 2 * ranking) / len(batch)).backward()
        optimiser.step()
        schedule.step()
    weights, biases = [layer.weight.detach().T for layer in layers], [layer.bias.detach() for layer in layers]
    weights[0], biases[0] = weights[0] / spread[:, None], biases[0] - (mean / spread) @ weights[0]
    rounded = [
        {
            "weights": weight.double().numpy().round(4).tolist(),
            "biases": bias.double().numpy().round(4).tolist(),
        }
        for weight, bias in zip(weights, biases, strict=True)
    ]
    return {"inputs": list(inputs), "layers": rounded}


def report(rows: pd.DataFrame, inputs: pd.DataFrame, network: dict, label: str) -> None:
    held = rows[rows["held"] & rows["judged"]]
    held = held.assign(confidence=ranker.confidence(inputs.loc[held.index], network), right=held[label])
    held["rank"] = held.groupby("query")["confidence"].rank(method="first", ascending=False)
    held["reciprocal"] = held["right"] / held["rank"]
    by_query = held.groupby(["group", "query"])["reciprocal"].max()
    table = (
        pd.DataFrame({"MRR": by_query, "first is right": by_query == 1, "in reach": by_query > 0})
        .groupby("group")
        .mean()
    )
    print(markdown(table.reset_index(), f"Held-out queries: {label}."))
    first = held[held["rank"] == 1]
    bands = first.groupby(pd.cut(first["confidence"], [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1]))
    table = bands.agg(answers=("right", "size"), stated=("confidence", "mean"), right=("right", "mean"))
    print(markdown(table.reset_index().astype({"confidence": str}), "Their first answers, by confidence."))


def fit_all(tasks: list[tuple[pd.DataFrame, pd.DataFrame]]) -> None:
    def train(name: str, chosen: list[tuple[pd.DataFrame, pd.DataFrame]], label: str) -> dict:
        rows, inputs = stacked(chosen)
        network = fit(rows, inputs, label, BLUR * (name != "hypernym"))
        report(rows, inputs, network, label)
        ranker.weights_file(name).write_text(json.dumps(network, separators=(",", ":")) + "\n")
        return network

    taxonomies = [(rows, inputs) for rows, inputs in tasks if rows["is_taxonomy"].any()]
    # The search must also know short lists of candidates, and whole ontologies as examples.
    searches = [
        (rows, inputs)
        for rows, inputs in tasks
        if (~rows["is_taxonomy"] | rows["group"].str.contains("short|loose|into")).any()
    ]
    train("hypernym", searches, "is_hypernym")
    ancestor = train("ancestor", taxonomies, "is_hypernym")
    in_context = [
        (rows, ranker.with_list_context(inputs, rows.assign(confidence=ranker.confidence(inputs, ancestor))))
        for rows, inputs in taxonomies
    ]
    train("parent", in_context, "is_parent")
    print("With no medical label fitted, as for a new field:")
    rows, inputs = stacked(searches)
    rows["held"] = rows["group"].str.contains("medical|diseases")
    report(rows, inputs, fit(rows, inputs, "is_hypernym"), "is_hypernym")


def training_rows(
    general: Path, medical: Path, data: Path, small: list[Path], ontologies: list[Path]
) -> list[tuple[pd.DataFrame, pd.DataFrame]]:
    wordnet = Layout(general).wordnet(edition="wordnet")
    with ProcessPoolExecutor(2) as pool:
        names = ["general", "medical", *["small"] * len(small)]
        fields = pool.map(
            gathered, names, [general, medical, *small], repeat(data), repeat(wordnet), repeat(ontologies)
        )
        return [task for tasks in fields for task in tasks]


if __name__ == "__main__":
    parser = ArgumentParser(usage=__doc__)
    for name in ("general", "medical", "data"):
        parser.add_argument(name, type=Path)
    for name in ("--small", "--ontologies"):
        parser.add_argument(name, type=Path, nargs="+", required=True)
    fit_all(training_rows(**vars(parser.parse_args())))
