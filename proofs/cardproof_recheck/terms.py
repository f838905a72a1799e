"""Terms in SMT-LIB's words. Each states its sort, and the solver confirms that in every query."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Final

_SORT: Final = re.compile(r"Bool|Int|\(_ BitVec \d+\)|\(Array Int Int\)")
_OPERATOR: Final = re.compile(
    r"""true|false|and|or|not|=>|xor|=|distinct|ite|[-+*]|div|mod|[<>]=?|select|store|concat
    | bv(and|or|xor|not|neg|add|sub|shl|lshr|ult|ule) | \(_\ (extract\ \d+|zero_extend)\ \d+\)
    | \(as\ const\ \(Array\ Int\ Int\)\) | \d+ | \(-\ \d+\) | \#x[0-9a-f]+ | \#b[01]+
    | \|[ -{]+\|""",
    re.VERBOSE | re.ASCII,
)
SYMBOL, VARIABLE, DEFINED = "|", "|?", "|$"  # how their operators begin


class Wrong(Exception):
    """The derivation does not show what it should."""


@dataclass(frozen=True, eq=False)
class Term:
    operator: str
    sort: str
    arguments: tuple["Term", ...]

    @property
    def signature(self) -> tuple[str, ...]:
        return self.operator, *(each.sort for each in self.arguments), self.sort

    @property
    def is_variable(self) -> bool:
        return self.operator.startswith(VARIABLE)


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Wrong(reason)


@cache
def term(operator: str, sort: str, *arguments: Term) -> Term:
    """Equal terms are one object."""
    require(_OPERATOR.fullmatch(operator) and _SORT.fullmatch(sort), "a term is not allowed")
    require(not (arguments and operator.startswith(VARIABLE)), "a variable has arguments")
    return Term(operator, sort, arguments)


def formula(operator: str, *arguments: Term) -> Term:
    return term(operator, "Bool", *arguments)


def parts(*roots: Term) -> list[Term]:
    """Each once, and after its arguments."""
    found: dict[Term, None] = {}

    def visit(part: Term) -> None:
        if part not in found:
            for argument in part.arguments:
                visit(argument)
            found[part] = None

    for root in roots:
        visit(root)
    return list(found)


def rewritten(root: Term, rule: Callable[[Term], Term]) -> Term:
    """With the rule applied to each part, from the inside out."""
    new: dict[Term, Term] = {}
    for part in parts(root):
        new[part] = rule(term(part.operator, part.sort, *(new[each] for each in part.arguments)))
    return new[root]


def substituted(root: Term, values: Mapping[Term, Term]) -> Term:
    for old, new in values.items():
        require(old.is_variable and old.sort == new.sort, "a variable takes a term of its sort")
    return rewritten(root, lambda part: values.get(part, part))


def as_smtlib(query: Term) -> str:
    """No name from the file goes into the script."""
    names: dict[object, str] = {}
    lines = ["(set-logic QF_AUFBVLIA)"]
    for part in parts(query):
        head = part.operator
        if head.startswith(SYMBOL):
            if part.signature not in names:
                names[part.signature], domain = f"f{len(names)}", " ".join(part.signature[1:-1])
                lines.append(f"(declare-fun {names[part.signature]} ({domain}) {part.sort})")
            head = names[part.signature]
        given = [it.operator if it.operator.isdigit() else names[it] for it in part.arguments]
        call = f"({head} {' '.join(given)})" if given else head
        names[part] = f"t{len(names)}"
        lines.append(f"(define-fun {names[part]} () {part.sort} {call})")
    return "\n".join([*lines, f"(assert {names[query]})", "(check-sat)"])
