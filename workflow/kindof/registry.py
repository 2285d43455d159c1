"""The measures that exist. Their files are read, not imported, so listing them is instant."""

import ast
import importlib.util
from collections.abc import Callable, Mapping, Sized
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from kindof.errors import InputError, unknown_name

_PACKAGE = Path(__file__).parent
GIVEN_SCORES = _PACKAGE / "scorers" / "_given.py"


@dataclass(frozen=True)
class Measure:
    name: str
    file: Path
    summary: str
    grid: Mapping[str, list]  # the values to try for each hyper-parameter
    needs: tuple[str, ...]  # what it reads besides its own space
    parameters: tuple[str, ...]

    @property
    def per_space(self) -> bool:
        """Whether it gives a score in each space, or one for the whole study."""
        return self.file.parent != _PACKAGE / "scorers"

    def check_parameters(self, given: Mapping[str, Any]) -> None:
        for name in given.keys() - set(self.parameters):
            if not self.parameters:
                raise InputError(f"{self.name} has no parameters, but got {name!r}")
            raise unknown_name(f"parameter of {self.name}", name, self.parameters)

    def apply(self, pairs: Sized, **params: Any) -> Any:
        """An array with a score for each pair; NaN for what is not a finite number."""
        import numpy as np

        self.check_parameters(params)
        with np.errstate(divide="ignore", invalid="ignore"):
            values = np.asarray(self._load()(pairs, **params), float)
        if values.shape != (len(pairs),):
            raise InputError(f"{self.file}: score() must return one number for each pair")
        return np.where(np.isfinite(values), values, np.nan)

    def _load(self) -> Callable[..., Any]:
        return _score_function(self.file, self.file.stat().st_mtime_ns)


def settings(grid: Mapping[str, list]) -> list[dict[str, Any]]:
    """Every combination of a grid's values."""
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def read_measure(file: Path, name: str | None = None) -> Measure:
    try:
        module = ast.parse(file.read_bytes(), file)
        constants = {
            target.id: ast.literal_eval(node.value)
            for node in module.body
            if isinstance(node, ast.Assign)
            for target in node.targets
            if isinstance(target, ast.Name) and target.id in ("GRID", "NEEDS")
        }
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    except SyntaxError as error:
        raise InputError(f"{file}:{error.lineno}: {error.msg}") from error
    except ValueError as error:
        raise InputError(f"{file}: GRID and NEEDS must be written out as plain values") from error
    functions = {node.name: node.args for node in module.body if isinstance(node, ast.FunctionDef)}
    if "score" not in functions:
        raise InputError(f"{file}: a measure must define score(pairs)")
    parameters = tuple(
        argument.arg for argument in functions["score"].args[1:] + functions["score"].kwonlyargs
    )
    summary = (ast.get_docstring(module) or "").partition("\n")[0]
    grid, needs = constants.get("GRID", {}), tuple(constants.get("NEEDS", ()))
    return Measure(name or file.stem, file, summary, grid, needs, parameters)


@cache
def built_in_files() -> dict[str, Path]:
    folders = (_PACKAGE / "measures", _PACKAGE / "scorers")
    return {file.stem: file for folder in folders for file in sorted(folder.glob("[!_.]*.py"))}


@cache
def built_in(name: str) -> Measure:
    if name not in built_in_files():
        raise unknown_name("measure", name, built_in_files())
    return read_measure(built_in_files()[name])


@cache
def _score_function(file: Path, _modified: int) -> Callable[..., Any]:
    spec = importlib.util.spec_from_file_location(f"kindof_measure_{file.stem}", file)
    if spec is None:
        raise InputError(f"{file}: a measure's file must end in .py")
    module = importlib.util.module_from_spec(spec)
    # From the source, since bytecode caches miss an edit made within the same second.
    exec(compile(file.read_bytes(), file, "exec"), module.__dict__)
    return module.score
