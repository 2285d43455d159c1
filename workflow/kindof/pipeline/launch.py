"""Run one recipe: `python launch.py RECIPE LOG OUTPUT...`.

Outputs are written aside and moved into place when whole, so that no kill leaves half a result.
"""

import gc
import importlib.util
import json
import os
import resource
import shutil
import sys
import time
import traceback
from glob import escape
from importlib import import_module
from pathlib import Path
from typing import Any


def main(recipe: Path, log: Path, *outputs: Path) -> int:
    _import_this_copy()
    from kindof.errors import InputError
    from kindof.storage import lineage

    started = time.time()
    call = json.loads(recipe.read_text(), object_hook=_paths)
    aside = f".partial-{recipe.parent.name}-"
    drafts = [output.parent / f"{aside}{os.getpid()}" / output.name for output in outputs]
    try:
        for folder in {draft.parent for draft in drafts}:
            for abandoned in folder.parent.glob(f"{escape(aside)}*[0-9]"):
                if abandoned.name.removeprefix(aside).isdigit():
                    shutil.rmtree(abandoned, ignore_errors=True)
            folder.mkdir(parents=True)
        module, function = call["function"].split(":")
        getattr(import_module(f"kindof.{module}"), function)(*drafts, **call["arguments"])
        _forget_other_recipes(recipe)
        lineage.record(recipe.parents[2], recipe.stem, call["inputs"], outputs)
        for draft, output in zip(drafts, outputs, strict=True):
            shutil.rmtree(output, ignore_errors=True)
            draft.replace(output)
        record = {"status": "done", "function": call["function"], **_costs(started, outputs)}
    except Exception as error:
        cause = " ".join(str(error).split())
        if not isinstance(error, InputError):
            cause = f"{log.stem}: {type(error).__name__}: {cause} (details in {log})"
        print(f"kindof: {cause}", file=sys.stderr)
        record = {"status": "failed", "cause": cause, "traceback": traceback.format_exc().splitlines()}
    for draft in drafts:
        shutil.rmtree(draft.parent, ignore_errors=True)
    log.write_text(json.dumps(record, indent=1))
    return int(record["status"] == "failed")


def _import_this_copy() -> None:
    """The code that the recipe's digest is of, whatever the environment has installed."""
    spec = importlib.util.spec_from_file_location("kindof", Path(__file__).parent.parent / "__init__.py")
    assert spec is not None
    sys.modules["kindof"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["kindof"])  # type: ignore[union-attr]


def _paths(value: dict[str, Any]) -> Any:
    return Path(value["$path"]) if value.keys() == {"$path"} else value


def _forget_other_recipes(recipe: Path) -> None:
    """So that going back to an earlier recipe makes a new file, which is newer than these outputs."""
    for other in set(recipe.parent.glob("*.json")) - {recipe}:
        other.unlink(missing_ok=True)


def _costs(started: float, outputs: tuple[Path, ...]) -> dict[str, float]:
    usage = resource.getrusage(resource.RUSAGE_SELF)
    files = [file for output in outputs for file in ([output] if output.is_file() else output.rglob("*"))]
    return {
        "started": started,
        "seconds": time.time() - started,
        "cpu_seconds": usage.ru_utime + usage.ru_stime,
        "peak_mb": usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10),
        "output_mb": sum(file.stat().st_size for file in files) / 1e6,
    }


if __name__ == "__main__":
    gc.set_threshold(100_000)  # imports make many objects, and little garbage
    status = main(*map(Path, sys.argv[1:]))
    sys.stdout.flush()
    os._exit(status)  # all is written, and tearing down Numba and Arrow takes longer than a small job
