"""The engine's own transition does what the spec says. `canfield.following` states the goals."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import z3

from cardproof.canfield import transition
from cardproof_proofs.canfield import any_play, dealt, following
from cardproof_proofs.canfield.any_pack import for_any_pack
from cardproof_proofs.canfield.any_table import under_any_rules
from cardproof_proofs.canfield.bridge import EngineRules
from cardproof_proofs.canfield.engine import engine, layout_is, layout_of
from cardproof_proofs.canfield.following import STOCK_MOVES, to_the_tableau
from cardproof_proofs.canfield.stand_ins import SymCard, SymPile, as_pile
from cardproof_proofs.canfield.symbols import (
    ANY_RULES,
    AT,
    CARD_DEALT,
    TO_TABLEAU,
    ZONE,
    is_in_play,
    table,
)
from cardproof_proofs.canfield.unknowns import ANY_CARD, ANY_SLOT, OPENING, TABLE
from cardproof_proofs.logic.claims import Claim, derived, theorem
from cardproof_proofs.logic.instances import ForAll
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import prove, together
from cardproof_proofs.symbolic import SymInt, on_every_path, term_of
from cardproof_proofs.symbolic.facts import explained_by, prove_each
from cardproof_proofs.theorems.canfield.any_plays import (
    card_is_somewhere,
    sizes_are_valid,
    slot_is_valid,
)
from cardproof_spec.canfield.cards import PACK_SIZE, height, is_card, is_rank, rank
from cardproof_spec.canfield.dealing import base_cards, stock_size
from cardproof_spec.canfield.moves import Move, ToFoundation, ToTableau, is_legal, is_well_formed
from cardproof_spec.canfield.rules import is_supported, stacks
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import And, Bool, If, Iff, Int, Or

# These keep their instances, as a thousand goals mention the same few cards and slots.
_VALIDITY: Sequence[Any] = (
    ForAll(ZONE, card_is_somewhere),
    ForAll(AT, slot_is_valid),
)


def _at_every_table(time: Int, goals: dict[str, Bool], given: Bool = True) -> Fact:
    always = [any_play.setting(), sizes_are_valid(time)]

    def validity(goal: Bool) -> list[Fact]:
        facts = [*always]
        for part in _VALIDITY:
            facts += part.instances([goal, *(fact.formula for fact in facts)])
        return facts

    return prove_each(And(is_in_play(time), given), goals.values(), validity)


def _steps_match(time: Int, moves: Sequence[Move], slot: Int) -> Fact:
    def matches(move: Move) -> Fact:
        goals = following.steps_as_specified(table(time), move, slot)
        return _at_every_table(time, goals, is_well_formed(move))

    return together(*map(matches, moves))


def _pictures(moves: Sequence[Move]) -> Iterator[Claim]:
    for move in moves:
        goals = following.steps_as_specified(TABLE, move, ANY_SLOT)
        yield under_any_rules(given=[is_well_formed(move)], then=goals, moves=[move])


def _opens(first: Table, slot: Int) -> dict[str, Bool]:
    return on_every_path(
        partial(engine().call, "opening", EngineRules(ANY_RULES), SymPile(PACK_SIZE, CARD_DEALT)),
        lambda layout: layout_is(ANY_RULES, layout, first, slot),
        given=[is_supported(ANY_RULES), is_card(CARD_DEALT(ANY_RULES.reserve_size))],
    )


@explained_by(lambda: [for_any_pack(_opens(OPENING, ANY_SLOT))])
@derived
def the_engine_lays_out_the_spec_deal(slot: Int) -> Fact:
    """For any pack, the engine's opening layout is the spec's."""
    return prove_each(True, [And(*_opens(table(0), slot).values())], dealt.facts_about)


@explained_by(partial(_pictures, STOCK_MOVES))
@derived
def the_engine_turns_the_stock_as_specified(time: Int, slot: Int) -> Fact:
    """The engine allows exactly the spec's deals and redeals, with the same result."""
    return _steps_match(time, STOCK_MOVES, slot)


def _picture_of_deals() -> Iterator[Claim]:
    earlier = z3.Int("earlier")
    goals = following.deals_as_specified(TABLE, earlier, ANY_SLOT)
    yield under_any_rules(given=[earlier >= 0], then=goals)


