"""A position in a game of Canfield."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import final

from cardproof._shown import Drawn
from cardproof.canfield import transition
from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU, Move
from cardproof.canfield.reasons import explain
from cardproof.canfield.rules import Rules, as_rules
from cardproof.canfield.transition import Layout, Pile, Refusal, in_view, step
from cardproof.canfield.validation import check_layout
from cardproof.cards import Card, Rank
from cardproof.errors import IllegalMoveError, InvalidInputError, quoted

Cards = Iterable[Card | str]


@final
@dataclass(frozen=True, init=False, repr=False)
class State(Drawn):
    """A valid position and its rules. Every pile is a tuple whose last card is the top.

    Cards may be given as text, and a pile as one string such as `"9H 8S"`. There are four
    foundations, in the order of `Suit`; their bottom cards give the base rank.
    """

    __slots__ = ("_layout", "rules")

    rules: Rules
    _layout: Layout

    def __init__(
        self,
        *,
        foundations: Iterable[Cards],
        tableau: Iterable[Cards],
        reserve: Cards = (),
        stock: Cards = (),
        waste: Cards = (),
        rules: Rules | str = "antic",
    ) -> None:
        started = _as_piles(foundations)
        if not any(started):
            raise InvalidInputError("no foundation card gives the base rank")
        base = next(chain(*started)).rank
        layout = Layout(
            base, started, _as_piles(tableau), as_pile(reserve), as_pile(stock), as_pile(waste)
        )
        rules = as_rules(rules)
        check_layout(rules, layout)
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "_layout", layout)

    @property
    def base(self) -> Rank:
        return Rank(self._layout.base)

    @property
    def foundations(self) -> tuple[Pile, ...]:
        return self._layout.foundations

    @property
    def tableau(self) -> tuple[Pile, ...]:
        return self._layout.tableau

    @property
    def reserve(self) -> Pile:
        return self._layout.reserve

    @property
    def stock(self) -> Pile:
        return self._layout.stock

    @property
    def waste(self) -> Pile:
        return self._layout.waste

    @property
    def foundation_cards(self) -> int:
        return transition.founded(self._layout)

    @property
    def net(self) -> int:
        """The dollars won if the game ends here, less the price of the pack."""
        return transition.net(self.foundation_cards)

    @property
    def is_won(self) -> bool:
        return transition.is_won(self._layout)

    @property
    def is_stuck(self) -> bool:
        """The game is not won, and no card can be played however the stock is dealt."""
        state, waste_sizes = self, set()
        while len(state.waste) not in waste_sizes:
            waste_sizes.add(len(state.waste))
            moves = state.legal_moves()
            if any(move.card is not None for move in moves):
                return False
            if moves:
                state = state.apply(moves[0])
        return not self.is_won

    def legal_moves(self) -> tuple[Move, ...]:
        rules, layout = self.rules, self._layout
        return tuple(
            move for move in _candidates(layout) if isinstance(step(rules, layout, move), Layout)
        )

    def apply(self, move: Move | str) -> "State":
        """The position after a move. An illegal one raises `IllegalMoveError`."""
        move = Move.parse(move)
        after = step(self.rules, self._layout, move)
        if isinstance(after, Refusal):
            raise IllegalMoveError(move, explain(after, self.rules, self._layout, move))
        return trusted_state(self.rules, after)

    def __reduce__(self) -> tuple[object, ...]:
        return trusted_state, (self.rules, self._layout)

    def __repr__(self) -> str:
        def text(pile: Pile) -> str:
            return " ".join(map(str, pile))

        rules = self.rules if self.rules.name == "custom" else self.rules.name
        return (
            f"State(foundations={[text(pile) for pile in self.foundations]}, "
            f"tableau={[text(pile) for pile in self.tableau]}, reserve='{text(self.reserve)}', "
            f"stock='{text(self.stock)}', waste='{text(self.waste)}', rules={rules!r})"
        )


def trusted_state(rules: Rules, layout: Layout) -> State:
    """Wrap a layout that the transition made, which is proved to be valid."""
    state = object.__new__(State)
    object.__setattr__(state, "rules", rules)
    object.__setattr__(state, "_layout", layout)
    return state


def as_pile(cards: Cards) -> Pile:
    if not isinstance(cards, Iterable):
        raise InvalidInputError(f"{quoted(cards)} is not a list of cards")
    return tuple(map(Card, cards.split() if isinstance(cards, str) else cards))


def _as_piles(piles: Iterable[Cards]) -> tuple[Pile, ...]:
    if isinstance(piles, str) or not isinstance(piles, Iterable):
        raise InvalidInputError(f"{quoted(piles)} is not a list of piles")
    return tuple(map(as_pile, piles))


def _candidates(layout: Layout) -> Iterator[Move]:
    """Every move of a card in view, and both stock moves."""
    cards = sum(in_view(layout), ())
    for card in cards:
        yield TO_FOUNDATION[card]
    for card in cards:
        yield from TO_TABLEAU[card]
    yield DEAL
    yield REDEAL
