"""A position in a game of Canfield."""

# ruff: noqa: RUF009  # `read_from` makes properties, not shared defaults

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain
from operator import attrgetter
from typing import Any, ClassVar, final

from cardproof.canfield import transition
from cardproof.canfield.drawing import Drawn
from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU, Move
from cardproof.canfield.reasons import explain
from cardproof.canfield.rules import Rules, as_rules
from cardproof.canfield.transition import Layout, Parts, Pile, Refusal, in_view, step, turn
from cardproof.canfield.validation import check_layout, counted_redeals
from cardproof.cards import Card, Rank
from cardproof.errors import IllegalMoveError, InvalidInputError, quoted

Cards = Iterable[Card | str]


def read_from(path: str) -> Any:
    """A dataclass field that is kept elsewhere, so that `dataclasses.replace` still finds it."""
    return property(attrgetter(path))


@final
@dataclass(frozen=True, init=False, repr=False, eq=False)
class State(Drawn):
    """A valid position and its rules. Every pile is a tuple whose last card is the top.

    Cards may be given as text, and a pile as one string such as `"9H 8S"`. There are four
    foundations, in the order of `Suit`; their bottom cards give the base rank. `redeals` counts
    those made so far, and stays 0 where passes are unlimited.
    """

    __slots__ = ("_layout", "rules")

    rules: Rules
    foundations: tuple[Pile, ...] = read_from("_layout.foundations")
    tableau: tuple[Pile, ...] = read_from("_layout.tableau")
    reserve: Pile = read_from("_layout.reserve")
    stock: Pile = read_from("_layout.stock")
    waste: Pile = read_from("_layout.waste")
    redeals: int = read_from("_layout.redeals")
    _layout: ClassVar[Layout]  # a slot; marked so that it is no field

    def __init__(
        self,
        *,
        foundations: Iterable[Cards],
        tableau: Iterable[Cards],
        reserve: Cards = (),
        stock: Cards = (),
        waste: Cards = (),
        redeals: int = 0,
        rules: Rules | str = "antic",
    ) -> None:
        started = _as_piles(foundations)
        if not any(started):
            raise InvalidInputError("no foundation card gives the base rank")
        base = next(chain(*started)).rank
        piles = _as_piles(tableau), as_pile(reserve), as_pile(stock), as_pile(waste)
        rules = as_rules(rules)
        layout = Layout(base, started, *piles, counted_redeals(rules, redeals))
        check_layout(rules, layout)
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "_layout", layout)

    @property
    def base(self) -> Rank:
        return Rank(self._layout.base)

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
        parts: Parts = (*layout,)
        candidates = _candidates(rules, layout)
        return tuple([move for move in candidates if isinstance(step(rules, parts, move), tuple)])

    def apply(self, move: Move | str) -> "State":
        """The position after a move. An illegal one raises `IllegalMoveError`."""
        return trusted_state(self.rules, layout_after(self.rules, self._layout, Move.parse(move)))

    def with_rules(self, rules: Rules | str) -> "State":
        """The same cards under other rules. A position that those do not allow is refused."""
        return replace(self, rules=as_rules(rules))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._layout == other._layout and self.rules == other.rules

    def __hash__(self) -> int:
        return hash((self.rules, self._layout))

    def __reduce__(self) -> tuple[object, ...]:
        return trusted_state, (self.rules, self._layout)

    def __repr__(self) -> str:
        def text(pile: Pile) -> str:
            return " ".join(map(str, pile))

        rules = self.rules if self.rules.name == "custom" else self.rules.name
        redeals = f"redeals={self.redeals}, " if self.redeals else ""
        return (
            f"State(foundations={[text(pile) for pile in self.foundations]}, "
            f"tableau={[text(pile) for pile in self.tableau]}, reserve='{text(self.reserve)}', "
            f"stock='{text(self.stock)}', waste='{text(self.waste)}', {redeals}rules={rules!r})"
        )


def trusted_state(rules: Rules, layout: Layout) -> State:
    """Wrap a layout that the transition made, which is proved to be valid."""
    state = object.__new__(State)
    object.__setattr__(state, "rules", rules)
    object.__setattr__(state, "_layout", layout)
    return state


def layout_after(rules: Rules, layout: Layout, move: Move) -> Layout:
    after = step(rules, layout, move)
    if not isinstance(after, tuple):
        raise IllegalMoveError(move, explain(after, rules, layout, move))
    return tuple.__new__(Layout, after)  # twice as fast as calling the class


def after_moves(state: State, moves: Sequence[Move]) -> State:
    """What `apply` would make of each move in turn, but faster."""
    end = _played(state.rules, state._layout, moves)
    if isinstance(end, Refusal):
        return reduce(State.apply, moves, state)  # which raises, with the move and the reason
    return trusted_state(state.rules, Layout(*end))


def _played(rules: Rules, start: Parts, moves: Iterable[Move]) -> Parts | Refusal:
    """A row of deals is one step."""
    parts: Parts | Refusal = (*start,)
    deals = 0
    for move in moves:
        if move is DEAL:
            deals += 1
            continue
        if deals and isinstance(parts, tuple):
            parts, deals = turn(rules, parts, deals), 0
        if not isinstance(parts, tuple):
            return parts
        parts = step(rules, parts, move)
    return turn(rules, parts, deals) if deals and isinstance(parts, tuple) else parts


def as_pile(cards: Cards) -> Pile:
    if not isinstance(cards, Iterable):
        raise InvalidInputError(f"{quoted(cards)} is not a list of cards")
    return tuple(map(Card, cards.split() if isinstance(cards, str) else cards))


def _as_piles(piles: Iterable[Cards]) -> tuple[Pile, ...]:
    if isinstance(piles, str) or not isinstance(piles, Iterable):
        raise InvalidInputError(f"{quoted(piles)} is not a list of piles")
    return tuple(map(as_pile, piles))


def _candidates(rules: Rules, layout: Layout) -> Iterator[Move]:
    """Every move of a card in view, and both stock moves."""
    cards = sum(in_view(rules, layout), ())
    for card in cards:
        yield TO_FOUNDATION[card]
    for card in cards:
        yield from TO_TABLEAU[card]
    yield DEAL
    yield REDEAL
