"""One sitting with the adviser: every stage so far, for undo. Each change is saved at once."""

from collections.abc import Callable, Sequence

from cardproof.canfield import Move, View
from cardproof.canfield.formats.typed.move_list import Listed
from cardproof.cards import Card
from cardproof.errors import CardproofError
from cardproof.player import Advice
from cardproof.playing.real_cards.joining import Answer, Joining
from cardproof.playing.real_cards.opening import Opening
from cardproof.playing.real_cards.record import Record
from cardproof.playing.real_cards.store import MOST_GAMES, Records
from cardproof.playing.real_cards.table import SeenTwiceError, Table
from cardproof.playing.store import Keeper

Stage = Opening | Joining | Table


class Sitting:
    def __init__(
        self, store: Keeper[Records], adviser: Callable[[View], Advice], first: Opening | Record
    ) -> None:
        """A record that is in the store is resumed, and its last answers can be undone."""
        self._store, self._adviser = store, adviser
        self._other_games = tuple(record for record in store.record if record is not first)
        self._stages: list[Stage] = []
        if isinstance(first, Record):
            self._stages = [Table(earlier, adviser) for earlier in first.before_each_answer()]
        self.go_to(Table(first, adviser) if isinstance(first, Record) else first)

    @property
    def stage(self) -> Stage:
        return self._stages[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._stages) > 1

    def go_to(self, stage: Stage) -> None:
        self._stages.append(stage)
        self._assumed: Table | None = None
        self._is_advice_played = False
        self.save()

    def assume_followed(self, table: Table) -> None:
        """Advice that turns up no card gets no answer. It is undone with the answer before it.

        It is not saved until the next answer, so one who leaves before playing it gets it again.
        """
        self._stages[-1] = table.followed()
        self._assumed = table if table.advice and table.advice.moves else self._assumed

    def undo(self) -> bool:
        """Returns whether there was anything to undo."""
        if can_undo := self.can_undo:
            del self._stages[-1]
            self._assumed, self._is_advice_played = None, False
            self.save()
        return can_undo

    def follow(self, table: Table, steps: int) -> None:
        """Only the first steps of the last advice were played."""
        self.go_to((self._assumed or table).followed(steps))

    def play(self, table: Table, listed: Sequence[Listed]) -> tuple[Move, ...]:
        """The player's own moves: after advice that gave up, or else in its place. Returns them."""
        table = table.reopened()
        try:
            played = table.played(listed)
        except CardproofError:
            if self._assumed is None:
                raise
            table, played = self._assumed, self._assumed.played(listed)
        self.go_to(played)
        return played.record.moves[len(table.record.moves) :]

    def end(self, table: Table) -> None:
        """The player has stopped, without playing the last advice."""
        self.go_to((self._assumed or table).ended())

    def tell(self, cards: Sequence[Card]) -> None:
        """To an opening, from which they may run on into the first deals, or to a table."""
        stage = self.stage
        if isinstance(stage, Opening):
            stage, cards = stage.told(cards[: stage.wanted]), cards[stage.wanted :]
            if not stage.wanted:
                stage = Table(Record(stage.view()), self._adviser)
                stage.refuse_if_moves_come_before(cards)
        try:
            self.go_to(stage.told(cards) if isinstance(stage, Table) else stage)
        except SeenTwiceError:
            self._is_advice_played = stage is self.stage
            raise

    def fix(self, table: Table, typed: Card, real: Card) -> tuple[Move, ...]:
        """Returns the moves to take back, since the slip made the first of them impossible.

        A slip is often found when its card turns up again, and by then the advice has been played.
        """
        if self._is_advice_played and table.advice:
            table = table.followed()
        self.go_to(fixed := table.corrected(typed, real))
        return table.record.moves[len(fixed.record.moves) :]

    def answer(self, joining: Joining, answer: Answer) -> None:
        joining = joining.told(answer)
        self.go_to(joining if joining.asking else Table(Record(joining.view()), self._adviser))

    def save(self) -> None:
        game = [self.stage.record] if isinstance(self.stage, Table) else []
        if (games := (*self._other_games, *game)[-MOST_GAMES:]) != self._store.record:
            self._store.keep(games)
