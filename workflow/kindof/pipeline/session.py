"""What happens around the jobs of one run: the checks before, and the last words on the terminal."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from snakemake.logging import logger

from kindof.answers.terminal import show_best, show_found, show_graded
from kindof.errors import InputError, notice
from kindof.pipeline import checks
from kindof.pipeline.costs import job_costs, usable_memory_mb
from kindof.pipeline.durations import in_words, job_seconds, parsing_seconds
from kindof.pipeline.job import notices
from kindof.pipeline.plan import Plan
from kindof.pipeline.records import Records
from kindof.pipeline.signals import outlive_closed_pipes, stop_jobs_on_ctrl_c
from kindof.pipeline.study import read_study
from kindof.pipeline.study_file import read_study_file
from kindof.pipeline.user_files import UserFiles
from kindof.storage.layout import Layout
from kindof.storage.lineage import is_current
from kindof.storage.skipped import why_skipped

_SHOWN_REASONS = 12
_LONG_PARSE = 300  # seconds


@contextmanager
def plain_errors() -> Iterator[None]:
    """Exit with an InputError's message, which Snakemake would bury in a traceback."""
    try:
        yield
    except InputError as error:
        notice(error)
        sys.exit(1)


def _set_params(job: Any) -> set[str]:
    return {name for name, value in job.params.items() if value}


