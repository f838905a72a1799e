"""Surveys compared deal by deal."""

import heapq
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import groupby
from typing import Final, NamedTuple

from cardproof._pickles import reads_older_pickles
from cardproof.canfield import Rules, transition
from cardproof.display.canfield.words import short_name
from cardproof.errors import FileError
from cardproof.files import FilePath
from cardproof.solver import Verdict
from cardproof.survey.api import EVERY_SEED, open_store
from cardproof.survey.records import Numbering, Player, Row, SurveyError, most_cards_possible
from cardproof.survey.statistics import mean_and_error, paired_interval, wilson
from cardproof.survey.storage.store import Store

Bounds = tuple[float, float]

_MOST_NAMED: Final = 20


class Side(NamedTuple):
    """One of the surveys, over the deals that they all hold."""

    rules: Rules
    player: str | None
    effort: int | None
    won: int
    unknown: int
    left_out: int
    """Its deals in the range that another survey lacks."""


@reads_older_pickles
@dataclass(frozen=True, slots=True, kw_only=True)
class Comparison:
    """Each difference is the first survey's figure less the second's."""

    first: Side
    second: Side
    pysol: bool
    span: tuple[int, int]
    """The lowest and the highest number among the deals."""
    deals: int
    both: int
    only_first: int
    only_second: int
    neither: int
    """The four counts say who wins, among the deals that both surveys decide."""
    unknown: int
    """The other deals: those that either survey leaves open."""
    difference: Bounds
    """Of the win rates on these deals, however the open ones end. Equal if none is open."""
    interval: Bounds
    """The 95% interval of that difference for all deals. Open deals widen it at both ends."""
    net_difference: Bounds
    """Of the mean payouts on these deals. Equal if every payout is known."""
    net_difference_error: float
    """The standard error of either bound as an estimate for all deals, whichever is larger."""
    contradictions: int = 0
    """The deals that one survey won and the other, under the same rules, calls unwinnable."""


class Entry(NamedTuple):
    path: str
    side: Side
    interval: Bounds
    """The 95% interval of its win rate. Open deals widen it at both ends."""
    mean_net: Bounds
    from_first: Bounds
    """The 95% paired interval of its win rate less the first survey's."""

    @property
    def name(self) -> str:
        rules, player, effort, *_ = self.side
        return short_name(rules) + (f", {Player(player, effort)}" if player else "")


class Standings(NamedTuple):
    """Two or more surveys, over the deals that they all hold."""

    entries: list[Entry]
    deals: int
    first_two: Comparison
    """Its `contradictions` are those among all the surveys, on any deal that two hold."""
    contradicted: list[int]
    """The first of those deals."""


class _Ending(NamedTuple):
    """The fewest and the most foundation cards that a row allows."""

    least: int
    most: int

    @property
    def is_won(self) -> bool:
        return self.least == transition.PACK_SIZE

    @property
    def is_lost(self) -> bool:
        return self.most < transition.PACK_SIZE

    @property
    def is_open(self) -> bool:
        return not (self.is_won or self.is_lost)


_Tally = Counter[tuple[_Ending, _Ending]]


def compare(first: FilePath, second: FilePath, seeds: range = EVERY_SEED) -> Comparison:
    """Pair those of the seeds that both databases hold. Nothing is solved."""
    return compare_all([first, second], seeds).first_two


def compare_all(paths: Sequence[FilePath], seeds: range) -> Standings:
    with ExitStack() as opened:
        stores = [opened.enter_context(open_store(path, seeds)) for path in paths]
        numbering = _shared_numbering(paths, stores)
        # Each survey's ending is paired with the first's.
        tallies, lowest, highest = [_Tally() for _ in stores], EVERY_SEED.stop, 0
        contradictions, contradicted = 0, list[int]()
        for seed, rows in _by_seed(stores, seeds):
            if _contradict(rows, stores):
                contradictions += 1
                contradicted += [seed] * (contradictions <= _MOST_NAMED)
            if len(rows) == len(stores):
                lowest, highest, first = min(lowest, seed), seed, _ending(rows[0], stores[0])
                for place, tally in enumerate(tallies):
                    tally[first, _ending(rows[place], stores[place])] += 1
        if not tallies[0]:
            names, within = " and ".join(map(str, paths)), " in this range" * (seeds != EVERY_SEED)
            raise SurveyError(f"{names} have no {numbering.noun} in common{within}")
        entries = [_entry(*each, seeds) for each in zip(paths, stores, tallies, strict=True)]
    entries[0] = entries[0]._replace(from_first=(0.0, 0.0))
    sides, span = (entries[0].side, entries[1].side), (lowest, highest)
    first_two = _comparison(tallies[1], *sides, numbering, span, contradictions)
    return Standings(entries, tallies[0].total(), first_two, contradicted)


