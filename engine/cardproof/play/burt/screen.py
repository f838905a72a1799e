"""Burt's Game as the player sees it. It is drawn from the `View`, which hides the hole card."""

from collections.abc import Sequence
from typing import Final

from cardproof.burt import Advice, BetAdvice, Hand, Outcome, Phase, View
from cardproof.burt.running_count import running_count
from cardproof.cards import Card
from cardproof.display.burt import words
from cardproof.display.burt.text_odds import OddsTable
from cardproof.play import art, palette
from cardproof.play.art import CARD_WIDTH, Choice
from cardproof.play.burt.controller import Controller
from cardproof.play.canvas import Canvas
from cardproof.words import counted, dollars

_FOOTER_ROWS: Final = 4
_PLAYER_X: Final = 20
_COMPUTER_X: Final = 60
_ODDS: Final = OddsTable(label_width=8, decimals=2)
_NOT_SAVED: Final = " NOT SAVED "
_QUIT: Final = Choice("q", "Quit")


def paint(canvas: Canvas, controller: Controller) -> None:
    table, view = controller.table, controller.table.view()
    details = [f"Seed {controller.game.dealer.seed}", f"Rules {table.rules}"]
    art.draw_title(canvas, "BURT'S GAME", [*details, f"{len(table.pack)} cards in the pack"])
    left, top = art.left_edge(canvas), (canvas.height - art.HEIGHT) // 2
    middle, hand = left + art.WIDTH // 2, view.last_hand
    player, computer = (left + _PLAYER_X, top), (left + _COMPUTER_X, top)
    _draw_bank(canvas, *player, "YOU", view.player_bank)
    _draw_bank(canvas, *computer, "COMPUTER", view.computer_bank)
    if view.phase is Phase.CHOICE or hand is None:
        _draw_cards(canvas, *player, view.player_cards, view.player_total)
        _draw_cards(canvas, *computer, view.computer_cards, view.computer_total)
    else:
        _draw_cards(canvas, *player, hand.player_cards, hand.player_total)
        _draw_cards(canvas, *computer, hand.computer_cards, hand.computer_total)
        _draw_result(canvas, middle, top + 13, view, hand)
    if view.phase is Phase.CHOICE:
        canvas.centre(middle, top + 13, f"Bet {dollars(view.stake)}", palette.GOLD)
        if controller.shows_odds:
            _draw_odds(canvas, middle, top + 15, view.advice(), len(view.unseen))
    elif hand is None:
        for row, line in enumerate(words.BASICS, start=top + 14):
            canvas.centre(middle, row, line, palette.QUIET)
    if controller.shows_count:
        count = words.count_in_words(running_count(view.unseen))
        canvas.centre(middle, top + 12, count, palette.PLAIN)
    if view.phase is Phase.BET and controller.shows_odds:
        _draw_bet_advice(canvas, middle, top + 18, view.bet_advice(), len(view.unseen))
    if controller.store.trouble is not None:
        canvas.write(left + art.WIDTH - len(_NOT_SAVED) - 1, 1, _NOT_SAVED, palette.ALARM)
    _draw_footer(canvas, controller, view)
    if controller.notice:
        title, text = controller.notice
        art.draw_dialog(canvas, title, [art.fitted(text, 600)], [Choice("enter", "Play"), _QUIT])
    elif controller.asks_to_give_up:
        warning = "It counts as lost, and a new game begins. To keep it for later, quit instead."
        choices = [Choice("y", "Give up"), Choice("escape", "Play on"), _QUIT]
        art.draw_dialog(canvas, "Give up this game?", [warning], choices)


def _draw_bank(canvas: Canvas, x: int, top: int, name: str, bank: int) -> None:
    canvas.centre(x, top + 2, name, palette.QUIET)
    canvas.centre(x, top + 3, dollars(bank), palette.GOLD)


def _draw_cards(
    canvas: Canvas, x: int, top: int, cards: Sequence[Card | None], total: int | None
) -> None:
    stride = CARD_WIDTH + 1
    first = x - ((len(cards) or 2) * stride - 1) // 2
    if not cards:
        art.draw_space(canvas, first, top + 5)
        art.draw_space(canvas, first + stride, top + 5)
        return
    for index, card in enumerate(cards):
        if card is None:
            art.draw_back(canvas, first + index * stride, top + 5)
        else:
            art.draw_card(canvas, first + index * stride, top + 5, card)
    canvas.centre(x, top + 11, f"Total {'?' if total is None else total}", palette.STRONG)


