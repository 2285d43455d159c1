"""Digests of the code that can change a function's result.

They cover the definitions that the function reaches, the data files that those name, and the versions of
libraries. They ignore comments, docstrings, annotations, messages, layout and where the checkout is.
"""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from hashlib import sha256
from importlib import metadata
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent
EVERYTHING = "*"
# These cannot change a result.
_NEUTRAL = {
    "kindof.digest",
    "kindof.errors",
    "kindof.kernels",
    "kindof.parallel",
    "kindof.storage.skipped",
    "filelock",
    "xopen",
}
_NEUTRAL |= {"numba", "numpy", "pandas", "pyarrow"}
_DISTRIBUTIONS = {
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
    "bs4": "beautifulsoup4",
    "markdown_it": "markdown-it-py",
}
_JOINED_FOLDERS = 3
Definition = tuple[Path, str]  # a file, and a name in it


def module_file(module: str) -> Path:
    """Return the file of `kindof.corpus.parsed`, given `corpus.parsed`."""
    return PACKAGE.joinpath(*module.split(".")).with_suffix(".py")


@cache
def code_digests(*roots: Definition) -> dict[str, str]:
    """Return a digest for each file that the roots reach, and the version of each library."""
    texts: dict[str, list[str]] = defaultdict(list)
    versions: dict[str, str] = {}
    waiting, seen = list(roots), set(roots)
    while waiting:
        file, name = waiting.pop()
        label = str(file.relative_to(PACKAGE)) if file.is_relative_to(PACKAGE) else file.name
        text, reached, libraries = _module(file).definition(name)
        texts[label].append(text)
        versions |= {library: library_version(library) for library in libraries}
        waiting += reached - seen
        seen |= reached
    digests = {
        label: sha256("".join(sorted(found)).encode()).hexdigest()[:12] for label, found in texts.items()
    }
    return dict(sorted((digests | versions).items()))


def users_files(file: Path) -> set[Path]:
    """Return a user's file, with the modules and the data of theirs that it reaches as it is now."""
    found, waiting = set(), [file]
    while waiting:
        found.add(path := waiting.pop())
        reached = _Module(path).definition(EVERYTHING)[1] if path.suffix == ".py" else set()
        waiting += {each.resolve() for each, _ in reached if not each.is_relative_to(PACKAGE)} - found
    return found


@cache
def library_version(module: str) -> str:
    """Return the version of the installed distribution that provides a top-level module."""
    try:
        return metadata.version(_DISTRIBUTIONS.get(module, module))
    except metadata.PackageNotFoundError:
        providers = metadata.packages_distributions().get(module, []) if find_spec(module) else []
        return " ".join(map(metadata.version, providers)) or "absent"


class _Essence(ast.NodeTransformer):
    """Drops what cannot change a result."""

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return ast.Raise()

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        says = isinstance(node.value, ast.Call) and getattr(node.value.func, "id", "") in ("notice", "print")
        return None if says or isinstance(node.value, ast.Constant) else node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.annotation = ast.Constant(None)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit(self, node: ast.AST) -> Any:
        return node if isinstance(node, ast.expr) else super().visit(node)


