"""`solve`: run the portfolio, and have the engine confirm the line that it found."""

from collections.abc import Callable, Collection, Sequence, Set

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State, after_moves
from cardproof.certificate.claims import ANY_LOSS
from cardproof.certificate.reductions import Games, games_for, unsupported_setting
from cardproof.errors import IllegalMoveError, InvalidInputError, quoted, warn_if_uncompiled
from cardproof.files import FilePath, check_output
from cardproof.solver.evidence import write_certificate
from cardproof.solver.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Allowance, Progress
from cardproof.solver.methods import METHODS
from cardproof.solver.pairs import games
from cardproof.solver.pairs.lanes import PairsSearches
from cardproof.solver.portfolio import Portfolio, Searches
from cardproof.solver.result import Result, Verdict

BACKEND = "python" if games.__file__.endswith(".py") else "compiled"


def solve(
    state: State,
    *,
    time_limit: float = DEFAULT_SECONDS,
    memory_limit: float = DEFAULT_MEGABYTES,
    best: bool = False,
    short: bool = False,
    certificate: FilePath | None = None,
    progress: Progress | None = None,
) -> Result:
    """Decide whether a position can be won by a player who sees every card.

    The limits are in seconds and MB; reaching one gives `unknown`. With `best`, a lost position is
    searched on for the most foundation cards. A long search calls `progress(states, seconds)` about
    20 times a second, and is cancelled by any exception that this raises.

    With `short`, a fixed effort then goes into a short line: fewest card moves, then fewest deals
    and redeals. A limit that is reached only cuts that effort.

    With `certificate`, the evidence for a decided verdict is written to that path, for `check`;
    with `best`, it covers a proved payout too. A bad path is refused before the search. A
    later failure raises `CertificateNotWrittenError`, which carries the result.
    """
    return solve_without(
        state,
        (),
        time_limit=time_limit,
        memory_limit=memory_limit,
        best=best,
        short=short,
        certificate=certificate,
        progress=progress,
    )


def solve_without(
    state: State,
    names: Collection[str],
    *,
    time_limit: float = DEFAULT_SECONDS,
    memory_limit: float = DEFAULT_MEGABYTES,
    best: bool = False,
    short: bool = False,
    certificate: FilePath | None = None,
    progress: Progress | None = None,
    on_verdict: Callable[[Verdict], None] | None = None,
    certifies_wins: bool = True,
    jobs: int = 1,
) -> Result:
    """`solve`, with the named methods switched off.

    `on_verdict` hears of a decided verdict before a payout or a short line is searched for.
    A hard deal is searched on up to `jobs` cores.
    """
    if not isinstance(state, State):
        raise InvalidInputError(f"the solver needs a Canfield State, not {quoted(state)}")
    for name in names:
        if name not in METHODS:
            raise InvalidInputError(f"no method is named {quoted(name)}: use {', '.join(METHODS)}")
    if certificate is not None:
        check_output(certificate)
    allowance = Allowance(time_limit, memory_limit, progress)
    warn_if_uncompiled(games, "the solver's", calls_deep=2)

    searches = searches_for(state, allowance, METHODS.keys() - names)
    portfolio = Portfolio(searches, state.foundation_cards, allowance, jobs)
    portfolio.run(best=best, before_payout=on_verdict)
    moves, is_shortest = searches.moves(portfolio.line), False
    cards = portfolio.cards
    confirm_line(state, moves, cards)
    if cards > portfolio.ceiling:
        raise RuntimeError(f"the solver's line passes its own bound for {state!r}")
    if on_verdict is not None and portfolio.verdict is not Verdict.UNKNOWN:
        on_verdict(portfolio.verdict)
    if short:
        moves, is_shortest = searches.shortened(moves)
        confirm_line(state, moves, cards)
    result = Result(
        verdict=portfolio.verdict,
        moves=moves,
        foundation_cards=cards,
        best_proved=cards == portfolio.ceiling,
        states=allowance.states,
        seconds=allowance.seconds,
        backend=BACKEND,
        method=portfolio.method,
        shortest_proved=is_shortest,
    )
    if certificate is not None and (certifies_wins or result.verdict is not Verdict.WINNABLE):
        at_most = cards if best and result.best_proved else ANY_LOSS
        write_certificate(
            certificate, state, result, portfolio.refutation, at_most, allowance.bytes_left
        )
    return result


def searches_for(state: State, allowance: Allowance, methods: Set[str]) -> Searches:
    if games_for(state.rules) is Games.PAIRS:
        return PairsSearches(state, allowance, methods)
    if setting := unsupported_setting(state.rules, Games.SUITS):
        raise InvalidInputError(f"the solver does not support {setting}")
    from cardproof.solver.suits.lanes import SuitsSearches  # most runs never need it

    return SuitsSearches(state, allowance, methods)


def confirm_line(state: State, moves: Sequence[Move], cards: int) -> None:
    """Have the verified transition play the moves, and count the foundation cards."""
    try:
        end = after_moves(state, moves)
    except IllegalMoveError as error:
        raise RuntimeError(
            f"the solver's line has the illegal move {error.move} for {state!r}"
        ) from None
    if end.foundation_cards != cards:
        raise RuntimeError(f"the solver's line does not do what it claims for {state!r}")