def _draw_result(canvas: Canvas, x: int, y: int, view: View, hand: Hand) -> None:
    canvas.centre(x, y, words.headline(hand), palette.TROUBLE if hand.gain < 0 else palette.GOLD)
    canvas.centre(x, y + 1, words.how_it_went(hand), palette.QUIET)
    if hand.reshuffled:
        canvas.centre(x, y + 3, words.RESHUFFLED, palette.STRONG)
    elif view.phase is Phase.OVER:
        ending = words.ending(hand)
        style = palette.LIT_KEY if hand.outcome is Outcome.WIN else palette.ALARM
        for row, line in enumerate(("", ending, ""), start=y + 3):
            canvas.centre(x, row, line.center(len(ending) + 6), style)


def _draw_odds(canvas: Canvas, x: int, y: int, advice: Advice, unseen: int) -> None:
    x -= 30
    canvas.write(x, y, _ODDS.heading(""), palette.QUIET)
    for row, (name, odds, is_better) in enumerate(
        (
            ("Draw", advice.draw, advice.should_draw),
            ("Stand", advice.stand, not advice.should_draw),
        ),
        start=y + 1,
    ):
        line = f"{_ODDS.row(name, odds)}  ({odds.ev})"
        canvas.write(x, row, line, palette.GOLD if is_better else palette.PLAIN)
        if is_better:
            canvas.write(x - 2, row, "▸", palette.GOLD)
    canvas.write(x, y + 3, words.source_of_odds(unseen), palette.QUIET)


def _draw_bet_advice(canvas: Canvas, x: int, y: int, advice: BetAdvice, unseen: int) -> None:
    line = words.bet_in_words(advice, unseen)
    canvas.centre(x, y, line, palette.GOLD if advice.edge > 0 else palette.PLAIN)


def _draw_footer(canvas: Canvas, controller: Controller, view: View) -> None:
    x, y = art.left_edge(canvas) + 1, canvas.height - _FOOTER_ROWS
    canvas.fill(0, y, canvas.width, _FOOTER_ROWS, palette.BAR)
    odds = Choice("o", "Hide the odds" if controller.shows_odds else "Show the odds")
    count = Choice("c", "Hide the count" if controller.shows_count else "Show the count")
    if view.phase is Phase.CHOICE:
        canvas.write(x, y, "Draw a third card, or stand?", palette.STRONG)
        choices = [Choice("d", "Draw"), Choice("s", "Stand"), odds, count]
    elif view.phase is Phase.OVER:
        record = controller.store.record
        tally = f"You have won {record.wins:,} of {counted(record.games, 'game')}."
        canvas.write(x, y, f"The game is over. {tally}", palette.STRONG)
        choices = [Choice("p", "Play again")]
    else:
        limit = dollars(controller.table.max_bet)
        end = canvas.write(x, y, f"Your bet (up to {limit}): ", palette.STRONG)
        canvas.write(end, y, f"{controller.typed}_", palette.GOLD)
        last = None if controller.typed else view.last_hand
        action = "Bet" if last is None else f"Bet {dollars(last.stake)} again"
        bets = [Choice("enter", action), Choice("m", "Most allowed")]
        if controller.shows_odds and not controller.typed:
            bets.append(Choice("a", "As advised"))
        art.draw_choices(canvas, x - 1, y + 2, bets)
        choices = [] if controller.typed else [odds, count]
        if controller.can_give_up:
            choices.append(Choice("g", "Give up"))
    trouble = controller.store.trouble and f"Not saved: {controller.store.trouble}"
    if message := controller.refusal or trouble or controller.news:
        style = palette.TROUBLE if controller.refusal or trouble else palette.PLAIN
        canvas.write(x, y + 1, art.fitted(message, art.WIDTH - 2), style)
    art.draw_choices(canvas, x - 1, y + 3, [*choices, _QUIT])
