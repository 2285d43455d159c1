"""Importing a user's measure, context or weighting, so that a long-lived process sees each edit."""

import sys
from pathlib import Path
from threading import RLock
from types import ModuleType

from kindof.digest import users_files

_OWN = "kindof_own_"
Times = dict[Path, int | None]
_loaded: dict[Path, tuple[ModuleType, Times]] = {}
_folders: list[str] = []  # that were added to `sys.path`
_lock = RLock()


def load_own(file: Path) -> ModuleType:
    """Return the file as a module. It is run again if it, a helper or a data file of its has changed."""
    file = file.absolute()
    with _lock:
        if file not in _loaded or _loaded[file][1] != _times(set(_loaded[file][1])):
            times = _times(users_files(file))
            _forget_helpers({*times, *(path for _, earlier in _loaded.values() for path in earlier)})
            _look_first_in(str(file.parent))
            module = sys.modules[_OWN + file.stem] = ModuleType(_OWN + file.stem)
            module.__file__ = str(file)
            # From the source, since bytecode caches miss an edit made within the same second.
            exec(compile(file.read_bytes(), file, "exec"), module.__dict__)
            _loaded[file] = module, times
        return _loaded[file][0]


def _times(files: set[Path]) -> Times:
    return {file: file.stat().st_mtime_ns if file.exists() else None for file in files}


def _forget_helpers(files: set[Path]) -> None:
    names = {file.name for file in files}
    for name, module in list(sys.modules.items()):
        path = Path(getattr(module, "__dict__", {}).get("__file__") or "")
        if path.name in names and path.resolve() in files and not name.startswith(("__main__", _OWN)):
            del sys.modules[name]


def _look_first_in(folder: str) -> None:
    """Put the folder after the libraries, and before those of other parts, which may have a helper too."""
    others = [each for each in sys.path if each not in _folders]
    if folder not in others:
        _folders[:] = dict.fromkeys([folder, *_folders])
    sys.path[:] = [*others, *_folders]
