"""Connectives that take Z3 terms and Python values alike.

Given only Python values they compute one, so the formulas that Z3 reasons about also run as an
ordinary, fast program. Arithmetic and comparisons need no help: both kinds have the operators.
"""

from collections.abc import Sequence
from typing import TypeAlias

import z3

Int: TypeAlias = int | z3.ArithRef
Bool: TypeAlias = bool | z3.BoolRef


def And(*parts: Bool) -> Bool:
    if any(part is False for part in parts):
        return False
    open_parts = [part for part in parts if part is not True]
    if len(open_parts) > 1:
        return z3.And(open_parts)
    return open_parts[0] if open_parts else True


def Or(*parts: Bool) -> Bool:
    if any(part is True for part in parts):
        return True
    open_parts = [part for part in parts if part is not False]
    if len(open_parts) > 1:
        return z3.Or(open_parts)
    return open_parts[0] if open_parts else False


def Not(part: Bool) -> Bool:
    return not part if isinstance(part, bool) else z3.Not(part)


def Implies(premise: Bool, conclusion: Bool) -> Bool:
    return Or(Not(premise), conclusion)


def Iff(left: Bool, right: Bool) -> Bool:
    return left == right


def If(condition: Bool, then: Int, otherwise: Int) -> Int:
    """A choice between two numbers. `Either` chooses between formulas."""
    if isinstance(condition, bool):
        return then if condition else otherwise
    return z3.If(condition, then, otherwise)


def Either(condition: Bool, then: Bool, otherwise: Bool) -> Bool:
    if isinstance(condition, bool):
        return then if condition else otherwise
    return z3.If(condition, then, otherwise)


def Min(left: Int, right: Int) -> Int:
    return If(left <= right, left, right)


def Between(low: Int, value: Int, high: Int) -> Bool:
    """`low <= value <= high`, which Python cannot chain for terms."""
    return And(low <= value, value <= high)


def Pick(options: Sequence[Int], index: Int) -> Int:
    """`options[index]`, or the last option for an index out of range."""
    if isinstance(index, int):
        return options[index if 0 <= index < len(options) else -1]
    chosen = options[-1]
    for place in reversed(range(len(options) - 1)):
        chosen = If(index == place, options[place], chosen)
    return chosen
