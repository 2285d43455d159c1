"""Calling a rule's function with the rule's named files and params as keywords."""

import gc
import inspect
import os
import resource
import shutil
import signal
import sys
import time
import traceback
from collections.abc import Mapping
from glob import escape
from importlib import import_module
from pathlib import Path
from typing import Any

from kindof.errors import PREFIX, QUIET_JOBS, InputError, TooSmall, notice
from kindof.storage.skipped import mark_skipped, why_skipped


def run(snakemake: Any) -> None:
    """Run one job. Its outputs appear only when they are whole, and all that it prints goes to its log."""
    signal.signal(signal.SIGINT, lambda *_: os._exit(130))  # Snakemake says that it was interrupted
    gc.set_threshold(500_000)  # imports make many objects, and little garbage
    # Its rounding depends on its threads, and an SVD magnifies that. Jobs share out their own work.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    log, started = Path(snakemake.log[0]), time.time()
    sys.__stderr__ = terminal = open(os.devnull if QUIET_JOBS in os.environ else os.dup(2), "w")  # type: ignore[misc]  # noqa: SIM115
    with open(log, "w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    drafts = {output: _draft(Path(output)) for output in snakemake.output}
    failed = False
    try:
        _call(snakemake, drafts)
        for output, draft in drafts.items():
            _remove(Path(output))
            draft.replace(output)
        usage = resource.getrusage(resource.RUSAGE_SELF)
        peak = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
        print(
            f"Took {time.time() - started:.2f} s, {usage.ru_utime + usage.ru_stime:.2f} s of CPU and "
            f"{peak} MB."
        )
    except Exception as error:
        failed = True
        for draft in drafts.values():
            _remove(draft)
        traceback.print_exc()
        notice(
            error if isinstance(error, InputError) else f"{type(error).__name__}: {error} (details in {log})"
        )
    try:
        sys.stdout.flush()
        terminal.writelines(f"{line}\n" for line in notices(log))
        terminal.flush()
    finally:
        os._exit(failed)  # tearing down Numba and Arrow takes longer than a small job


def _call(snakemake: Any, drafts: dict[str, Path]) -> None:
    """Call the rule's function, without the inputs that were skipped. If it needs one, it is skipped too."""
    module, name = snakemake.params.code["function"].split(":")
    function = getattr(import_module(f"kindof.{module}"), name)
    wanted = inspect.signature(function).parameters
    skipped = {file: reason for file in snakemake.input if (reason := why_skipped(Path(file)))}
    reasons = list(dict.fromkeys(skipped.values()))
    arguments = {
        name: value for name, value in [*snakemake.wildcards.items(), ("skipped", reasons)] if name in wanted
    }
    arguments |= {name: value for name, value in snakemake.params.items() if name != "code"}
    arguments |= _paths(snakemake.input, dict.fromkeys(skipped)) | _paths(snakemake.output, drafts)
    required = {name for name, parameter in wanted.items() if parameter.default is parameter.empty}
    try:
        if not skipped or required <= arguments.keys():
            function(**arguments)
    except TooSmall as shortage:
        reasons.append(str(shortage))
        for draft in drafts.values():
            _remove(draft)
    for draft in drafts.values():
        if reasons and not draft.exists():
            mark_skipped(draft, reasons[-1])


def notices(log: Path) -> list[str]:
    """Return the lines of a job's log that are meant for the user."""
    return [line for line in log.read_text(errors="replace").splitlines() if line.startswith(PREFIX)]


def _paths(files: Any, replaced: Mapping[str, Path | None]) -> dict[str, Any]:
    """Return named files as keywords. A file that is `replaced` by None is left out.

    `group.name` joins the mapping `group`, and an empty list is left out.
    """
    keywords: dict[str, Any] = {}
    for name, given in files.items():
        listed = [given] if isinstance(given, str) else given
        paths = list(filter(None, (replaced.get(file, Path(file)) for file in listed)))
        group, _, key = name.partition(".")
        if paths:
            holder = keywords.setdefault(group, {}) if key else keywords
            holder[key or group] = paths[0] if isinstance(given, str) else paths
    return keywords


def _draft(output: Path) -> Path:
    for abandoned in output.parent.glob(f".partial-{'?' * 8}-{escape(output.name)}"):
        _remove(abandoned)
    return output.with_name(f".partial-{os.urandom(4).hex()}-{output.name}")


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
