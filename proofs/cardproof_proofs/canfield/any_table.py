"""Claims about every valid table, and whole 52-card examples of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Final

import z3

from cardproof_proofs.canfield.pictures import picture
from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.canfield.unknowns import (
    ANY_SLOT,
    ANY_ZONE,
    AT,
    EVERY_CARD,
    MOVES,
    RULES,
    TABLE,
    every_slot,
)
from cardproof_proofs.logic.claims import Claim, Example, Search
from cardproof_proofs.logic.instances import ForAll, with_instances
from cardproof_spec.canfield import invariant
from cardproof_spec.canfield.cards import PACK_SIZE, height, rank, suit
from cardproof_spec.canfield.moves import Move, is_legal
from cardproof_spec.canfield.rules import Rules, is_supported
from cardproof_spec.canfield.table import (
    TABLEAU,
    ZONES,
    Table,
    foundation_of,
    is_foundation,
    is_zone,
    laid_out,
)
from cardproof_spec.logic import And, Bool, Iff, Implies, Int

_PILE_LENGTHS_TRIED: Final = (1, 2, 3, 5, 8, 14)


def at_any_table(
    *,
    given: Sequence[Bool] = (),
    then: Bool | Mapping[str, Bool],
    case: str = "",
    moves: Sequence[Move] = (),
    rules: Rules = RULES,
) -> Claim:
    """A claim about `TABLE`, which is valid under `rules`. A counterexample lists `moves`."""
    return Claim(
        given=[is_supported(rules), invariant.sizes_are_valid(rules, TABLE), *given],
        then=then,
        case=case,
        show=lambda example: picture(example, rules, TABLE, moves),
        for_all=[EVERY_CARD, every_slot(rules)],
        complete=partial(_whole_example, rules),
    )


under_any_rules: Final = partial(at_any_table, rules=ANY_RULES)
"""A claim about any table of any game of the family."""


def after_any_move(then: Callable[[Table], Bool | Mapping[str, Bool]]) -> Iterator[Claim]:
    """One claim for each kind of move, about the table that a legal one makes of `TABLE`."""
    for kind, move in MOVES.items():
        yield under_any_rules(
            case=kind,
            given=[is_legal(ANY_RULES, TABLE, move)],
            then=then(move.after(ANY_RULES, TABLE)),
            moves=[move],
        )


def same_table(one: Table, other: Table) -> Bool:
    """For goals only: it speaks of `ANY_ZONE` and `ANY_SLOT`."""
    place = ANY_ZONE, ANY_SLOT
    return And(
        one.base == other.base,
        one.waste == other.waste,
        one.redeals == other.redeals,
        Implies(is_zone(ANY_ZONE), one.length(ANY_ZONE) == other.length(ANY_ZONE)),
        Implies(one.is_filled(*place), one.at(*place) == other.at(*place)),
    )


def _whole_example(rules: Rules, formulas: Sequence[Bool], search: Search) -> Example | None:
    """Z3 is slow to place 52 cards. So it places those that matter, and then checks the whole."""
    narrowed, sketched = list(formulas), (EVERY_CARD, every_slot(rules), _OFF_THE_FOUNDATIONS)
    for zone in TABLEAU:
        for longest in _PILE_LENGTHS_TRIED:
            short_pile = _pile_is_at_most(zone, longest)
            sketch = search(with_instances([*narrowed, short_pile], sketched))
            if sketch is not None:
                narrowed.append(short_pile)
                break
        else:
            return None
    assert sketch is not None
    whole = _filled_in(sketch)
    return search([*formulas, *pinned_to(whole), _is_valid(rules, whole)])


@cache
def _pile_is_at_most(zone: int, longest: int) -> Bool:
    slots = (invariant.slot_holds_its_own_card(TABLE, zone, slot) for slot in range(longest))
    return And(TABLE.length(zone) <= longest, *slots)


def _is_not_also_on_a_foundation(zone: Int, slot: Int) -> Bool:
    is_up = TABLE.is_filled(*TABLE.home(TABLE.at(zone, slot)))
    return Implies(TABLE.is_filled(zone, slot), Iff(is_up, is_foundation(zone)))


_OFF_THE_FOUNDATIONS: Final = ForAll(AT, _is_not_also_on_a_foundation)


def _filled_in(sketch: Example) -> Table:
    """The sketch, with the cards that it leaves out put in the reserve's and talon's open slots."""
    number, base = sketch.number, sketch.number(TABLE.base)
    lengths = [number(TABLE.length(zone)) for zone in ZONES]
    cards, spare = {}, []
    for card in range(PACK_SIZE):
        home, steps = foundation_of(suit(card)), height(rank(card), base)
        zone, slot = map(number, TABLE.place(card))
        if steps < lengths[home]:
            cards[home, steps] = card
        elif not is_foundation(zone) and sketch.truth(
            And(TABLE.is_filled(zone, slot), TABLE.at(zone, slot) == card)
        ):
            cards[zone, slot] = card
        else:
            spare.append(card)
    zones = [
        [cards[zone, slot] if (zone, slot) in cards else spare.pop() for slot in range(length)]
        for zone, length in enumerate(lengths)
    ]
    return laid_out(base, number(TABLE.waste), zones, number(TABLE.redeals))


def pinned_to(known: Table) -> Iterator[Bool]:
    """Says that `TABLE` is this one."""
    yield And(TABLE.base == known.base, TABLE.waste == known.waste, TABLE.redeals == known.redeals)
    yield from (TABLE.length(zone) == known.length(zone) for zone in ZONES)
    yield real_numbering()
    for card in range(PACK_SIZE):
        (zone, slot), (its_zone, its_slot) = known.place(card), TABLE.place(card)
        yield And(TABLE.at(zone, slot) == card, its_zone == zone, its_slot == slot)


def _is_valid(rules: Rules, known: Table) -> Bool:
    return And(
        *(invariant.card_is_somewhere(known, card) for card in range(PACK_SIZE)),
        *(
            invariant.slot_is_valid(rules, known, zone, slot)
            for zone in ZONES
            for slot in range(known.length(zone))
        ),
    )


@cache
def real_numbering() -> Bool:
    """Z3's `rank` and `suit` are the real ones."""
    return And(
        *(
            And(rank(z3.IntVal(card)) == rank(card), suit(z3.IntVal(card)) == suit(card))
            for card in range(PACK_SIZE)
        )
    )
