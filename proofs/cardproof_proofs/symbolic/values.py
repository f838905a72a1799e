"""Stand-ins for unknown values. Whatever one of them does not model fails the proof."""

import operator
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, Final, NoReturn

import z3

from cardproof_proofs.symbolic.paths import decide, give_up
from cardproof_spec.logic import And, Bool, If, Int, Not, Or

_BINARY: Final = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
_PROTOCOLS: Final = {
    "comparison": "eq ne lt le gt ge",
    "hashing": "hash",
    "the truth": "bool",
    "formatting": "str repr format bytes",
    "iteration": "iter next reversed",
    "the length": "len",
    "searching": "contains",
    "indexing": "getitem",
    "changing an item": "setitem delitem",
    "calling": "call",
    "copying": "reduce reduce_ex",
    "conversion": "index int float complex round trunc floor ceil",
    "this arithmetic": f"neg pos abs invert {_BINARY} r{_BINARY.replace(' ', ' r')}",
}


class StandIn:
    """An unknown value. Python's defaults, such as equality by identity, are all taken away."""

    stands_for: str
    """The real value's type, as `type_name` writes it."""
    fields: ClassVar[tuple[str, ...]] = ()
    """The attributes that proved code may read. The others are the stand-in's own."""

    def __init_subclass__(cls) -> None:
        cls.__hash__ = StandIn.__hash__  # type: ignore[method-assign]  # `__eq__` would unset it

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            give_up(f"`.{name}` of an unknown {self.stands_for} is not modelled")


def _unmodelled(protocol: str) -> Callable[..., NoReturn]:
    def method(self: StandIn, *operands: object) -> NoReturn:
        give_up(f"{protocol} of an unknown {self.stands_for} is not modelled")

    return method


for _protocol, _names in _PROTOCOLS.items():
    for _name in _names.split():
        setattr(StandIn, f"__{_name}__", _unmodelled(_protocol))


def type_name(value: object) -> str:
    """The exact type that a value has in an ordinary run. An empty tuple counts as one of cards."""
    if isinstance(value, StandIn):
        return value.stands_for
    if type(value) is tuple:
        return f"tuple[{' | '.join(sorted(set(map(type_name, value)))) or 'Card'}]"
    return "None" if value is None else type(value).__name__


def term_of(value: object) -> Any:
    """The Z3 term behind a stand-in; a plain `int` or `bool` stands for itself."""
    if isinstance(value, SymInt | SymBool):
        return value.term
    if not isinstance(value, int):
        give_up(f"{type_name(value)} is used with an unknown number, or as one")
    return value if isinstance(value, bool) else int(value)


def number_of(value: object) -> Int:
    term = term_of(value)
    return If(term, 1, 0) if isinstance(value, bool | SymBool) else term


def _truth(value: object) -> Bool:
    if not isinstance(value, bool | SymBool):
        give_up(f"{type_name(value)} is used with an unknown bool")
    return term_of(value)


def _arithmetic(operation: Callable[[Any, Any], Int]) -> Callable[[object, object], "SymInt"]:
    return lambda left, right: SymInt(operation(number_of(left), number_of(right)))


def _comparison(operation: Callable[[Any, Any], Bool]) -> Callable[[object, object], "SymBool"]:
    return lambda left, right: SymBool(operation(number_of(left), number_of(right)))


def _divisor(value: object) -> int:
    # Z3 and Python round the same way only for a positive divisor.
    if type(value) is not int or value <= 0:
        give_up("only division by a positive constant is modelled")
    return value


class SymBool(StandIn):
    """An unknown truth value. Testing it forks the path."""

    stands_for = "bool"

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


class SymInt(StandIn):
    """An unknown integer. Using it as an index forks the path once for each value it can have."""

    def __init__(self, term: Int, stands_for: str = "int") -> None:
        self.term, self.stands_for = term, stands_for

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(lambda right, left: left - right)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __eq__(self, other: object) -> SymBool:  # type: ignore[override]
        return SymBool(self.term == number_of(other))

    def __ne__(self, other: object) -> SymBool:  # type: ignore[override]
        return SymBool(Not(self.term == number_of(other)))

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
