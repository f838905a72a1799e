"""Turns a search's line into real moves, takes the idle ones out, and writes the deals in.

Nothing here is trusted: proved code replays the result.
"""

from array import array
from collections.abc import Sequence
from typing import TypeVar

import cython

if not cython.compiled:
    from cardproof.solver.pairs.games import PairsGame, in_reach
    from cardproof.solver.pairs.packing import (
        ANY_PILE,
        CARDS,
        DETAILS,
        FOUNDATION,
        FOUNDED,
        GONE,
        IN_RESERVE,
        IN_TALON,
        PILES,
        SPACE,
        TABLEAU,
        details_of,
        move_target,
        moved_card,
        reserve_size,
        waste_size,
    )
    from cardproof.solver.search.intrinsics import bit, count, lowest, number, word

Written = TypeVar("Written")

_FIRST_PILE = ANY_PILE + 1  # targets from here on name a pile, whatever is on it
_MOST_TRIALS = 1_000_000

# A finished move is a card and a pile, or the foundation as one pile more; or a deal or a redeal.
_PLACES = PILES + 1
DEAL = _PLACES * CARDS
REDEAL = DEAL + 1


def deals_between(waste: int, depth: int, size: int, draw: int) -> int:
    """The deals and redeals that take the waste to `depth` cards, which must be in reach."""
    if depth >= waste and (depth == size or (depth - waste) % draw == 0):
        return (depth - waste + draw - 1) // draw
    return (size - waste + draw - 1) // draw + 1 + (depth + draw - 1) // draw


def _as_steps(moves: Sequence[int]) -> list[int]:
    """The card moves among finished ones, with piles as their targets."""
    steps = []
    for move in moves:
        card, pile = divmod(move, _PLACES)
        if card < CARDS:
            steps.append(64 * (FOUNDATION if pile == PILES else _FIRST_PILE + pile) + card)
    return steps


