"""The labelled pairs on which `blend` is fitted and validated. None is in a test fold, either way round."""

import random
from collections.abc import Iterator

import pandas as pd

from kindof.corpus.lookup import Lookup
from kindof.evaluation.datasets.from_wordnet import Relations, around_concepts, once_per_slot
from kindof.evaluation.datasets.switched import lemma_pairs
from kindof.evaluation.suite.pairs import DETECTION
from kindof.evaluation.wordnet.graph import WordNet
from kindof.storage.layout import Layout
from kindof.storage.npz import load_npz

SWITCHED = 3  # false pairs for each true one
THINGS = ("animal", "plant", "artifact", "food")  # the supersenses of concrete nouns


def english_rows(results: Layout) -> pd.DataFrame:
    """Return the `dataset`, `x`, `y`, `label` and `split` of the published rows, and of pairs from
    WordNet.
    """
    suite = pd.read_parquet(results.suite_rows())
    suite[["x", "y"]] = pd.read_parquet(results.suite_pairs())[["x", "y"]].to_numpy()[suite["pair"]]
    fitted = (suite["fold"] == "val") & suite["dataset"].isin(DETECTION)
    suite = suite.assign(label=suite["gold"] > 0, split=fitted.map({True: "val", False: "test"}))
    lookup, wordnet = Lookup(*results.need("vocabulary")), WordNet(results.wordnet(edition="wordnet"))
    words = lookup.spelled(lookup.words, wordnet.senses).to_pylist()
    relations = Relations(
        wordnet,
        lookup.spelled(lookup.words.filter(lookup.reachable(lookup.words)), wordnet.senses).to_pylist(),
    )
    built_in = pd.DataFrame(
        [*around_concepts(relations, 0), *once_per_slot(relations, 0)], columns=["x", "y", "relation"]
    )
    counts = dict(zip(words[::-1], lookup.count(lookup.words)[::-1], strict=True))
    near = {
        word: [words[at] for at in row[:20]]
        for word, row in reversed(
            list(zip(words, load_npz(results.neighbours())["neighbours"], strict=False))
        )
    }
    drawn = pd.DataFrame(
        _wordnet_pairs(wordnet, counts, near), columns=["dataset", "x", "y", "label"]
    ).drop_duplicates(["x", "y"])
    published = pd.concat([study_rows(results), suite])
    verbs = pd.DataFrame(
        [pair for pair in around_concepts(relations, 1) if pair[0].endswith("-v")],
        columns=["x", "y", "relation"],
    )
    drawn = pd.concat([drawn, verbs.assign(dataset="WordNet verbs", label=verbs["relation"] == "hyper")])
    # WordNet would otherwise repeat the validation rows of a dataset that is left out.
    drawn = drawn[~among(drawn, published)].assign(split="val")
    every = pd.concat(
        [published, drawn, built_in.assign(split="test", label=False, dataset="built in")], ignore_index=True
    )
    return every[["dataset", "x", "y", "label", "split"]]


def study_rows(results: Layout) -> pd.DataFrame:
    """Return a study's labelled rows, and as test rows its graded ones."""
    rows, graded = pd.read_parquet(results.rows()), pd.read_parquet(results.graded_rows())
    return pd.concat(
        [rows.assign(label=rows["relation"] == "hyper"), graded.assign(label=False, split="test")],
        ignore_index=True,
    )


def validation_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the validation rows and their `switched` ones. Those that are `untested` may be fitted."""
    val = rows.loc[rows["split"] == "val", ["dataset", "x", "y", "label"]].astype({"label": bool})
    true = val[val["label"]]
    false = pd.concat(
        each.assign(y=each["y"].sample(frac=1, random_state=turn).to_numpy(), label=False)
        for _, each in true.groupby("dataset")
        for turn in range(SWITCHED)
    )
    false = false[~among(false, true) & (false["x"] != false["y"])]
    both = pd.concat(
        [val.assign(switched=False), pd.concat([true, false]).assign(switched=True)], ignore_index=True
    )
    return both.assign(untested=~among(both, rows[rows["split"] == "test"]))


def among(rows: pd.DataFrame, others: pd.DataFrame) -> pd.Series:
    return lemma_pairs(rows).isin({*lemma_pairs(others), *lemma_pairs(others, "y", "x")})


def _wordnet_pairs(wordnet: WordNet, counts: dict[str, int], near: dict[str, list[str]]) -> Iterator[tuple]:
    """Yield common nouns with their familiar hypernyms, and with each kind of word that is taken for one."""
    relations = Relations(
        wordnet, [word for word, count in counts.items() if word.endswith("-n") and count >= 40]
    )
    common, choose = sorted(word for word in relations.words if counts[word] > 200), random.Random(0)

    def some(words: list[str], most: int) -> list[str]:
        return choose.sample(sorted(words), min(most, len(words)))

    for x in sorted(relations.words):
        sense, related = wordnet.senses[x][0], relations.of(x)
        above = relations.named(wordnet.ancestors([sense], 5))
        above = [
            y
            for y in above
            if wordnet.senses[y][0] in relations.above(x)
            and counts[y] >= 100
            and not relations.share_a_sense(x, y)
        ]
        if not above:
            continue
        alike, strangers = (
            [y for y in words if y in relations.words and y != x and not relations.on_one_path(x, y)]
            for words in (near[x], choose.sample(common, 4))
        )
        false = [
            *some(related["coord"], 2),
            *some(alike, 2),
            *some(related["part"] + related["whole"], 3),
            *some(related["synonym"] + related["antonym"], 2),
            *some(strangers, 3),
        ]
        dataset = "WordNet things" if wordnet["supersense"][sense].endswith(THINGS) else "WordNet other nouns"
        yield from ((dataset, x, y, True) for y in some(above, 3))
        yield from ((dataset, x, y, False) for y in false)
        yield from ((dataset, y, x, False) for y in some(above, choose.randint(0, 1)))
