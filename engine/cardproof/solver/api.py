"""`solve`: run the portfolio, and have proved code confirm the line that it found."""

from collections.abc import Callable, Collection, Sequence, Set
from typing import Final

from cardproof.canfield.moves import Move
from cardproof.canfield.rules import without_take_back
from cardproof.canfield.state import State, after_moves
from cardproof.canfield.transition import PACK_SIZE
from cardproof.certificate.reductions import Games, games_for, unsupported_setting
from cardproof.checker.line.api import replays
from cardproof.errors import IllegalMoveError, InvalidInputError, quoted, warn_if_uncompiled
from cardproof.files import FilePath, check_output
from cardproof.solver.evidence import Evidence, write_certificate
from cardproof.solver.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Allowance, Progress
from cardproof.solver.methods import METHODS
from cardproof.solver.pairs import games
from cardproof.solver.pairs.lanes import PairsSearches
from cardproof.solver.portfolio import Portfolio, Searches
from cardproof.solver.result import Result, Verdict

BACKEND = "python" if games.__file__.endswith(".py") else "compiled"
_ALL_METHODS: Final = frozenset(METHODS)


def solve(
    state: State,
    *,
    time_limit: float = DEFAULT_SECONDS,
    memory_limit: float = DEFAULT_MEGABYTES,
    best: bool = False,
    short: bool = False,
    certificate: FilePath | None = None,
    progress: Progress | None = None,
    state_limit: int | None = None,
) -> Result:
    """Decide whether a position can be won by a player who sees every card.

    The limits are in seconds and MB; reaching one gives `unknown`. With `best`, a lost position is
    searched on for the most foundation cards. A long search calls `progress(states, seconds)` about
    20 times a second, and is cancelled by any exception that this raises.

    A `state_limit` counts positions, so it gives the same `unknown` on every machine. With one,
    there is no time limit unless that is given too.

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
        state_limit=state_limit,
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
    state_limit: int | None = None,
    on_verdict: Callable[[Verdict], None] | None = None,
    jobs: int = 1,
) -> Result:
    """`solve`, with the named methods switched off."""
    if not isinstance(state, State):
        raise InvalidInputError(f"the solver needs a Canfield State, not {quoted(state)}")
    for name in names:
        if name not in METHODS:
            raise InvalidInputError(f"no method is named {quoted(name)}: use {', '.join(METHODS)}")
    if certificate is not None:
        check_output(certificate)
    allowance = Allowance(time_limit, memory_limit, progress, state_limit)
    methods = _ALL_METHODS.difference(names) if names else _ALL_METHODS
    evidence = search(
        state, allowance, methods, best=best, short=short, on_verdict=on_verdict, jobs=jobs
    )
    if certificate is not None:
        write_certificate(certificate, evidence, with_payout=best)
    return evidence.result


def search(
    state: State,
    allowance: Allowance,
    methods: Set[str] = _ALL_METHODS,
    *,
    best: bool = False,
    short: bool = False,
    tidy: bool = True,
    on_verdict: Callable[[Verdict], None] | None = None,
    jobs: int = 1,
) -> Evidence:
    """`on_verdict` hears of a decided verdict before a payout or a short line is searched for.

    A hard deal is searched on up to `jobs` cores. A line that nobody will read need not be `tidy`.
    """
    warn_if_uncompiled(games, "the solver's", calls_deep=3)

    def settled(start: State, cards: int, best: bool) -> tuple[Portfolio, tuple[Move, ...]]:
        searches = searches_for(start, allowance, methods)
        portfolio = Portfolio(searches, cards, allowance, jobs)
        portfolio.run(best=best, before_payout=on_verdict)
        return portfolio, searches.moves(portfolio.line, tidy)

    takes_back = state.rules.take_back
    portfolio, moves = settled(_kept_up(state), state.foundation_cards, best and not takes_back)
    if takes_back and portfolio.refutation is not None:
        # A line of the faster games is a real one, but their loss says nothing.
        allowance.give_back(portfolio.refutation)
        portfolio.refutation = None
        portfolio, better = settled(state, portfolio.cards, best)
        moves = better or moves
    cards, is_shortest = portfolio.cards, False
    confirm_line(state, moves, cards)
    if cards > portfolio.ceiling:
        raise RuntimeError(f"the solver's line passes its own bound for {state!r}")
    if on_verdict is not None and portfolio.verdict is not Verdict.UNKNOWN:
        on_verdict(portfolio.verdict)
    if short:
        moves, is_shortest = _shortened(state, moves, allowance, methods)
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
    return Evidence(state, result, portfolio.refutation, allowance.bytes_left)


def first_win(state: State, allowance: Allowance) -> tuple[bool, tuple[Move, ...] | None]:
    """For the player: whether the position is lost, and a win if one is found."""
    searches = searches_for(state, allowance, _ALL_METHODS)
    portfolio = Portfolio(searches, state.foundation_cards, allowance, jobs=1)
    portfolio.run(best=False)
    is_won = portfolio.verdict is Verdict.WINNABLE
    moves = searches.moves(portfolio.line, True) if is_won else None
    return portfolio.verdict is Verdict.UNWINNABLE, moves


def shortened(state: State, win: tuple[Move, ...], allowance: Allowance) -> tuple[Move, ...]:
    moves, _ = _shortened(state, win, allowance, _ALL_METHODS)
    confirm_line(state, moves, PACK_SIZE)
    return moves


def _shortened(
    state: State, moves: tuple[Move, ...], allowance: Allowance, methods: Set[str]
) -> tuple[tuple[Move, ...], bool]:
    """The faster games shorten a line that takes no card back. One that did might be shorter."""
    if state.rules.take_back and _is_legal(kept_up := _kept_up(state), moves):
        moves, is_shortest = searches_for(kept_up, allowance, methods).shortened(moves)
        return moves, is_shortest and all(move.kind != "tableau" for move in moves)
    return searches_for(state, allowance, methods).shortened(moves)


def _is_legal(state: State, moves: Sequence[Move]) -> bool:
    try:
        after_moves(state, moves)
    except IllegalMoveError:
        return False
    return True


def _kept_up(state: State) -> State:
    """The same position, in a game where no card comes back."""
    return state.with_rules(without_take_back(state.rules)) if state.rules.take_back else state


def searches_for(state: State, allowance: Allowance, methods: Set[str]) -> Searches:
    if games_for(state.rules) is Games.PAIRS:
        return PairsSearches(state, allowance, methods)
    if setting := unsupported_setting(state.rules, Games.SUITS):
        raise InvalidInputError(f"the solver does not support {setting}")
    from cardproof.solver.suits.lanes import SuitsSearches  # most runs never need it

    return SuitsSearches(state, allowance, methods)


def confirm_line(state: State, moves: Sequence[Move], cards: int) -> None:
    """Have proved code play the moves, and count the foundation cards."""
    if replays(state, moves, cards):
        return
    try:
        after_moves(state, moves)  # only to name the fault
    except IllegalMoveError as error:
        raise RuntimeError(
            f"the solver's line has the illegal move {error.move} for {state!r}"
        ) from None
    raise RuntimeError(f"the solver's line does not do what it claims for {state!r}")