class Board:
    """A position with its piles in order. In `top`, `over` and `under`, `SPACE` means no card."""

    def __init__(
        self, game: "PairsGame", piles: Sequence[Sequence[int]], position: Sequence[int]
    ) -> None:
        if not cython.compiled:
            self.place, self.over = [0] * CARDS, [0] * CARDS
            self.under, self.top = [0] * (CARDS + 1), [0] * PILES
        self.game = game
        self.founded = position[FOUNDED]
        self.talon = game.dealt & ~(word(position[TABLEAU]) | self.founded)
        self.reserve, self.waste = reserve_size(position[DETAILS]), waste_size(position[DETAILS])
        for card in range(number(CARDS)):
            self.place[card] = IN_TALON if self.talon & bit(card) else GONE
            self.over[card] = SPACE
        for size in range(self.reserve):
            self.place[lowest(self.game.reserve_top[size + 1])] = IN_RESERVE
        for pile in range(number(PILES)):
            self.top[pile] = SPACE
            for built in piles[pile]:
                self._lay(built, pile)

    def copy(self, other: "Board") -> None:
        for card in range(number(CARDS)):
            self.place[card], self.over[card] = other.place[card], other.over[card]
            self.under[card] = other.under[card]
        for pile in range(number(PILES)):
            self.top[pile] = other.top[pile]
        self.talon, self.founded = other.talon, other.founded
        self.waste, self.reserve = other.waste, other.reserve

    def position(self) -> tuple[int, int, int, int]:
        """The position as the searches hold it, with its piles in no order."""
        tableau, bottoms, crossed, heights = word(0), word(0), word(0), word(0)
        for card in range(number(CARDS)):
            if self.place[card] == GONE:
                heights += self.game.height_unit[card]
            elif self.place[card] < PILES:
                tableau |= bit(card)
                if self.under[card] == SPACE:
                    bottoms |= bit(card)
                elif self.under[card] // 26 != card // 26:
                    crossed |= bit(card % 26)
        details = details_of(crossed, 0, self.reserve, self.waste) + heights
        return tableau, self.founded, bottoms, details

    def fits(self, card: int, top: int) -> bool:
        return top != SPACE and (card + 1) % 26 == top % 26 and bit(top) & self.game.buildable != 0

    def pile_for(self, card: int, target: int) -> int:
        """The pile that `target` tops, or else another that `card` fits, or else -1."""
        if target >= _FIRST_PILE:
            named = target - _FIRST_PILE
            if self.top[named] != SPACE and not self.fits(card, self.top[named]):
                return -1
            return -1 if named == self.place[card] else named
        choice = -1
        for pile in range(number(PILES)):
            if pile != self.place[card]:
                if self.top[pile] == target:
                    return pile
                if self.fits(card, self.top[pile]):
                    choice = pile
        return choice

    def play(self, card: int, target: int) -> bool:
        """Make a move if it is legal, after any dealing that it needs."""
        if not self._can_lift(card, target == FOUNDATION):
            return False
        if target == FOUNDATION:
            if card % 13 and not self.founded & bit(card // 26 * 26 + (card + 12) % 26):
                return False
            self._lift(card)
            self.founded |= bit(card)
            self.place[card] = GONE
            return True
        pile = self.pile_for(card, target)
        if pile < 0:
            return False
        if (
            self.top[pile] == SPACE
            and self.place[card] < PILES
            and (self.under[card] == SPACE or not self.game.tableau_to_space)
        ):
            return False
        self._lift(card)
        self._lay(card, pile)
        return True

    def _can_lift(self, card: int, to_foundation: bool) -> bool:
        place = self.place[card]
        if place == IN_TALON:
            index = count(self.talon & self.game.dealt_before[card])
            return in_reach(index, count(self.talon), self.waste, self.game.draw, self.game.redeals)
        if place == IN_RESERVE:
            return self.game.reserve_top[self.reserve] == bit(card)
        if place == GONE:
            return False
        is_top = self.over[card] == SPACE
        if to_foundation:
            return is_top
        return (
            self.under[card] == SPACE or self.game.moves_runs or (self.game.moves_tops and is_top)
        )

    def _lift(self, card: int) -> None:
        place = self.place[card]
        if place == IN_TALON:
            self.waste = count(self.talon & self.game.dealt_before[card])
            self.talon &= ~bit(card)
        elif place == IN_RESERVE:
            self.reserve -= 1
        else:
            self.top[place] = self.under[card]
            if self.under[card] != SPACE:
                self.over[self.under[card]] = SPACE
            elif self.reserve and self.game.autofill:
                self._lay(lowest(self.game.reserve_top[self.reserve]), place)
                self.reserve -= 1

    def _lay(self, card: int, pile: int) -> None:
        self.under[card] = self.top[pile]
        if self.top[pile] != SPACE:
            self.over[self.top[pile]] = card
        while card != SPACE:
            self.place[card], self.top[pile] = pile, card
            card = self.over[card]


class LineWriter:
    """A step is 64 * target + card, and -1 once it is taken out."""

    def __init__(
        self, game: "PairsGame", piles: Sequence[Sequence[int]], position: Sequence[int]
    ) -> None:
        self.start = Board(game, piles, position)
        self.board = Board(game, piles, position)
        self.trial = Board(game, piles, position)
        self.steps: list[int] = []
        self.effort = 0

    def follow(self, line: Sequence[Sequence[int]]) -> None:
        """Play a search's line, with the moves that it leaves unsaid."""
        for index in range(len(line)):
            founded, details = word(line[index][FOUNDED]), word(line[index][DETAILS])
            card, target = moved_card(details), move_target(details)
            if index:
                if target == FOUNDATION:
                    self._uncover(card)
                self._must_play(card, self._top_for(card) if target == ANY_PILE else target)
            while founded != self.board.founded:  # the safe moves
                before = self.board.founded
                cards = founded & ~before
                while cards:
                    if self.board.play(lowest(cards), FOUNDATION):
                        self.steps.append(64 * FOUNDATION + lowest(cards))
                    cards &= cards - 1
                if self.board.founded == before:
                    raise RuntimeError("the solver made a safe move that the rules do not allow")

    def read(self, moves: Sequence[int]) -> None:
        """Take finished moves as the line."""
        self.packed = memoryview(array("h", [*_as_steps(moves), -1]))
        self._unpack()

    def shorten(self) -> None:
        """Take out tableau moves, many at a time and then singly, while the rest does as well."""
        self.packed = memoryview(array("h", [*self.steps, -1]))
        span = number(len(self.steps) // 256 + 1)
        with cython.nogil:
            while span > 1:
                self._shorten(span)
                span //= 2
            self._shorten(1)
            self._shorten(1)
        self._unpack()

    def tighten(self) -> None:
        """Go on until no move can be dropped, or merged with its card's next."""
        length = -1
        while length != len(self.steps):
            length = len(self.steps)
            # With one move gone, a later one may need its old pile, or the card that it went on.
            for names_piles in (False, True):
                steps = _as_steps(self.moves(range(REDEAL + 1))) if names_piles else self.steps
                self.packed, self.effort = memoryview(array("h", [*steps, -1])), 0
                self._shorten(1)
                self._merge()
                self._unpack()

    def positions(self) -> list[tuple[int, int, int, int, int]]:
        """The start and the position after each step, each followed by the deals made so far."""
        board, deals = self.board, number(0)
        board.copy(self.start)
        positions = [(*board.position(), deals)]
        for step in self.steps:
            card = number(step) % 64
            if board.place[card] == IN_TALON:
                depth = count(board.talon & board.game.dealt_before[card]) + 1
                deals += deals_between(board.waste, depth, count(board.talon), board.game.draw)
            board.play(card, number(step) // 64)
            positions.append((*board.position(), deals))
        return positions

    def moves(self, by_code: Sequence[Written]) -> list[Written]:
        """The finished moves, with every deal and redeal."""
        board, moves = self.board, []
        deal, redeal = by_code[DEAL], by_code[REDEAL]
        board.copy(self.start)
        for step in self.steps:
            card, target = number(step) % 64, number(step) // 64
            if board.place[card] == IN_TALON:
                size = count(board.talon)
                depth = count(board.talon & board.game.dealt_before[card]) + 1
                while board.waste != depth:
                    moves.append(redeal if board.waste == size else deal)
                    board.waste = (
                        0 if board.waste == size else min(board.waste + board.game.draw, size)
                    )
            pile = number(PILES) if target == FOUNDATION else board.pile_for(card, target)
            moves.append(by_code[_PLACES * card + pile])
            board.play(card, target)
        return moves

    def _unpack(self) -> None:
        """Keep the steps that are left, less any that come round to the same piles in any order."""
        board = self.board
        board.copy(self.start)
        self.steps = []
        met: dict[tuple[int, int, int, int], int] = {}
        for at in range(len(self.packed)):
            if self.packed[at] < 0:
                continue
            card, target = number(self.packed[at] % 64), number(self.packed[at] // 64)
            is_reversible = target != FOUNDATION and board.place[card] < PILES
            if target != FOUNDATION:
                target = board.top[board.pile_for(card, target)]
            if is_reversible:
                met.setdefault(board.position(), len(self.steps))
            board.play(card, self.packed[at] // 64)
            self.steps.append(64 * target + card)
            if is_reversible and (length := met.get(board.position())) is not None:
                del self.steps[length:]
                while met[next(reversed(met))] > length:
                    met.popitem()

    def _must_play(self, card: int, target: int) -> int:
        if not self.board.play(card, target):
            raise RuntimeError("the solver made a move that the rules do not allow")
        self.steps.append(64 * target + card)
        return 0

    def _uncover(self, card: int) -> int:
        if self.board.place[card] < PILES and self.board.over[card] != SPACE:
            self._must_play(self.board.over[card], self._top_for(self.board.over[card]))
        return 0

    def _top_for(self, card: int) -> int:
        """A top card that `card` fits, or else a space, made by joining two piles if need be."""
        board = self.board
        pile = board.pile_for(card, ANY_PILE)
        if pile >= 0:
            return board.top[pile]
        for bottom in range(number(CARDS)):
            if board.pile_for(card, SPACE) >= 0:
                break
            if board.place[bottom] < PILES and board.under[bottom] == SPACE:
                pile = board.pile_for(bottom, ANY_PILE)
                if pile >= 0:
                    self._must_play(bottom, board.top[pile])
        return SPACE

    def _shorten(self, span: int) -> None:
        self.board.copy(self.start)
        for at in range(len(self.packed)):
            step = self.packed[at]
            if step < 0:
                continue
            may_go = step // 64 != FOUNDATION and at % span == 0 and self.effort < _MOST_TRIALS
            if may_go and self._holds_without(at, at + span):
                for idle in range(at, min(at + span, len(self.packed))):
                    if self.packed[idle] // 64 != FOUNDATION:
                        self.packed[idle] = -1
            elif not self.board.play(step % 64, step // 64):
                self.packed[at] = -1  # it only served a move that is gone

    def _merge(self) -> None:
        """Send a card at once to where its next move takes it, if the rest does as well."""
        self.board.copy(self.start)
        for at in range(len(self.packed)):
            step = self.packed[at]
            if step < 0:
                continue
            for later in range(at + 1, len(self.packed)):
                if self.packed[later] >= 0 and self.packed[later] % 64 == step % 64:
                    self.packed[at], self.packed[later] = self.packed[later], -1
                    if self.effort >= _MOST_TRIALS or not self._holds_without(at, at):
                        self.packed[at], self.packed[later] = step, self.packed[at]
                    break
            if not self.board.play(step % 64, self.packed[at] // 64):
                self.packed[at] = -1

    def _holds_without(self, first: int, stop: int) -> bool:
        """Whether every later foundation move still works if these tableau moves are left out."""
        self.trial.copy(self.board)
        for at in range(first, len(self.packed)):
            step = self.packed[at]
            is_needed = step // 64 == FOUNDATION
            if step >= 0 and (is_needed or at >= stop):
                self.effort += 1
                if not self.trial.play(step % 64, step // 64) and is_needed:
                    return False
        return True
