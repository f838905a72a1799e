"""The job that has a player play each deal, without seeing the hidden cards."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from math import inf
from time import thread_time

from cardproof._version import VERSION
from cardproof.canfield import Rules, View, deal
from cardproof.errors import InvalidInputError, quoted
from cardproof.player import advise
from cardproof.player.encoding import require_supported
from cardproof.player.games import PLAYERS, PlayerName, play_game
from cardproof.player.scopes import family_of
from cardproof.player.weights import path_of, shipped
from cardproof.solver import Verdict
from cardproof.survey.jobs.job import Heartbeat, Job
from cardproof.survey.records import Effort, Numbering, Outcome, Player, SurveyError, line_text


@dataclass(frozen=True)
class PlayerJob(Job):
    name: PlayerName
    thinking: int | None
    """The effort of the fair player's advice."""

    @property
    def player(self) -> Player:
        return Player(self.name, self.thinking)

    def attempt(self, seed: int, heartbeat: Heartbeat) -> Outcome:
        if (version := _version_of(self.name, self.rules)) != self.effort.version:
            raise SurveyError(
                f"a worker's {self.name} player is {version}, not {self.effort.version}; "
                "install the same cardproof everywhere"
            )
        start, started = self.deal(seed), thread_time()
        game = play_game(start, self.name, effort=self.thinking or 1)
        seconds = thread_time() - started
        verdict = Verdict.WINNABLE if game.is_won else Verdict.UNKNOWN
        ending = verdict.value, game.foundation_cards, game.is_won
        line = line_text(game.moves) if self.keeps else None
        return Outcome(seed, *ending, len(game.moves), seconds, line=line)


def player_job(
    rules: Rules, name: str, effort: int | None, numbering: Numbering = Numbering.SEEDS
) -> PlayerJob:
    """What the player cannot do is refused here, before a database is made for it."""
    if name not in PLAYERS:
        raise InvalidInputError(f"the players are {' and '.join(PLAYERS)}, not {quoted(name)}")
    view = View.of(deal(seed=0, rules=rules))
    require_supported(view)
    if name == "fair":
        effort = 1 if effort is None else effort
        advise(view, effort)
    return PlayerJob(
        rules, Effort(_version_of(name, rules), inf, inf), name, effort, numbering=numbering
    )


@cache
def _version_of(name: str, rules: Rules) -> str:
    """The release, and for the fair player a digest of its weights."""
    if name != "fair":
        return VERSION
    family = family_of(rules)
    shipped(family)  # loaded now, so that no game's time includes it
    return f"{VERSION}+{sha256(path_of(family).read_bytes()).hexdigest()[:8]}"
