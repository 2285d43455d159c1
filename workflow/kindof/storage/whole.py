"""Writing files for users, whole or not at all."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kindof.errors import InputError


@contextmanager
def whole_files(*paths: Path, overwrite: bool) -> Iterator[list[Path]]:
    """Give drafts, which replace `paths` once all are written. The paths share a folder."""
    for path in paths:
        if path.exists() and not overwrite:
            raise InputError(f"{path} exists; choose another name, or replace it with --force")
    paths[0].parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=paths[0].parent) as folder:
        drafts = [Path(folder, path.name) for path in paths]
        yield drafts
        for draft, path in zip(drafts, paths, strict=True):
            draft.replace(path)


def dissect_files(path: Path) -> dict[str, Path]:
    """Return the three files of a space, from `a`, `a.sm` or `a.sm.gz`."""
    stem, compression = re.fullmatch(r"(.*?)(?:\.sm(\.\w+)?)?", str(path), re.DOTALL).groups("")  # type: ignore[union-attr]
    return {
        "cells": Path(f"{stem}.sm{compression}"),
        "rows": Path(f"{stem}.rows"),
        "columns": Path(f"{stem}.cols"),
    }
