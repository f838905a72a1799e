"""Games that Z3 finds, from a new table, and their replay on the engine."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Final
from unittest.mock import patch

from cardproof import burt
from cardproof.burt import transition
from cardproof.words import dollars
from cardproof_proofs.burt.bridge import agrees, perform
from cardproof_proofs.burt.unknowns import action_in_words, any_action, chosen_action
from cardproof_proofs.logic.claims import Claim, Example
from cardproof_proofs.running.queries import ask
from cardproof_spec.burt.cards import is_card, points
from cardproof_spec.burt.play import Step
from cardproof_spec.burt.table import BET, DEAL, Action, Rules, Table
from cardproof_spec.logic import And, Bool, If, Not, Or

Property = Callable[[Step], Bool]

_STEPS_IN_A_HAND: Final = 8
_CHOICE_COMES_AT: Final = 5


class ReplayError(Exception):
    """The engine does not do what a trace of the spec says."""


class Search:
    """Every way to play the next hand, after the actions so far."""

    def __init__(self, rules: Rules, so_far: Sequence[Action] = ()) -> None:
        self.rules, self.so_far = rules, so_far
        table = Table()
        for action in so_far:
            table = Step(rules, table, action).after
        self.steps: list[Step] = []
        for number in range(_STEPS_IN_A_HAND):
            action = any_action(f"step{number}")
            if number != _CHOICE_COMES_AT:
                action = Action(DEAL if number else BET, action.what)
            self.steps.append(Step(rules, table, action))
            table = self.steps[-1].after

    def reaches(self, wanted: Property) -> list[Bool]:
        """For each step: it and all before it are legal, and it has the property."""
        legal = accumulate((step.is_legal for step in self.steps), And)
        return [
            And(is_legal, wanted(step)) for is_legal, step in zip(legal, self.steps, strict=True)
        ]

    def actions(self, example: Example, reached: Sequence[Bool]) -> list[Action]:
        length = 1 + next(number for number, each in enumerate(reached) if example.truth(each))
        found = (chosen_action(example, step.action) for step in self.steps[:length])
        return [*self.so_far, *found]


def lead_up(rules: Rules, hands: Sequence[Property]) -> list[Action]:
    """The start of a game: for each property, Z3 finds a hand whose last step has it.

    One query for ten hands is too slow, so a long trace is found a hand at a time.
    """
    actions: list[Action] = []
    for wanted in hands:
        search = Search(rules, actions)
        reached = search.reaches(partial(_ends_a_mixed_hand, wanted))
        example = ask("", [Or(*reached)]).example
        if example is None:
            raise RuntimeError("Z3 found no such hand")
        actions = search.actions(example, reached)
    return actions


def _ends_a_mixed_hand(wanted: Property, step: Step) -> Bool:
    """Left alone, Z3 saves up the tens and courts, and the last hands of a pack can only tie."""
    cards = step.played.player + step.played.computer
    worthless = sum(If(And(is_card(card), points(card) == 0), 1, 0) for card in cards)
    return And(step.settles, wanted(step), worthless == 2)


def never_broken(rules: Rules, safe: Property, so_far: Sequence[Action] = ()) -> Claim:
    """The claim that the next hand is safe. A counterexample is replayed as it is shown."""
    search = Search(rules, so_far)
    broken = search.reaches(lambda step: Not(safe(step)))
    return Claim(
        then=Not(Or(*broken)),
        show=lambda example: replay(rules, search.actions(example, broken), safe),
    )


def replay(rules: Rules, actions: Sequence[Action], safe: Property) -> str:
    """Play a trace on the engine, in step with the spec, and put it into words, a hand a line."""
    table, model = burt.new_table("fair" if rules.fair else "original"), Table()
    lines = [f"from a new table, {table.rules} rules, reshuffling after {rules.reshuffle_after}:"]
    words: list[str] = []
    for action in actions:
        step, before = Step(rules, model, action), table
        with patch.object(transition, "RESHUFFLE_AFTER", rules.reshuffle_after):
            table, model = perform(table, action), step.after
        words.append(action_in_words(action))
        if not agrees(step, before._layout, table._layout):
            raise ReplayError(f"the engine leaves the spec at {words[-1]}: {table!r}")
        if step.settles and (hand := table.last_hand):
            lines.append(
                f"{' '.join(words)}: {hand.outcome}, {hand.player_total} to {hand.computer_total}; "
                f"player {dollars(table.player_bank)}, computer {dollars(table.computer_bank)}"
            )
            words = []
    if safe(step):
        raise ReplayError("the trace does not end in a breach")
    return "\n".join([*lines, *([" ".join(words)] if words else []), f"replayed to {table!r}"])
