"""A game at somebody's table: the advice, what to ask next, and what each answer makes of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import get_args

from cardproof.canfield import Move, View
from cardproof.canfield.formats.typed.move_list import Listed
from cardproof.canfield.formats.typed.replay import replay
from cardproof.canfield.view import Source
from cardproof.cards import Card
from cardproof.display.canfield.advice import advised_steps, cards_from, turned_up
from cardproof.errors import IllegalMoveError, InvalidInputError
from cardproof.player import Advice
from cardproof.playing.real_cards.record import Record
from cardproof.words import counted


class SeenTwiceError(InvalidInputError):
    """A card has been told before, and either time may have been the slip."""

    def __init__(self, message: str, card: Card) -> None:
        super().__init__(message)
        self.card = card


@dataclass(frozen=True)
class Table:
    """Advice joins the record once a card that it turns up is told, or once it is `followed`."""

    record: Record
    adviser: Callable[[View], Advice]

    @cached_property
    def advice(self) -> Advice | None:
        """None while a move waits for its cards, and after the end."""
        record = self.record
        return None if record.awaited or record.has_ended else self.adviser(record.view)

    @property
    def awaited(self) -> tuple[Source, ...]:
        """Where the cards of the next answer come from, while the game goes on."""
        if self.advice is None:
            return self.record.awaited
        return turned_up(self.record.view, self.advice.moves)

    @property
    def unturned_wanted(self) -> int:
        """After the end. The last card is known by elimination."""
        record = self.record
        return max(len(record.view.unseen) - len(record.unturned) - 1, 0) * record.has_ended

    def question(self) -> str:
        if self.record.has_ended:
            return self._unturned_question()
        sources, early = self.awaited, self.record.told_early
        question = cards_from(sources).capitalize() + (", top card last" if sources[1:] else "")
        return question + (f", after {' '.join(map(str, early))}" if early else "")

    def told(self, cards: Sequence[Card]) -> "Table":
        """One answer may run on into the next, as long as nothing but dealing lies between."""
        table = self
        for index, card in enumerate(cards):
            table.refuse_if_moves_come_before([card] if index else [])
            table = table._told(card)
        return table

    def refuse_if_moves_come_before(self, cards: Sequence[Card]) -> None:
        if cards and self.advice and any(move.card for move in self.advice.moves):
            raise InvalidInputError(f"there are moves to play before {cards[0]} can show")

    def followed(self, steps: int | None = None) -> "Table":
        """The advice has been played, or its first steps. To follow empty advice ends a game."""
        self._refuse_unless_playing()
        advised = advised_steps(self.record.view, self.adviser(self.record.view).moves)
        if steps is not None and not 1 <= steps <= len(advised):
            raise InvalidInputError(f"the advice has {counted(len(advised), 'step')}, not {steps}")
        moves = [move for step in advised[:steps] for move in step.moves]
        table = self._with(self.record.played(moves))
        return table.ended() if not moves or table.record.view.is_won else table

    def played(self, listed: Sequence[Listed]) -> "Table":
        """The player's own moves, in place of the advice. Only the last may turn up a card."""
        self._refuse_unless_playing()
        view, showing = self.record.view, None

        def watch(move: Move) -> None:
            nonlocal view, showing
            if showing is not None:
                raise IllegalMoveError(move, f"first say which card {showing} turned up")
            if view.turns_up(move):
                showing = move
            else:
                view = view.apply(move)

        moves = replay(view.sample(seed=0), listed, watch=watch).moves
        return self._with(self.record.played([move for move, _ in moves]))

    def corrected(self, typed: Card, real: Card) -> "Table":
        """A card was told wrongly. Moves that it makes impossible are taken back."""
        if self.record.place_of(typed) is None:
            raise InvalidInputError(f"{typed} has not been typed")
        if typed is real:
            raise InvalidInputError(f"give {typed} and then the card that it really was")
        return self._with(self.record.corrected(typed, real))

    def ended(self) -> "Table":
        self._refuse_unless_playing()
        return self._with(replace(self.record, has_ended=True))

    def reopened(self) -> "Table":
        """To play on after the advice gave up. Any unturned cards that were told are forgotten."""
        return self._with(replace(self.record, has_ended=False, unturned=()))

    def _told(self, card: Card) -> "Table":
        record = self.record
        if card.rank == record.start.rules.fixed_base:
            raise InvalidInputError(f"{card} starts on its foundation under these rules")
        if card in record.told_early + record.unturned:
            raise InvalidInputError(f"{card} is given twice")
        if place := record.place_of(card):
            raise SeenTwiceError(f"{card} was already seen {place}", card)
        if record.has_ended:
            return self._with(replace(record, unturned=(*record.unturned, card)))
        if not self.awaited:
            raise InvalidInputError(f"no move turns up {card}")
        record = record if self.advice is None else record.played(self.advice.moves)
        return self._with(replace(record, cards=(*record.cards, card)))

    def _refuse_unless_playing(self) -> None:
        if self.record.has_ended:
            raise InvalidInputError("the game has ended")
        if self.record.awaited:
            raise InvalidInputError(f"first name {cards_from(self.record.awaited)}")

    def _unturned_question(self) -> str:
        view, told = self.record.view, len(self.record.unturned)
        for name in get_args(Source):
            if (unseen := getattr(view, name).count(None)) > told:
                cards = counted(unseen - told, "more card" if told else "unseen card")
                return f"The {cards} of the {name}, from the top down"
            told -= unseen
        return ""

    def _with(self, record: Record) -> "Table":
        return Table(record, self.adviser)
