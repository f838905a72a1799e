"""Asking for each card as it is turned, at a terminal or over a pipe."""

import sys
from collections.abc import Iterable
from functools import cache, partial
from typing import Final

import click

from cardproof.canfield import Rules, View
from cardproof.canfield.formats.typed.deal_grammar import typed_cards
from cardproof.canfield.formats.typed.report import paragraph
from cardproof.canfield.formats.typed.text import MOST_BYTES, decode
from cardproof.cli.terminal import show
from cardproof.display.canfield.advice import LEGEND, after, seen_board, sequel, step_lines, worth
from cardproof.display.canfield.advice_json import advice_json
from cardproof.display.canfield.words import rules_as_arguments, rules_in_words
from cardproof.errors import InvalidInputError, printable
from cardproof.player import advise
from cardproof.playing.canfield.real_cards import Table

_HELP: Final = (
    "Type each card as it shows, such as 7H or 10s, and play the moves given.",
    f"Moves go {LEGEND}.",
    "To deal until a card shows, turn the waste over whenever the stock runs out.",
    "Also: undo takes back your last answer, board draws the table, and quit stops.",
)


class Dialogue:
    """With JSON, standard output has a line for each advice, and standard error the talk."""

    def __init__(self, rules: Rules, view: View | None, *, effort: int, as_json: bool) -> None:
        self._tables = [Table(rules, cache(partial(advise, effort=effort)), view)]
        self._effort, self._as_json = effort, as_json
        self._is_at_terminal = sys.stdin is not None and sys.stdin.isatty()

    def run(self) -> None:
        """However it ends before the game does, the position is printed."""
        self._say([*paragraph("Rules", rules_in_words(self._tables[0].rules)), "", *_HELP])
        is_over = False
        try:
            self._advise()
            while self._take_answer():
                pass
            is_over = not self._tables[-1].wanted
        finally:
            if not is_over:
                self._say(self._how_to_resume())

    def _take_answer(self) -> bool:
        """Returns whether to go on."""
        table = self._tables[-1]
        if not table.wanted and not self._is_at_terminal:
            return False
        line = self._ask(table.question() if table.wanted else "Enter to finish, or undo")
        try:
            text = decode(line).strip()
            if not self._is_at_terminal:
                self._say([text])
            match text.lower():
                case "quit" | "q" | "exit":
                    return False
                case "undo" | "u":
                    self._undo()
                case "board" | "b":
                    self._show_again()
                case "help" | "?":
                    self._say(_HELP)
                case _ if not line or not table.wanted:
                    return bool(text)
                case _ if cards := typed_cards(text):
                    self._tables.append(table.told(cards))
                    self._advise()
        except InvalidInputError as error:
            self._say([f"Not taken: {error}. Type it again, or undo an earlier slip."])
        return True

    def _ask(self, question: str) -> bytes:
        """A line, or nothing at the end of the input."""
        click.echo(printable(f"{question}: "), nl=False, err=self._as_json)
        line = b"" if sys.stdin is None else sys.stdin.buffer.readline(MOST_BYTES + 1)
        if self._is_at_terminal and not line:
            self._say([""])
        return line

    def _advise(self, *, with_board: bool = False) -> None:
        table = self._tables[-1]
        if (view := table.view) is None or table.typed:
            return
        advice = table.adviser(view)
        if self._as_json:
            click.echo(advice_json(view, advice, self._effort))
        moves_cards = any(move.card is not None for move in advice.moves)
        self._say(seen_board(view) if with_board or moves_cards or not advice.moves else [""])
        if advice.moves:
            self._say([*paragraph("Worth", worth(view, advice)), *step_lines(view, advice.moves)])
        if not table.wanted:
            end = after(view, advice.moves)
            if advice.moves and not end.is_won:
                self._tables[-1] = Table(table.rules, table.adviser, end)
                self._advise()
            else:
                self._say(paragraph("Result", sequel(end, ())))

    def _undo(self) -> None:
        if len(self._tables) == 1:
            self._say(["There is nothing to undo."])
            return
        undone, table = self._tables.pop(), self._tables[-1]
        has_moved_on = undone.view != table.view
        self._say(["Undone." + " Take back any move made since that answer." * has_moved_on])
        self._advise(with_board=True)

    def _show_again(self) -> None:
        table = self._tables[-1]
        self._say(self._board())
        if table.view is not None:
            self._say(step_lines(table.view, table.adviser(table.view).moves))

    def _board(self) -> list[str]:
        table = self._tables[-1]
        return ["", *table.opening_rows(), ""] if table.view is None else seen_board(table.view)

    def _how_to_resume(self) -> list[str]:
        table = self._tables[-1]
        if table.view is None and not table.typed:
            return []
        words = [*rules_as_arguments(table.rules), "--ask"]
        if table.view is not None and not table.view.unseen:
            words.append("--as-seen")
        if self._effort != 1:
            words += ["--effort", str(self._effort)]
        if table.view is None:
            lines = [
                "# Stopped in the deal. To go on, save this, fill in the face-up cards, and run:"
            ]
        else:
            lines = ["# Stopped. To go on from before the last advice, save this and run:"]
        lines.append(f"#   cardproof advise --file FILE {' '.join(words)}")
        if table.view is not None and table.typed:
            lines.append(f"# Your answer to it began: {' '.join(map(str, table.typed))}")
        return ["", *lines, *self._board()[:-1]]

    def _say(self, lines: Iterable[str]) -> None:
        if lines := list(lines):
            show(lines, err=self._as_json)
