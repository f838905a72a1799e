"""What every deal file is read into: named piles, whose cards may be unseen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Final, NamedTuple, get_args

from cardproof.canfield.rules import Rules
from cardproof.canfield.state import State, trusted_state
from cardproof.canfield.transition import PACK_SIZE, Layout, Pile, height
from cardproof.canfield.validation import check_layout, check_whole_pack, counted_redeals
from cardproof.canfield.view import Sees, Source, View
from cardproof.cards import PACK, UNSEEN, Card, Suit
from cardproof.errors import InvalidInputError

_MOST_PLACES_NAMED: Final = 6


class UnseenCardsError(InvalidInputError):
    """A file has `??` where every card must be known."""


class Placed(NamedTuple):
    card: Card | None
    """None if it is unseen."""
    place: str
    """Where the file has it, so that a refusal can point there."""


class Piles(NamedTuple):
    """The piles as a file gives them, not yet checked. The last card of each is its top."""

    foundations: Sequence[Placed]
    """All four in one. The first card has the base rank."""
    tableau: Sequence[Sequence[Placed]]
    reserve: Sequence[Placed]
    stock: Sequence[Placed]
    waste: Sequence[Placed]
    redeals: object = 0

    def placed(self) -> list[Placed]:
        return [*chain(*self.tableau), *self.foundations, *self.reserve, *self.stock, *self.waste]

    def cards(self) -> dict[str, list[Card | None]]:
        piles = self.foundations, chain(*self.tableau), self.reserve, self.stock, self.waste
        return {
            name: [it.card for it in pile] for name, pile in zip(self._fields, piles, strict=False)
        }


def state_of(piles: Piles, rules: Rules) -> State:
    """The position, with any spaces filled that the rules fill. An impossible one is refused."""
    if unseen := [place for card, place in piles.placed() if card is None]:
        raise UnseenCardsError(
            f"the position has unseen cards ({UNSEEN} at {unseen[0]}); "
            "`cardproof advise` plays such a position"
        )
    if not (founded := _cards(piles.foundations)):
        raise InvalidInputError("no foundation card gives the base rank; name one, as in Base: JD")
    check_each_card_once(piles.placed())
    base = founded[0].rank
    rising = sorted(founded, key=lambda card: height(card.rank, base))
    layout = Layout(
        base,
        tuple(tuple(card for card in rising if card.suit is suit) for suit in Suit),
        tuple(map(_cards, piles.tableau)),
        _cards(piles.reserve),
        _cards(piles.stock),
        _cards(piles.waste),
        counted_redeals(rules, piles.redeals),
    )
    check_layout(replace(rules, autofill=False), layout)
    return trusted_state(rules, _with_spaces_filled(layout) if rules.autofill else layout)


def view_of(piles: Piles, rules: Rules, sees: Sees = "all") -> View:
    """The position, with every card that is named taken as seen. An impossible one is refused."""
    face_up = {
        "a foundation": piles.foundations,
        "the tableau": list(chain(*piles.tableau)),
        "the top of the reserve": piles.reserve[-1:],
        "the top of the waste": piles.waste[-1:],
        "an open reserve": piles.reserve if rules.open_reserve else [],
    }
    for name, placed in face_up.items():
        if blank := next((each for each in placed if each.card is None), None):
            raise InvalidInputError(f"{blank.place}: {name} is face up, so it cannot be {UNSEEN}")
    if (count := len(piles.placed())) != PACK_SIZE:
        sizes = (f"{len(getattr(piles, name))} in the {name}" for name in get_args(Source))
        raise InvalidInputError(
            f"{count} cards, seen or not, where {PACK_SIZE} are needed ({', '.join(sizes)}); "
            f"write {UNSEEN} for each unseen card"
        )
    named = _cards(piles.placed())
    if repeated := next((card for card in named if named.count(card) > 1), None):
        places = (place for card, place in piles.placed() if card is repeated)
        raise InvalidInputError(f"{repeated} is repeated ({'; '.join(places)})")
    unseen = [card for card in PACK if card not in named]
    spare = iter(unseen)

    def filled(pile: Sequence[Placed]) -> list[Placed]:
        return [Placed(card or next(spare), place) for card, place in pile]

    # No space is filled for the player while that could turn up an unseen card.
    example = state_of(
        piles._replace(
            reserve=filled(piles.reserve), stock=filled(piles.stock), waste=filled(piles.waste)
        ),
        replace(rules, autofill=False) if unseen else rules,
    )
    reserve, stock, waste = (
        [None if card in unseen else card for card in pile]
        for pile in (example.reserve, example.stock, example.waste)
    )
    return View(
        foundations=example.foundations,
        tableau=example.tableau,
        reserve=reserve,
        stock=stock,
        waste=waste,
        redeals=example.redeals,
        rules=rules,
        sees=sees,
    )


def check_each_card_once(placed: Sequence[Placed]) -> None:
    """Refuse anything but a whole pack, and say where the repeated cards are."""
    counts = Counter(_cards(placed))
    try:
        check_whole_pack(counts.elements())
    except InvalidInputError as error:
        repeats = [f"{card}: {place}" for card, place in placed if card and counts[card] > 1]
        if not repeats:
            raise
        if len(repeats) > _MOST_PLACES_NAMED:
            repeats[_MOST_PLACES_NAMED:] = ["..."]
        raise InvalidInputError(f"{error} ({'; '.join(repeats)})") from None


def _cards(placed: Sequence[Placed]) -> Pile:
    return tuple(card for card, _ in placed if card is not None)


def _with_spaces_filled(layout: Layout) -> Layout:
    reserve = list(layout.reserve)
    tableau = tuple(pile or ((reserve.pop(),) if reserve else ()) for pile in layout.tableau)
    return layout._replace(tableau=tableau, reserve=tuple(reserve))
