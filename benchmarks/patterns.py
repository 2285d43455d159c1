"""Measure each pattern's precision against WordNet, and draw a sample of its matches to label.

python -m benchmarks.patterns WORDNET.parquet RESULTS...
"""

import sys
from functools import cache
from pathlib import Path

import pandas as pd

from kindof.evaluation.wordnet.graph import WordNet
from kindof.storage.display import markdown

SAMPLED = 12  # for each pattern and study


def main(wordnet: WordNet, studies: list[Path]) -> None:
    @cache
    def above(noun: str) -> set[str]:
        synsets = wordnet.ancestors(wordnet.senses[f"{noun}-n"])
        return {lemma for synset in synsets for lemma in wordnet["lemmas"][synset]}

    nouns, precision = {word[:-2] for word in wordnet.senses if word.endswith("-n")}, {}
    for study in studies:
        matches = pd.read_parquet(study / "patterns/matches").query("whole > 0")
        for row in (
            matches.sample(frac=1, random_state=0)
            .groupby("pattern")
            .head(SAMPLED)
            .sort_values("pattern")
            .itertuples()
        ):
            print(f"{row.pattern}\t{row.x}\t{row.y}\t{row.sentence}")
        matches["y"] = matches["y"].where(matches["y"].isin(nouns), matches["y"].str.rpartition("_")[2])
        known = matches[matches["x"].isin(nouns) & matches["y"].isin(nouns)]
        right = pd.Series([y in above(x) for x, y in zip(known["x"], known["y"], strict=True)], known.index)
        precision[study.name] = right.groupby(known["pattern"]).mean()
    caption = "Of the matches whose two terms WordNet has, the share that it confirms."
    print(markdown(pd.DataFrame(precision).reset_index(), caption))


if __name__ == "__main__":
    main(WordNet(Path(sys.argv[1])), list(map(Path, sys.argv[2:])))
