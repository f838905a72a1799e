"""The Play screen: the game in play, the other unfinished ones, and the totals."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, TypedDict, TypeVar

from cardproof.canfield import Move, State
from cardproof.canfield.formats.typed.move_grammar import DealUntil
from cardproof.display.canfield.plain_moves import moves_in_words
from cardproof.display.canfield.rules_text import rules_of
from cardproof.errors import InvalidInputError
from cardproof.playing.canfield.adviser import Adviser, Hint
from cardproof.playing.canfield.endings import is_seen_to_be_stuck, only_pointless_moves
from cardproof.playing.canfield.game import Game
from cardproof.playing.canfield.origin import Deal
from cardproof.playing.canfield.progress import GameInProgress
from cardproof.playing.canfield.store import Store
from cardproof.playing.chance import random_seed
from cardproof.solver.limits import Progress
from cardproof.webapp.boards import Arrow, Board, Option, arrow_of, board_of, options_of
from cardproof.webapp.links import game_in, link_to, rules_in
from cardproof.webapp.names import Heading, heading_of
from cardproof.webapp.saves import SaveText
from cardproof.words import card_name, counted, gain

_T = TypeVar("_T")


class GameSummary(Heading):
    link: str
    result: str


class Totals(TypedDict):
    games: int
    wins: int
    assisted: int
    net: str


class ShownHint(TypedDict):
    words: str
    grounds: str
    moves: list[str]
    arrow: Arrow


class PlayTable(TypedDict):
    save: str | None
    heading: Heading
    rules: list[str]
    """In paragraphs."""
    link: str
    board: Board
    options: list[Option]
    finale: list[Board]
    """To show first, if the game has just finished by itself."""
    news: str
    hint: ShownHint | None
    can_undo: bool
    can_redo: bool
    is_won: bool
    is_assisted: bool
    would_be_scored: bool
    """If a new game were dealt now."""
    totals: Totals
    unfinished: list[GameSummary]
    """Those that wait, the latest first."""
    ended: GameSummary | None
    """A game that this request has scored."""


class Remark(TypedDict):
    words: str
    """Empty unless the game is as good as over."""


class _AtOnce:
    """A worker is already away from the page, so it needs no background of its own."""

    def start(self, search: Callable[[Progress], _T], done: Callable[[_T], None]) -> None:
        done(search(lambda _states, _seconds: None))

    def cancel(self) -> None:
        pass


class PlayScreen:
    """Beyond the save, it remembers what can be redone, the hints' line, and the last link."""

    def __init__(self) -> None:
        self._save = SaveText(Store.format)
        self._progress: GameInProgress | None = None
        self._as_linked: Game | None = None

    def open_table(self, *, save: str | None, rules: str) -> PlayTable:
        """The game in play, or else a new one under those rules."""
        self._load(save)
        if not self._save.record.unfinished:
            self._begin(Game.dealt(Deal.of_seed(random_seed(), rules_in(rules))))
        return self._table()

    def follow_table(self, *, save: str | None) -> PlayTable:
        """As another tab has left it. To deal here would take a win off that tab's screen."""
        self._in_play(save)
        return self._table("This game was changed in another tab.")

    def open_game(self, *, save: str | None, link: str, is_assisted: bool = False) -> PlayTable:
        """The game in play is kept. A link to a deal resumes any unfinished game of it."""
        game = game_in(link)
        if game.state.is_won:
            raise InvalidInputError("that game is already won, so there is nothing left to play")
        self._load(save)
        self._drop_if_untouched()
        resumed = self._save.record.resuming(game.deal.is_same, game.moves)
        record = resumed or self._save.record.with_new(game)
        if is_assisted:
            record = record.with_current(replace(record.unfinished[-1], assisted=True))
        self._as_linked = None if resumed else record.unfinished[-1]
        self._save.keep(record)
        self._take_up_the_latest()
        return self._table()

    def new_game(self, *, save: str | None, link: str, is_assisted: bool) -> PlayTable:
        """The game in play is scored."""
        game = game_in(link)
        self._load(save)
        ended, self._as_linked = self._end(), None
        self._begin(replace(game, assisted=is_assisted or game.assisted))
        return {**self._table(), "ended": ended}

    def play(self, *, save: str | None, moves: list[str]) -> PlayTable:
        progress = self._in_play(save)
        played, before = list(map(Move.parse, moves)), progress.game.state
        finale = progress.play(played)
        after = progress.game.state
        return {
            **self._table(_what_happened(before, played, after)),
            "finale": list(map(board_of, finale)),
            "ended": _summary(progress.game) if after.is_won else None,
        }

    def step(self, *, save: str | None, way: Literal["undo", "redo", "restart"]) -> PlayTable:
        progress = self._in_play(save)
        action, news = {
            "undo": (progress.undo, "The move is taken back."),
            "redo": (progress.redo, "The move is played again."),
            "restart": (progress.restart, "This deal starts over."),
        }[way]
        action()
        return self._table(news)

    def hint(self, *, save: str | None) -> PlayTable:
        progress = self._in_play(save)
        answers: list[Hint | str] = []
        progress.ask_for_hint(answers.append, is_fair=True)
        if isinstance(answer := answers[0], str):
            return self._table(answer)
        return {**self._table(), "hint": _shown_hint(progress.game.state, answer)}

    def count_as_assisted(self, *, save: str | None) -> PlayTable:
        self._in_play(save).count_as_assisted()
        return self._table()

    def remark(self, *, save: str | None) -> Remark:
        """It is a request of its own, so that its search does not delay a move's picture."""
        view = self._in_play(save).game.view
        if is_seen_to_be_stuck(view):
            return Remark(words="No card can be played, however you deal.")
        if only_pointless_moves(view):
            return Remark(words="Only pointless moves remain: no more cards can go up.")
        return Remark(words="")

    def _load(self, save: str | None) -> None:
        if self._save.load(save) or self._progress is None or self._progress.game.state.is_won:
            self._take_up_the_latest()

    def _take_up_the_latest(self) -> None:
        games = self._save.record.unfinished
        self._progress = (
            GameInProgress(self._save, Adviser(_AtOnce()), games[-1]) if games else None
        )

    def _in_play(self, save: str | None) -> GameInProgress:
        self._load(save)
        if self._progress is None:
            raise InvalidInputError("this game has ended; start a new one")
        return self._progress

    def _begin(self, game: Game) -> None:
        self._save.keep(self._save.record.with_new(game))
        self._take_up_the_latest()

    def _is_untouched(self, game: Game) -> bool:
        """The app deals as it opens, and so does a link. That pack is free until it is used."""
        return not (game.moves or game.assisted) or game == self._as_linked

    def _drop_if_untouched(self) -> bool:
        record = self._save.record
        is_untouched = any(map(self._is_untouched, record.unfinished[-1:]))
        if is_untouched:
            self._save.keep(replace(record, unfinished=record.unfinished[:-1]))
        return is_untouched

    def _end(self) -> GameSummary | None:
        if self._progress is None or self._drop_if_untouched():
            return None
        self._save.keep(self._save.record.finished())
        return _summary(self._progress.game)

    def _table(self, news: str = "") -> PlayTable:
        assert self._progress is not None
        record, game = self._save.record, self._progress.game
        is_won = game.state.is_won
        waiting = record.unfinished if is_won else record.unfinished[:-1]
        return PlayTable(
            save=self._save.text,
            heading=heading_of(game.deal),
            rules=list(map(" ".join, rules_of(game.rules, game.state.base))),
            link=link_to(game.deal, game.moves),
            board=board_of(game.state),
            options=options_of(game.state),
            finale=[],
            news=news,
            hint=None,
            can_undo=self._progress.can_undo and not is_won,
            can_redo=self._progress.can_redo,
            is_won=is_won,
            is_assisted=game.assisted,
            would_be_scored=not (is_won or self._is_untouched(game)),
            totals=Totals(
                games=record.games,
                wins=record.wins,
                assisted=record.assisted,
                net=gain(record.total),
            ),
            unfinished=list(map(_summary, reversed(waiting))),
            ended=None,
        )


