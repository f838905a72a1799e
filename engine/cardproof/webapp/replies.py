"""The protocol: a line of JSON in, and a line out. What is no task of the app goes to `batch`."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Final, Literal, NotRequired, TypedDict

from cardproof.batch.answers import answer
from cardproof.batch.request import Defaults, parse_request
from cardproof.canfield.rules import PRESETS
from cardproof.display.canfield.words import refusal_in_words
from cardproof.errors import CardproofError, IllegalMoveError, printable
from cardproof.player.weights import MissingNetworkError
from cardproof.solver.limits import DEFAULT_SECONDS
from cardproof.webapp import checking, dealing, names, questions, reviews, solving
from cardproof.webapp.advising import AdviseScreen
from cardproof.webapp.burt import BurtScreen
from cardproof.webapp.job import Job
from cardproof.webapp.playing import PlayScreen
from cardproof.webapp.saves import DamagedSaveError, NewerSaveError
from cardproof.words import sentence

Task = Callable[..., Mapping[str, object]]

_BATCH: Final = Defaults(PRESETS["antic"], PRESETS["pysol"], DEFAULT_SECONDS, solving.MEGABYTES)
_FUNCTIONS: Final[tuple[Task, ...]] = (
    checking.check_file,
    dealing.branch_off,
    dealing.check_link,
    dealing.export,
    dealing.find_deal,
    dealing.random_deal,
    dealing.read_deal,
    dealing.read_moves,
    names.describe_rules,
    questions.ask_for_position,
    reviews.review_game,
    solving.sign,
    solving.solve_game,
)


class Refusal(TypedDict):
    error: str
    save: NotRequired[Literal["damaged", "newer"]]
    needs_network: NotRequired[str]
    """The worker is to fetch that file, and ask again."""
    is_passing: NotRequired[bool]
    """The worker could not fetch it, so asking again may help."""


class Engine:
    def __init__(self) -> None:
        self.tasks = {task.__name__: task for task in _FUNCTIONS}
        for screen in PlayScreen(), AdviseScreen(), BurtScreen():
            public = (name for name in dir(screen) if not name.startswith("_"))
            self.tasks |= {name: getattr(screen, name) for name in public}

    def reply(self, line: str, job: Job) -> str:
        try:
            return json.dumps(self._answer(json.loads(line), job))
        except Exception as error:  # the page is waiting, and has more to ask
            return json.dumps(_refusal(error))

    def _answer(self, request: dict[str, Any], job: Job) -> Mapping[str, object]:
        if (task := self.tasks.get(request.get("do", ""))) is None:
            return answer(parse_request(request, (), _BATCH))
        del request["do"]
        return task(job, **request) if "job" in task.__annotations__ else task(**request)


def _refusal(error: Exception) -> Refusal:
    if isinstance(error, IllegalMoveError):
        return Refusal(error=refusal_in_words(error))
    if isinstance(error, MemoryError):
        return Refusal(error="This device has too little memory for that.")
    if not isinstance(error, CardproofError):
        cause = printable(f"{type(error).__name__}: {error}")
        return Refusal(error=f"Something went wrong in the engine; please report it. {cause}")
    refusal = Refusal(error=sentence(str(error)))
    if isinstance(error, MissingNetworkError):
        refusal["needs_network"] = error.path.name
    if isinstance(error, DamagedSaveError | NewerSaveError):
        refusal["save"] = "damaged" if isinstance(error, DamagedSaveError) else "newer"
    return refusal
