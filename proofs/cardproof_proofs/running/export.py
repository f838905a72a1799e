"""Writes a derivation as text, for `cardproof-recheck`. See docs/programmers/formats.md."""

import json
from collections.abc import Iterable
from pathlib import Path

from cardproof import __version__
from cardproof.files import atomic_writer
from cardproof_proofs.logic import kernel
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.terms import Node, Term, below, node_of
from cardproof_recheck.cli import FORMAT, VERSION


def export(name: str, fact: Fact, folder: Path) -> list[Fact]:
    """Gives the steps that it wrote."""
    while fact.rule == "instantiate" and not any(fact.instances):
        (fact,) = fact.cites  # a theorem is a copy of its last step
    steps, terms = kernel.steps_of(fact), _Terms()
    numbers = {step: number for number, step in enumerate(steps, start=1)}
    lines = [
        {"step": number, "rule": step.rule, "by": [numbers[each] for each in step.cites]}
        | _fields(step, terms)
        for step, number in numbers.items()
    ]
    assumed = below(*(node_of(step.formula) for step in steps if step.rule == "assume"))
    symbols = {node.operator for node in assumed}
    example = [each for each in kernel.examples.values() if node_of(each.use).operator in symbols]
    about = {
        "format": FORMAT,
        "version": VERSION,
        "cardproof": __version__,
        "theorem": name,
        "claim": terms.number(fact.formula),
        "example": [list(map(terms.number, each)) for each in example],
    }
    _write(folder / "terms.jsonl", terms.lines)
    _write(folder / "steps.jsonl", lines)
    _write(folder / "theorem.json", [about])
    return steps


class _Terms:
    """Numbers each distinct term."""

    def __init__(self) -> None:
        self.lines: list[list[object]] = []
        self._numbers: dict[Node, int] = {}

    def number(self, term: Term) -> int:
        if (root := node_of(term)) not in self._numbers:
            for node in below(root):
                if node not in self._numbers:
                    self._numbers[node] = len(self.lines) + 1
                    arguments = (self._numbers[each] for each in node.arguments)
                    self.lines.append([self._numbers[node], node.operator, node.sort, *arguments])
        return self._numbers[root]


def _fields(step: Fact, terms: _Terms) -> dict[str, object]:
    """What its rule is given. The recheck works out the rest."""
    measure = list(map(terms.number, step.measure))
    instances = [[list(map(terms.number, pair)) for pair in each] for each in step.instances]
    if step.rule == "instantiate":
        return {"instances": instances}
    if step.rule == "discharge":
        return {"premise": terms.number(step.formula.arg(0))}
    if step.rule == "define":
        call, body = map(terms.number, step.formula.children())
        return {"call": call, "body": body, "measure": measure}
    induction = {"measure": measure, "instances": instances} if step.rule == "prove" else {}
    return {"formula": terms.number(step.formula), **induction, "note": step.label}


def _write(file: Path, lines: Iterable[object]) -> None:
    with atomic_writer(file) as written:
        written.write("".join(json.dumps(each) + "\n" for each in lines).encode())