def _summary(game: Game) -> GameSummary:
    state = game.state
    standing = "Won" if state.is_won else f"{counted(state.foundation_cards, 'card')} up"
    return GameSummary(
        **heading_of(game.deal),
        link=link_to(game.deal, game.moves),
        result=f"{standing}, {gain(state.net)}",
    )


def _shown_hint(state: State, hint: Hint) -> ShownHint:
    first, last = hint.step[0], hint.step[-1]
    step = (DealUntil(last.card), last) if last.card and first != last else hint.step
    return ShownHint(
        words=moves_in_words(state, step),
        grounds=hint.grounds,
        moves=list(map(str, hint.step)),
        arrow=arrow_of(state, first),
    )


def _what_happened(before: State, moves: Sequence[Move], after: State) -> str:
    """With each card that has come into view, for one who cannot see the table."""
    if after.is_won:
        return f"You have won, for a net of {gain(after.net)}."
    sentences = [f"{moves_in_words(before, moves)}."]
    if len(after.reserve) < len(before.reserve) and before.reserve[-1] is not moves[-1].card:
        sentences.append(f"{card_name(before.reserve[-1])} fills the space.")
    for name, old, new in (
        ("waste", before.waste, after.waste),
        ("reserve", before.reserve, after.reserve),
    ):
        if new and new != old:
            sentences.append(f"The {name} shows {card_name(new[-1])}.")
    return " ".join(sentences)
