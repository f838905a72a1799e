"""Works out the start of a loss as numbers and sets. Proved code refuses a mistake here."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, pairwise

from cardproof.canfield.transition import RESERVE_SIZE, STOCK_SIZE
from cardproof.cards import PACK, Card
from cardproof.certificate.claims import Level, Loss
from cardproof.certificate.reductions import Reduction
from cardproof.checker.pairs.inputs import Start, Values
from cardproof.checker.pairs.position_set import card_at
from cardproof.checker.tabling import first_cards

_SWITCHES = (
    Reduction.TWINS,
    Reduction.REACH,
    Reduction.SAFE_MOVES,
    Reduction.WIDER_SAFE_MOVES,
    Reduction.EMPTY_RESERVE,
    Reduction.DIGGING,
    Reduction.KNOTS,
)


def start_of(loss: Loss) -> Start:
    state, rules = loss.state, loss.state.rules
    alone, talon = _sets_of_one(state.base), state.waste + state.stock[::-1]
    reserves = first_cards(map(alone, state.reserve), RESERVE_SIZE)
    talons = first_cards(map(alone, talon), STOCK_SIZE)
    built = [link for pile in state.tableau for link in pairwise(pile)]
    numbers = (
        sum(map(alone, chain(*state.tableau))),
        sum(map(alone, chain(*state.foundations))),
        sum(alone(pile[0]) for pile in state.tableau if pile),
        sum(alone(top) for low, top in built if low.suit // 2 != top.suit // 2),
        sum(map(alone, state.reserve)),
        len(state.waste),
        loss.at_most,
        rules.draw,
    )
    flags = (
        rules.passes != 1,
        rules.autofill,
        rules.build_on_base,
        rules.tableau_to_space,
        rules.groups == "any",
        rules.groups != "pile",
    )
    levels = tuple(_own(level, talons[: len(talon) + 1]) for level in loss.levels)
    return Start((numbers, flags), levels, (reserves, talons))


def _own(level: Level, talons: Sequence[int]) -> Values:
    size = len(talons[1:][: level.dealt])
    switches = tuple(reduction in level.reductions for reduction in _SWITCHES)
    return (size, talons[size], talons[-1] & ~talons[size]), switches


@cache
def _sets_of_one(base: int) -> Callable[[Card], int]:
    return {card: 1 << card_at(card.suit, (card.rank - base) % 13) for card in PACK}.__getitem__
