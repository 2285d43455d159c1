"""The files and arguments of the supervised jobs."""

from pathlib import Path
from typing import Any

from kindof.pipeline.plan import Arguments
from kindof.pipeline.recipes import UserFile, fingerprint
from kindof.pipeline.scoring_plan import ScoringPlan
from kindof.storage.downloads.catalogue import PACKAGES

MEASURES = "+measures"  # in the index of a name of vectors, which cannot hold a +


class SupervisedPlan:
    def __init__(self, scoring: ScoringPlan) -> None:
        self.scoring, self.plan, self.settings = scoring, scoring.plan, scoring.study.supervised
        self.vectors = {choice.name: choice for choice in self.settings.vectors}
        # Not `blend`, which was fitted on the pairs that test here.
        self.features = [name for name, measure in scoring.measures.items() if measure.per_space]
        for path in filter(None, (choice.path for choice in self.settings.vectors)):
            fingerprint(path)  # a missing file is a message now

    def runs(self) -> list[Path]:
        names = (
            f"{dataset}/{source}"
            for dataset in self.plan.datasets
            for source in [*self.vectors, *[MEASURES] * bool(self.features)]
        )
        return [self.plan.out(f"supervised/runs/{name}.parquet") for name in names]

    def source(self, name: str) -> Path | UserFile:
        choice = self.vectors[name]
        if choice.path:
            return UserFile(choice.path)
        if choice.url:
            return self.plan.download(choice.download_name)
        if name.startswith("svd_"):
            return self.plan.out(f"vectors/{name}.npz")
        return self.plan.package(name if name in PACKAGES else "nltk_data")

    def to_choose(self, wildcards: Any) -> Arguments:
        name = wildcards.vectors
        return {
            "source": self.source(name),
            "member": "word2vec_sample/pruned.word2vec.txt"
            if name == "word2vec_sample"
            else self.vectors[name].member,
            "vocabulary": self.plan.out("vocabulary.parquet") if name.startswith("svd_") else None,
        }

    def to_train(self, wildcards: Any) -> Arguments:
        on_scores = wildcards.source == MEASURES
        scores = [self.plan.out(f"scores/{name}.parquet") for name in self.features]
        return {
            "dataset": wildcards.dataset,
            "vectors": None if on_scores else self.plan.out(f"supervised/vectors/{wildcards.source}.npz"),
            "scores": scores if on_scores else [],
            **self.settings.model_dump(include={"methods", "penalties", "strengths"}),
        }

    def to_tabulate(self, _wildcards: Any) -> Arguments:
        sweeps = {name: self.scoring.sweep(name) for name in self.scoring.measures}
        return {
            "runs": self.runs(),
            "after": [sweep.pop("after") for sweep in sweeps.values()],
            "sweeps": sweeps,
        }
