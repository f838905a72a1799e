"""`check`: read a certificate, and confirm its claim."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from cardproof._pickles import reads_older_pickles
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE
from cardproof.certificate.claims import WIN_THEOREM, Claim, Flaw, Loss, Win
from cardproof.certificate.reductions import Games
from cardproof.checker.losses import MISREAD, Loaded, Progress, what_is_confirmed
from cardproof.checker.pairs.proved.closure import accepts as pairs_accepts
from cardproof.checker.playing import confirm_line
from cardproof.checker.reading import Certificate, opened
from cardproof.checker.suits.proved.closure import accepts as suits_accepts
from cardproof.checker.tabling import table_of
from cardproof.files import FilePath


@reads_older_pickles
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
    """The size of a loss's sets, in all."""
    theorem: str | None = None
    """The machine-checked theorem that covers it. None if it does not hold."""
    at_most: int | None = None
    """The most foundation cards that it allows: 52 for a win, 51 for a plain loss, or a payout."""

    def __bool__(self) -> bool:
        return self.holds


def check(path: FilePath, *, progress: Progress | None = None) -> Check:
    """Check the certificate at `path`, or on standard input if that is `"-"`.

    A file that is unreadable, no certificate, too new or too large raises a `CardproofError`. A
    long check calls `progress` with the share done, and any exception from that cancels it.
    """
    with opened(path) as certificate:
        return check_certificate(certificate, progress or (lambda share: None))


def check_certificate(certificate: Certificate, progress: Progress) -> Check:
    try:
        claim = certificate.read_claim()
    except Flaw as flaw:
        return Check(holds=False, reason=str(flaw))
    return check_claim(claim, certificate.read_batches(claim), progress)


def check_claim(claim: Claim, records: Iterator[memoryview], progress: Progress) -> Check:
    try:
        if isinstance(claim, Win):
            confirm_line(claim, PACK_SIZE)
            return _finding(
                claim, holds=True, reason="its moves are legal, and put up all 52 cards"
            )
        if claim.moves:
            confirm_line(claim, claim.at_most)
        claim = _confirmed(claim, records, progress)
    except Flaw as flaw:
        return _finding(claim, holds=False, reason=str(flaw))
    return _finding(claim, holds=True, reason=what_is_confirmed(claim))


def _confirmed(loss: Loss, batches: Iterator[memoryview], progress: Progress) -> Loss:
    """The loss, with the position, the rules and the bound that the proved code has accepted."""
    table = table_of(loss.state, loss.at_most)
    if table.at_most >= PACK_SIZE:
        raise Flaw("a bound that allows every card to go up is no loss")
    loaded = Loaded(loss, batches, progress)
    accepts = pairs_accepts if loss.games is Games.PAIRS else suits_accepts
    if accepts(table, loaded.start, loaded.sets[0]) is not True:
        raise Flaw(loaded.why_not(table))
    if (checked := replace(loss, state=table.as_state(), at_most=table.at_most)) != loss:
        raise Flaw(MISREAD)
    return checked


def _finding(claim: Claim, *, holds: bool, reason: str) -> Check:
    loss = None if isinstance(claim, Win) else claim
    return Check(
        holds=holds,
        reason=reason,
        verdict="unwinnable" if loss else "winnable",
        state=claim.state,
        reductions=tuple(map(str, loss.reductions)) if loss else (),
        positions=loss.positions if loss else 0,
        theorem=(loss.games.value if loss else WIN_THEOREM) if holds else None,
        at_most=loss.at_most if loss else PACK_SIZE,
    )
