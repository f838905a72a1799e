"""What it is for the engine to follow the spec: its real transition, run on unknown values.

The engine is a function, so its game is the one sequence in which each layout is what it returns
for the last. The claim says that the tables of the spec's play are that sequence.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, Final

from cardproof_proofs import statement
from cardproof_proofs.canfield.engine import (
    as_specified,
    engine,
    engine_step,
    engine_turn,
    is_refusal,
    layout_is,
    layout_of,
)
from cardproof_proofs.canfield.symbols import (
    ANY_RULES,
    CARD,
    KIND,
    TARGET,
    TO_FOUNDATION,
    TO_TABLEAU,
    has_move,
    is_in_play,
    table,
)
from cardproof_proofs.logic.terms import INT, variable
from cardproof_proofs.symbolic import Path, explore, goals_for, on_every_path, term_of
from cardproof_spec.canfield import invariant, money
from cardproof_spec.canfield.moves import (
    Deal,
    Move,
    Redeal,
    ToFoundation,
    ToTableau,
    is_legal,
    is_well_formed,
)
from cardproof_spec.canfield.rules import is_supported
from cardproof_spec.canfield.table import TABLEAU, Table
from cardproof_spec.logic import And, Bool, If, Iff, Implies, Int, Min, Or

STOCK_MOVES: Final[Sequence[Move]] = Deal(), Redeal()
EARLIER: Final = variable("earlier", INT)


def to_the_tableau(card: Int) -> list[Move]:
    return [ToTableau(card, zone) for zone in TABLEAU]


@cache
def _paths(now: Table, move: Move) -> list[Path[Any]]:
    given = [
        is_supported(ANY_RULES),
        invariant.sizes_are_valid(ANY_RULES, now),
        is_well_formed(move),
    ]
    return list(explore(partial(engine_step, ANY_RULES, now, move), given))


def steps_as_specified(now: Table, move: Move, slot: Int) -> dict[str, Bool]:
    return goals_for(_paths(now, move), as_specified(ANY_RULES, now, move, slot))


def deals_as_specified(now: Table, earlier: Int, slot: Int) -> dict[str, Bool]:
    """Of `turn`, which makes so many earlier deals and one more at once."""

    def dealt(times: Int) -> Table:
        cards = If(ANY_RULES.draw == 1, times, If(ANY_RULES.draw == 2, 2 * times, 3 * times))
        return replace(now, waste=now.waste + Min(cards, now.stock))

    def can_deal(times: Int) -> Bool:
        return is_legal(ANY_RULES, dealt(times), Deal())

    last = on_every_path(
        partial(engine_turn, ANY_RULES, now, earlier + 1),
        as_specified(ANY_RULES, dealt(earlier), Deal(), slot),
        given=[is_supported(ANY_RULES), earlier >= 0],
    )
    in_turn = And(
        dealt(0).waste == now.waste,
        dealt(earlier + 1).waste == Deal().after(ANY_RULES, dealt(earlier)).waste,
        Implies(can_deal(earlier + 1), can_deal(earlier)),
    )
    return {"one by one": in_turn, **last}


def pays_as_specified(now: Table) -> dict[str, Bool]:
    def score() -> tuple[object, object, object]:
        layout = layout_of(ANY_RULES, now)
        cards = engine().call("founded", layout)
        return cards, engine().call("is_won", layout), engine().call("net", cards)

    def matches(result: tuple[object, object, object]) -> Bool:
        cards, is_won, net = map(term_of, result)
        return And(
            cards == money.foundation_cards(now),
            Iff(is_won, money.is_won(now)),
            net == money.net(now),
        )

    return on_every_path(score, matches, given=[invariant.sizes_are_valid(ANY_RULES, now)])


def _cases(time: Int, card: Int) -> Iterator[tuple[int, Move, Bool]]:
    """Each move of the stock or of the card: its kind, and when it is the one that is played."""
    for kind, move in enumerate(STOCK_MOVES):
        yield kind, move, KIND(time) == kind
    yield TO_FOUNDATION, ToFoundation(card), And(KIND(time) == TO_FOUNDATION, CARD(time) == card)
    for zone in TABLEAU:
        is_made = And(KIND(time) == TO_TABLEAU, CARD(time) == card, TARGET(time) == zone)
        yield TO_TABLEAU, ToTableau(card, zone), is_made


def reaches_the_next_table(time: Int, card: Int, slot: Int) -> Iterator[tuple[int, Bool]]:
    """For each case, its kind and its goal."""

    def is_the_next_table(result: Any) -> Bool:
        return not is_refusal(result) and layout_is(ANY_RULES, result, table(time + 1), slot)

    for kind, move, is_made in _cases(time, card):
        goals = goals_for(_paths(table(time), move), is_the_next_table)
        yield kind, Implies(And(has_move(time), is_made), And(*goals.values()))


def is_a_case(time: Int, card: Int) -> Bool:
    is_made = (each for _, _, each in _cases(time, card))
    return Implies(And(has_move(time), CARD(time) == card), Or(*is_made))


@cache
def follows_the_spec() -> Bool:
    time, card, slot = statement.TIME, statement.CARD, statement.SLOT
    now, moves = table(time), [move for _, move, _ in _cases(time, card)]
    at_any_table = [
        *((is_well_formed(move), steps_as_specified(now, move, slot)) for move in moves),
        (EARLIER >= 0, deals_as_specified(now, EARLIER, slot)),
        (True, pays_as_specified(now)),
    ]
    return And(
        *(Implies(And(is_in_play(time), given), And(*it.values())) for given, it in at_any_table),
        *(goal for _, goal in reaches_the_next_table(time, card, slot)),
        is_a_case(time, card),
    )