class Session:
    """One study in a workflow. `config` is laid over the file `defaults`."""

    def __init__(self, workflow: Any, config: Mapping[str, Any], defaults: Path) -> None:
        self._workflow, self._started, files = workflow, time.time(), UserFiles(workflow)
        with plain_errors():
            self.plan = Plan(read_study({**read_study_file(defaults), **config}), files)
        self._results = Layout(files.local(self.plan.study.results))
        self._records = Records(self._results, files.address(self.plan.study.results))
        self._lock = FileLock(self._results.lock())
        self._stages: Any = None
        if workflow.is_main_process:
            outlive_closed_pipes(logger)
            self._records.attach(workflow, plain_errors()(self._check), plain_errors()(self._start))

    def job_costs(self) -> list[dict[str, str]]:
        return job_costs(self._results)

    def succeeded(self) -> None:
        self._stop_progress()
        self._remove_leftovers()
        for name, show in (("best", show_best), ("graded", show_graded), ("hypernyms", show_found)):
            table = self._results.table(name=name, suffix="csv")
            if table.exists() and table.stat().st_mtime >= self._started and not why_skipped(table):
                show(table)
        outputs = (Path(file) for job in self._workflow.dag.jobs for file in job.output)
        for reason in sorted(set(filter(None, map(why_skipped, outputs)))):
            notice(f"skipped {reason}")
        report = self._results.report()
        where = f"; start with {report}" if report.exists() and is_current(self._results, report) else ""
        notice(f"the results are in {self._results.root}{where}")

    def failed(self) -> None:
        """Repeat why jobs failed, which Snakemake's own lines have pushed out of sight."""
        self._stop_progress()
        logs = [Path(log) for job in self._workflow.scheduler.failed for log in job.log]
        causes = (line for log in logs if log.exists() for line in notices(log)[-1:])
        print(*dict.fromkeys(causes), sep="\n", file=sys.stderr)

    def _check(self) -> None:
        checks.check_results_folder(self._results)
        checks.check_files(self.plan)
        if self._workflow.touch:
            self._adopt_old_parses()

    def _adopt_old_parses(self) -> None:
        """Give the parses of release 0.1 their present names, so that `--touch` finds and keeps them."""
        for name in self.plan.parts:
            old, new = self._results.tokens.each(part=[name.removeprefix("text"), name])
            if old.exists() and not new.exists():
                old.rename(new)

    def _start(self) -> None:
        workflow = self._workflow
        pending = [job for job in workflow.dag.needrun_jobs() if self._records.owns(job)]
        if not pending or workflow.executor_plugin is None:  # such as --summary
            return
        self._explain(pending)
        for sentence in self.plan.notices:
            notice(sentence)
        checks.check_tables(self.plan)
        reading = [self.plan.part(job.wildcards).source for job in pending if "part" in job.wildcards_dict]
        in_conda = any(str(method) == "conda" for method in workflow.deployment_settings.deployment_method)
        for source, sizes in self.plan.sources:
            if source in reading:
                checks.check_source(self.plan, source, list(sizes), in_conda)
        if not in_conda and any({"encoder", "model"} & _set_params(job) for job in pending):
            checks.check_models_extra()
        self._announce_parsing(pending)
        if workflow.dryrun:
            return
        try:
            self._lock.acquire(timeout=0)  # unlike Snakemake's own, it ends with the process
        except Timeout:
            raise InputError(f"another run is writing to {self._results.root}; wait for it to end") from None
        stop_jobs_on_ctrl_c(workflow)
        if workflow.local_exec:
            self._bound_resources()
        self._show_progress()

    def _explain(self, pending: list[Any]) -> None:
        rules: dict[str, dict[str, None]] = defaultdict(dict)
        for job in pending:
            for _, reason in self._records.changes(job):
                rules[reason][job.rule.name] = None
        rules.pop("", None)
        for reason, names in list(rules.items())[:_SHOWN_REASONS]:
            notice(f"{reason}, so this runs again: {', '.join(sorted(names))}")
        if len(rules) > _SHOWN_REASONS:
            notice(f"and {len(rules) - _SHOWN_REASONS:,} more changes")

    def _announce_parsing(self, pending: list[Any]) -> None:
        parts = [self.plan.part(job.wildcards) for job in pending if job.rule.name.endswith("parse_text")]
        share, local = self.plan.study.corpus_share, self._workflow.local_exec or self._workflow.dryrun
        cores = max(min((local and self._workflow.resource_settings.cores) or 1, len(parts)), 1)
        seconds = share * sum(map(parsing_seconds, parts)) / cores
        if seconds > _LONG_PARSE and not any(part.source.gpu for part in parts):
            is_slow = any(part.source.parser == "stanza" for part in parts)
            notice(
                f"parsing about {share * sum(part.tokens for part in parts) / 1e6:,.1f} million tokens "
                "may take "
                f"{in_words(seconds)} on {cores} core{'s' * (cores > 1)}, unless they were parsed before"
                + "; `gpu: true` or `parser: spacy` is many times as quick"
                * is_slow
            )

    def _show_progress(self) -> None:
        workflow = self._workflow
        for handler in workflow.logger_manager.get_log_handlers():
            if hasattr(handler, "stages") and handler.writes_to_stream:
                from kindof.pipeline.progress import Stages

                jobs = {job.jobid: job for job in workflow.dag.needrun_jobs() if job.output}
                seconds = {number: job_seconds(self.plan, job) for number, job in jobs.items()}
                slots = (
                    workflow.resource_settings.cores
                    if workflow.local_exec
                    else workflow.resource_settings.nodes
                )
                handler.stages = self._stages = Stages(jobs, seconds, min(slots or 1, len(jobs)))

    def _stop_progress(self) -> None:
        if self._stages:
            self._stages.stop(job.jobid for job in self._workflow.dag.finished_jobs)

    def _bound_resources(self) -> None:
        """Tell Snakemake what memory and GPUs there are, since it counts only cores."""
        bounds = {"mem_mb": usable_memory_mb()}
        study = self.plan.study
        entries: list[Any] = [*study.corpus, *study.measures, *study.supervised.vectors]
        if any(each.gpu for each in entries):
            from kindof.corpus.parsers.gpus import visible_gpus

            bounds["gpu"] = max(len(visible_gpus()), 1)
        for name, bound in bounds.items():
            if name not in self._workflow.global_resources:
                self._workflow.register_resource(name, bound)

    def _remove_leftovers(self) -> None:
        """Remove the tables and figures that are out of date, and that no rule of the study would
        make again.
        """
        results, every = self._results, {"name": "*", "suffix": "*", "classes": "*", "measure": "*"}
        for template in (results.table, results.figure, results.scores, results.proposals):
            for path in results.root.glob(template.pattern.format(**every)):
                named = self.plan.results.root / path.relative_to(results.root)
                if not self.plan.files.is_made(named) and not is_current(results, path):
                    path.unlink()
