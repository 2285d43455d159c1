"""The files and arguments of the acquisition jobs."""

from pathlib import Path
from typing import Any

from kindof.pipeline.plan import Arguments, Plan
from kindof.pipeline.recipes import UserFile, fingerprint
from kindof.pipeline.sections import WORDNET_CLASSES

_AFFIXES = Path(__file__).parent.parent / "acquisition"


class AcquisitionPlan:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.settings = plan, plan.study.acquisition
        self.classes = {choice.name: choice for choice in self.settings.classes}
        self.own = [name for name, choice in self.classes.items() if choice.path]
        self.seeds = list(range(plan.study.seed, plan.study.seed + self.settings.seeds))
        self.protocol = self.settings.model_dump(include={"test_types", "max_instances"})
        self._affixes = {
            kind: UserFile(getattr(self.settings, kind) or _AFFIXES / f"{kind}.txt")
            for kind in ("suffixes", "prefixes")
        }
        for path in [
            *(file.path for file in self._affixes.values()),
            *(self.classes[name].path for name in self.own),
        ]:
            fingerprint(path)  # a missing file is a message now

    def file(self, name: str) -> Path:
        return self.plan.out(f"acquisition/{name}")

    def each(self, pattern: str) -> list[Path]:
        """The files of all sets of classes, and of all seeds."""
        names = (pattern.format(classes=name, seed=seed) for name in self.classes for seed in self.seeds)
        return [self.file(name) for name in dict.fromkeys(names)]

    def wordnet_tables(self) -> list[Path]:
        return [self.file(f"classes/{name}.parquet") for name in WORDNET_CLASSES]

    def lexicons(self) -> list[Path]:
        """Tables that between them list every noun; each of WordNet's lists them all."""
        wordnet = self.wordnet_tables()[:1] if self.uses_wordnet else []
        return wordnet + [self.file(f"classes/{name}.parquet") for name in self.own]

    @property
    def uses_wordnet(self) -> bool:
        return len(self.own) < len(self.classes)

    @property
    def tests_added_nouns(self) -> bool:
        return "supersenses" in self.classes and not self.plan.study.wordnet

    def to_read_classes(self, wildcards: Any) -> Arguments:
        choice = self.classes[wildcards.classes]
        return {"file": choice.path and UserFile(choice.path), "encoding": choice.encoding}

    def to_run(self, wildcards: Any) -> Arguments:
        """The paper draws errors by window at level 1, and by round at level 4."""
        names = list(self.classes)
        drawn_at = {
            "window": "level1" if "level1" in names else names[0],
            "round": "level4" if "level4" in names else names[-1],
        }
        return {
            **self.settings.model_dump(include={"window", "rounds", "min_feature_count"}),
            **self.protocol,
            **self._affixes,
            "seed": int(wildcards.seed),
            "curves": [curve for curve, name in drawn_at.items() if name == wildcards.classes],
        }

    def profile_sources(self) -> list[Path]:
        names = [
            "vectors/neighbours.npz",
            "vectors/svd_dep.npz",
            "vectors/svd_win5.npz",
            "patterns/corpus/counts.npz",
        ]
        return [self.file("instances.npz"), *map(self.plan.out, names), *self.plan.space_files("dep")]
