"""The files that a theorem trusts, with their numbers of lines."""

import ast
import re
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Final, NamedTuple

from cardproof_proofs import statement
from cardproof_proofs.logic.claims import Theorem

_ROOTS: Final = {
    "cardproof": "engine",
    "cardproof_spec": "spec",
    "cardproof_proofs": "proofs",
    "cardproof_recheck": "proofs",
}


class Trust(NamedTuple):
    """Each has paths as they are in a checkout."""

    files: dict[str, int]
    """For a headline, once its derivation has been rechecked."""
    without_recheck: dict[str, int]
    """Trusted in place of the recheck, where only `cardproof-prove` is run."""


def trusted_by(theorems: Iterable[Theorem]) -> Trust:
    """Only a headline has a list. Any other trusts those of its group, and all that it imports."""
    files: set[str] = set()
    runner = set(_expanded(statement.RUNNER))
    for theorem in theorems:
        if headline := statement.HEADLINES.get(theorem.name):
            lists = [statement.RECHECK, headline.trusts]
        else:
            group = theorem.name.partition(".")[0] + "."
            lists = [
                it.trusts for name, it in statement.HEADLINES.items() if name.startswith(group)
            ]
            module = theorem.statement.__module__
            is_own = module.partition(".")[0] not in _ROOTS
            files |= runner | _with_imports("cardproof_proofs.api" if is_own else module)
        files.update(*map(_expanded, [statement.EVERY_HEADLINE_TRUSTS, *lists]))
    return Trust(_with_lines(files), _with_lines(runner - files))


def imports_of(file: str) -> set[str]:
    """The files of the project that one imports by name."""
    modules = set()
    for node in ast.walk(ast.parse(_located(file).read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module:
            modules |= {node.module, *(f"{node.module}.{each.name}" for each in node.names)}
    files = {module.replace(".", "/") + ".py" for module in modules}
    return {each for each in files if each.partition("/")[0] in _ROOTS and _located(each).exists()}


def _with_imports(module: str) -> set[str]:
    """Within the spec and the proofs. The engine is what they are about."""
    found, waiting = set(), {module.replace(".", "/") + ".py"}
    while waiting:
        found.add(file := waiting.pop())
        waiting |= {it for it in imports_of(file) - found if not it.startswith("cardproof/")}
    return found


def _expanded(paths: str) -> Iterator[str]:
    """`{a,b}` stands for each of the two, as in a shell."""
    for path in paths.split():
        if choice := re.search(r"\{(.*?)\}", path):
            for each in choice[1].split(","):
                yield from _expanded(path.replace(choice[0], each, 1))
        else:
            yield path


def _located(file: str) -> Path:
    package, _, rest = file.partition("/")
    found = find_spec(package)
    assert found is not None and found.origin is not None
    return Path(found.origin).parent / rest


def _with_lines(files: Iterable[str]) -> dict[str, int]:
    lines = {file: len(_located(file).read_bytes().splitlines()) for file in files}
    return dict(sorted((f"{_ROOTS[it.partition('/')[0]]}/{it}", n) for it, n in lines.items()))
