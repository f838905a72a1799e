"""What a rule of thumb adds to the greedy player's net, on the same deals.

For speed each game is played on a board that knows every card. A rule reads only the cards in
sight and, where there are redeals, the order of the stock, which a player has been through.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import click

from benchmarks.player import with_error
from cardproof import canfield
from cardproof.canfield.transition import net
from cardproof.cli.options import RuleChoice, SeedRange, rule_options
from cardproof.cli.running import run
from cardproof.player.encoding import lay_out
from cardproof.player.greedy import Merit, greedy_merit, play_by_merit
from cardproof.player.kernel.board import FROM_SLOT, UP, Board, card_in, source_in, target_in

_FROM_WASTE: Final = 2  # the greedy player's merit for such a move
_WHEN_STUCK: Final = 0.5  # in a single pass, it would tell that the stock has nothing to come


class Thumb(NamedTuple):
    words: str
    merit: Merit
    needs_redeals: bool = False


def _frees_a_card(board: Board, card: int) -> bool:
    """Whether the reserve's top or a whole pile could go on this card."""
    loose = [bottom for bottom, pile in zip(board.bottoms, board.piles, strict=True) if pile]
    loose += [board.reserve_top()] if board.reserve else []
    return bool(board.buildable >> card & 1) and any((x + 1 - card) % 26 == 0 for x in loose)


def _lowest_foundation(board: Board) -> int:
    return min(card % 13 for card in range(52) if board.rising >> card & 1)


def _is_idle_build(board: Board, move: int) -> bool:
    is_build = greedy_merit(board, move) == _FROM_WASTE and target_in(move) != UP
    return is_build and not _frees_a_card(board, card_in(move))


def _purposeful(board: Board, move: int) -> float:
    return _WHEN_STUCK if _is_idle_build(board, move) else greedy_merit(board, move)


def _last_first(board: Board, move: int) -> float:
    merit = greedy_merit(board, move)
    return merit + source_in(move) / 100 if merit == _FROM_WASTE else merit


def _level_foundations(board: Board, move: int) -> float:
    merit = greedy_merit(board, move)
    is_ahead = target_in(move) == UP and card_in(move) % 13 > _lowest_foundation(board) + 1
    return _WHEN_STUCK if is_ahead and merit == _FROM_WASTE else merit


def _is_high(board: Board, move: int) -> bool:
    return card_in(move) % 13 > _lowest_foundation(board) + 3


def _low_cards_in_spaces(board: Board, move: int) -> float:
    target = target_in(move)
    if target != UP and not board.piles[target] and _is_high(board, move):
        return _WHEN_STUCK if board.redeals and greedy_merit(board, move) else 0
    return greedy_merit(board, move)


def _low_builds(board: Board, move: int) -> float:
    return 0 if _is_idle_build(board, move) and _is_high(board, move) else greedy_merit(board, move)


def _spaces_from_waste(board: Board, move: int) -> float:
    merit, target = greedy_merit(board, move), target_in(move)
    fills_from_reserve = merit > _FROM_WASTE and source_in(move) >= FROM_SLOT and target != UP
    return _WHEN_STUCK if fills_from_reserve and not board.piles[target] else merit


THUMBS: Final = (
    Thumb("build from the waste to free a card; else only when stuck", _purposeful, True),
    Thumb("of the waste cards that can be played, take the last", _last_first, True),
    Thumb("leave a waste card whose foundation is 2 ahead, until stuck", _level_foundations, True),
    Thumb("keep spaces for cards within 3 of the lowest foundation", _low_cards_in_spaces),
    Thumb("never build a higher waste card than that, but to free a card", _low_builds),
    Thumb("fill spaces from the waste, not the reserve", _spaces_from_waste, True),
)


def nets_by(merit: Merit, views: Sequence[canfield.View]) -> list[int]:
    board, nets = Board(), []
    for view in views:
        lay_out(view, board)
        play_by_merit(board, merit)
        nets.append(net(board.founded.bit_count()))
    return nets


def open_view(state: canfield.State) -> canfield.View:
    names = "foundations", "tableau", "reserve", "stock", "waste", "rules"
    return canfield.View(**{name: getattr(state, name) for name in names})


@click.command()
@click.option("--seeds", type=SeedRange(), default="1-10000", show_default=True)
@rule_options
def command(*, seeds: range, rule_choice: RuleChoice) -> int:
    """Play each deal with and without each rule of thumb. The rules default to antic."""
    if len(seeds) < 2:
        raise click.UsageError("a standard error needs at least two seeds")
    rules = rule_choice.resolve("antic")
    views = [open_view(canfield.deal(seed=seed, rules=rules)) for seed in seeds]
    greedy = nets_by(greedy_merit, views)
    print(f"{with_error(greedy):>15}  the greedy player's net, $")
    for thumb in THUMBS:
        if rules.passes is None or not thumb.needs_redeals:
            gains = [
                new - old for new, old in zip(nets_by(thumb.merit, views), greedy, strict=True)
            ]
            print(f"{with_error(gains):>15}  {thumb.words}")
    return 0


if __name__ == "__main__":
    run(command, "benchmarks.rules_of_thumb")
