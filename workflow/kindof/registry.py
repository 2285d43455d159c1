"""The parts that are one file each: measures, contexts and weightings.

Their files are read, not imported, so listing them is instant.
"""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Any

from kindof.errors import InputError, unknown_name

_PACKAGE = Path(__file__).parent
WORDNET_CLASSES = ("level1", "level2", "level3", "level4", "level5", "supersenses")
STANDARD_CONTEXTS = ("win2", "win2d", "win5", "win5d", "dep", "joint")
COUNTS = "freq"  # the weighting that is the counts themselves
BASE_WEIGHTINGS = (COUNTS, "ppmi", "plmi")  # every space has these
_FOLDERS = {"measure": "measures", "context": "spaces/contexts", "weighting": "spaces/weightings"}
_USES_OF_MODELS = (".prompt", ".prompt_blend")
_FUNCTIONS = {"measure": ["score"], "context": ["events", "runs"], "weighting": ["weigh"]}


@dataclass(frozen=True)
class Part:
    """A file, with what its constants declare."""

    name: str
    file: Path
    arguments: tuple[str, ...]  # of its function, after the first
    grid: Mapping[str, list] = field(default_factory=dict)  # the values to try for each hyper-parameter
    needs: tuple[str, ...] = ()  # what else of the study it reads
    per_space: bool = True  # whether a measure gives a score in each space, or one for the whole study
    note: str = ""  # what the tables say beside a measure's figures
    names: str = ""  # a pattern for the names of a family of contexts
    sums: str = ""  # the context whose counts this one adds up, ignoring their marks
    settings: Mapping[str, Any] = field(default_factory=dict)  # fixed arguments, such as the 5 of win5

    @property
    def parameters(self) -> list[str]:
        """The names of its hyper-parameters."""
        return [name for name in self.arguments if name not in self.needs and name not in self.settings]

    @property
    def counter(self) -> str:
        """The context that is counted for this one."""
        return self.sums.format(**self.settings) or self.name

    @property
    def module(self) -> Any:
        """Its file, imported."""
        if self.file.is_relative_to(_PACKAGE):
            return import_module(".".join(self.file.relative_to(_PACKAGE.parent).with_suffix("").parts))
        from kindof.own_code import load_own

        return load_own(self.file)

    def check_parameters(self, given: Mapping[str, Any]) -> None:
        for name in given.keys() - set(self.parameters):
            if not self.parameters:
                raise InputError(f"{self.name} has no parameters, but got {name!r}")
            raise unknown_name(f"parameter of {self.name}", name, self.parameters)


def settings(grid: Mapping[str, list]) -> list[dict[str, Any]]:
    """Return every combination of a grid's values."""
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


@cache
def built_in_files(kind: str) -> dict[str, Path]:
    """Return the package's measures, contexts or weightings, by name."""
    return {file.stem: file for file in sorted((_PACKAGE / _FOLDERS[kind]).glob("[!_.]*.py"))}


def find(kind: str, name: str, own: Path | None = None) -> Part:
    """Return the part in a user's `own` file, or else the built-in one of this name."""
    return read_part(kind, own, name) if own else _built_in(kind, name)


def find_measure(name: str, own: Path | None = None) -> Part:
    """Return a measure. A user's file is its code, a language model's card, or else a table of scores."""
    if own and own.suffix != ".py":
        use, setting = (own.suffix[1:], "card") if own.suffix in _USES_OF_MODELS else ("given", "table")
        return replace(
            read_part("measure", _PACKAGE / "measures" / f"_{use}.py", name), settings={setting: own}
        )
    return find("measure", name, own)


@cache
def _built_in(kind: str, name: str) -> Part:
    files = built_in_files(kind)
    if kind != "context" and name in files:
        return read_part(kind, files[name], name)
    for stem, file in files.items() if kind == "context" else ():
        family = read_part(kind, file, name)
        if match := re.fullmatch(family.names or stem, name):
            return replace(family, settings={key: int(value) for key, value in match.groupdict().items()})
    raise unknown_name(kind, name, STANDARD_CONTEXTS if kind == "context" else files)


def context_pattern() -> str:
    """Return a regular expression for the names of all built-in contexts."""
    patterns = (read_part("context", file).names or stem for stem, file in built_in_files("context").items())
    return re.sub(r"\?P<\w+>", "?:", "|".join(patterns))


def read_part(kind: str, file: Path, name: str | None = None) -> Part:
    """Return what a file declares, without running it."""
    if file.suffix != ".py":
        raise InputError(f"{file}: a {kind}'s file must end in .py")
    try:
        module = ast.parse(file.read_bytes(), file)
        declared = {
            target.id.lower(): ast.literal_eval(node.value)
            for node in module.body
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
            for target in getattr(node, "targets", None) or [node.target]  # type: ignore[union-attr]
            if isinstance(target, ast.Name) and target.id in _constants(kind)
        }
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    except SyntaxError as error:
        raise InputError(f"{file}:{error.lineno}: {error.msg}") from error
    except ValueError as error:
        raise InputError(
            f"{file}: {', '.join(_constants(kind))} must be written out as plain values"
        ) from error
    functions = {node.name: node.args for node in module.body if isinstance(node, ast.FunctionDef)}
    found = next((functions[each] for each in _FUNCTIONS[kind] if each in functions), None)
    if found is None and "sums" not in declared:
        raise InputError(f"{file}: a {kind} must define the function {_FUNCTIONS[kind][0]}")
    arguments = tuple(argument.arg for argument in found.args[1:] + found.kwonlyargs) if found else ()
    declared["needs"] = tuple(declared.get("needs", ()))
    return Part(name or file.stem, file, arguments, **declared)


def _constants(kind: str) -> tuple[str, ...]:
    return {"measure": ("GRID", "NEEDS", "PER_SPACE", "NOTE"), "context": ("NAMES", "NEEDS", "SUMS")}.get(
        kind, ()
    )
