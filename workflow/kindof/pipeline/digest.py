"""Digests of code that ignore comments, docstrings, layout, file times and where the checkout is."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parent.parent


def module_file(module: str) -> Path:
    """`corpus.parsed` gives the file of `kindof.corpus.parsed`."""
    return PACKAGE.joinpath(*module.split(".")).with_suffix(".py")


def code_digest(files: Iterable[Path]) -> str:
    """Of these files, and of all that they import from the package, at any depth."""
    seen: set[Path] = set()
    waiting = list(files)
    while waiting:
        if (file := waiting.pop()) not in seen:
            seen.add(file)
            waiting.extend(_read(file)[1])
    return sha256("".join(sorted(_read(file)[0] for file in seen)).encode()).hexdigest()


@cache
def _read(file: Path) -> tuple[str, list[Path]]:
    tree = ast.parse(file.read_bytes(), file)
    modules: list[str] = []
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules += [str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node, False):
            node.body = node.body[1:]
    imported = [
        module_file(module.removeprefix("kindof.")) for module in modules if module.startswith("kindof.")
    ]
    return sha256(ast.dump(tree).encode()).hexdigest(), [path for path in imported if path.is_file()]


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _statements(child)
