"""A study's measures, the files that each reads, and the arguments of their jobs."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from kindof.errors import InputError, unknown_name
from kindof.pipeline.plan import Arguments, Plan
from kindof.pipeline.recipes import Code, Hint, UserFile, fingerprint
from kindof.pipeline.sections import MeasureChoice
from kindof.registry import GIVEN_SCORES, Measure, built_in, built_in_files, read_measure
from kindof.spaces.counting.kinds import context_kind

_SUITE_SETS = ("bless", "eval", "leds", "shwartz", "wbless", "bibless", "hyperlex_rnd")


class ScoringPlan:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.study = plan, plan.study
        self._choices = {choice.name: choice for choice in self.study.measures}
        if self._choices.pop("all", None):
            self._choices = {name: MeasureChoice(name=name) for name in built_in_files()} | self._choices
        self.measures = {name: _measure(choice) for name, choice in self._choices.items()}
        for measure in self.measures.values():
            self.needed_by(measure)  # a wrong NEEDS is a message now
        asked = self.study.discovery
        for name in set(asked.scorers) - self.measures.keys() if "scorers" in asked.model_fields_set else ():
            raise InputError(f"study: discovery.scorers: {unknown_name('measure', name, self.measures)}")
        self.discoverers = [self.measures[name] for name in asked.scorers if name in self.measures]

    def files(self) -> list[Path]:
        return [self.plan.out(f"scores/{name}.parquet") for name in self.measures]

    def suite_files(self) -> dict[str, list[Path]]:
        """A measure that reads no pattern counts is scored once."""

        def file(measure: Measure, counts: str) -> Path:
            depends = self.needed_by(measure, counts) != self.needed_by(measure)
            return self.plan.out(f"suite/{counts if depends else 'corpus'}/{measure.name}.parquet")

        return {
            counts: [file(each, counts) for each in self.measures.values()] for counts in self.study.suite
        }

    def suite_sets(self) -> dict[str, Path]:
        return {name.removesuffix("_rnd"): self.plan.download(f"{name}.tsv") for name in _SUITE_SETS}

    def needed_by(self, measure: Measure, counts: str = "corpus") -> list[Path]:
        evidence = "corpus" if counts == "corpus" else "both"
        named = {
            "vocabulary": ["vocabulary.parquet"],
            "counts": [f"patterns/{counts}/counts.npz", f"patterns/{counts}/terms.parquet"],
            "factors": [f"patterns/{counts}/factors.npz"],
            "evidence": [f"patterns/{evidence}/counts.npz", f"patterns/{evidence}/terms.parquet"],
            "neighbours": ["vectors/neighbours.npz"],
        }
        contexts = [need for need in measure.needs if need not in named]
        for context in set(contexts) - self.plan.imported.keys():
            context_kind(context)
        spaces = self.plan.space_files(*contexts, *(self.plan.contexts if measure.per_space else []))
        return [*spaces, *(self.plan.out(name) for need in measure.needs for name in named.get(need, []))]

    def threads(self, wildcards: Any) -> int:
        """A measure without hyper-parameters is so quick that a second thread would mostly wait."""
        measure = self.measures[wildcards.measure]
        return self.plan.costs.threads(most=2, least=2 if measure.per_space and measure.grid else 1)

    def to_score(self, wildcards: Any) -> Arguments:
        return self.sweep(wildcards.measure, wildcards.get("counts", "corpus"))

    def sweep(self, name: str, counts: str = "corpus") -> Arguments:
        measure = self.measures[name]
        given = self._choices[measure.name].scores
        return {
            "name": measure.name,
            "file": Code(measure.file),
            "grid": measure.grid,
            "contexts": self.plan.contexts if measure.per_space else [],
            "weightings": self.study.weightings if measure.per_space else [],
            "results": Hint(str(self.study.results)),
            "counts": counts,
            "given": given and UserFile(given),
            "after": self.needed_by(measure, counts),
        }

    def to_discover(self, _wildcards: Any) -> Arguments:
        needed = [path for measure in self.discoverers for path in self.needed_by(measure)]
        return {
            "scorers": {measure.name: Code(measure.file) for measure in self.discoverers},
            "results": Hint(str(self.study.results)),
            "after": [
                *needed,
                *map(self.plan.out, ["vocabulary.parquet", "tables/average_precision.parquet"]),
            ],
        }

    @property
    def largest_rank(self) -> int:
        ranks = self.measures.get("hearst_svd", built_in("hearst_svd")).grid["k"]
        return max((rank for rank in ranks if isinstance(rank, int) and rank > 0), default=1)


def _measure(choice: MeasureChoice) -> Measure:
    if choice.scores:
        fingerprint(choice.scores)
    own = GIVEN_SCORES if choice.scores else choice.path
    measure = read_measure(own, choice.name) if own else built_in(choice.name)
    grid = {**measure.grid, **choice.params}
    grid = {name: list(given) if isinstance(given, list | tuple) else [given] for name, given in grid.items()}
    measure.check_parameters(grid)
    for name, values in grid.items():
        if not values or len(set(map(repr, values))) < len(values):
            raise InputError(f"study: measures: {choice.name}: {name} needs one or more different values")
    return replace(measure, grid=grid)
