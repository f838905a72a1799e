"""Everything around the piles: the title, the money, messages and keys."""

from typing import Final

from cardproof.display.canfield.words import rules_in_brief
from cardproof.play import art, palette
from cardproof.play.art import Choice
from cardproof.play.canfield import dialogs, remarks
from cardproof.play.canfield.board import Board
from cardproof.play.canfield.controller import Controller, Stage
from cardproof.play.canfield.table import Table
from cardproof.play.canvas import Canvas, Spot
from cardproof.playing.canfield.game import Game
from cardproof.words import gain, rank_name

_FOOTER_ROWS: Final = 5
_MONEY_ROW: Final = 18
_ROOM_FOR_DETAILS: Final = 56
_ASSISTED: Final = " Assisted "
_NOT_SAVED: Final = " NOT SAVED "
_PLAY_KEYS: Final = (
    (
        Choice("space", "Deal"),
        Choice("t", "Whole pile"),
        Choice("l", "Card up"),
        Choice("u", "Undo"),
        Choice("r", "Redo"),
        Choice("o", "Start over"),
        Choice("v", "Rules"),
    ),
    (
        Choice("?", "Fair hint"),
        Choice("p", "All-seeing hint"),
        Choice("w", "Winnable?"),
        Choice("x", "Export"),
        Choice("escape", "End game"),
        dialogs.QUIT,
    ),
)
_HOW_TO_MOVE: Final = "To move a card, press its pile's letter and then the target's, or click."


def paint(canvas: Canvas, controller: Controller) -> None:
    if controller.table is None:
        art.draw_title(canvas, "CANFIELD", [])
    else:
        _draw_game(canvas, controller, controller.table)
    dialogs.draw(canvas, controller)


def _draw_game(canvas: Canvas, controller: Controller, table: Table) -> None:
    left, footer = art.left_edge(canvas), canvas.height - _FOOTER_ROWS
    is_finishing, trouble = controller.stage is Stage.FINISHING, controller.store.trouble
    state = table.finale[0] if is_finishing else table.game.state
    art.draw_title(canvas, "CANFIELD", _details(table.game))
    hinted = () if table.hint is None or is_finishing else table.hint.step
    Board(canvas, footer, state, table.picker.grip, hinted).draw()

    right = left + art.WIDTH - 1
    if table.game.assisted:
        canvas.write(right - len(_ASSISTED), 0, _ASSISTED, palette.LIT_KEY)
    if trouble is not None:
        canvas.write(right - len(_NOT_SAVED), 1, _NOT_SAVED, palette.ALARM)
    canvas.fill(0, footer, canvas.width, _FOOTER_ROWS, palette.BAR)
    if is_finishing:
        art.draw_message(canvas, footer, "The rest can go straight up…", palette.STRONG)
        art.draw_choices(canvas, left, canvas.height - 1, [Choice("enter", "Skip to the tally")])
    elif controller.stage is Stage.PLAYING and not controller.notices:
        _draw_money(canvas, left + 1, state.net, controller.store.record.total)
        _draw_footer(canvas, footer, table, trouble)


def _details(game: Game) -> list[str]:
    others = [f"Base {rank_name(game.state.base)}", rules_in_brief(game.rules)]
    name = art.fitted(str(game.deal), _ROOM_FOR_DETAILS - len(" · ".join(["", *others])))
    return [name[0].upper() + name[1:], *others]


def _draw_money(canvas: Canvas, x: int, net: int, total: int) -> None:
    for label, amount in (("Game ", net), ("Total ", total)):
        x = canvas.write(x, _MONEY_ROW, label, palette.QUIET)
        x = canvas.write(x, _MONEY_ROW, gain(amount), palette.GOLD) + 3


def _draw_footer(canvas: Canvas, y: int, table: Table, trouble: str | None) -> None:
    left, state, hint = art.left_edge(canvas), table.game.state, table.hint
    if message := table.message or table.picker.prompt(state):
        style = palette.TROUBLE if table.is_refusal else palette.STRONG
        art.draw_message(canvas, y, message, style)
    elif hint is not None:
        kind = "Fair" if hint.is_fair else "All-seeing"
        words, keys = remarks.directions(state, hint.step)
        canvas.write(left + 1, y, f"{kind} hint: {words}.", palette.STRONG)
        canvas.write(left + 1, y + 1, f"Press {keys}, or Enter.", palette.PLAIN, Spot("enter"))
    elif trouble is not None:
        art.draw_message(canvas, y, f"Not saved: {trouble}", palette.TROUBLE)
    else:
        art.draw_message(canvas, y, _HOW_TO_MOVE, palette.QUIET)
    remark = remarks.situation(table.game) if hint is None else hint.grounds
    canvas.write(left + 1, y + 2, remark, palette.GOLD)
    for row, choices in enumerate(_PLAY_KEYS, start=y + 3):
        art.draw_choices(canvas, left, row, choices, gap=1)
