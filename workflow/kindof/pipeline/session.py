"""What happens around the jobs of one run: the checks before, and the last words on the terminal."""

import json
import shlex
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from kindof.errors import InputError
from kindof.pipeline.acquisition_plan import AcquisitionPlan
from kindof.pipeline.costs import usable_memory_mb
from kindof.pipeline.plan import Plan
from kindof.pipeline.report_plan import ReportPlan
from kindof.pipeline.scoring_plan import ScoringPlan
from kindof.pipeline.supervised_plan import SupervisedPlan
from kindof.storage.lineage import is_current


@contextmanager
def plain_errors() -> Iterator[None]:
    """Snakemake would bury the message in a traceback."""
    try:
        yield
    except InputError as error:
        print(f"kindof: {error}", file=sys.stderr)
        sys.exit(1)


class Session:
    def __init__(self, workflow: Any, config: Mapping[str, Any]) -> None:
        with plain_errors():
            self.plan = Plan(config)
            self.scoring = ScoringPlan(self.plan)
            self.learning = SupervisedPlan(self.scoring)
            self.acquiring = AcquisitionPlan(self.plan)
            self.reporting = ReportPlan(self.scoring, self.acquiring)
        self._started = time.time()
        self._lock = FileLock(self.plan.out(".lock"))
        in_conda = any(str(method) == "conda" for method in workflow.deployment_settings.deployment_method)
        if self.plan.uses_stanza and not in_conda and not find_spec("stanza"):
            sys.exit(
                'kindof: parsing with Stanza needs its extra, pip install ".[stanza]"; or set `parser: spacy`'
            )
        launcher = [
            "python" if in_conda else sys.executable,
            "-P",
            str(Path(__file__).with_name("launch.py")),
        ]
        self.launcher = shlex.join(launcher)
        # Snakemake counts only cores unless it is told what memory there is.
        if workflow.resource_settings.nodes is None and "mem_mb" not in workflow.global_resources:
            workflow.register_resource("mem_mb", usable_memory_mb())

    def downloads(self, _wildcards: Any) -> list[Path]:
        """All that the study's jobs need from the network."""
        plan, study = self.plan, self.plan.study
        needed: list[Any] = plan.published_pairs()
        needed += [plan.package("nltk_data")] * (plan.uses_sample or not study.wordnet)
        needed += [plan.parsing(source)["model"] for source in study.corpus if source.format == "text"]
        needed += [self.learning.source(name) for name in self.learning.vectors]
        needed += [*self.scoring.suite_sets().values()] * bool(study.suite)
        needed += [plan.download("hearst_counts.txt.gz")] * ("published" in study.suite)
        return [
            path for path in needed if isinstance(path, Path) and path.is_relative_to(plan.out("downloads"))
        ]

    def start(self) -> None:
        """Unlike Snakemake's own lock, this one ends with the process, so a kill needs no `--unlock`."""
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            sys.exit(f"kindof: another run is writing to {self.plan.study.results}; wait for it to end")

    def succeeded(self) -> None:
        best = self.plan.out("tables/best.csv")
        if best.exists() and best.stat().st_mtime >= self._started:
            from kindof.commands.output import show_best

            show_best(best)
        report = self.plan.out("report.html")
        where = f"; start with {report}" if report.exists() and is_current(report.parent, report.name) else ""
        print(f"kindof: the results are in {self.plan.study.results}{where}", file=sys.stderr)

    def failed(self) -> None:
        logs = [log for log in self.plan.out("logs").rglob("*.json") if log.stat().st_mtime >= self._started]
        records = [json.loads(text) for log in logs if (text := log.read_text()).endswith("}")]
        for cause in dict.fromkeys(record["cause"] for record in records if "cause" in record):
            print(f"kindof: {cause}", file=sys.stderr)
