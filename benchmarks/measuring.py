"""Solves each deal of one rule set, and then has each other solver do the same."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Protocol

from benchmarks.reference import VERDICTS_FILE, Known, known_answers
from benchmarks.runs import Effort, Run
from cardproof import canfield
from cardproof.canfield import Rules
from cardproof.solver.api import solve_without


class Peer(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str:
        """Its name, its settings and what its times cover."""

    @property
    def column(self) -> str:
        """What its columns in a CSV file begin with."""

    def run(self, rules: Rules, seed: int) -> Run: ...


@dataclass(slots=True)
class Measurements:
    rules: Rules
    peers: Sequence[Peer]
    ours: list[Run] = field(default_factory=list)
    theirs: dict[str, list[Run]] = field(default_factory=dict)
    """By the peer's name."""

    def add(self, seed: int, effort: Effort, without: Collection[str]) -> None:
        started = perf_counter()
        result = solve_without(
            canfield.deal(seed=seed, rules=self.rules), without, **effort._asdict()
        )
        self.ours.append(
            Run(
                seconds=perf_counter() - started,
                seed=seed,
                verdict=result.verdict,
                states=result.states,
                method=result.method,
                foundation_cards=result.foundation_cards,
                best_proved=result.best_proved,
            )
        )
        for peer in self.peers:
            self.theirs.setdefault(peer.name, []).append(peer.run(self.rules, seed))

    def witnesses(self) -> Iterator[tuple[str, dict[int, Known]]]:
        """Each source of answers to compare ours with, and its answers by seed."""
        yield VERDICTS_FILE.name, known_answers(self.rules)
        for name, runs in self.theirs.items():
            yield name, {run.seed: Known.from_run(run) for run in runs}

    def rows(self) -> Iterator[dict[str, object]]:
        for index, ours in enumerate(self.ours):
            row: dict[str, object] = {
                "seed": ours.seed,
                "verdict": ours.verdict,
                "seconds": f"{ours.seconds:.6f}",
                "states": ours.states,
                "method": ours.method,
                "foundation_cards": ours.foundation_cards,
                "best_proved": ours.best_proved,
            }
            for peer in self.peers:
                theirs = self.theirs[peer.name][index]
                row[f"{peer.column}_verdict"] = theirs.verdict
                row[f"{peer.column}_seconds"] = round(theirs.seconds, 6)
            yield row
