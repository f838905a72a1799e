"""Checking a certificate in the page."""

from contextlib import suppress
from typing import Final, TypedDict

from cardproof.certificate.claims import Flaw, Loss, Refused
from cardproof.checker.api import Check, check_certificate
from cardproof.checker.reading import Certificate
from cardproof.display.canfield.checks import check_fields, claim_in_words
from cardproof.display.canfield.words import rules_in_words
from cardproof.errors import InvalidInputError
from cardproof.webapp.boards import Board, board_of
from cardproof.webapp.job import Job
from cardproof.webapp.links import link_to, own_deal
from cardproof.words import counted, sentence

MOST_POSITIONS: Final = 20_000_000
"""WebAssembly pays for a set's memory at once, however few of its records the file has."""


class Subject(TypedDict):
    """What a certificate is about."""

    claim: str
    rules: str
    board: Board
    link: str


class Checked(TypedDict):
    holds: bool
    words: str
    meaning: str
    subject: Subject | None
    report: dict[str, object]
    """As `cardproof check --json` prints it."""


def check_file(job: Job) -> Checked:
    try:
        _refuse_if_too_large(job)
        with job.received.open("rb") as file:
            finding = check_certificate(
                Certificate(file, "the file"), lambda share: job.report("Checking", share)
            )
    except Refused as refusal:
        raise InvalidInputError(f"the file cannot be checked: {refusal}") from None
    return Checked(
        holds=finding.holds,
        words="The certificate holds" if finding.holds else "The certificate does not hold",
        meaning=_meaning(finding),
        subject=_subject(finding),
        report=check_fields(finding),
    )


def _refuse_if_too_large(job: Job) -> None:
    with job.received.open("rb") as file, suppress(Flaw):  # the check itself reports a flaw
        claim = Certificate(file, "the file").read_claim()
        if isinstance(claim, Loss) and claim.positions > MOST_POSITIONS:
            raise Refused(
                f"it has more than this page's limit of {MOST_POSITIONS:,} positions; "
                "the command `cardproof check` takes more"
            )


def _meaning(finding: Check) -> str:
    if not finding.holds:
        return f"{sentence(finding.reason)} So it proves nothing, either way."
    if finding.verdict == "winnable":
        return "A separate checker has just played its moves: each is legal, and they win."
    return (
        f"It lists {counted(finding.positions, 'position')}, and a separate, proved checker has "
        "just confirmed that they stand for every way to play, and that none of them is a win."
    )


def _subject(finding: Check) -> Subject | None:
    if (state := finding.state) is None:
        return None
    return Subject(
        claim=f"It claims that {claim_in_words(finding)}.",
        rules=rules_in_words(state.rules),
        board=board_of(state, shows_reserve=True),
        link=link_to(own_deal(state)),
    )
