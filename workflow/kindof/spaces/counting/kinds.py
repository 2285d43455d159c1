"""The names of context types, and which of them share a count."""

import re
from typing import NamedTuple

from kindof.errors import unknown_name

STANDARD_CONTEXTS = ("win2", "win2d", "win5", "win5d", "dep", "joint")
WEIGHTINGS = ("freq", "ppmi", "plmi")


class ContextKind(NamedTuple):
    counter: str  # `winKd`, `dep` or `joint`: the count that this space is made from
    window: int = 0
    ignores_side: bool = False


def context_kind(name: str) -> ContextKind:
    if name in ("dep", "joint"):
        return ContextKind(name)
    if match := re.fullmatch(r"win([1-9][0-9]*)(d?)", name):
        return ContextKind(f"win{match[1]}d", int(match[1]), not match[2])
    raise unknown_name("context", name, STANDARD_CONTEXTS)
