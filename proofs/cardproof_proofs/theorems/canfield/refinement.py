"""The engine's own transition, run on unknown cards and rules, does what the spec says.

The engine is a function, so its game is the one sequence in which each layout is what it returns
for the last. The theorems show that the tables of the spec's play are that sequence.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from cardproof.canfield import transition
from cardproof_proofs.canfield import any_play, dealt
from cardproof_proofs.canfield.any_pack import for_any_pack
from cardproof_proofs.canfield.any_play import CARD, KIND, TARGET, has_move, is_in_play, table
from cardproof_proofs.canfield.any_table import under_any_rules
from cardproof_proofs.canfield.bridge import EngineRules
from cardproof_proofs.canfield.engine import (
    as_specified,
    engine,
    engine_step,
    engine_turn,
    is_refusal,
    layout_is,
    layout_of,
)
from cardproof_proofs.canfield.stand_ins import SymCard, SymPile, as_pile
from cardproof_proofs.canfield.unknowns import (
    ANY_CARD,
    ANY_RULES,
    ANY_SLOT,
    CARD_DEALT,
    OPENING,
    TABLE,
)
from cardproof_proofs.claims import Claim, derived, theorem
from cardproof_proofs.instances import ForAll
from cardproof_proofs.kernel import Fact
from cardproof_proofs.symbolic import (
    Path,
    SymInt,
    explore,
    goals_for,
    on_every_path,
    term_of,
)
from cardproof_proofs.symbolic.facts import explained_by, prove_each
from cardproof_proofs.tactics import prove, together
from cardproof_proofs.theorems.canfield.any_plays import (
    card_is_somewhere,
    sizes_are_valid,
    slot_is_valid,
)
from cardproof_spec.canfield import invariant, money
from cardproof_spec.canfield.cards import PACK_SIZE, height, is_card, is_rank, rank
from cardproof_spec.canfield.dealing import base_cards, stock_size
from cardproof_spec.canfield.moves import (
    Deal,
    Move,
    Redeal,
    ToFoundation,
    ToTableau,
    is_legal,
    is_well_formed,
)
from cardproof_spec.canfield.rules import is_supported, stacks
from cardproof_spec.canfield.table import TABLEAU, Table
from cardproof_spec.logic import And, Bool, If, Iff, Implies, Int, Min, Or

_STOCK_MOVES: Sequence[Move] = Deal(), Redeal()


def _to_the_tableau(card: Int) -> list[Move]:
    return [ToTableau(card, zone) for zone in TABLEAU]


def _paths(now: Table, move: Move) -> list[Path[Any]]:
    given = [
        is_supported(ANY_RULES),
        invariant.sizes_are_valid(ANY_RULES, now),
        is_well_formed(move),
    ]
    return list(explore(partial(engine_step, ANY_RULES, now, move), given))


@cache
def _paths_at(time: Int, move: Move) -> list[Path[Any]]:
    return _paths(table(time), move)


# These keep their instances, as a thousand goals mention the same few cards and slots.
_VALIDITY: Sequence[Any] = (
    ForAll(any_play.ZONE, card_is_somewhere),
    ForAll(any_play.AT, slot_is_valid),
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
        goals = goals_for(_paths_at(time, move), as_specified(ANY_RULES, table(time), move, slot))
        return _at_every_table(time, goals, is_well_formed(move))

    return together(*map(matches, moves))


def _pictures(moves: Sequence[Move]) -> Iterator[Claim]:
    for move in moves:
        goals = goals_for(_paths(TABLE, move), as_specified(ANY_RULES, TABLE, move, ANY_SLOT))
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


@explained_by(partial(_pictures, _STOCK_MOVES))
@derived
def the_engine_turns_the_stock_as_specified(time: Int, slot: Int) -> Fact:
    """The engine allows exactly the spec's deals and redeals, with the same result."""
    return _steps_match(time, _STOCK_MOVES, slot)


