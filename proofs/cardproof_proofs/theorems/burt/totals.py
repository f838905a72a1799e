"""What cards count."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import z3

from cardproof_proofs.burt.engine import engine
from cardproof_proofs.burt.stand_ins import SymCard
from cardproof_proofs.logic.claims import Claim, theorem
from cardproof_proofs.symbolic import SymInt, on_every_path, term_of
from cardproof_spec.burt import listing
from cardproof_spec.burt.cards import NO_CARD, is_card, points, rank, total
from cardproof_spec.logic import And, Between, Bool, Iff, Int, Or


@theorem
def a_total_is_the_sum_mod_10() -> Iterator[Claim]:
    """The engine's total of up to three cards is the last digit of the sum of their values."""

    def is_last_digit(of: Int, result: object) -> Bool:
        digit = term_of(result)
        return And(Between(0, digit, 9), Or(*(of == 10 * tens + digit for tens in range(3))))

    for count in range(4):
        cards = z3.IntVector("card", count)
        held = tuple(map(SymCard, cards))
        given = [*map(is_card, cards)]
        holds = partial(is_last_digit, sum(map(points, cards)))
        goals = on_every_path(partial(engine().call, "total", held), holds, given=given)
        yield Claim(case=f"{count} cards", given=given, then=goals)


@theorem
def the_engine_compares_totals_as_specified(player: Int, computer: Int) -> Claim:
    """The `last_digit`, `computer_draws` and `outcome_of` that the odds use follow the rules."""

    def code() -> tuple[Any, ...]:
        totals = [engine().call("last_digit", SymInt(each)) for each in (player, computer)]
        return *totals, *(engine().call(name, *totals) for name in ("computer_draws", "outcome_of"))

    def matches(result: tuple[Any, ...]) -> Bool:
        mine, its, draws = map(term_of, result[:3])
        outcome = {"win": mine > its, "lose": mine < its, "push": mine == its}[result[3]]
        return And(mine == player % 10, its == computer % 10, Iff(draws, its < mine), outcome)

    return Claim(then=on_every_path(code, matches))


@theorem
def the_listing_values_a_card_by_its_rank(card_rank: Int, suit: Int) -> Claim:
    """The listing's subtractions turn a position in its pack into the rank, capped at 10."""
    value = listing.value(listing.position(card_rank, suit))
    return Claim(
        given=[Between(1, card_rank, 13), Between(0, suit, 3)],
        then=Or(And(card_rank <= 10, value == card_rank), And(card_rank > 10, value == 10)),
    )


@theorem
def the_listing_computes_the_same_totals() -> Claim:
    """The listing's repeated subtraction gives the spec's total, for two cards and for three."""
    cards, suits = z3.IntVector("card", 3), z3.IntVector("suit_in_listing", 3)
    two, three = listing.running_totals([*map(listing.position, map(rank, cards), suits)])
    return Claim(
        given=[*map(is_card, cards), *(Between(0, suit, 3) for suit in suits)],
        then={"two": two == total((*cards[:2], NO_CARD)), "three": three == total(tuple(cards))},
    )
