"""Whole games, for surveys and grades. The dealer here alone holds the true order of the cards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final, Literal, TypeVar, get_args

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE, net
from cardproof.canfield.view import Sees, View
from cardproof.errors import InvalidInputError, quoted
from cardproof.player.api import advise
from cardproof.player.greedy import greedy_moves

PlayerName = Literal["fair", "greedy"]
PLAYERS: Final[tuple[PlayerName, ...]] = get_args(PlayerName)

Remark = TypeVar("Remark")


@dataclass(frozen=True, slots=True)
class PlayedGame:
    moves: tuple[Move, ...]
    foundation_cards: int
    first_estimate: float | None
    """The net that the player expected at the start. The greedy player makes no estimate."""

    @property
    def is_won(self) -> bool:
        return self.foundation_cards == PACK_SIZE

    @property
    def net(self) -> int:
        return net(self.foundation_cards)


def play_game(start: State, player: PlayerName = "fair", *, effort: int = 1) -> PlayedGame:
    if player not in PLAYERS:
        raise InvalidInputError(f"the players are {' and '.join(PLAYERS)}, not {quoted(player)}")

    def choose(view: View) -> tuple[Sequence[Move], float | None]:
        if player == "greedy":
            return greedy_moves(view), None
        advice = advise(view, effort)
        return advice.moves, advice.expected_net

    played = list(turns(start, choose))
    moves = tuple(move for _, line, _ in played for move in line)
    (_, _, first_estimate), (last_view, _, _) = played[0], played[-1]
    return PlayedGame(moves, last_view.foundation_cards, first_estimate)


def turns(
    start: State, choose: Callable[[View], tuple[Sequence[Move], Remark]], sees: Sees = "all"
) -> Iterator[tuple[View, Sequence[Move], Remark]]:
    """Each view of a game with what was chosen there. The last is the one with no moves."""
    state, view = start, View.of(start, sees=sees)
    while True:
        moves, remark = choose(view)
        yield view, moves, remark
        if not moves:
            return
        for move in moves:
            state = state.apply(move)
            view = view.follow(move, state)
