"""The engine's own transition, run on unknown cards and rules, does what the spec says."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from cardproof.canfield import transition
from cardproof.canfield.transition import Layout, Refusal
from cardproof_proofs.canfield.any_pack import for_any_pack
from cardproof_proofs.canfield.any_table import at_any_table
from cardproof_proofs.canfield.engine import LAW_BROKEN, engine_step, layout_is
from cardproof_proofs.canfield.stand_ins import SymPile, layout_of, symbolic_len
from cardproof_proofs.canfield.unknowns import CARD_DEALT, OPENING, RULES, TABLE
from cardproof_proofs.claims import Claim, theorem
from cardproof_proofs.symbolic import on_every_path, term_of
from cardproof_spec.canfield import money
from cardproof_spec.canfield.cards import PACK_SIZE, is_card
from cardproof_spec.canfield.dealing import RESERVE_SIZE
from cardproof_spec.canfield.moves import (
    Deal,
    Move,
    Redeal,
    ToFoundation,
    ToTableau,
    is_legal,
    is_well_formed,
)
from cardproof_spec.canfield.table import TABLEAU
from cardproof_spec.logic import And, Bool, Iff, Int, Not


@theorem
def the_engine_lays_out_the_spec_deal() -> Claim:
    """For any pack, the engine's opening layout is the spec's."""
    pack: Any = SymPile(PACK_SIZE, CARD_DEALT)
    return for_any_pack(
        on_every_path(
            lambda: transition.opening(pack),
            lambda layout: layout_is(layout, OPENING),
            given=[is_card(CARD_DEALT(RESERVE_SIZE))],
        )
    )


@theorem
def the_engine_turns_the_stock_as_specified() -> Iterator[Claim]:
    """The engine allows exactly the spec's deals and redeals, with the same result."""
    yield _step_matches("deal", Deal())
    yield _step_matches("redeal", Redeal())


@theorem
def the_engine_builds_foundations_as_specified(card: Int) -> Claim:
    """The engine allows exactly the spec's moves to a foundation, with the same result."""
    return _step_matches("to a foundation", ToFoundation(card))


@theorem
def the_engine_builds_the_tableau_as_specified(card: Int) -> Iterator[Claim]:
    """The engine allows exactly the spec's moves to a tableau pile, with the same result."""
    for number, zone in enumerate(TABLEAU, start=1):
        yield _step_matches(f"to pile {number}", ToTableau(card, zone))


@theorem
def the_engine_pays_as_specified() -> Claim:
    """The engine's count of foundation cards, its test for a win and its net are the spec's."""

    layout = layout_of(TABLE)

    def score() -> tuple[object, object, object]:
        with symbolic_len():
            cards = transition.founded(layout)
            return cards, transition.is_won(layout), transition.net(cards)

    def matches(result: tuple[object, object, object]) -> Bool:
        cards, is_won, net = map(term_of, result)
        return And(
            cards == money.foundation_cards(TABLE),
            Iff(is_won, money.is_won(TABLE)),
            net == money.net(TABLE),
        )

    return at_any_table(then=on_every_path(score, matches))


def _step_matches(case: str, move: Move) -> Claim:
    """A layout comes back only for a legal move, and a refusal names a law that is broken."""
    laws, legal = move.requires(RULES, TABLE), is_legal(RULES, TABLE, move)
    after = move.after(RULES, TABLE)
    after = replace(after, length=cache(after.length), at=cache(after.at))

    def matches(result: Layout | Refusal) -> Bool:
        if isinstance(result, Refusal):
            return Not(laws.get(LAW_BROKEN[result], True))
        return And(legal, layout_is(result, after))

    claim = at_any_table(case=case, given=[is_well_formed(move)], then={}, moves=[move])
    goals = on_every_path(lambda: engine_step(RULES, TABLE, move), matches, given=claim.given)
    return replace(claim, then=goals)
