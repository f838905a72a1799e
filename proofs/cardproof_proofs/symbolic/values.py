"""Stand-ins for `int` and `bool`. An operation that they lack raises, and so fails the proof."""

import operator
from collections.abc import Callable
from itertools import count
from typing import Any

import z3

from cardproof_proofs.symbolic.paths import decide
from cardproof_spec.logic import And, Bool, If, Int, Not, Or


def term_of(value: object) -> Any:
    """The Z3 term behind a stand-in; a plain `int` or `bool` stands for itself."""
    if isinstance(value, SymInt | SymBool):
        return value.term
    if isinstance(value, int):
        return value if isinstance(value, bool) else int(value)
    raise TypeError(f"{type(value).__name__} is not a number or a truth value")


def _number(value: object) -> Int:
    term = term_of(value)
    return If(term, 1, 0) if isinstance(value, bool | SymBool) else term


def _truth(value: object) -> Bool:
    if not isinstance(value, bool | SymBool):
        raise TypeError(f"{type(value).__name__} is not a truth value")
    return term_of(value)


def _arithmetic(operation: Callable[[Any, Any], Int]) -> Callable[[object, object], "SymInt"]:
    return lambda left, right: SymInt(operation(_number(left), _number(right)))


def _comparison(operation: Callable[[Any, Any], Bool]) -> Callable[[object, object], "SymBool"]:
    return lambda left, right: SymBool(operation(_number(left), _number(right)))


def _divisor(value: object) -> int:
    # Z3 and Python round the same way only for a positive divisor.
    if not isinstance(value, int) or value <= 0:
        raise TypeError("only division by a positive constant is supported")
    return value


class SymBool:
    """An unknown truth value. Testing it forks the path."""

    def __init__(self, term: Bool) -> None:
        self.term = term

    def __bool__(self) -> bool:
        return decide(self.term)

    def __eq__(self, other: object) -> "SymBool":  # type: ignore[override]
        return SymBool(self.term == _truth(other))

    def __ne__(self, other: object) -> "SymBool":  # type: ignore[override]
        return SymBool(Not(self.term == _truth(other)))

    def __and__(self, other: object) -> "SymBool":
        return SymBool(And(self.term, _truth(other)))

    def __or__(self, other: object) -> "SymBool":
        return SymBool(Or(self.term, _truth(other)))

    __rand__, __ror__ = __and__, __or__


class SymInt:
    """An unknown integer. Using it as an index forks the path once for each value it can have."""

    def __init__(self, term: Int) -> None:
        self.term = term

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(lambda right, left: left - right)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __eq__(self, other: object) -> SymBool:  # type: ignore[override]
        return SymBool(other is not None and self.term == _number(other))

    def __ne__(self, other: object) -> SymBool:  # type: ignore[override]
        return SymBool(Not((self == other).term))

    def __neg__(self) -> "SymInt":
        return SymInt(-self.term)

    def __abs__(self) -> "SymInt":
        return SymInt(If(self.term < 0, -self.term, self.term))

    def __mod__(self, other: int) -> "SymInt":
        return SymInt(self.term % _divisor(other))

    def __floordiv__(self, other: int) -> "SymInt":
        term: Any = self.term
        return SymInt(term / _divisor(other) if z3.is_expr(term) else term // _divisor(other))

    def __bool__(self) -> bool:
        return decide(self.term != 0)

    def __index__(self) -> int:
        values = (value for size in count() for value in (size, -size - 1))
        return next(value for value in values if decide(self.term == value))
