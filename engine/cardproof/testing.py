"""Hypothesis strategies for testing your own code against this engine.

from hypothesis import given
from cardproof import testing

@given(testing.states(rules="pysol"))
def test_my_game_allows_the_same_moves(state):
    assert my_moves(state) == {str(move) for move in state.legal_moves()}
"""

from typing import Final

try:
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "cardproof.testing needs Hypothesis: pip install 'cardproof[testing]'", name=error.name
    ) from error

from cardproof.canfield import Rules, State, deal
from cardproof.canfield.moves import PILES
from cardproof.canfield.reasons import foundation_card
from cardproof.canfield.rules import FIELD_VALUES, as_rules, rule_fields
from cardproof.canfield.transition import PACK_SIZE, RESERVE_SIZE, STOCK_SIZE, stacks
from cardproof.cards import PACK, Card, Rank, Suit
from cardproof.errors import InvalidInputError, quoted

__all__ = ["cards", "deals", "rules", "states"]

_RulesChoice = Rules | str | st.SearchStrategy[Rules] | None

_MOST_CARDS_LEFT: Final = PACK_SIZE - 1
# The last lets a pile grow for as long as a card fits.
_PILE_LENGTHS: Final = (0, 1, 1, 2, 3, 5, PACK_SIZE)


def cards() -> st.SearchStrategy[Card]:
    """Any of the 52 cards."""
    return st.sampled_from(PACK)


def rules() -> st.SearchStrategy[Rules]:
    """Any of the 96 supported rule sets."""
    fields = {name: st.sampled_from(FIELD_VALUES[name]) for name in rule_fields(Rules())}
    fields["passes"] = st.sampled_from((1, None))
    return st.builds(Rules, **fields)


def deals(*, rules: _RulesChoice = None) -> st.SearchStrategy[State]:
    """The opening position of any pack. `rules` is a `Rules`, a preset's name or a strategy."""
    return st.builds(deal, pack=st.permutations(PACK), rules=_as_strategy(rules))


def states(
    *, rules: _RulesChoice = None, min_cards_left: int = 0, max_cards_left: int = _MOST_CARDS_LEFT
) -> st.SearchStrategy[State]:
    """Valid positions with that many cards not yet on the foundations. They shrink towards a win.

    They are built directly, so spaces, long piles and endgames are common, and some cannot arise
    from any deal.
    """
    limits = (min_cards_left, max_cards_left)
    if {type(limit) for limit in limits} != {int} or not (
        0 <= min_cards_left <= max_cards_left <= _MOST_CARDS_LEFT
    ):
        raise InvalidInputError(
            f"the cards left must be a range within 0 to {_MOST_CARDS_LEFT}, "
            f"not {quoted(min_cards_left)} to {quoted(max_cards_left)}"
        )
    return _states(_as_strategy(rules), st.integers(*limits))


def _as_strategy(choice: _RulesChoice) -> st.SearchStrategy[Rules]:
    if choice is None:
        return rules()
    return choice if isinstance(choice, st.SearchStrategy) else st.just(as_rules(choice))


@st.composite
def _states(
    draw: st.DrawFn, any_rules: st.SearchStrategy[Rules], cards_left: st.SearchStrategy[int]
) -> State:
    rules, base = draw(any_rules), draw(st.sampled_from(Rank))
    foundations = _foundations(draw, base, draw(cards_left))
    pool = list(draw(st.permutations([c for c in PACK if c not in foundations[c.suit]])))
    tableau = [_run(rules, base, pool, draw(st.sampled_from(_PILE_LENGTHS))) for _ in range(PILES)]
    for pile in tableau:
        if not pile and len(pool) > RESERVE_SIZE + STOCK_SIZE:
            pile.append(pool.pop())
    split = draw(st.integers(max(0, len(pool) - STOCK_SIZE), min(len(pool), RESERVE_SIZE)))
    reserve, talon = pool[:split], pool[split:]
    for pile in tableau:
        if not pile and reserve and rules.autofill:
            pile.append(reserve.pop())
    turned = draw(st.integers(0, len(talon)))
    return State(
        foundations=foundations,
        tableau=tableau,
        reserve=reserve,
        waste=talon[:turned],
        stock=talon[turned:],
        rules=rules,
    )


def _foundations(draw: st.DrawFn, base: Rank, cards_left: int) -> list[list[Card]]:
    foundations: list[list[Card]] = [[] for _ in Suit]
    for later_suits, suit in reversed(list(enumerate(draw(st.permutations(list(Suit)))))):
        fewest = max(0, cards_left - later_suits * len(Rank))
        missing = draw(st.integers(fewest, min(cards_left, len(Rank))))
        foundations[suit] = [foundation_card(base, suit, up) for up in range(len(Rank) - missing)]
        cards_left -= missing
    return foundations


def _run(rules: Rules, base: Rank, pool: list[Card], longest: int) -> list[Card]:
    """Take a tableau pile out of the pool."""
    pile: list[Card] = []
    while len(pile) < longest:
        fitting = (card for card in pool if not pile or stacks(rules, base, card, pile[-1]))
        if (card := next(fitting, None)) is None:
            break
        pool.remove(card)
        pile.append(card)
    return pile
