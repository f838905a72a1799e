"""Tables and actions that stand for every table and action."""

from collections.abc import Mapping

import z3

from cardproof.cards import PACK
from cardproof_proofs.logic.claims import Claim, Example
from cardproof_spec.burt.cards import NO_CARD, Hand
from cardproof_spec.burt.invariant import invariant
from cardproof_spec.burt.play import Step
from cardproof_spec.burt.table import BET, DEAL, DRAW, Action, Rules, Table
from cardproof_spec.logic import Bool

_PHASES = ("betting", "dealing", "choosing", "player draws", "computer draws", "over")


def any_rules() -> Rules:
    return Rules(fair=z3.Bool("fair"))


def any_table() -> Table:
    return Table(
        phase=z3.Int("phase"),
        player_bank=z3.Int("player_bank"),
        computer_bank=z3.Int("computer_bank"),
        stake=z3.Int("stake"),
        player=tuple(z3.IntVector("player", 3)),
        computer=tuple(z3.IntVector("computer", 3)),
        used=tuple(z3.Bool(f"used_{card}") for card in PACK),
        shuffles=z3.Int("shuffles"),
    )


def any_action(name: str = "action") -> Action:
    return Action(z3.Int(f"{name}_kind"), z3.Int(f"{name}_what"))


def any_step(rules: Rules) -> Step:
    return Step(rules, any_table(), any_action())


def of_every_table(rules: Rules, table: Table, then: Bool | Mapping[str, Bool]) -> Claim:
    """A claim about each table that satisfies the invariant, so each that play can reach."""
    return Claim(
        given=[*invariant(rules, table).values()],
        then=then,
        show=lambda example: table_in_words(example, rules, table),
    )


def of_every_step(step: Step, then: Bool | Mapping[str, Bool]) -> Claim:
    """A claim about each legal action at such a table."""
    return Claim(
        given=[*invariant(step.rules, step.before).values(), step.is_legal],
        then=then,
        show=lambda example: step_in_words(example, step),
    )


def table_in_words(example: Example, rules: Rules, table: Table) -> str:
    def cards(hand: Hand) -> str:
        numbers = map(example.number, hand)
        return " ".join(str(PACK[number]) for number in numbers if number != NO_CARD) or "no cards"

    used = (str(card) for card, flag in zip(PACK, table.used, strict=True) if example.truth(flag))
    return (
        f"rules:    {'fair' if example.truth(rules.fair) else 'original'}\n"
        f"{_PHASES[example.number(table.phase)]}, stake {example.number(table.stake)}\n"
        f"player:   balance {example.number(table.player_bank)}, {cards(table.player)}\n"
        f"computer: balance {example.number(table.computer_bank)}, {cards(table.computer)}\n"
        f"used:     {' '.join(used) or 'none'}"
    )


def step_in_words(example: Example, step: Step) -> str:
    action = action_in_words(chosen_action(example, step.action))
    return f"{table_in_words(example, step.rules, step.before)}\naction:   {action}"


def chosen_action(example: Example, action: Action) -> Action:
    return Action(example.number(action.kind), example.number(action.what))


def action_in_words(action: Action) -> str:
    if action.kind == BET:
        return f"bet {action.what}"
    if action.kind == DEAL:
        return str(PACK[action.what])
    return "draw" if action.kind == DRAW else "stand"
