"""The ablation of `combined`, on the tuning nouns, which are never test types.

python -m benchmarks.combined RESULTS [CLASSES]
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from kindof.acquisition.combined import Profiles
from kindof.acquisition.instances import Instances
from kindof.acquisition.kinds import KINDS
from kindof.acquisition.protocol import Scheme
from kindof.acquisition.training import train
from kindof.storage.display import markdown
from kindof.storage.layout import Layout

FAMILIES = {
    "nothing": [],
    "character n-grams": ["letters", "ending", "length"],
    "heads and stems": ["head", "joined_head", "modifier", "same_letters", "stem", "words"],
    "collocations": ["before", "after", "near", "written"],
    "dependency contexts": ["dep"],
    "vectors and neighbours": ["dep_vector", "win5_vector", "neighbour"],
    "pattern matches": ["hypernym", "hyponym"],
    "the corpus": [name for name, kind in KINDS.items() if not kind.spelling],
}


def accuracy(scheme: Scheme, profiles: Profiles) -> float:
    tuning = scheme.candidates(tuning=True)
    scores = train(scheme, profiles, tuning).scores(profiles.of(tuning))
    return float(np.mean(scores.argmax(axis=1) == scheme.label[tuning]))


def main(results: Path, classes: str = "supersenses") -> None:
    layout = Layout(results)
    scheme = Scheme(layout.classes(classes=classes), Instances(**layout.instance_files()))
    profiles = Profiles.load(**layout.profile_files())
    rows = []
    for family, kinds in FAMILIES.items():
        kept = ~np.isin(np.array(list(KINDS))[profiles.kinds], kinds)
        rows.append((family, accuracy(scheme, profiles.only(kept))))
    caption = f"Accuracy on {len(scheme.candidates(tuning=True))} tuning nouns, {classes}."
    print(markdown(pd.DataFrame(rows, columns=["without", "accuracy"]), caption))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
