"""The Solve screen, and the sign of whether a game can still be won."""

from typing import Final, Literal, TypedDict

from cardproof.canfield import State
from cardproof.canfield.dealing import dealing_late
from cardproof.display.canfield import findings
from cardproof.solver import CertificateNotWrittenError, Result, Verdict, solve
from cardproof.webapp.job import Job
from cardproof.webapp.lines import Frame, frames_of, positions_along, still
from cardproof.webapp.links import game_in
from cardproof.webapp.names import Heading, heading_of
from cardproof.words import counted, gain

MEGABYTES: Final = 512

_SECONDS_FOR_A_SIGN: Final = 8.0

VerdictName = Literal["winnable", "unwinnable", "unknown"]

_SIGNS: Final = {
    Verdict.WINNABLE: "Can be won",
    Verdict.UNWINNABLE: "Cannot be won",
    Verdict.UNKNOWN: "Too hard to tell",
}
_MEANINGS: Final = {
    **findings.MEANINGS,
    Verdict.UNKNOWN: "The solver ran out of time or memory before it could decide.",
}


class Sign(TypedDict):
    verdict: VerdictName
    words: str


class Solved(Sign):
    """Its certificate goes with it, as a file."""

    heading: Heading
    moves_played: int
    meaning: str
    money: str
    effort: str
    can_pay_more: bool
    frames: list[Frame]
    no_certificate: str | None
    """Why a decided verdict has none."""


def sign(*, link: str) -> Sign:
    result = solve(game_in(link).state, time_limit=_SECONDS_FOR_A_SIGN, memory_limit=MEGABYTES)
    return _sign_of(result)


def solve_game(job: Job, *, link: str, seconds: float, best: bool) -> Solved:
    """Of the position where the link's moves end."""
    game, no_certificate = game_in(link), None
    try:
        result = solve(
            game.state,
            time_limit=seconds,
            memory_limit=MEGABYTES,
            best=best,
            short=True,
            certificate=job.to_send,
            progress=job.search_progress("Solving"),
        )
    except CertificateNotWrittenError as error:
        result = error.result
        no_certificate = f"There is no certificate: {error.message.partition(': ')[2]}."
    return Solved(
        **_sign_of(result),
        heading=heading_of(game.deal),
        moves_played=len(game.moves),
        meaning=_MEANINGS[result.verdict],
        money=_money(result),
        effort=f"{counted(result.states, 'position')} searched in {result.seconds:.2f} seconds.",
        can_pay_more=result.verdict is Verdict.UNWINNABLE and not result.best_proved,
        frames=_frames(game.state, result),
        no_certificate=no_certificate,
    )


def _sign_of(result: Result) -> Sign:
    return Sign(verdict=result.verdict.value, words=_SIGNS[result.verdict])


def _money(result: Result) -> str:
    if result.verdict is Verdict.WINNABLE:
        return f"A win is worth {gain(result.net)}."
    line = "The best play" if result.best_proved else "The best play found"
    return f"{line} puts up {counted(result.foundation_cards, 'card')}, for {gain(result.net)}."


def _frames(start: State, result: Result) -> list[Frame]:
    frames = [still(start, 0, "The start", shows_reserve=True)]
    if moves := list(dealing_late(start, result.moves)):
        positions = positions_along(start, moves)
        end = positions[-1].apply(moves[-1])
        frames += frames_of(positions, moves, until=True, shows_reserve=True)
        frames.append(
            still(end, len(moves), "Won" if end.is_won else "The end", shows_reserve=True)
        )
    return frames
