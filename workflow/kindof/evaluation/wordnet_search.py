"""Finding a noun's hypernyms among the vocabulary's nouns, judged by WordNet."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from kindof.discovery.index import TermIndex
from kindof.discovery.search import Search
from kindof.evaluation.metrics import average_precision
from kindof.evaluation.wordnet.graph import WordNet
from kindof.needs import NeededFiles
from kindof.pairs import Pairs
from kindof.parallel import in_threads, with_progress
from kindof.sampling import shuffled
from kindof.scoring import Scorers
from kindof.storage.display import Tables, save_table
from kindof.storage.parquet import write_table
from kindof.storage.scores import chosen_configurations

HYPERNYM_STEPS = 5
MOST_NOUNS = 60_000  # the commonest, since each is scored for every query
_PAIRS_AT_ONCE = 1_500_000


def write_wordnet_search(
    *,
    needs: NeededFiles,
    grid: Path,
    wordnet: Path,
    by_query: Path,
    tables: Tables,
    measures: list[str],
    queries: int,
    seed: int,
    index: dict[str, Path],
    own: dict[str, Path] | None = None,
) -> None:
    """Write AP and reciprocal rank for random common nouns: by each measure, and by the search."""
    lexicon, scorers, chosen = WordNet(wordnet), Scorers(needs, own), chosen_configurations(grid)
    lookup = scorers.needs.open("vocabulary")
    words = lookup.like("-n", MOST_NOUNS)
    typed = lookup.spelled(words, lexicon.senses)
    nouns = typed.to_pylist()
    gold = random_nouns(lexicon, nouns, queries, seed)
    step = max(_PAIRS_AT_ONCE // max(len(nouns), 1), 1)

    def judge(task: tuple[str, list[int]]) -> list[dict[str, Any]]:
        name, asked = task
        pairs = Pairs(words, np.repeat(asked, len(nouns)), np.tile(np.arange(len(nouns)), len(asked)), typed)
        rankings = zip(asked, scorers.scores(chosen[name], pairs).reshape(len(asked), -1), strict=True)
        return [{"scorer": name, "word": nouns[x], **_metrics(scores, x, gold[x])} for x, scores in rankings]

    tasks = [
        (name, list(gold)[start : start + step]) for name in measures for start in range(0, len(gold), step)
    ]
    rows = [row for rows in with_progress(in_threads(judge, tasks), "ranking", len(tasks)) for row in rows]
    if gold:
        answers = Search(TermIndex(**index)).hypernyms([nouns[x] for x in gold], nouns, len(nouns))
        position = pd.Series({noun: number for number, noun in enumerate(nouns)})
        for x in gold:
            found, scores = answers[answers["query"] == nouns[x]], np.zeros(len(nouns))
            scores[position[found["answer"]]] = found["confidence"]
            rows.append({"scorer": "search", "word": nouns[x], **_metrics(scores, x, gold[x])})
    by_word = pd.DataFrame(rows, columns=["scorer", "word", "average_precision", "reciprocal_rank"])
    write_table(by_query, by_word)
    summary = by_word.groupby("scorer", sort=False, as_index=False).agg(
        queries=("word", "size"), MAP=("average_precision", "mean"), MRR=("reciprocal_rank", "mean")
    )
    caption = f"Hypernyms of random common nouns, sought among {len(nouns):,} nouns and judged by WordNet."
    save_table(tables["discovery"], summary, caption)


def random_nouns(lexicon: WordNet, nouns: list[str], size: int, seed: int) -> dict[int, list[int]]:
    """Return common nouns, each with what is up to five steps above any sense, as indices into `nouns`."""
    index = {noun: number for number, noun in enumerate(nouns)}
    gold: dict[int, list[int]] = {}
    for noun in shuffled(
        [noun for noun in nouns if noun in lexicon.senses and not lexicon.is_name(noun)], seed
    ):
        above = lexicon.ancestors(lexicon.senses[noun], HYPERNYM_STEPS)
        words = {word for synset in above for word in lexicon.words(synset)} - {noun}
        if right := sorted(index[word] for word in words if word in index):
            gold[index[noun]] = right
        if len(gold) == size:
            break
    return gold


def _metrics(scores: np.ndarray, query: int, right: list[int]) -> dict[str, float]:
    positive = np.zeros(len(scores), bool)
    positive[right] = True
    scores, positive = np.delete(np.nan_to_num(scores, nan=-np.inf), query), np.delete(positive, query)
    best = scores[positive].max()
    tied = scores == best
    # Where the first right answer falls, on average, in a tie.
    rank = np.count_nonzero(scores > best) + (tied.sum() + 1) / ((tied & positive).sum() + 1)
    return {
        "average_precision": average_precision(scores, positive).ap_at_all[0],
        "reciprocal_rank": 1 / rank,
    }
