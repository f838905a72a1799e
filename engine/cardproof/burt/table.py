"""A game of Burt's Game at one moment."""

from dataclasses import dataclass
from operator import index
from typing import Any, SupportsIndex, final

from cardproof.burt import transition
from cardproof.burt.reasons import explain
from cardproof.burt.rules import Rules, as_rules
from cardproof.burt.transition import Cards, Hand, Layout, Phase, Refusal
from cardproof.burt.view import View, view_of
from cardproof.cards import PACK, Card
from cardproof.errors import IllegalBetError, IllegalMoveError, InvalidInputError, quoted
from cardproof.words import dollars


@final
@dataclass(frozen=True, init=False, repr=False)
class Table:
    """The whole game, face-down card included. Each action returns a new table.

    Chance is explicit: while `needs_card`, the caller or a `Dealer` supplies the next card.
    """

    __slots__ = ("_layout", "rules")

    rules: Rules
    _layout: Layout

    def __init__(self, rules: Rules | str = "fair") -> None:
        object.__setattr__(self, "rules", as_rules(rules))
        object.__setattr__(self, "_layout", transition.opening())

    @property
    def phase(self) -> Phase:
        return self._layout.phase

    @property
    def player_bank(self) -> int:
        return self._layout.player_bank

    @property
    def computer_bank(self) -> int:
        return self._layout.computer_bank

    @property
    def stake(self) -> int:
        """The bet on the hand in play; 0 between hands."""
        return self._layout.stake

    @property
    def max_bet(self) -> int:
        """The largest bet that the limit and the balances allow."""
        return transition.max_bet(self.rules, self._layout)

    @property
    def player_cards(self) -> Cards:
        return self._layout.player

    @property
    def computer_cards(self) -> Cards:
        return self._layout.computer

    @property
    def pack(self) -> Cards:
        """The cards that can still be dealt, by rank and suit."""
        return tuple(card for card in PACK if card not in self._layout.used)

    @property
    def shuffles(self) -> int:
        """How many times the pack has been rebuilt."""
        return self._layout.shuffles

    @property
    def last_hand(self) -> Hand | None:
        """The hand settled most recently, or None before the first."""
        return self._layout.last_hand

    @property
    def needs_card(self) -> bool:
        return transition.needs_card(self._layout)

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    def view(self) -> View:
        """What the player can see."""
        return view_of(self._layout)

    def bet(self, amount: int) -> "Table":
        """Start a hand. A refused bet raises `IllegalBetError`."""
        amount = _whole_dollars(amount)
        after = transition.bet(self.rules, self._layout, amount)
        if isinstance(after, Refusal):
            raise IllegalBetError(f"cannot bet {dollars(amount)}: {explain(after, self._layout)}")
        return trusted_table(self.rules, after)

    def deal(self, card: Card | str) -> "Table":
        """Give a card of the pack to the side that needs one, or raise `IllegalMoveError`."""
        card = Card(card)
        return self._after(card, transition.deal(self.rules, self._layout, card))

    def choose(self, *, draw: bool) -> "Table":
        """Ask for a third card, or stand. Out of turn, this raises `IllegalMoveError`."""
        if draw not in (True, False):
            raise InvalidInputError(f"draw is True or False, not {quoted(draw)}")
        after = transition.choose(self.rules, self._layout, bool(draw))
        return self._after("draw" if draw else "stand", after)

    def _after(self, action: object, after: Layout | Refusal) -> "Table":
        if isinstance(after, Refusal):
            raise IllegalMoveError(action, explain(after, self._layout))
        return trusted_table(self.rules, after)

    def __reduce__(self) -> tuple[object, ...]:
        return trusted_table, (self.rules, self._layout)

    def __str__(self) -> str:
        return str(self.view())

    def _repr_svg_(self) -> str:
        return self.view()._repr_svg_()

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """Hypothesis would otherwise print a dataclass by its fields, which are private."""
        printer.text(repr(self))

    def __repr__(self) -> str:
        def text(cards: Cards) -> str:
            return " ".join(map(str, cards)) or "no cards"

        return (
            f"<Table {self.rules}, phase {self.phase}, stake {dollars(self.stake)}; "
            f"player {dollars(self.player_bank)}, {text(self.player_cards)}; "
            f"computer {dollars(self.computer_bank)}, {text(self.computer_cards)}; "
            f"{len(self.pack)} in the pack>"
        )


def new_table(rules: Rules | str = "fair") -> Table:
    """A full pack and $100,000 a side, under `fair` or `original` rules."""
    return Table(rules)


def trusted_table(rules: Rules, layout: Layout) -> Table:
    """Wrap a layout that the transition made, which is proved to be valid."""
    table = object.__new__(Table)
    object.__setattr__(table, "rules", rules)
    object.__setattr__(table, "_layout", layout)
    return table


def _whole_dollars(amount: object) -> int:
    if isinstance(amount, bool) or not isinstance(amount, SupportsIndex):
        raise IllegalBetError(
            f"cannot bet {quoted(amount)}: a bet is a whole number of dollars, given as an int"
        )
    return index(amount)
