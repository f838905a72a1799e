"""Asking for each card as it is turned, at a terminal or over a pipe."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, partial
from io import BufferedReader
from math import inf
from typing import Final, cast

import click

from cardproof.canfield import Rules
from cardproof.canfield.formats.typed.deal_grammar import typed_cards
from cardproof.canfield.formats.typed.move_list import format_inline, parse_moves
from cardproof.canfield.formats.typed.report import paragraph
from cardproof.canfield.formats.typed.text import MOST_BYTES, decode
from cardproof.canfield.rules import as_rules
from cardproof.canfield.view import Sees
from cardproof.cli.terminal import advise_words, search_progress, show
from cardproof.display.canfield.advice import outlook, seen_board, sequel, step_lines, stopping
from cardproof.display.canfield.advice_json import advice_json
from cardproof.display.canfield.words import rules_in_words
from cardproof.errors import CardproofError, InvalidInputError, printable, quoted
from cardproof.player import advise
from cardproof.playing.real_cards.joining import Joining
from cardproof.playing.real_cards.looking_back import could_have_won, review_in_lines
from cardproof.playing.real_cards.opening import Opening
from cardproof.playing.real_cards.record import Record
from cardproof.playing.real_cards.sitting import Sitting
from cardproof.playing.real_cards.store import Store
from cardproof.playing.real_cards.table import SeenTwiceError, Table

_QUITTING: Final = ("quit", "q", "exit")
# A slip such as "8H 3" could be read as a move, so a move must show that it is one.
_MOVE_WORDS: Final = re.compile(r"[>→]|\b(?:(?:re)?deal|draw|to|on|onto|up|foundation)\b", re.I)
_NO_CARDS: Final = ("-", "--", "none", "empty", "space")


class _Finished(Exception):
    """The player has left, or the input has ended."""


class Dialogue:
    """With JSON, standard output has a line for each advice, and standard error the talk."""

    def __init__(self, store: Store, *, effort: int, as_json: bool) -> None:
        self._store, self._effort, self._as_json = store, effort, as_json
        self._adviser = cache(partial(advise, effort=effort))
        self._is_at_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._unread: str | None = None
        self._trouble_told = False

    def choose_game(self, sees: Sees | None) -> Opening | Record | None:
        """At a terminal. Cards in place of a name start a game of antic. None if they leave."""
        saved = self._store.record[::-1]
        if not self._is_at_terminal:
            return Opening(Rules(), sees or "all")
        self._say(advise_words.games(saved))
        with suppress(_Finished):
            while True:
                try:
                    return self._game_named(self._ask("Which game do you play? [antic]"), sees)
                except CardproofError as error:
                    self._say([f"Not taken: {error}."])
        return None

    def run(self, first: Opening | Record) -> None:
        """However it ends before the game does, the position is printed."""
        self._sitting = Sitting(self._store, self._adviser, first)
        rules = first.rules if isinstance(first, Opening) else first.start.rules
        self._say([*paragraph("Rules", rules_in_words(rules)), "", *advise_words.WELCOME])
        self._say([advise_words.HOW_TO_JOIN] * isinstance(first, Opening))
        try:
            self._go_on(with_board=isinstance(first, Record) and bool(first.moves))
            with suppress(_Finished):
                while self._is_at_terminal or not self._has_ended or _is_input_waiting():
                    self._take_answer()
        finally:
            if not self._has_ended:
                stage, is_saved = self._sitting.stage, self._store.trouble is None
                self._say(advise_words.how_to_resume(stage, self._effort, is_saved=is_saved))

    @property
    def _has_ended(self) -> bool:
        return isinstance(table := self._sitting.stage, Table) and table.record.has_ended

    def _game_named(self, text: str, sees: Sees | None) -> Opening | Record:
        if match := re.fullmatch(r"resume\s*([0-9]{0,3})", text, re.I):
            if not 1 <= (number := int(match[1] or 1)) <= len(self._store.record):
                raise InvalidInputError("there is no such saved game")
            return self._store.record[-number]
        with suppress(InvalidInputError):
            if typed_cards(text):
                self._unread = text
                return Opening(Rules(), sees or "all")
        rules = as_rules(text or "antic")
        while sees is None and rules.draw > 1:
            answer = self._ask("When you deal three, do you see all, or only the top one? [all]")
            sees = "top" if "top" in answer.lower() else "all" if answer.lower() in "all" else None
        return Opening(rules, sees or "all")

    def _take_answer(self) -> None:
        if self._store.trouble and not self._trouble_told:
            self._trouble_told = True
            self._say([f"This game is not being saved: {self._store.trouble}."])
        try:
            self._act_on(self._ask(self._question()))
        except SeenTwiceError as error:
            fix = f"fix {error.card} and the card that it really was"
            self._say([f"Not taken: {error}. If the earlier one was the slip, type {fix}."])
        except CardproofError as error:
            self._say([f"Not taken: {error}. Type it again, or undo an earlier slip."])

    def _question(self) -> str:
        stage = self._sitting.stage
        if isinstance(stage, Joining):
            asked = stage.asking
            assert asked is not None
            return asked.words + ", or - for a space" * (asked.wants_cards and 0 in asked.allowed)
        if isinstance(stage, Opening) or not stage.record.has_ended:
            return stage.question()
        choices = "r for a review, Enter to finish, or undo"
        return f"{stage.question()}; or {choices}" if stage.unturned_wanted else choices

    def _act_on(self, text: str) -> None:
        stage = self._sitting.stage
        match text.lower().split():
            case []:
                if self._has_ended:
                    self._sitting.save()
                    raise _Finished
            case ["undo" | "u"]:
                self._undo()
            case ["board" | "b"]:
                self._say(advise_words.board(stage))
                if isinstance(stage, Table) and stage.advice:
                    self._say(step_lines(stage.record.view, stage.advice.moves))
            case ["help" | "?"]:
                self._say(advise_words.HELP)
            case ["record"] if isinstance(stage, Table):
                self._say(advise_words.whole_record(stage.record))
            case ["review" | "r"] if isinstance(stage, Table) and self._has_ended:
                with search_progress(inf) as progress:
                    lines = review_in_lines(stage.record, progress)
                self._say(["", *lines, ""])
            case _ if isinstance(stage, Table):
                self._at_table(stage, text)
            case ["fix", *_]:
                raise InvalidInputError("fix works once the whole position has been told")
            case _ if isinstance(stage, Joining):
                self._in_joining(stage, text)
            case ["join"] if isinstance(stage, Opening):
                self._sitting.go_to(Joining(stage.rules, stage.sees))
            case _:
                self._sitting.tell(typed_cards(text))
                self._go_on()

    def _in_joining(self, joining: Joining, text: str) -> None:
        if joining.asking and joining.asking.wants_cards:
            cards = () if text.lower() in _NO_CARDS else tuple(typed_cards(text))
            self._sitting.answer(joining, cards)
        else:
            self._sitting.answer(joining, _number(text))
        self._go_on(with_board=True)

    def _at_table(self, table: Table, text: str) -> None:
        sitting = self._sitting
        match text.lower().split():
            case ["end"]:
                sitting.end(table)
            case ["did", steps]:
                sitting.follow(table, _number(steps))
            case ["fix", *words]:
                self._fix(table, " ".join(word for word in words if word not in ("was", "to")))
            case _ if _MOVE_WORDS.search(text):
                own = sitting.play(table, parse_moves(text, table.record.start.rules))
                self._say([f"You played: {format_inline(own)}"])
            case _:
                sitting.tell(typed_cards(text))
                self._go_on()
                return
        self._go_on(with_board=True)

    def _fix(self, table: Table, text: str) -> None:
        if len(cards := typed_cards(text)) != 2:
            raise InvalidInputError("fix takes the card as you typed it, and then the real one")
        typed, real = cards
        lost = self._sitting.fix(table, typed, real)
        is_exchange = table.record.place_of(real) is not None
        self._say(
            [f"{typed} and {real} change places." if is_exchange else f"{typed} is now {real}."]
        )
        if table.record.has_ended and not self._has_ended:
            self._say(["That may change the play, so the game is open again."])
        if lost:
            words = f"With the real card, {lost[0]} was illegal. Type undo, or take back"
            self._say(paragraph("Note", f"{words}: {format_inline(lost)}."))

    def _undo(self) -> None:
        undone = self._sitting.stage
        if not self._sitting.undo():
            self._say(["There is nothing to undo."])
            return
        has_moved_on = advise_words.board(undone) != advise_words.board(self._sitting.stage)
        is_playing = has_moved_on and isinstance(undone, Table)
        self._say(["Undone." + " Take back any move made since that answer." * is_playing])
        self._go_on(with_board=True)

    def _go_on(self, *, with_board: bool = False) -> None:
        """Advise, until a card is needed or the game has ended."""
        table = self._sitting.stage
        if not isinstance(table, Table):
            return
        view, advice = table.record.view, table.advice
        if table.record.has_ended:
            self._look_back(table, with_result=with_board or not table.record.unturned)
        if advice is None:
            return
        if self._as_json:
            click.echo(advice_json(view, advice, self._effort))
        moves_cards = any(move.card is not None for move in advice.moves)
        self._say(seen_board(view) if with_board or moves_cards or not advice.moves else [""])
        if advice.moves:
            self._say([*outlook(view, advice), *step_lines(view, advice.moves)])
        if not table.awaited:
            self._sitting.assume_followed(table)
            self._go_on()

    def _look_back(self, table: Table, *, with_result: bool) -> None:
        with search_progress(inf) as progress:
            verdict = could_have_won(table.record, progress)
        if table.unturned_wanted and not table.record.unturned:
            verdict = "To learn whether it could have been won, type the cards never turned up."
        if verdict:
            self._say(paragraph("Deal", verdict))
        if with_result:
            view = table.record.view
            is_by_choice = bool(self._adviser(view).moves)
            self._say(paragraph("Result", stopping(view) if is_by_choice else sequel(view, ())))

    def _ask(self, question: str) -> str:
        text, self._unread = self._unread, None
        if text is None:
            click.echo(printable(f"{question}: "), nl=False, err=self._as_json)
            line = b"" if sys.stdin is None else sys.stdin.buffer.readline(MOST_BYTES + 1)
            text = decode(line).strip()
            if not line or not self._is_at_terminal:
                self._say([text])
            if not line or text.lower() in _QUITTING:
                raise _Finished
        return text

    def _say(self, lines: Iterable[str]) -> None:
        if lines := list(lines):
            show(lines, err=self._as_json)


def _is_input_waiting() -> bool:
    """A program that holds the pipe open may be waiting for this one to end with the game."""
    try:
        os.set_blocking(pipe := sys.stdin.fileno(), False)
    except (OSError, AttributeError):  # no pipe, or Windows before Python 3.12
        return True
    try:
        return bool(cast(BufferedReader, sys.stdin.buffer).peek())
    finally:
        os.set_blocking(pipe, True)


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", text):
        raise InvalidInputError(f"{quoted(text)} is not a whole number")
    return int(text)