class _Module:
    """A source file. One of the package's is followed by definition; a user's counts as a whole."""

    def __init__(self, file: Path) -> None:
        self.file, self.is_users = file, not file.is_relative_to(PACKAGE)
        self.statements: dict[str, list[ast.stmt]] = defaultdict(list)
        self.imports: dict[str, ast.stmt] = {}
        self.definition = cache(self._definition)
        for node in ast.parse(file.read_bytes(), file).body if file.suffix == ".py" else []:
            if isinstance(node, ast.Import | ast.ImportFrom) and not self.is_users:
                self.imports |= {(alias.asname or alias.name).partition(".")[0]: node for alias in node.names}
                continue
            targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
            names = [
                each.id for one in filter(None, targets) for each in ast.walk(one) if hasattr(each, "id")
            ]
            for name in [node.name] if hasattr(node, "name") else names or [""]:
                self.statements[name].append(node)

    def _definition(self, name: str) -> tuple[str, set[Definition], set[str]]:
        """Return the text of a definition, the others that it uses, and the libraries that it uses."""
        if self.file.suffix != ".py":
            return sha256(self.file.read_bytes()).hexdigest(), set(), set()
        names = list(self.statements) if name == EVERYTHING or self.is_users else [name, ""]
        written = [node for each in names for node in self.statements.get(each, [])]
        nodes = [node for node in map(_Essence().visit, written) if node]
        inner = [each for node in nodes for each in ast.walk(node)]
        used = {name, *(node.id for node in inner if isinstance(node, ast.Name))}
        reached = {(self.file, each) for each in used & self.statements.keys() if not self.is_users}
        texts = {
            node.value for node in inner if isinstance(node, ast.Constant) and isinstance(node.value, str)
        }
        reached |= {(file, EVERYTHING) for file in self._files_named(texts)}
        imports = [node for node in inner if isinstance(node, ast.Import | ast.ImportFrom)]
        wanted = [each for node in imports for each in _imported(node)]
        for alias in used & self.imports.keys():
            wanted += [each for each in _imported(self.imports[alias]) if each[0] == alias]
        libraries = set()
        for _, module, member in wanted:
            top = module.partition(".")[0]
            if module in _NEUTRAL or top in _NEUTRAL or top in sys.stdlib_module_names:
                continue
            files = self._sources(module, member)
            reached |= files
            if not files and top:
                libraries.add(top)
        return "".join(map(ast.dump, nodes)), reached, libraries

    def _files_named(self, texts: set[str]) -> Iterator[Path]:
        """Yield the files that strings name: a template or a word list, or a module that a user loads."""
        names = [text for text in texts if 0 < len(text) < 200 and text.isprintable()]
        folders = {self.file.parent}
        if self.is_users:
            folders.add(Path.cwd())
            for _ in range(_JOINED_FOLDERS):  # as in os.path.join("data", "weights.txt")
                below = (folder / name for folder in folders for name in names)
                folders |= {path.resolve() for path in below if path.is_dir()}
            names += [f"{name}.py" for name in names]
        else:
            names = [name for name in names if "." in name]
        yield from filter(Path.is_file, (folder / name for folder in folders for name in names))

    def _sources(self, module: str, member: str) -> set[Definition]:
        """Return where an import leads, unless that is an installed library."""
        if module.partition(".")[0] == "kindof":
            path = PACKAGE.parent.joinpath(*module.split("."))
            choices = [(path.with_suffix(".py"), member), (path / f"{member}.py", EVERYTHING)]
            return {choice for choice in choices if choice[0].is_file()}
        if not self.is_users:
            return set()
        parts = f"{module}.{member}".removesuffix(f".{EVERYTHING}").split(".")
        if module.startswith("."):
            level = len(module) - len(module.lstrip("."))
            root, parts = self.file.parents[level - 1], list(filter(None, parts))
        elif (spec := PathFinder.find_spec(parts[0], self._folders) or find_spec(parts[0])) is None:
            return set()
        else:
            root = Path(next(iter(spec.submodule_search_locations or [str(spec.origin)]))).parent
        if {"site-packages", "dist-packages"} & set(root.parts):
            return set()
        stems = [root.joinpath(*parts[: depth + 1]) for depth in range(len(parts))]
        files = [file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py")]
        return {(file, EVERYTHING) for file in files if file.is_file()}

    @cached_property
    def _folders(self) -> list[str]:
        """Return where a user's file may import from, with any folder that it might add to `sys.path`."""
        nodes = (each for found in self.statements.values() for node in found for each in ast.walk(node))
        texts = [
            node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        ]
        named = [text for text in texts if len(text) < 200 and text.isprintable()]
        return [str(folder / text) for text in ["", *named] for folder in (self.file.parent, Path.cwd())]


def _imported(node: Any) -> Iterator[tuple[str, str, str]]:
    """Yield the local name, the module and the member of each thing that a statement imports."""
    for alias in node.names:
        local = (alias.asname or alias.name).partition(".")[0]
        if isinstance(node, ast.Import):
            yield local, alias.name, EVERYTHING
        else:
            yield local, "." * node.level + (node.module or ""), alias.name


_module = cache(_Module)
