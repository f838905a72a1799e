"""`check`: read a certificate, and confirm its claim."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import BinaryIO, Final, Literal

from cardproof.canfield.state import State
from cardproof.certificate.claims import Flaw, Loss, Refused, Win
from cardproof.certificate.header import MOST_HEADER_BYTES, parse_header
from cardproof.certificate.records import read_records
from cardproof.certificate.reductions import Reduction
from cardproof.checker.closure import Closure
from cardproof.errors import FileError, IllegalMoveError, InvalidInputError, quoted
from cardproof.files import FilePath

Progress = Callable[[float], None]

_SLOTS_PER_STEP: Final = 1 << 14
_SHARE_OF_READING: Final = 0.15


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    """The finding on one certificate. It is true only if the certificate holds."""

    holds: bool
    reason: str
    """For people: what was confirmed, or what is wrong."""
    verdict: Literal["winnable", "unwinnable"] | None = None
    """What the certificate claims; None if its header is damaged."""
    state: State | None = None
    """The position and the rules that the claim is about. Compare it with the one you mean."""
    reductions: tuple[str, ...] = ()
    """The names of the reductions that a loss relies on."""
    positions: int = 0
    """The size of a loss's set."""

    def __bool__(self) -> bool:
        return self.holds


def check(path: FilePath, *, progress: Progress | None = None) -> Check:
    """Check the certificate at `path`, or on standard input if that is `"-"`.

    A file that is unreadable, no certificate, too new or too large raises a `CardproofError`. A
    long check calls `progress` with the share done, and any exception from that cancels it.
    """
    if not isinstance(path, str | os.PathLike):
        raise InvalidInputError(f"expected the path of a certificate, not {quoted(path)}")
    name = "standard input" if path == "-" else os.fspath(path)
    if path == "-" and sys.stdin is None:
        raise FileError("cannot read standard input: it is closed")
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            return _check_file(file, progress or (lambda share: None))
    except Refused as refusal:
        raise InvalidInputError(f"{name}: {refusal}") from None
    except OSError as error:
        raise FileError(f"cannot read {name}: {error.strerror}") from error


def _check_file(file: BinaryIO, progress: Progress) -> Check:
    try:
        claim, rest = parse_header(file.read(MOST_HEADER_BYTES + 1))
    except Flaw as flaw:
        return Check(holds=False, reason=str(flaw))
    try:
        if isinstance(claim, Win):
            reason = _confirm_win(claim)
        else:
            batches = read_records(rest, file, claim.positions)
            reason = _confirm_loss(claim, batches, progress)
        holds = True
    except Flaw as flaw:
        holds, reason = False, str(flaw)
    if isinstance(claim, Win):
        return Check(holds=holds, reason=reason, verdict="winnable", state=claim.state)
    return Check(
        holds=holds,
        reason=reason,
        verdict="unwinnable",
        state=claim.state,
        reductions=tuple(name.value for name in Reduction if name in claim.reductions),
        positions=claim.positions,
    )


def _confirm_win(win: Win) -> str:
    state = win.state
    for number, move in enumerate(win.moves, start=1):
        try:
            state = state.apply(move)
        except IllegalMoveError as error:
            raise Flaw(f"move {number} is illegal: {error}") from None
    if not state.is_won:
        raise Flaw(f"its moves put up only {state.foundation_cards} of the 52 cards")
    return "its moves are legal, and put up all 52 cards"


def _confirm_loss(loss: Loss, batches: Iterable[memoryview], progress: Progress) -> str:
    try:
        closure = Closure(loss)
    except (MemoryError, OSError):
        raise Refused(f"there is not enough memory for its {loss.positions:,} positions") from None
    words = 0
    for batch in batches:
        closure.add(batch)
        words += len(batch)
        progress(_SHARE_OF_READING * words / max(1, 4 * loss.positions))
    closure.check_start()
    for slot in range(0, closure.slots, _SLOTS_PER_STEP):
        closure.check_slots(slot, min(slot + _SLOTS_PER_STEP, closure.slots))
        progress(_SHARE_OF_READING + (1 - _SHARE_OF_READING) * slot / closure.slots)
    return "its set has the start, has no win, and is closed under moves"
