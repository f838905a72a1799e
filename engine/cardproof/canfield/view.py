"""What a player who forgets nothing has seen of a game."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Final, Literal, cast, final, get_args

from cardproof.canfield.drawing import Drawn
from cardproof.canfield.moves import Move
from cardproof.canfield.rules import Rules, without_take_back
from cardproof.canfield.state import Cards, State, as_pile, layout_after, trusted_state
from cardproof.canfield.transition import PACK_SIZE, Layout, Pile
from cardproof.cards import PACK, UNSEEN, Card, Rank
from cardproof.errors import IllegalMoveError, InvalidInputError, quoted

SeenPile = tuple[Card | None, ...]
"""A pile with `None` for each unseen card."""
SeenCards = Iterable[Card | str | None]
Source = Literal["reserve", "stock", "waste"]
Sees = Literal["all", "top"]
"""Which cards of a deal of two or three are seen."""

_Blank = tuple[Source, int]
_FACE_UP: Final = ("foundations", "tableau")


@final
@dataclass(frozen=True, init=False, repr=False)
class View(Drawn):
    """A position with its unseen cards blanked. It holds nothing that tells where they lie.

    The player sees the foundations, the tableau, the tops of the reserve and the waste, and every
    card that a deal turns; or, with `sees="top"`, only the one that it leaves on top. An open
    reserve is all seen. The last unseen card is known by elimination.

    The arguments are those of `State`, with `None` or `??` for an unseen card.
    """

    __slots__ = ("_blanked", "sees", "unseen")

    _blanked: State  # with None for each unseen card, which no rule reads
    unseen: frozenset[Card]
    """The cards whose places are unknown."""
    sees: Sees

    def __init__(
        self,
        *,
        foundations: Iterable[Cards],
        tableau: Iterable[Cards],
        reserve: SeenCards = (),
        stock: SeenCards = (),
        waste: SeenCards = (),
        redeals: int = 0,
        rules: Rules | str = "antic",
        sees: Sees = "all",
    ) -> None:
        up, piles = _face_up(foundations, "a foundation"), _face_up(tableau, "the tableau")
        reserve, stock, waste = map(_as_seen_pile, (reserve, stock, waste))
        for name, pile in ("reserve", reserve), ("waste", waste):
            if None in pile[-1:]:
                raise InvalidInputError(f"the top of the {name} is face up, so it cannot be unseen")
        cards = list(chain(*up, *piles, reserve, stock, waste))
        if len(cards) != PACK_SIZE:
            raise InvalidInputError(
                f"{len(cards)} cards, seen or not, where {PACK_SIZE} are needed"
            )
        for card in PACK:
            if cards.count(card) > 1:
                raise InvalidInputError(f"{card} is repeated")
        unseen = frozenset(PACK).difference(cards)
        spare = iter(unseen)
        example = State(
            foundations=up,
            tableau=piles,
            reserve=filled_pile(reserve, spare),
            stock=filled_pile(stock, spare),
            waste=filled_pile(waste, spare),
            redeals=redeals,
            rules=rules,
        )
        if example.rules.open_reserve and None in reserve:
            raise InvalidInputError("these rules lay the reserve face up, so it cannot be unseen")
        layout = _with_piles(example._layout, reserve, stock, waste)
        self._hold(example.rules, layout, unseen, as_sees(sees))

    @staticmethod
    def of(start: State, moves: Iterable[Move | str] = (), *, sees: Sees = "all") -> "View":
        """What has been seen after playing `moves` from `start`.

        A state has no history. So of a start in mid-game the whole waste counts as seen, since it
        was turned face up, and the whole stock as unseen. One who sees only the top card of a deal
        is taken to know only the top of the waste.
        """
        if not isinstance(start, State):
            raise InvalidInputError(f"{quoted(start)} is not a State")
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise InvalidInputError(f"{quoted(moves)} is not a list of moves")
        is_fanned = as_sees(sees) == "all" or start.rules.draw == 1
        covered = () if is_fanned else start.waste[:-1]
        view, state = _without(start, start.stock + covered, sees), start
        for move in moves:
            state = state.apply(move)
            view = view.follow(move, state)
        return view

    @property
    def rules(self) -> Rules:
        return self._blanked.rules

    @property
    def base(self) -> Rank:
        return self._blanked.base

    @property
    def foundations(self) -> tuple[Pile, ...]:
        return self._blanked.foundations

    @property
    def tableau(self) -> tuple[Pile, ...]:
        return self._blanked.tableau

    @property
    def reserve(self) -> SeenPile:
        return self._blanked.reserve

    @property
    def stock(self) -> SeenPile:
        return self._blanked.stock

    @property
    def waste(self) -> SeenPile:
        return self._blanked.waste

    @property
    def redeals(self) -> int:
        return self._blanked.redeals

    @property
    def foundation_cards(self) -> int:
        return self._blanked.foundation_cards

    @property
    def net(self) -> int:
        """The dollars won if the game ends here, less the price of the pack."""
        return self._blanked.net

    @property
    def is_won(self) -> bool:
        return self._blanked.is_won

    @property
    def _layout(self) -> Layout:
        return self._blanked._layout

    def legal_moves(self) -> tuple[Move, ...]:
        """The legal moves of every state that fits the view."""
        return self._blanked.legal_moves()

    def sample(self, *, seed: int | None = None) -> State:
        """A state that fits the view, each equally likely. The same seed gives the same one."""
        if seed is not None and type(seed) is not int:
            raise InvalidInputError(f"a seed is a whole number, not {quoted(seed)}")
        cards = [card for card in PACK if card in self.unseen]
        random.Random(seed).shuffle(cards)
        spare = iter(cards)
        piles = (filled_pile(pile, spare) for pile in (self.reserve, self.stock, self.waste))
        return trusted_state(self.rules, _with_piles(self._layout, *piles))

    def follow(self, move: Move | str, after: State) -> "View":
        """The view after a move, with the cards that it turns up read from the state it led to."""
        move = Move.parse(move)
        layout, blanks = self._step(move)
        if not (isinstance(after, State) and after.rules == self.rules and fits(layout, after)):
            raise InvalidInputError(f"that is not the state to which {move} leads from this view")
        cards = [getattr(after, _pile_of(source))[index] for source, index in blanks]
        return self._shown(layout, blanks, cards)

    def turns_up(self, move: Move | str) -> tuple[Source, ...]:
        """Where each unseen card that a move shows comes from, in the order that `apply` wants.

        That is the new top of the reserve or the waste, or the stock's cards as a deal shows them.
        """
        return tuple(source for source, _ in self._step(Move.parse(move))[1])

    def apply(self, move: Move | str, cards: Cards = ()) -> "View":
        """The view after a move that shows these `cards`, one for each entry of `turns_up`."""
        move, cards = Move.parse(move), as_pile(cards)
        layout, blanks = self._step(move)
        if len(cards) != len(blanks):
            plural = "" if len(blanks) == 1 else "s"
            raise InvalidInputError(
                f"{move} turns up {len(blanks)} unseen card{plural}, not {len(cards)}"
            )
        for index, card in enumerate(cards):
            if card not in self.unseen or card in cards[:index]:
                raise InvalidInputError(f"{card} has already been seen elsewhere")
        return self._shown(layout, blanks, cards)

    def _step(self, move: Move) -> tuple[Layout, list[_Blank]]:
        """The layout after a move, and the places in it that are face up but still blank."""
        rules, before = self.rules, self._layout
        if move.card in self.unseen:
            raise IllegalMoveError(move, f"{move.card} has not been turned up")
        after = layout_after(rules, before, move)
        if move.kind == "deal":
            return after, [("stock", index) for index in dealt_blanks(before, after, self.sees)]
        piles: dict[Source, SeenPile] = {"reserve": after.reserve, "waste": after.waste}
        return after, [(name, len(pile) - 1) for name, pile in piles.items() if None in pile[-1:]]

    def _shown(self, layout: Layout, blanks: list[_Blank], cards: Iterable[Card]) -> "View":
        unseen = self.unseen
        for (source, index), card in zip(blanks, cards, strict=True):
            pile = getattr(layout, _pile_of(source))
            shown = (*pile[:index], card, *pile[index + 1 :])
            layout = layout._replace(**{_pile_of(source): shown})  # type: ignore[arg-type]
            unseen -= {card}
        return _view(self.rules, layout, unseen, self.sees)

    def _hold(self, rules: Rules, layout: Layout, unseen: frozenset[Card], sees: Sees) -> None:
        if len(unseen) == 1:
            last = iter(unseen)
            piles = (
                filled_pile(pile, last) for pile in (layout.reserve, layout.stock, layout.waste)
            )
            layout, unseen = _with_piles(layout, *piles), frozenset()
        object.__setattr__(self, "_blanked", trusted_state(rules, layout))
        object.__setattr__(self, "unseen", unseen)
        object.__setattr__(self, "sees", sees)

    def __reduce__(self) -> tuple[object, ...]:
        names = *_FACE_UP, *get_args(Source), "redeals", "rules", *["sees"] * (self.sees != "all")
        return partial(View, **{name: getattr(self, name) for name in names}), ()

    def __repr__(self) -> str:
        def text(pile: SeenPile) -> str:
            return " ".join(str(card or UNSEEN) for card in pile)

        face_up = [f"{name}={list(map(text, getattr(self, name)))}" for name in _FACE_UP]
        others = [f"{name}={text(getattr(self, name))!r}" for name in get_args(Source)]
        if self.redeals:
            others.append(f"redeals={self.redeals}")
        if self.sees != "all":
            others.append(f"sees={self.sees!r}")
        rules = self.rules if self.rules.name == "custom" else self.rules.name
        return f"View({', '.join(face_up + others)}, rules={rules!r})"


def as_sees(sees: object) -> Sees:
    if sees not in get_args(Sees):
        raise InvalidInputError(f'sees is "all" or "top", not {quoted(sees)}')
    return cast(Sees, sees)


def with_stock_seen(state: State, sees: Sees = "all") -> View:
    """For a player who has been through the stock: only the buried reserve is unseen."""
    return _without(state, (), sees)


def with_cards_kept_up(view: View) -> View:
    """For a player who never takes a card back."""
    if not view.rules.take_back:
        return view
    return _view(without_take_back(view.rules), view._layout, view.unseen, view.sees)


def dealt_blanks(before: Layout, after: Layout, sees: Sees) -> list[int]:
    """The places in the waste at which a deal has shown an unseen card."""
    first = len(before.waste) if sees == "all" else len(after.waste) - 1
    waste: SeenPile = after.waste
    return [index for index in range(first, len(waste)) if waste[index] is None]


def layout_of(position: State | View) -> Layout:
    """`step` moves the `None` of an unseen card about as it would the card."""
    return position._layout


def apply_unless_it_shows_a_card(view: View, move: Move) -> View:
    """For a list of moves, which does not say what turned up."""
    if view.turns_up(move):
        raise IllegalMoveError(move, f"it turns up a card given as {UNSEEN}; name that card")
    return view.apply(move)


def _without(state: State, talon_cards: Pile, sees: Sees) -> View:
    """Those cards are unseen, and so is any buried reserve."""
    unseen = frozenset(talon_cards + (() if state.rules.open_reserve else state.reserve[:-1]))
    piles = state.reserve, state.stock, state.waste
    blanked = (tuple([None if card in unseen else card for card in pile]) for pile in piles)
    return _view(state.rules, _with_piles(state._layout, *blanked), unseen, sees)


def _view(rules: Rules, layout: Layout, unseen: frozenset[Card], sees: Sees) -> View:
    view = object.__new__(View)
    view._hold(rules, layout, unseen, sees)
    return view


def _with_piles(layout: Layout, reserve: SeenPile, stock: SeenPile, waste: SeenPile) -> Layout:
    return layout._replace(
        reserve=cast(Pile, reserve), stock=cast(Pile, stock), waste=cast(Pile, waste)
    )


def _pile_of(source: Source) -> str:
    """The pile in which a card lies once it has been turned up."""
    return "reserve" if source == "reserve" else "waste"


def filled_pile(pile: SeenPile, spare: Iterator[Card]) -> Pile:
    return tuple([card or next(spare) for card in pile])


def fits(blanked: Layout, state: State) -> bool:
    if (blanked.foundations, blanked.tableau) != (state.foundations, state.tableau):
        return False
    if blanked.redeals != state.redeals:
        return False
    if (len(blanked.reserve), len(blanked.stock)) != (len(state.reserve), len(state.stock)):
        return False
    seen: SeenPile = blanked.reserve + blanked.stock + blanked.waste
    actual = state.reserve + state.stock + state.waste
    return all(card is None or card is other for card, other in zip(seen, actual, strict=True))


def _as_seen_pile(cards: SeenCards) -> SeenPile:
    if not isinstance(cards, Iterable):
        raise InvalidInputError(f"{quoted(cards)} is not a list of cards")
    listed = cards.split() if isinstance(cards, str) else cards
    return tuple(None if card is None or card == UNSEEN else Card(card) for card in listed)


def _face_up(piles: Iterable[Cards], place: str) -> list[Pile]:
    if isinstance(piles, str) or not isinstance(piles, Iterable):
        raise InvalidInputError(f"{quoted(piles)} is not a list of piles")
    seen = list(map(_as_seen_pile, piles))
    if None in chain(*seen):
        raise InvalidInputError(f"a card in {place} is face up, so it cannot be unseen")
    return cast(list[Pile], seen)
