"""The chances and the mistakes of a game, from its views alone."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Final, NamedTuple

from cardproof.canfield.moves import Move
from cardproof.canfield.transition import PACK_PRICE
from cardproof.canfield.view import View
from cardproof.player.api import Advice, advise, estimate_of_reveal
from cardproof.reviewing.reasons import sampled_mistake
from cardproof.reviewing.samples import compared
from cardproof.solver.review import Note, NoteKind, Review

MOST_VIEWS: Final = 2000
"""The different positions that are judged. A usual game has a few hundred."""

_LEAST_COST: Final = 2.0
_LEAST_SHARE: Final = 0.05  # of the expected payout; estimates wander by a point or two

Adviser = Callable[[View], Advice]


class Foresight(NamedTuple):
    chances: tuple[float, ...]
    mistakes: tuple[Note, ...]
    """Those made while cards were unseen."""


def foresight(
    views: Sequence[View],
    moves: Sequence[Move],
    tick: Callable[[], None],
    solved: Review | None = None,
) -> Foresight:
    """Along a line of advice, the chance is that of the line. No move on it is a mistake.

    `solved` is read only where nothing is unseen, so that it knows no more than the view.
    """
    adviser = cache(advise)
    chances: list[float] = []
    mistakes: list[Note] = []
    line: Sequence[Move] = ()
    for index, view in enumerate(views):
        if adviser.cache_info().currsize >= MOST_VIEWS:
            break
        tick()
        if not view.unseen:
            chances.append(_known_chance(view, index, adviser, solved))
            continue
        chances.append(chances[-1] if line else adviser(view).win_chance)
        if index == len(moves):
            break
        move = moves[index]
        if move not in line[:1]:
            line = adviser(view).moves
        if move in line[:1]:
            line = line[1:]
            continue
        if line and (note := _mistake(index + 1, view, move, adviser)):
            mistakes.append(note)
        line = ()
    return Foresight(tuple(chances), tuple(mistakes))


def follows_advice(views: Sequence[View], moves: Sequence[Move], index: int) -> bool:
    """With nothing unseen: as the first move of the advice, or in whole lines of it."""
    start = next(at for at, view in enumerate(views) if not view.unseen)
    while start <= index and (line := advise(views[start]).moves):
        if any(
            played != advised
            for played, advised in zip(moves[start : index + 1], line, strict=False)
        ):
            break
        start += len(line)
    return start > index or moves[index] in advise(views[index]).moves[:1]


def _known_chance(view: View, index: int, adviser: Adviser, solved: Review | None) -> float:
    if solved and solved.last_winnable is not None and index <= solved.last_winnable:
        return 1.0
    if solved and solved.first_lost is not None and index >= solved.first_lost:
        return 0.0
    return adviser(view).win_chance


def _mistake(number: int, view: View, move: Move, adviser: Adviser) -> Note | None:
    """The estimates must fall, and the solver must agree, in samples that they did not use."""
    advice = adviser(view)
    after = estimate_of_reveal(view, move) if view.turns_up(move) else adviser(view.apply(move))
    cost = round(advice.expected_net - after.expected_net, 2)
    if cost < max(_LEAST_COST, _LEAST_SHARE * (advice.expected_net + PACK_PRICE)):
        return None
    samples = compared(view, advice, move)
    if not samples.is_clear:
        return None
    return Note(
        number=number,
        move=move,
        kind=NoteKind.MISTAKE,
        cost=cost,
        better=advice.moves,
        reason=sampled_mistake(view, move, advice.moves, samples),
    )
