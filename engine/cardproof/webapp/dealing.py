"""Getting a deal: by chance, by its grade or from a file; and a game's files."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Final, Literal, TypedDict

from cardproof.canfield import Move, loads
from cardproof.canfield.formats.typed.move_list import parse_moves
from cardproof.canfield.formats.typed.replay import replay
from cardproof.errors import InvalidInputError
from cardproof.player.grade import MEANINGS
from cardproof.playing.canfield.advice import find_graded_deal, find_winnable_deal
from cardproof.playing.canfield.export import exported
from cardproof.playing.canfield.origin import Deal
from cardproof.playing.chance import random_seed
from cardproof.webapp.job import Job
from cardproof.webapp.links import MOST_CHARACTERS, game_in, link_to, own_deal, rules_in
from cardproof.words import sentence

Difficulty = Literal["winnable", "easy", "medium", "hard"]

DIFFICULTIES: Final[dict[Difficulty, str]] = {
    "winnable": "the solver can win it, by seeing every card",
    "easy": "taking the first useful move wins it",
    "medium": "careful play wins it, without peeking",
    "hard": MEANINGS["hard"],
}


class FoundGame(TypedDict):
    link: str
    remarks: list[str]


class TextFile(TypedDict):
    name: str
    text: str


class Export(TypedDict):
    files: list[TextFile]
    command: str


def random_deal(*, rules: str) -> FoundGame:
    return FoundGame(link=link_to(Deal.of_seed(random_seed(), rules_in(rules))), remarks=[])


def find_deal(job: Job, *, rules: str, difficulty: Difficulty) -> FoundGame:
    """It goes on until it has one, so the page offers to cancel."""
    chosen, deals = rules_in(rules), count(1)

    def progress(states: int, _seconds: float) -> None:
        if not states:  # as each deal is taken up
            job.report(f"Looking for a deal: trying number {next(deals):,}", None)

    if difficulty == "winnable":
        seed, _ = find_winnable_deal(chosen, progress)
    else:
        seed = find_graded_deal(chosen, difficulty, progress)
    remark = f"This deal is {difficulty}: {DIFFICULTIES[difficulty]}."
    return FoundGame(link=link_to(Deal.of_seed(seed, chosen)), remarks=[remark])


def check_link(*, link: str) -> FoundGame:
    """The link in its plainest spelling."""
    game = game_in(link)
    return FoundGame(link=link_to(game.deal, game.moves), remarks=[])


def read_deal(job: Job, *, rules: str) -> FoundGame:
    with reading_remarks() as remarks:
        start = loads(job.received_text(), rules=rules_in(rules))
    return FoundGame(link=link_to(own_deal(start)), remarks=remarks)


def read_moves(job: Job, *, link: str, deals_by_itself: bool) -> FoundGame:
    deal = game_in(link).deal
    with reading_remarks() as remarks:
        listed = parse_moves(job.received_text(), deal.start.rules)
        played = replay(deal.start, listed, auto_deal=deals_by_itself)
    link = link_to(deal, (move for move, _ in played.moves))
    if len(link) > MOST_CHARACTERS:
        raise InvalidInputError(f"a game of {len(played.moves):,} moves is too long for this page")
    return FoundGame(link=link, remarks=remarks)


def branch_off(*, link: str, moves_kept: int, new_moves: list[str]) -> FoundGame:
    game = game_in(link).rewound(moves_kept).after(map(Move.parse, new_moves))
    return FoundGame(link=link_to(game.deal, game.moves), remarks=[])


def export(*, link: str) -> Export:
    command, texts = exported(game_in(link), Path)
    files = [TextFile(name=str(path), text=text) for path, text in texts.items()]
    return Export(files=files, command=command)


@contextmanager
def reading_remarks() -> Iterator[list[str]]:
    """On leaving, the list has each doubt of the file's reader."""
    remarks: list[str] = []
    with warnings.catch_warnings(record=True, action="always") as doubts:
        yield remarks
    for doubt in doubts or ():
        remarks.append(sentence(str(doubt.message).partition("; give --")[0]))