@theorem
def the_engine_makes_a_row_of_deals_as_specified(earlier: Int) -> Claim:
    """Several deals made at once are legal just when each is in turn, and have the same result."""

    def dealt(times: Int) -> Table:
        cards = If(ANY_RULES.draw == 1, times, 3 * times)
        return replace(TABLE, waste=TABLE.waste + Min(cards, TABLE.stock))

    def can_deal(times: Int) -> Bool:
        return is_legal(ANY_RULES, dealt(times), Deal())

    last = on_every_path(
        partial(engine_turn, ANY_RULES, TABLE, earlier + 1),
        as_specified(ANY_RULES, dealt(earlier), Deal(), ANY_SLOT),
        given=[is_supported(ANY_RULES), earlier >= 0],
    )
    in_turn = And(
        dealt(0).waste == TABLE.waste,
        dealt(earlier + 1).waste == Deal().after(ANY_RULES, dealt(earlier)).waste,
        Implies(can_deal(earlier + 1), can_deal(earlier)),
    )
    return under_any_rules(given=[earlier >= 0], then={"one by one": in_turn, **last})


@explained_by(partial(_pictures, [ToFoundation(ANY_CARD)]))
@derived
def the_engine_builds_foundations_as_specified(time: Int, card: Int, slot: Int) -> Fact:
    """The engine allows exactly the spec's moves to a foundation, with the same result."""
    return _steps_match(time, [ToFoundation(card)], slot)


@explained_by(partial(_pictures, _to_the_tableau(ANY_CARD)))
@derived
def the_engine_builds_the_tableau_as_specified(time: Int, card: Int, slot: Int) -> Fact:
    """The engine allows exactly the spec's moves to a tableau pile, with the same result."""
    return _steps_match(time, _to_the_tableau(card), slot)


def _pays(now: Table) -> dict[str, Bool]:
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


@explained_by(lambda: [under_any_rules(then=_pays(TABLE))])
@derived
def the_engine_pays_as_specified(time: Int) -> Fact:
    """The engine's count of foundation cards, its test for a win and its net are the spec's."""
    return _at_every_table(time, _pays(table(time)))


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
        lambda: engine().call("in_view", layout_of(ANY_RULES, now)), holds_it_once
    )
    return _at_every_table(time, goals, Or(*(is_legal(ANY_RULES, now, move) for move in moves)))


@derived
def the_engine_follows_the_spec_in_every_game(time: Int, card: Int, slot: Int) -> Fact:
    """In a game from any valid position, the engine takes just the legal moves, reaches the spec's
    tables, and says that the game is won exactly when the spec does.
    """
    by_kind = [the_engine_turns_the_stock_as_specified(time, slot)] * len(_STOCK_MOVES)
    by_kind.append(the_engine_builds_foundations_as_specified(time, card, slot))
    by_kind.append(the_engine_builds_the_tableau_as_specified(time, card, slot))

    def is_the_next_table(result: Any) -> Bool:
        return not is_refusal(result) and layout_is(ANY_RULES, result, table(time + 1), slot)

    cases = [(kind, move, True) for kind, move in enumerate(_STOCK_MOVES)]
    cases.append((any_play.TO_FOUNDATION, ToFoundation(card), CARD(time) == card))
    for zone in TABLEAU:
        parts = And(CARD(time) == card, TARGET(time) == zone)
        cases.append((any_play.TO_TABLEAU, ToTableau(card, zone), parts))
    played, reaches = [], []
    for kind, move, parts in cases:
        is_made = And(KIND(time) == kind, parts)
        goals = goals_for(_paths_at(time, move), is_the_next_table)
        goal = Implies(And(has_move(time), is_made), And(*goals.values()))
        reaches.append(prove(goal, any_play.with_step(time, kind, goal, [by_kind[kind]])))
        played.append(is_made)
    legal = [any_play.has_a_kind(time), any_play.STEPS[any_play.TO_TABLEAU].legal(time)]
    is_a_case = prove(Implies(And(has_move(time), CARD(time) == card), Or(*played)), legal)
    return together(*by_kind[1:], *reaches, is_a_case, the_engine_pays_as_specified(time))
