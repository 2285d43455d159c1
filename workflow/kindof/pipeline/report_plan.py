"""What the report shows, and the inputs whose checksums it lists."""

from pathlib import Path
from typing import Any

from kindof.pipeline.acquisition_plan import AcquisitionPlan
from kindof.pipeline.recipes import UserFile
from kindof.pipeline.scoring_plan import ScoringPlan
from kindof.pipeline.study import SAMPLE
from kindof.storage.whole import dissect_files

TEMPLATE = UserFile(Path(__file__).parent.parent / "answers" / "report" / "template")


class ReportPlan:
    def __init__(self, scoring: ScoringPlan, acquiring: AcquisitionPlan) -> None:
        self.plan, self.study, self.scoring, self.acquiring = scoring.plan, scoring.study, scoring, acquiring
        self.acquisition_figures = ["type_error", "error_by_window", "error_by_round", "morphology"]
        self.acquisition_figures += ["class_tree"] * acquiring.uses_wordnet

    def csv(self, *names: str) -> list[Path]:
        return [self.plan.out(f"tables/{name}.csv") for name in names]

    def tables(self) -> list[Path]:
        names = ["table1", "table2", "table2_ap_at_all", "table3", "datasets", "measures"]
        names += ["table4", "table5", "memorisation", "cross"]
        names += ["discovery"] * bool(self.scoring.discoverers) + ["suite"] * bool(self.study.suite)
        names += ["type_error", "morphology", "confusions"] * bool(self.acquiring.classes)
        return self.csv(*names, *["added_nouns"] * self.acquiring.tests_added_nouns)

    def figures(self) -> list[Path]:
        names = [
            f"{kind}_{dataset}" for dataset in self.plan.datasets for kind in ("heatmap", "precision_recall")
        ]
        names += [
            "memorisation",
            "cross_dataset",
            *(self.acquisition_figures if self.acquiring.classes else []),
        ]
        return [self.plan.out(f"figures/{name}.png") for name in names]

    def settings(self) -> dict[str, Any]:
        return self.study.model_dump(mode="json", exclude_none=True)

    def inputs(self) -> list[Path | UserFile]:
        study, acquisition = self.study, self.study.acquisition
        parts = self.plan.parts.values()
        own: list[Path | None] = [file for part in parts if part.source.path != SAMPLE for file in part.files]
        own += [path for dataset in study.datasets for path in (dataset.path, dataset.val)]
        own += [path for measure in study.measures for path in (measure.path, measure.scores)]
        own += [path for space in study.spaces for path in dissect_files(space.path).values()]
        own += [choice.path for choice in study.supervised.vectors] + [
            choice.path for choice in acquisition.classes
        ]
        own += [acquisition.suffixes, acquisition.prefixes]
        made = (
            self.plan.published_pairs() + [self.plan.out("downloads/sample.parquet")] * self.plan.uses_sample
        )
        return [*(UserFile(path) for path in dict.fromkeys(own) if path and path.is_file()), *made]
