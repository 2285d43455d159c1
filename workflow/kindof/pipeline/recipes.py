"""What makes re-runs exact.

A job's recipe is a JSON file: the function, its arguments, and digests of the code and of the user's files.
It is named after its contents and is an input of the job. So any change gives a new, newer input, and
file times alone say what is out of date, even when `.snakemake/` is lost.
"""

import json
import os
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from kindof.errors import InputError
from kindof.pipeline.digest import code_digest, module_file

_SAMPLED_BYTES = 1 << 16
_SMALL_FILE_BYTES = 1 << 20


@dataclass(frozen=True)
class UserFile:
    """A file or folder that no rule makes."""

    path: Path


@dataclass(frozen=True)
class Code:
    """A Python file that the job loads."""

    path: Path


@dataclass(frozen=True)
class Hint:
    """A setting that cannot change the result, so that changing it re-runs nothing."""

    value: Any


class Recipes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def call(
        self, function: str, more: Callable[[Any], Mapping[str, Any]] | None = None, **arguments: Any
    ) -> Callable[[Any], dict[str, Any]]:
        """A rule's input, for a job that calls `module:function` with the rule's outputs and these arguments.

        A `Path` is a file that another rule makes, and may hold wildcards. An argument may be a function of
        the wildcards, and `more` is one that gives further arguments. `after` lists files that the function
        finds by itself.
        """

        def inputs(wildcards: Any) -> dict[str, Any]:
            given = {
                name: value(wildcards) if callable(value) else value for name, value in arguments.items()
            }
            return self._write(
                function, given | dict(more(wildcards) if more else {}), dict(wildcards.items())
            )

        return inputs

    def _write(self, function: str, arguments: dict[str, Any], wildcards: dict[str, str]) -> dict[str, Any]:
        inputs: list[str] = []
        code = [module_file(function.partition(":")[0])]

        def encode(value: Any, for_digest: bool) -> Any:
            if isinstance(value, Hint):
                return None if for_digest else value.value
            if isinstance(value, Code):
                code.append(value.path)
                return None if for_digest else {"$path": str(value.path)}
            if isinstance(value, UserFile):
                return fingerprint(value.path) if for_digest else {"$path": str(value.path)}
            path = os.fspath(value).format(**wildcards)
            inputs.append(path)
            # Relative, so that a results folder may be moved, or named in another way.
            return os.path.relpath(path, self.folder) if for_digest else {"$path": path}

        identity = json.dumps([function, arguments], default=lambda value: encode(value, True))
        digest = sha256((identity + code_digest(code)).encode()).hexdigest()[:16]
        arguments.pop("after", None)
        sources = [os.path.relpath(path, self.folder.parent) for path in dict.fromkeys(inputs)]
        recipe = {"function": function, "arguments": arguments, "inputs": sources}
        text = json.dumps(recipe, default=lambda value: encode(value, False))
        job = "+".join([function.replace(":", "."), *wildcards.values()])
        return {
            "recipe": _store(self.folder / job / f"{digest}.json", text),
            "files": list(dict.fromkeys(inputs)),
        }


def _store(path: Path, text: str) -> str:
    """Hints and locations may be brought up to date, but the file keeps the time at which it was new."""
    known = path.stat() if path.exists() else None
    if known is None or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_text(text)
        if known:
            os.utime(draft, ns=(known.st_atime_ns, known.st_mtime_ns))
        draft.replace(path)
    return str(path)


@cache
def fingerprint(path: Path) -> list:
    """A small file's contents; a large one's size, time and both ends, as reading it all is too slow."""
    if path.is_dir():
        return [fingerprint(file) for file in files_below(path)]
    try:
        with open(path, "rb") as file:
            status = os.fstat(file.fileno())
            if status.st_size <= _SMALL_FILE_BYTES:
                return [status.st_size, zlib.crc32(file.read())]
            start = file.read(_SAMPLED_BYTES)
            file.seek(-_SAMPLED_BYTES, os.SEEK_END)
            return [status.st_size, status.st_mtime_ns, zlib.crc32(start + file.read())]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def files_below(folder: Path) -> Iterable[Path]:
    """In order, and without hidden files such as `.DS_Store`."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if not entry.name.startswith(".") and entry.name not in ("Thumbs.db", "desktop.ini", "__MACOSX"):
            yield from files_below(Path(entry)) if entry.is_dir() else [Path(entry)]
