"""What kindof says to users: the one exception that they see without a traceback, and notices."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches

PREFIX = "kindof: "
QUIET_JOBS = "KINDOF_QUIET_JOBS"  # set while the run itself draws on the terminal


class InputError(ValueError):
    """A fault in a user's file, study or request. The message is one line and names the cause."""


class TooSmall(InputError):
    """The study is too small for one stage, which is skipped while the others go on."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    """Return the error for a misspelt name, with the nearest known one or else all of them."""
    known = list(known)
    near = get_close_matches(name, known, n=1)
    hint = f"did you mean {near[0]!r}?" if near else f"choose from {', '.join(known)}"
    return InputError(f"unknown {kind} {name!r}; {hint}")


def notice(message: object) -> None:
    """Print one line for the user. A job's notices reach both its log and the terminal."""
    print(PREFIX + "".join(filter(str.isprintable, " ".join(str(message).split()))), file=sys.stderr)
