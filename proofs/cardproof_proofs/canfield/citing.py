"""Chooses the facts about a play that a goal needs. None of this is trusted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardproof_proofs.canfield.any_play import Step, by_kind, uses_at, with_step
from cardproof_proofs.canfield.symbols import AT, KIND, KINDS, ZONE, has_move, is_in_play
from cardproof_proofs.logic.kernel import Fact, substituted
from cardproof_proofs.logic.tactics import Lemma, prove
from cardproof_spec.logic import And, Bool, Implies, Int, Or


def at_all_times(
    time: Int, claim: Bool, by: Iterable[Fact], also: Iterable[Mapping[Any, Any]] = ()
) -> Fact:
    """Induction along the play. `by` shows that the claim starts true and that a move keeps it."""
    back = {time: time - 1}
    earlier = [{name: substituted(value, back) for name, value in each.items()} for each in also]
    cites = [each for fact in by for each in (fact.at(back), fact.at({time: 0}))]
    given = [back | values for values in ({}, *earlier)]
    return prove(Implies(is_in_play(time), claim), cites, measure=[time], given=given)


@dataclass(frozen=True)
class Citing:
    """The lemmas of a play, under any rules or under the original ones."""

    setting: Lemma
    steps: Sequence[Step]
    sizes_are_valid: Lemma
    card_is_somewhere: Lemma
    slot_is_valid: Lemma

    def with_validity(self, time: Int, goal: Bool, by: Iterable[Fact] = ()) -> list[Fact]:
        """`by`, and the invariant at each card and slot that is mentioned at that time."""
        facts = [*by, self.setting(), self.sizes_are_valid(time)]
        facts += [self.card_is_somewhere(time, *rest) for rest in uses_at(time, ZONE, goal, *facts)]
        return facts + [self.slot_is_valid(time, *rest) for rest in uses_at(time, AT, goal, *facts)]

    def of_any_table(self, time: Int, claim: Bool, by: Iterable[Fact] = ()) -> Fact:
        """Prove a claim about the table at any time, from its validity and that of the first."""
        goal = Implies(is_in_play(time), claim)
        return prove(goal, self.with_validity(0, goal, self.with_validity(time, goal, by)))

    def of_any_move(
        self, time: Int, claim: Bool, by: Iterable[Fact] = (), kinds: range = KINDS
    ) -> Fact:
        """Prove a claim about the tables at `time` and `time + 1`, for a move of these kinds."""
        cites, cases = list(by), []
        for kind in kinds:
            goal = Implies(And(has_move(time), KIND(time) == kind), claim)
            moved = with_step(time, kind, goal, cites, steps=self.steps, setting=self.setting)
            cases.append(prove(goal, self.with_validity(time, goal, moved)))
        is_one = True if kinds == KINDS else Or(*(KIND(time) == kind for kind in kinds))
        return by_kind(time, Implies(is_one, claim), cases)
