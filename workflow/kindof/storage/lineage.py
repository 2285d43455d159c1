"""What each output was made from, kept in the results folder so that it travels with a copy.

A record holds the job's `params`, a fingerprint of each of the user's `files`, the stamp of each result
among its `sources`, and its own `stamp`, which is a digest of those three.
"""

import json
from functools import cache, partial
from pathlib import Path
from typing import Any

from kindof.errors import InputError
from kindof.storage.layout import Layout

Record = dict[str, Any]
UNFINISHED: Record = {"stamp": None}


def read_record(results: Layout, output: str) -> Record:
    """Return the record of an output, named from the results folder; empty if there is none."""
    try:
        return json.loads(results.lineage(output=output).read_text())
    except FileNotFoundError, NotADirectoryError, json.JSONDecodeError:
        return {}


def write_record(results: Layout, output: str, record: Record) -> None:
    path = results.lineage(output=output)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".partial").write_text(json.dumps(record))
    path.with_suffix(".partial").replace(path)


def is_current(results: Layout, *outputs: Path) -> bool:
    """Return whether nothing that these outputs were made from, at any remove, has been made again since."""
    read = cache(partial(read_record, results))  # many jobs share an input
    waiting = [str(output.relative_to(results.root)) for output in outputs]
    seen = set(waiting)
    while waiting:
        record = read(waiting.pop())
        sources = record.get("sources", {})
        if record == UNFINISHED or any(read(name).get("stamp") != stamp for name, stamp in sources.items()):
            return False
        waiting += sources.keys() - seen
        seen |= sources.keys()
    return True


def require_current(results: Layout, *outputs: Path) -> None:
    if not is_current(results, *outputs):
        stale = next(output for output in outputs if not is_current(results, output))
        raise InputError(
            f"{stale} is out of date, since what it was made from has changed; "
            "check that the study still lists it, and use `kindof run` with the study again"
        )
