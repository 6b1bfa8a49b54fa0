"""Imports run one way, as docs/architecture.md draws them."""

import ast
from pathlib import Path

import kindof

PACKAGE = Path(kindof.__file__).parent
# Each part may import only from those before it.
ORDER = (
    *("errors", "progress", "files", "parallel", "compiling", "store", "cache", "arrays", "sparse", "tables"),
    *("language", "corpus", "evidence", "taxonomy", "starter", "indexing", "voters", "decide"),
    *("decisions", "sources", "workbench", "api", "review", "evaluation", "web", "__init__", "cli"),
)


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported(path):
    """Dotted names, with those imported inside functions, for type checking, or by `import_module`."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                assert not level, f"{path} has a relative import"
                yield from (f"{module}.{alias.name}" for alias in names)
            case ast.Call(func=ast.Name(id="import_module"), args=[ast.Constant(value=name)]):
                yield name


def parts_used(path):
    for name in imported(path):
        package, part, *_ = *name.split("."), ""
        if package == "kindof":
            yield part if part in ORDER else "__init__"


def test_every_part_has_a_place():
    assert set(map(part_of, PACKAGE.rglob("*.py"))) == set(ORDER)


def test_imports_run_one_way():
    upward = {
        (path.relative_to(PACKAGE).as_posix(), used)
        for path in PACKAGE.rglob("*.py")
        for used in parts_used(path)
        if ORDER.index(used) > ORDER.index(part_of(path))
    }
    assert not upward
