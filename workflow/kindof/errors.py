"""The one exception that users see without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A fault in a user's file, study or request. The message is one line and names the cause."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    known = list(known)
    near = get_close_matches(name, known, n=1)
    hint = f"did you mean {near[0]!r}?" if near else f"choose from {', '.join(known)}"
    return InputError(f"unknown {kind} {name!r}; {hint}")
