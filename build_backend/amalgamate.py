"""Joins the compiled modules into one Cython source, so that calls between them are C calls.

Each module is copied line for line, so errors and tracebacks name the right line. Three
kinds of statement change. Imports from another compiled module go. Integer constants
(`NAME: Final = 3`) become C constants, which code can read without the GIL. And the import of
a whole module (`from veldheer.board import explain`) waits until the module is used.
"""

import ast
from pathlib import Path

# Each comes after the modules that it imports.
COMPILED = (
    "core.buffers",
    "core.cellset",
    "core.steps",
    "core.tables",
    "core.position",
    "core.changes",
    "core.attacks",
    "core.phases",
    "core.make",
    "core.moves",
    "core.declaration",
    "core.generate",
    "core.endings",
    "core.blockade",
    "core.winnable",
    "core.perft",
    "core.setup",
    "core.evaluation.features",
    "core.evaluation.network",
    "core.evaluation.sparse",
    "core.evaluation.derived",
    "core.evaluation.evaluate",
    "core.search.exchange",
    "core.search.transpositions",
    "core.search.history",
    "core.search.corrections",
    "core.search.state",
    "core.search.quiet_gain",
    "core.search.ordering",
    "core.search.quiescence",
    "core.search.pruning",
    "core.search.alpha_beta",
    "core.search.searcher",
    "board.span",
    "board.move",
    "board.turns",
    "board.san",
    "board.board",
    "records.limits",
    "records.pgn.tokens",
    "records.pgn.cursor",
    "records.pgn.tag_scan",
    "records.pgn.result_scan",
    "records.pgn.scanner",
    "records.node",
    "records.pgn.replay",
    "records.pgn.interpret",
    "records.pgn.stream",
)
# Stays an ordinary module, but its constants size the C arrays.
LIMITS = "rules.limits"


def amalgamate(package: Path, folder: Path) -> Path:
    """Write the joined source into `folder`, and return its main file."""
    constants: dict[str, int] = {}
    _define_constants(ast.parse(_read(package, LIMITS)), constants)
    includes = []
    owners: dict[str, str] = {}
    for module in COMPILED:
        source = _read(package, module)
        tree = ast.parse(source)
        _claim_names(module, tree, owners)
        _define_constants(tree, constants)
        lines = source.splitlines()
        for node in tree.body:
            lazy_imports = _lazy_imports(node, package)
            if _is_internal_import(node) or _is_constant(node) or lazy_imports:
                for index in range(node.lineno - 1, node.end_lineno or node.lineno):
                    lines[index] = ""
                lines[node.lineno - 1] = "; ".join(lazy_imports)
        copy = folder / f"{module.replace('.', '/')}.py"
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text("\n".join(lines) + "\n", encoding="utf-8")
        includes.append(f'include "{copy.relative_to(folder).as_posix()}"')

    main = folder / "_native.pyx"
    main_lines = [
        "import sys",
        "from veldheer.lazy import LazyModule",
        "cdef enum:",
        *(f"    {name} = {value}" for name, value in constants.items()),
        f"globals().update({constants!r})",
        # The extension answers to each module's name, so other code imports them as usual.
        *(f'sys.modules["veldheer.{module}"] = sys.modules[__name__]' for module in COMPILED),
        *includes,
    ]
    main.write_text("\n".join(main_lines) + "\n", encoding="utf-8")
    return main


def _read(package: Path, module: str) -> str:
    return (package / f"{module.replace('.', '/')}.py").read_text(encoding="utf-8")


def _is_internal_import(node: ast.stmt) -> bool:
    names = {f"veldheer.{module}" for module in (*COMPILED, LIMITS, "core.hot")}
    return isinstance(node, ast.ImportFrom) and node.module in {*names, "__future__"}


def _lazy_imports(node: ast.stmt, package: Path) -> list[str]:
    if not (isinstance(node, ast.ImportFrom) and (node.module or "").startswith("veldheer.")):
        return []
    if not package.parent.joinpath(*(node.module or "").split(".")).is_dir():
        return []
    return [f'{name.name} = LazyModule("{node.module}.{name.name}")' for name in node.names]


def _is_constant(node: ast.stmt) -> bool:
    return isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "Final"


def _define_constants(tree: ast.Module, constants: dict[str, int]) -> None:
    """A constant may be worked out from earlier ones."""
    for node in tree.body:
        match node:
            case ast.AnnAssign(ast.Name(name), _, ast.expr() as value) if _is_constant(node):
                constants[name] = eval(ast.unparse(value), dict(constants))


def _claim_names(module: str, tree: ast.Module, owners: dict[str, str]) -> None:
    """The modules share one namespace, where a second definition would replace the first."""
    for node in tree.body:
        match node:
            case (
                ast.FunctionDef(name)
                | ast.ClassDef(name)
                | ast.AnnAssign(ast.Name(name))
                | ast.Assign([ast.Name(name)])
            ):
                if owners.setdefault(name, module) != module:
                    raise SystemExit(f"{module} and {owners[name]} both define {name}")
