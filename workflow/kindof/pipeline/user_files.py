"""Finding users' files while a run is planned: on disk, in Snakemake's storage, or still to be made."""

import glob
import os
import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from kindof.errors import InputError
from kindof.storage.fingerprints import files_below, is_clutter

# What comes with a corpus, and is no part of it.
_PAPERWORK = re.compile(r"(?i)(readme|licen[cs]e|copying|changelog|contributing)(\.(txt|md|rst))?")


def corpus_files(pattern: str, results: Path) -> list[Path]:
    """Return the files on disk that a corpus's `path` means."""
    matches = map(Path, [pattern] if os.path.exists(pattern) else glob.glob(pattern, recursive=True))
    files = {file for match in matches for file in files_below(match)}
    own = os.path.join(os.path.abspath(results), "")
    files = {file for file in files if not os.path.abspath(file).startswith(own)}
    if broken := [file for file in files if not file.is_file()]:
        raise InputError(f"study: corpus: {min(broken)} is not a regular file; is it a broken link?")
    return _without_paperwork(pattern, files)


def _without_paperwork(pattern: str, files: set[Path]) -> list[Path]:
    if not files:
        raise InputError(f"study: corpus: no file matches {pattern!r} (paths start from {Path.cwd()})")
    return sorted({file for file in files if not _PAPERWORK.fullmatch(file.name)} or files)


class UserFiles:
    """Sees a study's paths as its rules will: below a module's `prefix`, and in the default storage."""

    def __init__(self, workflow: Any) -> None:
        self._workflow, self._modifier = workflow, workflow.modifier.path_modifier
        self.in_storage = workflow.storage_settings.default_storage_provider is not None

    def local(self, path: Path | str) -> Path:
        """Return where a path is on this machine."""
        return Path(self._modifier.replace_prefix(str(path)))

    def address(self, path: Path | str) -> str:
        """Return how Snakemake knows a path."""
        return self._stored(path).query if self.in_storage else str(self.local(path))

    def is_made(self, path: Path | str) -> bool:
        """Return whether a rule of the workflow makes this path."""
        modified = self._modifier.modify(os.path.normpath(path))
        return any(rule.is_producer(modified) for rule in self._workflow.rules)

    def sizes(self, pattern: str, results: Path) -> dict[Path, int]:
        """Return the bytes of each file that a corpus's `path` means."""
        if not self.in_storage:
            prefix = str(self.local(pattern)).removesuffix(str(Path(pattern)))
            files = corpus_files(prefix + pattern, self.local(results))
            return {Path(str(file).removeprefix(prefix)): file.stat().st_size for file in files}
        pattern, start = os.path.normpath(pattern), re.split(r"[*?[]", pattern)[0].rpartition("/")[0]
        listing = self._stored(os.path.join(start if glob.has_magic(pattern) else pattern, "{file}"))
        prefix = self.address("x")[:-1]
        names = {str(name).removeprefix(prefix) for name in listing.list_candidate_matches()} or {pattern}
        names -= {str(folder) for name in names for folder in Path(name).parents}
        found = {
            Path(name) for name in names if fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern}/*")
        }
        kept = {file for file in found if not is_clutter(file.name) and self._stored(file).exists()}
        return {file: self._stored(file).size() for file in _without_paperwork(pattern, kept)}

    def _stored(self, path: Path | str) -> Any:
        return self._modifier.modify(str(path)).flags["storage_object"]
