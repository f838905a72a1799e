"""The Advise screen: a sitting with the adviser, on the latest of the saved games."""

from functools import lru_cache
from typing import Literal, TypedDict

from cardproof.canfield import Move, View
from cardproof.canfield.formats import read_position
from cardproof.canfield.formats.typed.move_list import Listed
from cardproof.canfield.view import Sees, as_sees
from cardproof.cards import Card
from cardproof.display.canfield import advice as wording
from cardproof.display.canfield.plain_moves import moves_in_words, without_notation
from cardproof.display.canfield.words import percent
from cardproof.errors import InvalidInputError
from cardproof.player import Advice, advise
from cardproof.playing.real_cards.looking_back import could_have_won
from cardproof.playing.real_cards.record import Record
from cardproof.playing.real_cards.sitting import Sitting
from cardproof.playing.real_cards.store import Store
from cardproof.playing.real_cards.table import SeenTwiceError, Table
from cardproof.webapp.boards import Arrow, Board, Option, arrow_of, board_of, options_of
from cardproof.webapp.dealing import reading_remarks
from cardproof.webapp.job import Job
from cardproof.webapp.lines import frames_of
from cardproof.webapp.links import rules_in
from cardproof.webapp.names import Heading, heading_of_real_cards
from cardproof.webapp.playing import Remark
from cardproof.webapp.questions import Question, Told, Topic, next_card, position_from, seen_in
from cardproof.webapp.reviews import Chance, ShownReview, review_record
from cardproof.webapp.saves import SaveText
from cardproof.words import card_name, counted, sentence

_advise = lru_cache(maxsize=256)(advise)


class AdvisedStep(TypedDict):
    words: str
    note: str


class ShownAdvice(TypedDict):
    chance: Chance
    outlook: str
    steps: list[AdvisedStep]
    """None, if there seems to be no way on."""
    arrow: Arrow | None


class AdvisedTable(TypedDict):
    save: str | None
    heading: Heading
    board: Board
    options: list[Option]
    """For one who plays a move of their own."""
    advice: ShownAdvice | None
    question: Question | None
    seen: list[str]
    remarks: list[str]
    seen_twice: str | None
    """A card that has just been refused, since it was told before."""
    can_undo: bool
    result: str | None
    """Once the game has ended."""


class SavedTable(Heading):
    standing: str


class SavedTables(TypedDict):
    games: list[SavedTable]
    """The latest first."""


class MovesSoFar(TypedDict):
    steps: list[str]