@explained_by(_picture_of_deals)
@derived
def the_engine_makes_a_row_of_deals_as_specified(time: Int, earlier: Int, slot: Int) -> Fact:
    """Several deals made at once are legal just when each is in turn, and have the same result."""
    goals = following.deals_as_specified(table(time), earlier, slot)
    return _at_every_table(time, goals, earlier >= 0)


@explained_by(partial(_pictures, [ToFoundation(ANY_CARD)]))
@derived
def the_engine_builds_foundations_as_specified(time: Int, card: Int, slot: Int) -> Fact:
    """The engine allows exactly the spec's moves to a foundation, with the same result."""
    return _steps_match(time, [ToFoundation(card)], slot)


@explained_by(partial(_pictures, to_the_tableau(ANY_CARD)))
@derived
def the_engine_builds_the_tableau_as_specified(time: Int, card: Int, slot: Int) -> Fact:
    """The engine allows exactly the spec's moves to a tableau pile, with the same result."""
    return _steps_match(time, to_the_tableau(card), slot)


@explained_by(lambda: [under_any_rules(then=following.pays_as_specified(TABLE))])
@derived
def the_engine_pays_as_specified(time: Int) -> Fact:
    """The engine's count of foundation cards, its test for a win and its net are the spec's."""
    return _at_every_table(time, following.pays_as_specified(table(time)))


@theorem
def the_engine_ranks_as_specified(base: Int, card: Int, under: Int) -> Claim:
    """The `height`, `stacks` and sizes by which the engine checks a position are the spec's."""
    given = [is_supported(ANY_RULES), is_rank(base), is_card(card), is_card(under)]
    rules, lowest, upper = EngineRules(ANY_RULES), SymInt(base, "Rank"), SymCard(card)

    def code() -> tuple[object, object]:
        steps = engine().call("height", upper.rank, lowest)
        return steps, engine().call("stacks", rules, lowest, upper, SymCard(under))

    def matches(result: tuple[object, object]) -> Bool:
        steps, fits = map(term_of, result)
        return And(
            steps == height(rank(card), base), Iff(fits, stacks(ANY_RULES, base, card, under))
        )

    def sizes() -> list[object]:
        return [engine().call(name, rules) for name in ("base_cards", "stock_size")]

    def sizes_match(result: list[object]) -> Bool:
        bases, stock = map(term_of, result)
        return And(bases == base_cards(ANY_RULES), stock == stock_size(ANY_RULES))

    goals = on_every_path(code, matches, given=given)
    goals["sizes"] = And(*on_every_path(sizes, sizes_match, given=given).values())
    return Claim(given=given, then=goals | {"the pack": transition.PACK_SIZE == PACK_SIZE})


@derived
def legal_moves_overlooks_no_card(time: Int, card: Int, target: Int) -> Fact:
    """A card that has a legal move is in exactly one of the piles that `legal_moves` tries."""
    now = table(time)

    def holds_it_once(piles: tuple[SymPile, ...]) -> Bool:
        return sum(If(as_pile(pile).holds(card), 1, 0) for pile in piles) == 1

    moves = ToFoundation(card), ToTableau(card, target)
    goals = on_every_path(
        lambda: engine().call("in_view", EngineRules(ANY_RULES), layout_of(ANY_RULES, now)),
        holds_it_once,
    )
    return _at_every_table(time, goals, Or(*(is_legal(ANY_RULES, now, move) for move in moves)))


@derived
def the_engine_follows_the_spec_in_every_game(time: Int, card: Int, slot: Int) -> Fact:
    """In a game from any valid position, the engine takes just the legal moves, reaches the spec's
    tables, and says that the game is won exactly when the spec does.
    """
    by_kind = [the_engine_turns_the_stock_as_specified(time, slot)] * len(STOCK_MOVES)
    by_kind.append(the_engine_builds_foundations_as_specified(time, card, slot))
    by_kind.append(the_engine_builds_the_tableau_as_specified(time, card, slot))
    reaches = [
        prove(goal, any_play.with_step(time, kind, goal, [by_kind[kind]]))
        for kind, goal in following.reaches_the_next_table(time, card, slot)
    ]
    legal = [any_play.has_a_kind(time), any_play.STEPS[TO_TABLEAU].legal(time)]
    return prove(
        following.follows_the_spec(),
        [
            *by_kind[1:],
            *reaches,
            prove(following.is_a_case(time, card), legal),
            the_engine_makes_a_row_of_deals_as_specified(time, following.EARLIER, slot),
            the_engine_pays_as_specified(time),
        ],
    )
