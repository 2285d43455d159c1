"""Answering Snakemake's "has this job changed?" from the lineage in the results folder.

Snakemake keeps its own records in `.snakemake/`, and takes an output that has none to be up to date. So a
copied folder would be stale without a word. Only this file and signals.py reach into Snakemake's insides.
"""

import json
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from snakemake.jobs import Job
from snakemake.persistence import ParamsChange

from kindof.storage.fingerprints import fingerprint
from kindof.storage.layout import Layout
from kindof.storage.lineage import UNFINISHED, Record, read_record, write_record

_INERT_PARAMS = {"memory_mb", "mirror", "share_parse", "costs"}  # they cannot change a result
Change = tuple[str, str]  # `params`, `code` or `input`, and what changed


class _Reasons(ParamsChange):
    def __str__(self) -> str:
        return "; ".join(sorted(self.only_new))


class Records:
    """The lineage of one study's jobs. `address` is how Snakemake knows the results folder."""

    def __init__(self, results: Layout, address: str) -> None:
        self._results, self._prefix = results, "" if address == "." else f"{address}/"
        self._changes: dict[Job, list[Change]] = {}
        self._files_at_start: dict[Job, dict[str, Any]] = {}

    def attach(self, workflow: Any, before: Callable[[], None], after: Callable[[], None]) -> None:
        """Take part in the run, and call `before` and `after` around the building of its graph of jobs."""
        build_dag = workflow._build_dag

        def build() -> None:
            before()
            self._answer_for(workflow.persistence, workflow.dag)
            build_dag()
            after()

        workflow._build_dag = build

    def owns(self, job: Any) -> bool:
        return bool(job.output) and "code" in job.rule.params.keys() and self._name(job.output[0]) is not None  # noqa: SIM118

    def changes(self, job: Job) -> list[Change]:
        """Return how a job differs from the one that made its outputs."""
        if job not in self._changes:
            now = self._record(job, self._files(job))
            found: list[Change] = []
            for output in job.output:
                record = read_record(self._results, str(self._name(output)))
                if record.get("stamp") != now["stamp"] and (
                    record or output.is_storage or Path(output).exists()
                ):
                    found += _differences(record, now)
            self._changes[job] = list(dict.fromkeys(found))
        return self._changes[job]

    def _answer_for(self, persistence: Any, dag: Any) -> None:
        def instead(holder: Any, method: str, ours: Callable[..., Any]) -> None:
            theirs = getattr(holder, method)
            setattr(holder, method, lambda job, *a, **k: (ours if self.owns(job) else theirs)(job, *a, **k))

        def changed(kind: str) -> Callable[..., Any]:
            def outputs(job: Job, file: Any = None) -> Any:
                reasons = {text for found, text in self.changes(job) if found == kind}
                return _Reasons(only_new=reasons, files=set(job.output) if reasons else set())

            return outputs

        async def none(job: Job) -> Any:
            for output in list[str]():
                yield output

        def started(job: Job, *a: Any, **k: Any) -> None:
            theirs_started(job, *a, **k)
            self._files_at_start[job] = self._files(job)
            self._write(job, UNFINISHED)

        async def finish(job: Any, *a: Any, **k: Any) -> Any:
            if not dag.workflow.dryrun:
                for each in (one for level in job.toposorted for one in level) if job.is_group() else [job]:
                    if self.owns(each):
                        self._write(
                            each, self._record(each, self._files_at_start.get(each) or self._files(each))
                        )
            return await theirs_finish(job, *a, **k)

        theirs_started, theirs_finish, dag.finish = persistence.started, dag.finish, finish
        instead(persistence, "started", started)
        instead(persistence, "has_metadata", lambda job: True)
        instead(persistence, "has_outdated_metadata", lambda job: False)
        for kind in ("params", "code", "input"):
            instead(persistence, f"{kind}_changed", changed(kind))
        # The time of job.py says nothing, and is new after each installation.
        instead(Job, "outputs_older_than_script_or_notebook", none)

    def _name(self, file: Any) -> str | None:
        """Return a file's name from the results folder, or None if it is elsewhere."""
        address = _address(file)
        return address.removeprefix(self._prefix) if address.startswith(self._prefix) else None

    def _stamp(self, file: Any) -> Record:
        return read_record(self._results, name) if (name := self._name(file)) and not file.is_ancient else {}

    def _files(self, job: Job) -> dict[str, Any]:
        """Return a fingerprint of each input that no job of the study makes.

        Code is `ancient`, and has a digest.
        """
        own = [file for file in job.input if not file.is_ancient and not self._stamp(file)]
        return {self._name(file) or _address(file): _fingerprint(file) for file in own}

    def _record(self, job: Job, files: dict[str, Any]) -> Record:
        params = {name: value for name, value in job.params.items() if name not in _INERT_PARAMS}
        stamps = {self._name(file): self._stamp(file) for file in job.input}
        sources = {name: record["stamp"] for name, record in stamps.items() if record}
        text = json.dumps({"params": params, "files": files, "sources": sources}, default=str)
        return {"stamp": sha256(text.encode()).hexdigest()[:16], **json.loads(text)}

    def _write(self, job: Job, record: Record) -> None:
        for output in job.output:
            write_record(self._results, str(self._name(output)), record)


def _address(file: Any) -> str:
    return file.storage_object.query if file.is_storage else str(Path(file))


def _fingerprint(file: Any) -> Any:
    if file.is_storage:
        return file.storage_object.exists() and [file.storage_object.size(), file.storage_object.mtime()]
    return Path(file).exists() and fingerprint(Path(file))


def _differences(old: Record, new: Record) -> Iterator[Change]:
    if "params" not in old:
        earlier = (
            "was not finished"
            if old == UNFINISHED
            else "was made by an earlier kindof"
            if old
            else "has no record"
        )
        yield "params", f"an output {earlier}"
        return
    before, after = dict(old["params"]), dict(new["params"])
    found = [("code", f"{name} changed") for name, _, _ in _changed(before.pop("code"), after.pop("code"))]
    found += [
        ("params", f"{name} {_brief(was)} → {_brief(now)}") for name, was, now in _changed(before, after)
    ]
    for name, was, now in _changed(old["files"], new["files"]):
        found.append(
            ("input", f"{name} {'was added' if was is None else 'was removed' if now is None else 'changed'}")
        )
    if list(old["sources"].items()) != list(new["sources"].items()):
        found.append(("input", ""))  # the work of other jobs, which say why themselves
    yield from found or [("params", "the order of a list changed")]


def _changed(old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    for name in {**old, **new}:
        was, now = old.get(name), new.get(name)
        if isinstance(was, dict) and isinstance(now, dict):
            yield from _changed(was, now)
        elif was != now:
            yield name, was, now


def _brief(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False).replace('"', "").replace("null", "unset")
    return text if len(text) <= 60 else f"{text[:57]}..."
