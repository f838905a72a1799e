"""A player who does not know where the unseen cards lie still knows what each move does."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Final

import z3

from cardproof_proofs.canfield.any_table import under_any_rules
from cardproof_proofs.canfield.bridge import zones_of
from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.canfield.unknowns import (
    ANY_SLOT,
    ANY_ZONE,
    AT,
    EVERY_CARD,
    MOVES,
    TABLE,
    every_slot,
)
from cardproof_proofs.logic.claims import Claim, Example, Search, false_claim, theorem
from cardproof_proofs.logic.instances import ForAll
from cardproof_spec.canfield import invariant
from cardproof_spec.canfield.cards import is_card
from cardproof_spec.canfield.money import net
from cardproof_spec.canfield.moves import Move, is_legal
from cardproof_spec.canfield.rules import Rules
from cardproof_spec.canfield.shortcuts import exchanged
from cardproof_spec.canfield.table import RESERVE, TALON, ZONES, Table, laid_out
from cardproof_spec.logic import And, Bool, Iff, Implies, Int, Not, Or

Unseen = Callable[[Int], Bool]


def is_buried(rules: Rules, table: Table, zone: Int, slot: Int) -> Bool:
    """The slot is in the stock, or under the top of the waste or of a closed reserve."""
    return Or(
        And(zone == RESERVE, Not(rules.open_reserve), slot != table.length(RESERVE) - 1),
        And(zone == TALON, slot != table.waste - 1),
    )


def sizes_look_alike(one: Table, other: Table) -> Bool:
    lengths = (one.length(zone) == other.length(zone) for zone in ZONES)
    return And(
        one.base == other.base, one.waste == other.waste, one.redeals == other.redeals, *lengths
    )


def slots_look_alike(
    rules: Rules, one: Table, other: Table, unseen: Unseen, zone: Int, slot: Int
) -> Bool:
    """The slot holds the same seen card in both tables, or is buried and unseen in both."""
    card, its_card = one.at(zone, slot), other.at(zone, slot)
    return Implies(
        one.is_filled(zone, slot),
        Or(
            And(card == its_card, Not(unseen(card))),
            And(unseen(card), unseen(its_card), is_buried(rules, one, zone, slot)),
        ),
    )


def look_alike(rules: Rules, one: Table, other: Table, unseen: Unseen) -> bool:
    """The whole definition, for tables of known cards."""
    return sizes_look_alike(one, other) is True and all(
        slots_look_alike(rules, one, other, unseen, zone, slot)
        for zone in ZONES
        for slot in range(one.length(zone))
    )


def uncovers_nothing(table: Table, unseen: Unseen) -> Bool:
    """Said of the table after a move: the tops of the reserve and the waste have been seen."""
    return And(
        Implies(table.length(RESERVE) > 0, Not(unseen(table.top(RESERVE)))),
        Implies(table.waste > 0, Not(unseen(table.at(TALON, table.waste - 1)))),
    )


_INT: Final = z3.IntSort()
_UNSEEN: Final = z3.Function("unseen", _INT, z3.BoolSort())
_AT: Final = z3.Function("other_at", _INT, _INT, _INT)
_LENGTH, _ZONE_OF, _SLOT_OF = (
    z3.Function(f"other_{name}", _INT, _INT) for name in ("length", "zone_of", "slot_of")
)
_OTHER: Final = Table(
    base=z3.Int("other_base"),
    waste=z3.Int("other_waste"),
    redeals=z3.Int("other_redeals"),
    length=_LENGTH,
    at=_AT,
    place=lambda card: (_ZONE_OF(card), _SLOT_OF(card)),
)


def _alike_and_valid(zone: Int, slot: Int) -> Bool:
    return And(
        slots_look_alike(ANY_RULES, TABLE, _OTHER, _UNSEEN, zone, slot),
        invariant.slot_is_valid(ANY_RULES, _OTHER, zone, slot),
    )


_EVERYWHERE: Final = (
    EVERY_CARD,
    ForAll(_ZONE_OF, lambda card: invariant.card_is_somewhere(_OTHER, card)),
    ForAll(_AT, _alike_and_valid),
    ForAll(AT, _alike_and_valid),
    every_slot(ANY_RULES),
)


@theorem
def tables_that_look_alike_have_the_same_moves() -> Iterator[Claim]:
    """Two tables that differ only in where the unseen cards lie have the same moves and net."""
    yield _at_alike_tables(then=net(TABLE) == net(_OTHER), case="net")
    for kind, move in MOVES.items():
        same = Iff(is_legal(ANY_RULES, TABLE, move), is_legal(ANY_RULES, _OTHER, move))
        yield _at_alike_tables(then=same, case=kind, moves=[move])


@theorem
def tables_look_alike_until_a_card_is_uncovered() -> Iterator[Claim]:
    """Two tables that look alike still do after any move that uncovers no unseen card."""
    for kind, move in MOVES.items():
        one, other = move.after(ANY_RULES, TABLE), move.after(ANY_RULES, _OTHER)
        yield _at_alike_tables(
            given=[is_legal(ANY_RULES, TABLE, move), uncovers_nothing(one, _UNSEEN)],
            then={
                "sizes": sizes_look_alike(one, other),
                "slots": slots_look_alike(ANY_RULES, one, other, _UNSEEN, ANY_ZONE, ANY_SLOT),
            },
            case=kind,
            moves=[move],
        )


@theorem
def an_open_reserve_hides_nothing() -> Claim:
    """Under an open reserve, two tables that look alike have the same reserve."""
    place = RESERVE, ANY_SLOT
    return _at_alike_tables(
        given=[ANY_RULES.open_reserve, TABLE.is_filled(*place)],
        then=TABLE.at(*place) == _OTHER.at(*place),
        case="",
    )


@false_claim
def tables_that_look_alike_always_will() -> Iterator[Claim]:
    """After any move, two tables that looked alike show the same cards."""
    for kind, move in MOVES.items():
        one, other = move.after(ANY_RULES, TABLE), move.after(ANY_RULES, _OTHER)
        place = ANY_ZONE, ANY_SLOT
        shows = And(one.is_filled(*place), Not(is_buried(ANY_RULES, one, *place)))
        yield _at_alike_tables(
            given=[is_legal(ANY_RULES, TABLE, move)],
            then=Implies(shows, one.at(*place) == other.at(*place)),
            case=kind,
            moves=[move],
        )


def _at_alike_tables(
    *,
    given: Sequence[Bool] = (),
    then: Bool | Mapping[str, Bool],
    case: str,
    moves: Sequence[Move] = (),
) -> Claim:
    """A claim about `TABLE` and a second valid table that looks like it."""
    claim = under_any_rules(
        given=[sizes_look_alike(TABLE, _OTHER), *given], then=then, case=case, moves=moves
    )
    return replace(claim, for_all=_EVERYWHERE, complete=_two_whole_tables)


def _two_whole_tables(formulas: Sequence[Bool], search: Search) -> Example | None:
    """Looks for an example in which two cards are unseen, and change places in the second table."""
    cards = z3.Ints("one_unseen other_unseen")
    first, second = z3.Var(0, _INT), z3.Var(1, _INT)
    zone, slot = TABLE.place(exchanged(first, *cards))
    meanings = [
        (_UNSEEN, Or(*(first == card for card in cards))),
        (_AT, exchanged(TABLE.at(first, second), *cards)),
        (_LENGTH, TABLE.length(first)),
        (_ZONE_OF, zone),
        (_SLOT_OF, slot),
    ]
    narrowed = [
        z3.substitute_funs(And(*formulas), *meanings),
        cards[0] != cards[1],
        *(And(is_card(card), is_buried(ANY_RULES, TABLE, *TABLE.place(card))) for card in cards),
    ]
    whole_table = under_any_rules(then=True).complete
    assert whole_table is not None
    if (example := whole_table(narrowed, search)) is None:
        return None
    unseen, zones = list(map(example.number, cards)), zones_of(TABLE, example.number)
    swapped = [[int(exchanged(card, *unseen)) for card in zone] for zone in zones]
    sizes = example.number(TABLE.base), example.number(TABLE.waste)
    one, other = laid_out(*sizes, zones), laid_out(*sizes, swapped)
    rules = replace(ANY_RULES, open_reserve=example.truth(ANY_RULES.open_reserve))
    return example if look_alike(rules, one, other, unseen.__contains__) else None