class AdviseScreen:
    def __init__(self) -> None:
        self._save = SaveText(Store.format)
        self._sitting: Sitting | None = None
        self._effort = 1

    def advised_games(self, *, save: str | None) -> SavedTables:
        self._load(save)
        return SavedTables(games=list(map(_saved_table, reversed(self._save.record))))

    def advise_on_told(
        self, *, save: str | None, effort: int, rules: str, sees: Sees, topic: Topic, told: Told
    ) -> AdvisedTable:
        if not isinstance(record := position_from(rules, sees, topic, told), Record):
            raise InvalidInputError("the position has not all been told")
        return self._sit_at(save, effort, record)

    def advise_on_file(
        self, job: Job, *, save: str | None, effort: int, rules: str, sees: Sees
    ) -> AdvisedTable:
        with reading_remarks() as remarks:
            found = read_position(job.received_text(), rules_in(rules), as_sees(sees))
        view = found if isinstance(found, View) else View.of(found, sees=sees)
        return {**self._sit_at(save, effort, Record(view)), "remarks": remarks}

    def resume_advice(self, *, save: str | None, effort: int, index: int) -> AdvisedTable:
        """The index is that of `advised_games`."""
        if index:
            return self._sit_at(save, effort, self._saved(save, index))
        self._seated(save, effort)
        return self._shown()

    def tell_card(self, *, save: str | None, effort: int, card: str) -> AdvisedTable:
        sitting, _ = self._seated(save, effort)
        try:
            sitting.tell([Card(card)])
        except SeenTwiceError as error:
            return {**self._shown(without_notation(sentence(str(error)))), "seen_twice": card}
        return self._shown()

    def follow_advice(self, *, save: str | None, effort: int, steps: int | None) -> AdvisedTable:
        """Only so many steps of it, or else all."""
        sitting, table = self._seated(save, effort)
        sitting.go_to(table.followed(steps))
        return self._shown()

    def play_own_move(self, *, save: str | None, effort: int, move: str) -> AdvisedTable:
        sitting, table = self._seated(save, effort)
        own, view = Move.parse(move), table.record.view
        view.turns_up(own)  # which refuses an illegal move as a move, and not as a line of a list
        sitting.play(table, [Listed(own, 1)])
        return self._shown(f"You played: {moves_in_words(view, [own])}.")

    def fix_card(self, *, save: str | None, effort: int, told: str, real: str) -> AdvisedTable:
        sitting, table = self._seated(save, effort)
        cards = Card(told), Card(real)
        lost = sitting.fix(table, *cards)
        is_exchange = table.record.place_of(cards[1]) is not None
        change = "{} and {} change places." if is_exchange else "{} is now {}."
        remarks = [change.format(*map(card_name, cards))]
        if lost:
            remarks.append(
                f"That made a move illegal, so take back your last {counted(len(lost), 'move')}, "
                "until your table is as drawn here. Or undo this."
            )
        return self._shown(*remarks)

    def step_advice(
        self, *, save: str | None, effort: int, way: Literal["undo", "end"]
    ) -> AdvisedTable:
        sitting, table = self._seated(save, effort)
        if way == "end":
            sitting.end(table)
            return self._shown()
        if not sitting.undo():
            raise InvalidInputError("there is nothing to undo")
        return self._shown("Undone. Take back any move made since that answer.")

    def advised_moves(self, *, save: str | None) -> MovesSoFar:
        record = self._saved(save, 0)
        return MovesSoFar(steps=[it["words"] for it in frames_of(record.views, record.moves)])

    def could_have_won(self, job: Job, *, save: str | None) -> Remark:
        progress = job.search_progress("Solving your deal")
        return Remark(words=could_have_won(self._saved(save, 0), progress) or "")

    def review_advised(self, job: Job, *, save: str | None) -> ShownReview:
        return review_record(job, self._saved(save, 0))

    def _load(self, save: str | None) -> None:
        if self._save.load(save):
            self._sitting = None

    def _saved(self, save: str | None, index: int) -> Record:
        self._load(save)
        if not 0 <= index < len(self._save.record):
            raise InvalidInputError("there is no such saved game")
        return self._save.record[-1 - index]

    def _sit_at(self, save: str | None, effort: int, record: Record) -> AdvisedTable:
        self._load(save)
        self._effort, self._sitting = effort, Sitting(self._save, self._adviser, record)
        return self._shown()

    def _seated(self, save: str | None, effort: int) -> tuple[Sitting, Table]:
        record = self._saved(save, 0)
        if self._sitting is None or effort != self._effort:
            self._effort, self._sitting = effort, Sitting(self._save, self._adviser, record)
        return self._sitting, self._table

    @property
    def _table(self) -> Table:
        assert self._sitting is not None and isinstance(self._sitting.stage, Table)
        return self._sitting.stage

    def _adviser(self, view: View) -> Advice:
        return _advise(view, self._effort)

    def _shown(self, *remarks: str) -> AdvisedTable:
        table = self._table
        record, view = table.record, table.record.view
        return AdvisedTable(
            save=self._save.text,
            heading=heading_of_real_cards(view.rules),
            board=board_of(view),
            options=[] if record.awaited else options_of(view),
            advice=_shown_advice(view, table.advice) if table.advice else None,
            question=next_card(table) if table.awaited or table.unturned_wanted else None,
            seen=list(map(str, seen_in(record))),
            remarks=list(remarks),
            seen_twice=None,
            can_undo=self._sitting is not None and self._sitting.can_undo,
            result=_result(view) if record.has_ended else None,
        )


def _shown_advice(view: View, advice: Advice) -> ShownAdvice:
    steps, before = [], view.sample(seed=0)
    for step in wording.advised_steps(view, advice.moves):
        words = "Send every card up" if step.is_closing else moves_in_words(before, step.wording)
        note = without_notation(step.note)
        steps.append(AdvisedStep(words=words, note=note and sentence(note)))
        before = step.after
    outlook = wording.money_in_words(view, advice) if steps else sentence(wording.sequel(view, ()))
    return ShownAdvice(
        chance=Chance(share=advice.win_chance, words=percent(advice.win_chance)),
        outlook=outlook,
        steps=steps,
        arrow=arrow_of(view, advice.moves[0]) if steps else None,
    )


def _result(view: View) -> str:
    return sentence(wording.sequel(view, ()) if view.is_won else wording.stopping(view))


def _saved_table(record: Record) -> SavedTable:
    state = "Ended" if record.has_ended else "Stopped"
    standing = f"{state} after {counted(len(record.moves), 'move')}"
    return SavedTable(**heading_of_real_cards(record.start.rules), standing=standing)
