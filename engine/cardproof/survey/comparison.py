"""Two surveys compared deal by deal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cardproof._pickles import reads_older_pickles
from cardproof.canfield import Rules, transition
from cardproof.errors import FileError
from cardproof.files import FilePath
from cardproof.survey.api import EVERY_SEED, open_store
from cardproof.survey.records import Numbering, Row, SurveyError, most_cards_possible
from cardproof.survey.statistics import mean_and_error, paired_interval
from cardproof.survey.storage.store import Store

Bounds = tuple[float, float]


class Side(NamedTuple):
    """One of the two surveys, over the deals that both hold."""

    rules: Rules
    player: str | None
    effort: int | None
    won: int
    unknown: int
    left_out: int
    """Its deals in the range that the other survey lacks."""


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
    with open_store(first, seeds) as ours, open_store(second, seeds) as theirs:
        numbering, other = ours.subject.numbering, theirs.subject.numbering
        if numbering is not other:
            raise FileError(
                f"{first} holds {numbering.noun}s and {second} holds {other.noun}s, "
                "so their deals cannot be paired"
            )
        tally, lowest, highest = _Tally(), EVERY_SEED.stop, 0
        for row, their_row in _pairs(ours.rows(seeds), theirs.rows(seeds)):
            tally[_ending(row, ours), _ending(their_row, theirs)] += 1
            lowest, highest = min(lowest, row.seed), row.seed
        if not tally:
            within = "" if seeds == EVERY_SEED else " in this range"
            raise SurveyError(f"{first} and {second} have no {numbering.noun} in common{within}")
        sides = _side(ours, seeds, tally, 0), _side(theirs, seeds, tally, 1)
    return _comparison(tally, *sides, numbering, (lowest, highest))


def _pairs(rows: Iterator[Row], others: Iterator[Row]) -> Iterator[tuple[Row, Row]]:
    other = next(others, None)
    for row in rows:
        while other is not None and other.seed < row.seed:
            other = next(others, None)
        if other is None:
            return
        if other.seed == row.seed:
            yield row, other


def _ending(row: Row, store: Store) -> _Ending:
    """A player's game is what it is, unless workers died on it and it was never played."""
    is_final = row.best_proved or (store.subject.player is not None and row.effort is not None)
    most = most_cards_possible(row.verdict, row.foundation_cards, is_final)
    return _Ending(row.foundation_cards, most)


def _side(store: Store, seeds: range, tally: _Tally, place: int) -> Side:
    rules, player, _ = store.subject
    return Side(
        rules=rules,
        player=player.name if player else None,
        effort=player.effort if player else None,
        won=sum(deals for pair, deals in tally.items() if pair[place].is_won),
        unknown=sum(deals for pair, deals in tally.items() if pair[place].is_open),
        left_out=store.count(seeds) - tally.total(),
    )


def _comparison(
    tally: _Tally, first: Side, second: Side, numbering: Numbering, span: tuple[int, int]
) -> Comparison:
    # Each open deal is taken against the first survey for the lower ends, and for it at the upper.
    decided, worst, best = (Counter[tuple[bool, bool]]() for _ in range(3))
    least_gains, most_gains = Counter[int](), Counter[int]()
    for (ours, theirs), count in tally.items():
        if not (ours.is_open or theirs.is_open):
            decided[ours.is_won, theirs.is_won] += count
        worst[ours.is_won, not theirs.is_lost] += count
        best[not ours.is_lost, theirs.is_won] += count
        least_gains[transition.net(ours.least) - transition.net(theirs.most)] += count
        most_gains[transition.net(ours.most) - transition.net(theirs.least)] += count
    deals = tally.total()
    lower, upper = ((table[True, False], table[False, True]) for table in (worst, best))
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
        interval=(paired_interval(*lower, deals)[0], paired_interval(*upper, deals)[1]),
        net_difference=(least, most),
        net_difference_error=max(low_error, high_error),
    )
