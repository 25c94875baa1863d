"""Write docs/api.md from the public names' docstrings: `python start.py tool python docs/make_api.py`."""

import ast
import importlib
import re
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

TARGET = Path(__file__).with_name("api.md")
MODULES = (
    "foldlab",
    "foldlab.catalog",
    "foldlab.values",
    "foldlab.values.blocks",
    "foldlab.explain",
    "foldlab.testing",
    "foldlab_operators.learners.adapter",
    "foldlab_operators.validation.adapter",
)
INTRODUCTION = """# API reference

Generated from the docstrings by `docs/make_api.py`. These names are public; all others may change in any release.
The examples run as tests, beside `task.xml`, a cross-validated Naive Bayes. For a walk through them, see
[Command line and Python](command-line.md) and [Writing an operator](writing-operators.md)."""

Documented = tuple[ast.stmt, str]


def documented(body: list[ast.stmt]) -> dict[str, Documented]:
    """The public definitions in a module or a class, each with its docstring. A variable's follows it."""
    found = {}
    for node, after in pairwise([*body, None]):
        match node, after:
            case ast.FunctionDef() | ast.ClassDef(), _:
                found[node.name] = node, ast.get_docstring(node) or ""
            case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)), _:
                text = after.value if isinstance(after, ast.Expr) else None
                found[name] = node, text.value if isinstance(text, ast.Constant) else ""
    return {name: each for name, each in found.items() if name[0] != "_" or name == "__getitem__"}


def source(module: str) -> ast.Module:
    return ast.parse(Path(find_spec(module).origin).read_bytes())


def definition(module: str, name: str) -> Documented:
    """Follow imports to where a name is defined."""
    body = source(module).body
    for node in body:
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names):
            return definition(node.module, name)
    return documented(body)[name]


def signature(node: ast.stmt) -> str:
    match node:
        case ast.ClassDef():
            bases = [ast.unparse(base) for base in node.bases]
            return f"class {node.name}" + f"({', '.join(bases)})" * bool(bases)
        case ast.FunctionDef():
            if any("property" in ast.unparse(each) for each in node.decorator_list):
                return f"{node.name}: {ast.unparse(node.returns)}"
            arguments = re.sub(r"^(self|cls)(, |$)", "", ast.unparse(node.args))
            return f"{node.name}({arguments}) -> {ast.unparse(node.returns)}"
        case ast.AnnAssign():
            return f"{node.target.id}: {ast.unparse(node.annotation)}"
    return node.targets[0].id


def markdown(docstring: str) -> Iterator[str]:
    for part in filter(None, docstring.split("\n\n")):
        heading, _newline, rest = part.partition("\n")
        if part.startswith((">>>", "    ")):
            yield f"```python\n{part}\n```"
        elif heading in ("Args:", "Attributes:"):
            yield re.sub(r"(?m)^    (\S[^:]*):", r"- `\1`:", rest)
        else:
            yield " ".join(part.split())


def entry(node: ast.stmt, docstring: str) -> Iterator[str]:
    yield f"### `{signature(node)}`"
    yield from markdown(docstring)
    for member, text in documented(node.body).values() if isinstance(node, ast.ClassDef) else ():
        overrides = isinstance(member, ast.Assign) and signature(member).islower()
        if not text and (overrides or isinstance(member, ast.FunctionDef)):
            continue
        first, *rest = [*markdown(text)] or [""]
        yield f"- `{signature(member)}`" + f": {first}" * bool(first)
        yield from (re.sub(r"(?m)^", "  ", part) for part in rest)


def reference() -> str:
    parts = [INTRODUCTION]
    for module in MODULES:
        parts += [f"## `{module}`", *markdown(ast.get_docstring(source(module)))]
        for name in getattr(importlib.import_module(module), "__all__", None) or documented(
            source(module).body
        ):
            parts += entry(*definition(module, name))
    return re.sub(r"(?m)^(- .*)\n\n(?=- )", r"\1\n", "\n\n".join(parts)) + "\n"


if __name__ == "__main__":
    TARGET.write_text(reference(), encoding="utf-8", newline="\n")
