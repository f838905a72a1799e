"""Everything around the piles: the title, the money, messages, keys and dialogs."""

from typing import Final

from cardproof.canfield.transition import PACK_PRICE, PACK_SIZE, PAY_FOR_WIN, PAY_PER_CARD
from cardproof.display.words import counted, gain, rank_name, rules_in_brief
from cardproof.play import art, palette
from cardproof.play.art import Choice
from cardproof.play.canfield import remarks
from cardproof.play.canfield.board import Board
from cardproof.play.canfield.controller import Controller, Stage
from cardproof.play.canfield.game import Game, Record
from cardproof.play.canvas import Canvas

_FOOTER_ROWS: Final = 5
_MONEY_ROW: Final = 18
_ASSISTED: Final = " Assisted "
_NOT_SAVED: Final = " NOT SAVED "
_QUIT: Final = Choice("q", "Quit")
_PLAY_KEYS: Final = (
    (
        Choice("space", "Deal"),
        Choice("t", "Move a whole pile"),
        Choice("escape", "End the game"),
        Choice("q", "Save and quit"),
    ),
    (
        Choice("u", "Undo"),
        Choice("?", "Hint"),
        Choice("w", "Can this still be won?"),
        Choice("x", "Export the moves"),
    ),
)
_HOW_TO_MOVE: Final = "To move a card, press its pile's letter and then the target's, or click."


def paint(canvas: Canvas, controller: Controller) -> None:
    game, record = controller.game, controller.store.record
    if game is None:
        art.draw_title(canvas, "CANFIELD", [])
    else:
        _draw_game(canvas, controller, game)
    if controller.notice:
        title, *paragraphs = controller.notice
        art.draw_dialog(canvas, title, paragraphs, [Choice("enter", "Continue")])
    elif controller.stage is Stage.ASKING:
        _draw_question(canvas, controller)
    elif controller.stage is Stage.FINDING_DEAL:
        text = "The solver is looking for a deal that it can win…"
        art.draw_dialog(canvas, "Shuffling", [text], [Choice("escape", "Stop")])
    elif controller.stage is Stage.TALLY and game is not None:
        _draw_tally(canvas, game, record)


def _draw_game(canvas: Canvas, controller: Controller, game: Game) -> None:
    state, left, footer = game.state, art.left_edge(canvas), canvas.height - _FOOTER_ROWS
    details = [f"Seed {game.seed}", f"Base {rank_name(state.base)}", rules_in_brief(game.rules)]
    art.draw_title(canvas, "CANFIELD", details)
    Board(canvas, footer, state, controller.picker.grip, controller.hint).draw()

    right = left + art.WIDTH - 1
    if game.assisted:
        canvas.write(right - len(_ASSISTED), 0, _ASSISTED, palette.LIT_KEY)
    if controller.store.trouble is not None:
        canvas.write(right - len(_NOT_SAVED), 1, _NOT_SAVED, palette.ALARM)
    canvas.fill(0, footer, canvas.width, _FOOTER_ROWS, palette.BAR)
    if controller.stage is Stage.PLAYING and not controller.notice:
        _draw_money(canvas, left + 1, state.net, controller.store.record.total)
        _draw_footer(canvas, footer, controller, game)


def _draw_money(canvas: Canvas, x: int, net: int, total: int) -> None:
    for label, amount in (("Game ", net), ("Total ", total)):
        x = canvas.write(x, _MONEY_ROW, label, palette.QUIET)
        x = canvas.write(x, _MONEY_ROW, gain(amount), palette.GOLD) + 3


def _draw_footer(canvas: Canvas, y: int, controller: Controller, game: Game) -> None:
    left, trouble = art.left_edge(canvas) + 1, controller.store.trouble
    if message := controller.message or controller.picker.prompt(game.state):
        style = palette.TROUBLE if controller.is_refusal else palette.STRONG
        art.draw_message(canvas, y, message, style)
    elif trouble is not None:
        art.draw_message(canvas, y, f"Not saved: {trouble}", palette.TROUBLE)
    else:
        art.draw_message(canvas, y, _HOW_TO_MOVE, palette.QUIET)
    canvas.write(left, y + 2, remarks.situation(game.state), palette.GOLD)
    for row, choices in enumerate(_PLAY_KEYS, start=y + 3):
        shown = [_QUIT if trouble and choice.key == "q" else choice for choice in choices]
        art.draw_choices(canvas, left - 1, row, shown)


def _draw_question(canvas: Canvas, controller: Controller) -> None:
    paragraphs = [
        f"The pack costs ${PACK_PRICE}. Each card on a foundation pays ${PAY_PER_CARD}, "
        f"and all {PACK_SIZE} pay ${PAY_FOR_WIN}.",
        "",
        "How shall the stock be dealt?",
    ]
    choices = [
        Choice("1", "One card at a time, one pass"),
        Choice("3", "Three at a time, unlimited passes"),
    ]
    if controller.next_seed is None:
        tick = "x" if controller.wants_winnable else " "
        choices.append(Choice("k", f"[{tick}] Known winnable (solver sees hidden cards)"))
    art.draw_dialog(canvas, "New game", paragraphs, [*choices, _QUIT])


def _draw_tally(canvas: Canvas, game: Game, record: Record) -> None:
    state = game.state
    paragraphs = [
        f"Foundations     {state.foundation_cards} of {PACK_SIZE} cards",
        f"This game       {gain(state.net)}{'  (assisted)' if game.assisted else ''}",
        f"Running total   {gain(record.total)}",
        f"Played          {counted(record.games, 'game')}: "
        f"{record.wins:,} won, {record.assisted:,} assisted",
    ]
    choices = [
        Choice("s", "Start a new game"),
        Choice("k", "Start a known winnable one (assisted)"),
        Choice("c", "Change the deal count"),
        Choice("x", "Export the moves"),
    ]
    if not state.is_won:
        choices.append(Choice("b", "Back to this game"))
    if waiting := record.unfinished:
        owed = gain(record.total - record.net)
        paragraphs.append(f"Unfinished      {counted(len(waiting), 'game')}: {owed} of the total")
        choices.append(Choice("r", f"Resume the unfinished game (seed {waiting[-1].seed})"))
    title = "You won!" if state.is_won else "Game over"
    art.draw_dialog(canvas, title, paragraphs, [*choices, _QUIT])
