"""Runs a file of theorems. Whatever is wrong with it becomes one line, with its place."""

import inspect
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Final

from cardproof.errors import CardproofError, InvalidInputError
from cardproof.files import read_bytes
from cardproof_proofs.logic.claims import Derived, Theorem
from cardproof_proofs.logic.terms import Unprovable
from cardproof_proofs.own.statements import declared

_MOST_BYTES: Final = 2**24


def names_a_file(name: str) -> bool:
    path = name.partition("::")[0]
    return path.lower().endswith(".py") or bool(os.path.dirname(path))


@cache
def theorems_in(path: str) -> dict[str, Theorem]:
    """By name. Each has been stated once, so that a mistake shows before anything is proved."""
    already = len(declared)
    module = _run(path)
    found: dict[str, Theorem] = {}
    for each in vars(module).values():
        is_own = isinstance(each, Theorem) and each.statement.__module__ == module.__name__
        if is_own and found.setdefault(each.name, each) is not each:
            raise _at(path, each, "another theorem has the same name")
    for each in declared[already:]:
        if each.statement.__module__ == module.__name__ and found.get(each.name) is not each:
            raise _at(path, each, "its name is used again, or it is not at the file's top level")
    if not found:
        raise InvalidInputError(
            f"{path} has no function marked @theorem, @by_induction or @false_claim"
        )
    for each in found.values():
        with _reported(path, each):
            each.statement.fact if isinstance(each, Derived) else list(each.claims())
    return found


def _run(path: str) -> ModuleType:
    source = read_bytes(path, most_bytes=_MOST_BYTES)
    # What follows `theorems.` in a module's name is the topic of its theorems.
    module = ModuleType("own_theorems." + re.sub(r"\W", "_", Path(path).stem))
    module.__file__ = path
    sys.modules[module.__name__] = module
    sys.path.append(os.path.dirname(os.path.realpath(path)))  # last, so that it shadows nothing
    with _reported(path):
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


@contextmanager
def _reported(path: str, theorem: Theorem | None = None) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):  # a print must not spoil the report
            yield
    except (Exception, SystemExit, Unprovable) as error:
        frames = walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == path]
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, CardproofError):
            cause = str(error)
        elif isinstance(error, SyntaxError) and error.filename == path:
            lines, cause = [error.lineno or 1], f"{type(error).__name__}: {error.msg}"
        if theorem and not lines:
            raise _at(path, theorem, cause) from None
        raise InvalidInputError(f"{path}:{lines[-1] if lines else 1}: {cause}") from None


def _at(path: str, theorem: Theorem, cause: str) -> InvalidInputError:
    function = inspect.unwrap(theorem.statement)
    line = function.__code__.co_firstlineno
    return InvalidInputError(f"{path}:{line}: {function.__name__}: {cause}")
