"""Find "is a kind of" relations in a corpus."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that a job or `kindof --help` pays only for what it needs.
_PUBLIC = {
    "compare": "kindof.answers.comparison",
    "InputError": "kindof.errors",
    "Results": "kindof.answers.results",
    "Space": "kindof.spaces.space",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'kindof' has no attribute {name!r}")
    return getattr(import_module(_PUBLIC[name]), name)
