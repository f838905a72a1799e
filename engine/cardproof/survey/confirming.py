"""The task that confirms a stored row: from its evidence, or by doing its work again."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Final, NamedTuple

from cardproof.canfield import Move, State
from cardproof.canfield.state import after_moves
from cardproof.canfield.transition import PACK_SIZE
from cardproof.certificate.claims import ANY_LOSS, NoRoom, Refused
from cardproof.checker.line.api import replays
from cardproof.errors import CardproofError
from cardproof.solver import Verdict
from cardproof.survey.jobs.certifying import CertifyingJob, check_packed, fault_in
from cardproof.survey.jobs.job import Heartbeat, Task
from cardproof.survey.jobs.playing import player_job
from cardproof.survey.jobs.solving import SolverJob, megabytes_for
from cardproof.survey.records import Effort, Outcome, Player, Row, most_cards_possible
from cardproof.survey.storage.database import open_to_read
from cardproof.survey.storage.store import Store
from cardproof.words import counted

_STATES_TO_MATCH_A_LINE: Final = 200_000  # reaching a payout is far cheaper than proving it
_OPEN_UNTIL_THE_WORKER_ENDS: Final = ExitStack()
_move: Final = cache(Move.parse)


class Standing(StrEnum):
    FROM_EVIDENCE = "from_evidence"
    DONE_AGAIN = "done_again"
    LEFT_UNKNOWN = "left_unknown"
    UNCONFIRMED = "unconfirmed"
    WRONG = "wrong"


class Finding(NamedTuple):
    seed: int
    standing: Standing
    reason: str = ""


class _Wrong(Exception):
    """Why a row is."""


class _Unconfirmed(Exception):
    """Why a row could be neither confirmed nor refuted."""


@dataclass(frozen=True)
class ConfirmingTask(Task[Finding]):
    """A row says that some line reaches its cards, and that none passes a bound."""

    db: str
    effort: Effort
    """For each search, where evidence is missing."""

    def attempt(self, seed: int, heartbeat: Heartbeat) -> Finding:
        try:
            return Finding(seed, self._confirm(seed, heartbeat))
        except _Wrong as reason:
            return Finding(seed, Standing.WRONG, str(reason))
        except _Unconfirmed as reason:
            return Finding(seed, Standing.UNCONFIRMED, str(reason))

    def _confirm(self, seed: int, heartbeat: Heartbeat) -> Standing:
        store, state = _opened(self.db), self.deal(seed)
        (row,), (line, certificate) = store.rows(range(seed, seed + 1)), store.kept(seed)
        most = _most_cards_claimed(row)
        if line is not None:
            _replay(state, line, row.foundation_cards)
        bound = PACK_SIZE if certificate is None else _bound(state, row, certificate, heartbeat)
        if store.subject.player:  # a legal line need not be this player's
            self._play_again(row, store.subject.player, heartbeat)
            return Standing.DONE_AGAIN
        if row.verdict is Verdict.UNKNOWN:
            self._look_for_a_hidden_verdict(row, heartbeat)
        reached = state.foundation_cards if line is None else row.foundation_cards
        self._solve_again(row, reached, bound, heartbeat)
        if row.verdict is Verdict.UNKNOWN:
            return Standing.LEFT_UNKNOWN
        return Standing.FROM_EVIDENCE if line is not None and bound <= most else Standing.DONE_AGAIN

    def _look_for_a_hidden_verdict(self, row: Row, heartbeat: Heartbeat) -> None:
        """Only a limit leaves a deal unknown. The file does not say whether memory ran out."""
        if row.effort is None or row.effort.was_used_up(row.states, row.seconds):
            return
        effort = self.effort.with_state_limit(2 * row.states + _STATES_TO_MATCH_A_LINE)
        job = SolverJob(self.rules, effort, False, numbering=self.numbering)
        found = job.attempt(row.seed, heartbeat)
        had_room = megabytes_for(row.states) < row.effort.memory_limit
        if found.verdict != Verdict.UNKNOWN and (had_room or found.states == row.states):
            raise _Wrong(f"it is stored as unknown, but met no limit and is {found.verdict}")

    def _solve_again(self, row: Row, reached: int, bound: int, heartbeat: Heartbeat) -> None:
        """Go on from the cards that are known to be `reached`, and from the certified `bound`."""
        most, obstacle = _most_cards_claimed(row), None
        jobs = self._jobs_for(row, most)
        while reached < row.foundation_cards or bound > most:
            if (job := next(jobs, None)) is None:
                raise _Unconfirmed(obstacle or "a limit ended the search")
            found = job.attempt(row.seed, heartbeat)
            reached, obstacle = max(reached, found.foundation_cards), found.warning
            bound = min(bound, found.certified_at_most or PACK_SIZE)
            if reached > most or bound < row.foundation_cards:
                raise _Wrong(f"it is stored as {_in_words(row)}, but it is {_in_words(found)}")

    def _jobs_for(self, row: Row, most: int) -> Iterator[CertifyingJob]:
        """The cheaper search first. One that was left unknown goes about as far as it did."""
        searches: list[tuple[bool, int | None]] = []
        if most >= ANY_LOSS:
            states = 2 * max(row.states, 1) if row.verdict is Verdict.UNKNOWN else None
            searches.append((False, states))
        if row.verdict is not Verdict.WINNABLE:
            searches += [(True, _STATES_TO_MATCH_A_LINE), (True, None)]
        for best, states in searches:
            effort = self.effort.with_state_limit(states)
            yield CertifyingJob(self.rules, effort, best, numbering=self.numbering)

    def _play_again(self, row: Row, player: Player, heartbeat: Heartbeat) -> None:
        if row.effort is None:
            raise _Unconfirmed("it was never played")
        job = player_job(self.rules, player.name, player.effort, self.numbering)
        game = job.attempt(row.seed, heartbeat)
        if (game.verdict, game.foundation_cards) == (row.verdict, row.foundation_cards):
            return
        cards = f"puts up {counted(game.foundation_cards, 'card')}, not {row.foundation_cards}"
        if row.effort.version == job.effort.version:
            raise _Wrong(f"the {player} {cards}")
        raise _Unconfirmed(f"another version played it, and today's player {cards}")


@cache
def _opened(db: str) -> Store:
    """The parent has looked for damage, and its lock keeps every writer out."""
    return Store(*_OPEN_UNTIL_THE_WORKER_ENDS.enter_context(open_to_read(db, is_known_whole=True)))


def _most_cards_claimed(row: Row) -> int:
    """A row that contradicts itself is wrong already."""
    cards = row.foundation_cards
    bounds = [each for each in (row.checked_at_most, row.certified_at_most) if each is not None]
    if any(type(number) is not int for number in (cards, row.states, *bounds)):
        raise _Wrong("one of its counts is not a whole number")
    is_won, is_lost = row.verdict is Verdict.WINNABLE, row.verdict is Verdict.UNWINNABLE
    if is_won != (cards == PACK_SIZE) or (row.best_proved and not (is_won or is_lost)):
        raise _Wrong(f"it is stored as {_in_words(row)}, which cannot be")
    if any(not (is_lost and cards <= bound <= ANY_LOSS) for bound in bounds):
        raise _Wrong(f"it is stored as {_in_words(row)}, and as certified to {min(bounds)} at most")
    return min([most_cards_possible(row.verdict, cards, row.best_proved), *bounds])


def _replay(state: State, line: str, cards: int) -> None:
    try:
        moves = [_move(word) for word in line.split()]
        if replays(state, moves, cards):
            return
        end = after_moves(state, moves)  # only to name the fault
    except CardproofError as error:
        raise _Wrong(f"its line is wrong: {error}") from None
    raise _Wrong(f"its line puts up {counted(end.foundation_cards, 'card')}, not {cards}")


def _bound(state: State, row: Row, certificate: bytes, heartbeat: Heartbeat) -> int:
    """The most cards that a kept certificate allows."""
    try:
        check = check_packed(certificate, heartbeat)
    except (NoRoom, MemoryError):
        raise _Unconfirmed("there is not enough memory to check its certificate") from None
    except Refused as refusal:
        raise _Wrong(f"its certificate is refused: {refusal}") from None
    if fault := fault_in(check, state):
        raise _Wrong(f"its certificate {fault}")
    assert check.at_most is not None
    if row.verdict is not Verdict.UNWINNABLE or check.at_most < row.foundation_cards:
        raise _Wrong(f"it is stored as {_in_words(row)}, but certified to {check.at_most} at most")
    return check.at_most


def _in_words(ending: Row | Outcome) -> str:
    if ending.verdict == Verdict.WINNABLE and ending.foundation_cards == PACK_SIZE:
        return ending.verdict
    bound = "at best" if ending.best_proved else "or more"
    return f"{ending.verdict} with {counted(ending.foundation_cards, 'card')} up {bound}"