def _shared_numbering(paths: Sequence[FilePath], stores: Sequence[Store]) -> Numbering:
    numbering = stores[0].subject.numbering
    for path, store in zip(paths, stores, strict=True):
        if (other := store.subject.numbering) is not numbering:
            raise FileError(
                f"{paths[0]} holds {numbering.noun}s and {path} holds {other.noun}s, "
                "so their deals cannot be paired"
            )
    return numbering


def _by_seed(stores: Sequence[Store], seeds: range) -> Iterator[tuple[int, dict[int, Row]]]:
    """Each seed, and its rows by the places of the surveys that hold it."""

    def placed(place: int) -> Iterator[tuple[int, int, Row]]:
        return ((row.seed, place, row) for row in stores[place].rows(seeds))

    merged = heapq.merge(*map(placed, range(len(stores))))
    for seed, found in groupby(merged, key=lambda each: each[0]):
        yield seed, {place: row for _, place, row in found}


def _contradict(rows: dict[int, Row], stores: Sequence[Store]) -> bool:
    def rules_that_say(verdict: Verdict) -> list[Rules]:
        return [stores[at].subject.rules for at, row in rows.items() if row.verdict is verdict]

    return any(map(rules_that_say(Verdict.WINNABLE).count, rules_that_say(Verdict.UNWINNABLE)))


def _ending(row: Row, store: Store) -> _Ending:
    """A player's game is what it is, unless workers died on it and it was never played."""
    is_final = row.best_proved or (store.subject.player is not None and row.effort is not None)
    most = most_cards_possible(row.verdict, row.foundation_cards, is_final)
    return _Ending(row.foundation_cards, most)


def _entry(path: FilePath, store: Store, tally: _Tally, seeds: range) -> Entry:
    (rules, player, _), deals, endings = store.subject, tally.total(), Counter[_Ending]()
    for (_, ending), count in tally.items():
        endings[ending] += count
    side = Side(
        rules=rules,
        player=player.name if player else None,
        effort=player.effort if player else None,
        won=sum(count for ending, count in endings.items() if ending.is_won),
        unknown=sum(count for ending, count in endings.items() if ending.is_open),
        left_out=store.count(seeds) - deals,
    )
    least = sum(transition.net(ending.least) * count for ending, count in endings.items())
    most = sum(transition.net(ending.most) * count for ending, count in endings.items())
    interval = wilson(side.won, deals)[0], wilson(side.won + side.unknown, deals)[1]
    low, high = _interval(tally)
    return Entry(os.fspath(path), side, interval, (least / deals, most / deals), (-high, -low))


def _disagreements(tally: _Tally) -> tuple[tuple[int, int], tuple[int, int]]:
    """The deals that only the first wins and that only the second does, at worst and at best.

    Each open deal is taken against the first survey for the one, and for it in the other.
    """
    worst, best = Counter[tuple[bool, bool]](), Counter[tuple[bool, bool]]()
    for (ours, theirs), count in tally.items():
        worst[ours.is_won, not theirs.is_lost] += count
        best[not ours.is_lost, theirs.is_won] += count
    return (worst[True, False], worst[False, True]), (best[True, False], best[False, True])


def _interval(tally: _Tally) -> Bounds:
    (lower, upper), deals = _disagreements(tally), tally.total()
    return paired_interval(*lower, deals)[0], paired_interval(*upper, deals)[1]


def _comparison(
    tally: _Tally,
    first: Side,
    second: Side,
    numbering: Numbering,
    span: tuple[int, int],
    contradictions: int,
) -> Comparison:
    decided, least_gains, most_gains = Counter[tuple[bool, bool]](), Counter[int](), Counter[int]()
    for (ours, theirs), count in tally.items():
        if not (ours.is_open or theirs.is_open):
            decided[ours.is_won, theirs.is_won] += count
        least_gains[transition.net(ours.least) - transition.net(theirs.most)] += count
        most_gains[transition.net(ours.most) - transition.net(theirs.least)] += count
    (lower, upper), deals = _disagreements(tally), tally.total()
    (least, low_error), (most, high_error) = mean_and_error(least_gains), mean_and_error(most_gains)
    return Comparison(
        first=first,
        second=second,
        pysol=numbering is Numbering.PYSOL,
        span=span,
        deals=deals,
        both=decided[True, True],
        only_first=decided[True, False],
        only_second=decided[False, True],
        neither=decided[False, False],
        unknown=deals - decided.total(),
        difference=((lower[0] - lower[1]) / deals, (upper[0] - upper[1]) / deals),
        interval=_interval(tally),
        net_difference=(least, most),
        net_difference_error=max(low_error, high_error),
        contradictions=contradictions,
    )
