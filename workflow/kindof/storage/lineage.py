"""Which inputs each output was made from, so that a half re-run study is never read as one whole.

An output's stamp is a digest of its recipe and of its inputs' stamps. File times would not survive a copy.
"""

import json
import os
from collections.abc import Iterable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from kindof.errors import InputError


def record(results: Path, recipe: str, inputs: Iterable[str], outputs: Iterable[Path]) -> None:
    """`inputs` are relative to the results folder."""
    sources = {name: _read(results, name).get("stamp") for name in inputs}
    text = json.dumps(
        {"stamp": sha256(repr((recipe, sources)).encode()).hexdigest()[:16], "sources": sources}
    )
    for output in outputs:
        path = _path(results, os.path.relpath(output, results))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".partial").write_text(text)
        path.with_suffix(".partial").replace(path)


def is_current(results: Path, name: str, all_the_way: bool = True) -> bool:
    read = cache(partial(_read, results))  # many jobs share an input
    waiting, seen = [name], {name}
    while waiting:
        for source, stamp in read(waiting.pop()).get("sources", {}).items():
            if read(source).get("stamp") != stamp:
                return False
            if all_the_way and source not in seen:
                seen.add(source)
                waiting.append(source)
    return True


def require_current(results: Path, name: str, all_the_way: bool = True) -> None:
    if not is_current(results, name, all_the_way):
        raise InputError(
            f"{results / name} is out of date, since what it was made from has changed; run the study again"
        )


def _path(results: Path, name: str) -> Path:
    return results / ".lineage" / f"{name}.json"


def _read(results: Path, name: str) -> dict[str, Any]:
    path = _path(results, name)
    return json.loads(path.read_text()) if path.exists() else {}
