"""The boxes that cover the table: notices, questions, the rules and the tally."""

from typing import Final

from cardproof.canfield.transition import PACK_PRICE, PACK_SIZE, PAY_FOR_WIN, PAY_PER_CARD
from cardproof.display.canfield.words import rules_in_brief
from cardproof.play import art
from cardproof.play.art import Choice, fitted
from cardproof.play.canfield import manual
from cardproof.play.canfield.controller import Controller, Stage
from cardproof.play.canvas import Canvas
from cardproof.playing.canfield.game import Game, Record
from cardproof.words import counted, gain

QUIT: Final = Choice("q", "Quit")

_BACK: Final = Choice("escape", "Back to the game")
_STOP: Final = Choice("escape", "Stop")


def draw(canvas: Canvas, controller: Controller) -> None:
    game, stage = controller.game, controller.stage
    if controller.notices:
        title, *paragraphs = controller.notices[0]
        art.draw_dialog(canvas, title, paragraphs, [Choice("enter", "Continue")])
    elif stage is Stage.ASKING:
        _draw_question(canvas, controller)
    elif stage is Stage.FINDING_DEAL or game is None:
        text = "The solver is looking for a deal that it can win…"
        if controller.grade and not controller.wants_winnable:
            text = f"Looking for a deal that is {controller.grade}…"
        art.draw_dialog(canvas, "Shuffling", [text], [_STOP])
    elif stage is Stage.REVIEWING:
        art.draw_dialog(canvas, "Review", ["Going over your moves…"], [_STOP])
    elif stage is Stage.READING_RULES:
        choices = [Choice("v", "The keys"), _BACK]
        paragraphs = manual.rules_page(game.state)
        art.draw_dialog(canvas, rules_in_brief(game.rules), paragraphs, choices, art.WIDTH)
    elif stage is Stage.READING_KEYS:
        art.draw_dialog(canvas, "Keys", manual.KEYS, [Choice("v", "The rules"), _BACK], art.WIDTH)
    elif stage is Stage.CONFIRMING_RESTART:
        _draw_restart(canvas, game, controller.store.record)
    elif stage is Stage.TALLY:
        _draw_tally(canvas, game, controller.store.record)


def _draw_restart(canvas: Canvas, game: Game, record: Record) -> None:
    now, then = game.state.net, game.deal.start.net
    paragraphs = [
        "Every move is taken back, with what it won. You do not pay for the pack again, "
        "and the game counts as assisted.",
        "",
        f"This game       {gain(now)} becomes {gain(then)}",
        f"Running total   {gain(record.total)} becomes {gain(record.total - now + then)}",
    ]
    choices = [Choice("y", "Yes, start over"), Choice("n", "No, play on")]
    art.draw_dialog(canvas, "Start this deal over?", paragraphs, choices)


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
    art.draw_dialog(canvas, "New game", paragraphs, [*choices, QUIT])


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
        Choice("v", "Review this game: could I have known?"),
        Choice("s", "Start a new game"),
        Choice("k", "Start a known winnable one (assisted)"),
        Choice("c", "Change the deal count"),
        Choice("x", "Export the moves"),
    ]
    if not state.is_won:
        choices += [Choice("b", "Back to this game"), Choice("o", "Start this deal over")]
    if waiting := record.unfinished:
        owed = gain(record.total - record.net)
        paragraphs.append(f"Unfinished      {counted(len(waiting), 'game')}: {owed} of the total")
        name = fitted(str(waiting[-1].deal), 24)
        choices.append(Choice("r", f"Resume the unfinished game ({name})"))
    title = "You won!" if state.is_won else "Game over"
    art.draw_dialog(canvas, title, paragraphs, [*choices, QUIT])
