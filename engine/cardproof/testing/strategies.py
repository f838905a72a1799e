"""Hypothesis strategies for cards, rules and positions."""

from typing import Final

from hypothesis import strategies as st

from cardproof.canfield import Rules, State, deal
from cardproof.canfield.reasons import foundation_card
from cardproof.canfield.rule_field import RuleField
from cardproof.canfield.rules import FIELDS, as_rules
from cardproof.canfield.scopes import FIRST_RELEASE
from cardproof.canfield.transition import PACK_SIZE, base_cards, stacks, stock_size
from cardproof.cards import PACK, Card, Rank, Suit
from cardproof.errors import InvalidInputError, quoted
from cardproof.testing.rare import rare_state

RulesChoice = Rules | str | st.SearchStrategy[Rules] | None

_MOST_CARDS_LEFT: Final = PACK_SIZE - 1
# The last lets a pile grow for as long as a card fits.
_PILE_LENGTHS: Final = (0, 1, 1, 2, 3, 5, PACK_SIZE)
_RARE_CARDS_LEFT: Final = (1, 2, 3, 5, 8, 13, 20, 26, 32, 38, 42, 45, 47, 48, 49, 50, 51)


def cards() -> st.SearchStrategy[Card]:
    """Any of the 52 cards."""
    return st.sampled_from(PACK)


def rules(*, family: bool = False) -> st.SearchStrategy[Rules]:
    """Any of the 96 rule sets of Canfield itself, or with `family`, any supported rules.

    Tests written for release 0.1.0 count on four piles in alternate colours, so the rest is asked
    for by name.
    """
    fields = {name: _values_of(field, family) for name, field in FIELDS.items()}
    return st.builds(Rules, **fields)


def _values_of(field: RuleField, family: bool) -> st.SearchStrategy[object]:
    """The default is as likely as all the rest, of which there may be thirteen."""
    values = field.words if family else FIRST_RELEASE.get(field.name, ())
    others = [value for value in field.words if value in values and value != field.default]
    return st.sampled_from([field.default] * (len(others) or 1) + others)


def deals(*, rules: RulesChoice = None) -> st.SearchStrategy[State]:
    """The opening position of any pack. `rules` is a `Rules`, a preset's name or a strategy."""
    return st.builds(deal, pack=st.permutations(PACK), rules=_as_strategy(rules))


def states(
    *, rules: RulesChoice = None, min_cards_left: int = 0, max_cards_left: int = _MOST_CARDS_LEFT
) -> st.SearchStrategy[State]:
    """Valid positions with that many cards not yet on the foundations. They shrink towards a win.

    They are built directly, so spaces, long piles and endgames are common, and some cannot arise
    from any deal. A fixed base leaves at most 48 cards.
    """
    limits = (min_cards_left, max_cards_left)
    if {type(limit) for limit in limits} != {int} or not (
        0 <= min_cards_left <= max_cards_left <= _MOST_CARDS_LEFT
    ):
        raise InvalidInputError(
            f"the cards left must be a range within 0 to {_MOST_CARDS_LEFT}, "
            f"not {quoted(min_cards_left)} to {quoted(max_cards_left)}"
        )
    choice = _as_strategy(rules)
    if isinstance(rules, Rules | str) and min_cards_left > (most := _most_left(as_rules(rules))):
        raise InvalidInputError(f"these rules leave at most {most} cards, not {min_cards_left}")
    return _states(choice.filter(lambda rules: _most_left(rules) >= min_cards_left), *limits)


def rare_states(*, rules: RulesChoice = None) -> st.SearchStrategy[State]:
    """Valid positions at the edges of the rules. They shrink towards few cards left.

    Among them are piles of 13 cards and more, base cards and aces that are about to be built on,
    cards that nearly fit, spaces, and the last cards of the stock, the last pass and the game.
    """
    return _rare_states(_as_strategy(rules))


@st.composite
def _rare_states(draw: st.DrawFn, any_rules: st.SearchStrategy[Rules]) -> State:
    # One seed, as drawing card by card would take most of a conformance run's time.
    cards_left, seed = draw(st.sampled_from(_RARE_CARDS_LEFT)), draw(st.integers(0, 2**24))
    return rare_state(draw(any_rules), cards_left, seed)


def _most_left(rules: Rules) -> int:
    return PACK_SIZE - base_cards(rules)


def _as_strategy(choice: RulesChoice) -> st.SearchStrategy[Rules]:
    if choice is None:
        return rules()
    return choice if isinstance(choice, st.SearchStrategy) else st.just(as_rules(choice))


@st.composite
def _states(draw: st.DrawFn, any_rules: st.SearchStrategy[Rules], fewest: int, most: int) -> State:
    # A rank is always drawn, or a fixed base would look like the simpler example.
    rules, dealt = draw(any_rules), draw(st.sampled_from(Rank))
    base = Rank(rules.fixed_base or dealt)
    cards_left = draw(st.integers(fewest, min(most, _most_left(rules))))
    foundations = _foundations(draw, rules, base, cards_left)
    pool = list(draw(st.permutations([c for c in PACK if c not in foundations[c.suit]])))
    tableau = [
        _run(rules, base, pool, draw(st.sampled_from(_PILE_LENGTHS))) for _ in range(rules.piles)
    ]
    for pile in tableau:
        if not pile and len(pool) > rules.reserve_size + stock_size(rules):
            pile.append(pool.pop())
    split = draw(
        st.integers(max(0, len(pool) - stock_size(rules)), min(len(pool), rules.reserve_size))
    )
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
        redeals=draw(st.integers(0, (rules.passes or 1) - 1)),
        rules=rules,
    )


def _foundations(draw: st.DrawFn, rules: Rules, base: Rank, cards_left: int) -> list[list[Card]]:
    most_missing = len(Rank) - (rules.fixed_base is not None)
    foundations: list[list[Card]] = [[] for _ in Suit]
    for later_suits, suit in reversed(list(enumerate(draw(st.permutations(list(Suit)))))):
        fewest = max(0, cards_left - later_suits * most_missing)
        missing = draw(st.integers(fewest, min(cards_left, most_missing)))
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
