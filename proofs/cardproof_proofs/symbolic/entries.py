"""Checks that the rest of the engine calls a proved module only by the functions that are proved.

A helper that is right when a proved function calls it may be wrong when something else does.
"""

import ast
from collections.abc import Collection, Iterator
from importlib.util import resolve_name
from pathlib import Path

from cardproof_proofs.symbolic.paths import give_up
from cardproof_proofs.symbolic.places import place


def check_entries(module: str, allowed: Collection[str], root: Path) -> None:
    """`root` is the folder of the module's top package, and `allowed` what may be taken from it."""
    stem = module.rpartition(".")[2]
    for file in sorted(root.rglob("*.py")):
        if stem.encode() in (source := file.read_bytes()):
            package = ".".join(file.parent.relative_to(root.parent).parts)
            for line, name in _names_taken(ast.parse(source), module, package, root):
                if name not in allowed:
                    cause = f"`{name}` is not a proved entry point of {module}"
                    give_up(cause, place(str(file), line))


def _names_taken(
    tree: ast.Module, module: str, package: str, root: Path
) -> Iterator[tuple[int, str]]:
    """Each use of the module. One that does not name a single member is given as it is written."""
    stem, means_a_namesake = module.rpartition(".")[2], []
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(source, names, level):
                source = resolve_name("." * level + (source or ""), package)
                if source == module:
                    yield from ((node.lineno, each.name) for each in names)
                is_a_namesake = f"{source}.{stem}" != module and (
                    root.parent.joinpath(*source.split("."), f"{stem}.py").exists()
                )
                for each in (it for it in names if it.name == stem):
                    if not each.asname:
                        means_a_namesake.append(is_a_namesake)
                    elif not is_a_namesake:
                        yield node.lineno, ast.unparse(each)
            case ast.Attribute(_, name) if name == stem:
                yield node.lineno, ast.unparse(node)
            case ast.alias(name) | ast.Constant(str(name)) if name.endswith(f".{stem}"):
                yield node.lineno, name
            case ast.Constant(str(name)) if name == stem:
                yield node.lineno, name
    if means_a_namesake and all(means_a_namesake):
        return
    members = {each.value: each.attr for each in ast.walk(tree) if isinstance(each, ast.Attribute)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id == stem:
            yield node.lineno, members.get(node, node.id)
