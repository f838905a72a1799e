"""What `cardproof advise` says while it asks for cards, besides the advice itself."""

from collections.abc import Sequence
from typing import Final

from cardproof.canfield import Rules
from cardproof.canfield.formats.typed.move_list import format_inline
from cardproof.canfield.formats.typed.report import paragraph
from cardproof.display.canfield.advice import LEGEND, seen_board
from cardproof.display.canfield.words import KNOWN_AS, rules_as_arguments, short_name
from cardproof.playing.real_cards.joining import Joining
from cardproof.playing.real_cards.opening import Opening
from cardproof.playing.real_cards.record import Record
from cardproof.playing.real_cards.sitting import Stage
from cardproof.words import counted

WELCOME: Final = (
    "Type each card as it shows, such as 7H or 10s, and play the moves given.",
    f"Moves go {LEGEND}.",
    "To deal until a card shows, turn the waste over whenever the stock runs out.",
    "You can also type your own move, or undo, board, quit, or help for more.",
)
HELP: Final = (
    *WELCOME[:-1],
    "  7H>T2, deal   You played these instead, from the board as last drawn",
    "  did 2         You played only the first 2 steps of the advice",
    "  fix 3C 8C     The card that you typed as 3C was really 8C",
    "  undo          Take back your last answer",
    "  join          At the first question: your game is already under way",
    "  board         Draw the table, and repeat the advice",
    "  record        List the moves so far",
    "  end           You have stopped playing: look back on the game",
    "  quit          Leave. The game is saved, for `cardproof advise --resume`",
)
HOW_TO_JOIN: Final = "If your game is already under way, type join."
_GAMES_OFFERED: Final = 3


def games(saved: Sequence[Record]) -> list[str]:
    """`saved` runs from the latest."""
    rows = [*KNOWN_AS.items()]
    for number, record in enumerate(saved[:_GAMES_OFFERED], start=1):
        state = "ended" if record.has_ended else "stopped"
        words = (
            f"{short_name(record.start.rules)}, {state} after {counted(len(record.moves), 'move')}"
        )
        rows.append(("resume" if number == 1 else f"resume {number}", f"Your saved game: {words}"))
    return [f"  {name:18} {words}" for name, words in rows]


def board(stage: Stage) -> list[str]:
    if isinstance(stage, Opening | Joining):
        return ["", *stage.rows(), ""]
    return seen_board(stage.record.view)


def whole_record(record: Record) -> list[str]:
    return [
        *seen_board(record.start),
        *paragraph("Moves", format_inline(record.moves) or "none yet"),
        *paragraph("Turned", " ".join(map(str, record.cards)) or "none yet"),
    ]


def how_to_resume(stage: Stage, effort: int, *, is_saved: bool) -> list[str]:
    """The position, as a file under the command that goes on from it."""
    if isinstance(stage, Joining):
        return ["", "A game is saved only once its position is whole. You had told:", *board(stage)]
    if isinstance(stage, Opening) and not stage.typed:
        return []
    if isinstance(stage, Opening):
        command = _command(stage.rules, stage.sees, effort, as_seen=False)
        opening = "# Stopped in the deal. To go on, save this, fill in the face-up cards, and run:"
        return ["", opening, command, *board(stage)[:-1]]
    view, early = stage.record.view, stage.record.told_early
    return [
        "",
        *["The game is saved. To go on, run: cardproof advise --resume"] * is_saved,
        "# Stopped. To go on from this position on any machine, save this and run:",
        _command(view.rules, view.sees, effort, as_seen=not view.unseen),
        *[f"# Your next answer began: {' '.join(map(str, early))}"] * bool(early),
        *board(stage)[:-1],
    ]


def _command(rules: Rules, sees: str, effort: int, *, as_seen: bool) -> str:
    words = [*rules_as_arguments(rules), "--ask", *["--as-seen"] * as_seen]
    words += ["--sees", sees] * (sees != "all") + ["--effort", str(effort)] * (effort != 1)
    return f"#   cardproof advise --file FILE {' '.join(words)}"
