"""The workflow's targets, each from where the one before it ended."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from benchmarks.timing import Timing, command_seconds
from kindof.commands.running import WORKFLOW
from kindof.pipeline.study_file import read_study_file


def run_seconds(study: dict[str, Any], scratch: Path, *targets: Any) -> float:
    (scratch / "study.yaml").write_text(yaml.safe_dump(study))
    return command_seconds(
        [sys.executable, "-m", "kindof", "run", *targets, "--configfile", scratch / "study.yaml"]
    )


def timings(study_file: Path, results: Path, scratch: Path) -> Iterator[Timing]:
    """`results` must be new."""
    study = read_study_file(study_file) | {"results": str(results)}
    run_seconds(study, scratch, "downloads")
    yield Timing("spaces", "kindof", run_seconds(study, scratch, "spaces"))
    yield Timing("unsupervised, from finished spaces", "kindof", run_seconds(study, scratch, "unsupervised"))
    yield Timing("a run with nothing to do", "kindof", run_seconds(study, scratch, "unsupervised"))
    shutil.copy(WORKFLOW / "workflow/kindof/measures/inv_cl.py", edited := scratch / "edited.py")
    own = study | {"measures": ["all", {"name": "edited", "path": str(edited)}]}
    run_seconds(own, scratch, "unsupervised")
    edited.write_text(edited.read_text().replace("np.sqrt", "np.cbrt"))
    yield Timing("a re-run after an edit to one measure", "kindof", run_seconds(own, scratch, "unsupervised"))
    for target in ("discovery", "patterns", "supervised", "acquisition", "all"):
        yield Timing(f"then {target}", "kindof", run_seconds(study, scratch, target))
