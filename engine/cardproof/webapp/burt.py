"""The screen of Burt's Game. It is drawn from the `View`, which hides the face-down card."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from cardproof.burt import Advice, Odds, Phase, View
from cardproof.burt.rules import as_rules
from cardproof.burt.running_count import running_count
from cardproof.cards import Card
from cardproof.display.burt import words
from cardproof.playing.burt.game import DRAW, STAND, Action, Game
from cardproof.playing.burt.store import Store
from cardproof.playing.chance import random_seed
from cardproof.webapp.saves import SaveText
from cardproof.words import counted, dollars

BurtRules = Literal["fair", "original"]


class Side(TypedDict):
    bank: str
    cards: list[str | None]
    total: int | None


class ChoiceOdds(TypedDict):
    choice: str
    win: str
    push: str
    lose: str
    per_dollar: str
    is_better: bool


class Choosing(TypedDict):
    stake: str
    odds: list[ChoiceOdds]
    source: str


class Betting(TypedDict):
    most: int
    advised: int
    advice: str


class BurtTable(TypedDict):
    save: str | None
    player: Side
    computer: Side
    headline: str
    details: list[str]
    betting: Betting | None
    choosing: Choosing | None
    """It and `betting` are null once the game is over."""
    count: int
    count_in_words: str
    hands: int
    tally: str
    rules: str


class BurtScreen:
    """A game is saved from its first bet. Each rule set has its own."""

    def __init__(self) -> None:
        self._save = SaveText(Store.format)

    def open_burt(self, *, save: str | None, rules: BurtRules) -> BurtTable:
        return self._table(self._in_play(save, rules))

    def bet(self, *, save: str | None, rules: BurtRules, amount: str) -> BurtTable:
        return self._play(self._in_play(save, rules), words.typed_bet(amount.strip()))

    def choose(self, *, save: str | None, rules: BurtRules, draws: bool) -> BurtTable:
        return self._play(self._in_play(save, rules), DRAW if draws else STAND)

    def give_up(self, *, save: str | None, rules: BurtRules) -> BurtTable:
        if (game := self._in_play(save, rules)).actions:
            self._save.keep(self._save.record.with_ended(game))
        return self.open_burt(save=self._save.text, rules=rules)

    def _in_play(self, save: str | None, name: BurtRules) -> Game:
        self._save.load(save)
        rules = as_rules(name)
        saved = (game for game in reversed(self._save.record.unfinished) if game.fits(None, rules))
        return next(saved, None) or Game.new(random_seed(), rules)

    def _play(self, game: Game, action: Action) -> BurtTable:
        game = game.after([action])
        self._save.keep(self._save.record.with_played(game))
        return self._table(game)

    def _table(self, game: Game) -> BurtTable:
        record, view = self._save.record, game.table.view()
        count, is_choosing = running_count(view.unseen), view.phase is Phase.CHOICE
        shown = view if is_choosing or view.last_hand is None else view.last_hand
        headline, *details = _what_to_say(view)
        return BurtTable(
            save=self._save.text,
            player=_side(view.player_bank, shown.player_cards, shown.player_total),
            computer=_side(view.computer_bank, shown.computer_cards, shown.computer_total),
            headline=headline,
            details=details,
            betting=_betting(view, game.table.max_bet) if view.phase is Phase.BET else None,
            choosing=_choosing(view, view.advice()) if is_choosing else None,
            count=count.running,
            count_in_words=words.count_in_words(count),
            hands=game.hands,
            tally=f"You have won {record.wins:,} of {counted(record.games, 'game')}.",
            rules=words.rules_in_words(game.table.rules),
        )


def _what_to_say(view: View) -> list[str]:
    if view.phase is Phase.CHOICE:
        return ["Draw a third card, or stand?", f"You have {view.player_total}."]
    if (hand := view.last_hand) is None:
        return ["Place your bet", *words.BASICS]
    if view.phase is Phase.OVER:
        return [words.ending(hand), f"{words.headline(hand)}."]
    return [words.headline(hand), words.how_it_went(hand), *[words.RESHUFFLED] * hand.reshuffled]


def _side(bank: int, cards: Sequence[Card | None], total: int | None) -> Side:
    names = [card and str(card) for card in cards]
    return Side(bank=dollars(bank), cards=names, total=total if cards else None)


def _betting(view: View, most: int) -> Betting:
    advice = view.bet_advice()
    return Betting(
        most=most,
        advised=advice.amount,
        advice=words.bet_in_words(advice, len(view.unseen)),
    )


def _choosing(view: View, advice: Advice) -> Choosing:
    odds = [
        _odds("Draw", advice.draw, advice.should_draw),
        _odds("Stand", advice.stand, not advice.should_draw),
    ]
    return Choosing(
        stake=dollars(view.stake), odds=odds, source=words.source_of_odds(len(view.unseen))
    )


def _odds(choice: str, odds: Odds, is_better: bool) -> ChoiceOdds:
    return ChoiceOdds(
        choice=choice,
        win=f"{float(odds.win):.1%}",
        push=f"{float(odds.push):.1%}",
        lose=f"{float(odds.lose):.1%}",
        per_dollar=f"{float(odds.ev):+.3f}",
        is_better=is_better,
    )
