"""Best-first search over the known cards. No search goes past a reveal.

A *candidate* is a position at the end of a line of known cards, just as a new card is to show.
"""

from collections.abc import Sequence

import cython

from cardproof.player.kernel.board import Position, Step

if not cython.compiled:
    from cardproof.player.kernel.board import (
        DEAL,
        FIRST_RESERVE_SLOT,
        FOUNDED_WORD,
        FROM_SLOT,
        SIZES_WORD,
        UP,
        WORDS,
        Board,
        card_in,
        reserve_in,
        source_in,
        talon_in,
        target_in,
    )
    from cardproof.player.kernel.features import Features
    from cardproof.player.kernel.network import WHOLE, WIN, Evaluator, Network
    from cardproof.player.kernel.tree import Tree
    from cardproof.solver.pairs.games import next_up
    from cardproof.solver.pairs.packing import ALL, PILES
    from cardproof.solver.search.intrinsics import bit, count, lowest, number, word

    # planner.pxd has the same constants.
    MOST_CANDIDATES = 32
    MOST_REVEALS_AHEAD = 3
    PATIENCE = 20  # how many times its limit a search may take to find a first candidate
    MOVE_CHARGE = 10  # log-odds, with redeals, so that a needless move is left out
    IMAGINED_STOCKS = 8
    SPARSENESS = 4
    ENDING_POSITIONS = 4000
    FREE_MOVES, TOLLED_MOVES = 20, 100  # an ending's toll starts after those, and grows over these
    SHORTEST, DIVING, DIGGING, GUIDED = 0, 1, 2, 3


def payout(founded: int) -> int:
    return WIN if founded == ALL else count(founded) * WHOLE


class Planner:
    """`plan` leaves its best candidates, best first, in `nodes`, `values` and `valued`.

    To `plan`, a win by a long ending is worth less than another, by up to `toll` 1,024ths.
    """

    def __init__(self, network: Network, capacity: int) -> None:
        if not cython.compiled:
            self.nodes, self.valued = [0] * MOST_CANDIDATES, [0] * MOST_CANDIDATES
            self.values, self.keys = [0] * MOST_CANDIDATES, [0] * MOST_CANDIDATES
            self.held = [0] * (WORDS * (MOST_REVEALS_AHEAD + 1))
        self.board = Board()
        self.features = Features(self.board)
        self.use(network)
        self.tree = Tree(self.board, capacity)
        self.skips_shuffles, self.found, self.dives, self.toll = False, 0, True, 0

    def use(self, network: Network) -> None:
        self.network, self.evaluator = network, Evaluator(network, self.features)

    def candidates(
        self, roots: Sequence[Position], limit: int, width: int, skips_shuffles: bool
    ) -> list[tuple[int, Position, list[Step], Position]]:
        """Each one's value, root, line and end. There is none if it is better to cash in."""
        self._plant(roots, PATIENCE * limit, skips_shuffles)
        self._search(limit, min(width, MOST_CANDIDATES))
        return [self._outcome(self.values[at], self.nodes[at]) for at in range(self.found)]

    def best_known_line(
        self, roots: Sequence[Position], limit: int, skips_shuffles: bool, manner: int
    ) -> tuple[int, Position, list[Step], Position]:
        """The line that puts up most cards without another being shown."""
        self._plant(roots, limit, skips_shuffles)
        value = self._bank(manner)
        return self._outcome(value, self.tree.richest)

    def _outcome(self, value: int, node: int) -> tuple[int, Position, list[Step], Position]:
        moves = []
        while self.tree.depth(node):
            moves.append(self.tree.move(node))
            node = self.tree.parent(node)
        root = self.roots[node]
        self.board.set_position(root)
        steps = self._safe_steps()
        for move in reversed(moves):
            steps.append(self.board.step_of(move))
            self.board.play(move)
            steps += self._safe_steps()
        return value, root, steps, self.board.position()

    def _safe_steps(self) -> list[Step]:
        steps = []
        while move := self.board.safe_move():
            steps.append(self.board.step_of(move))
            self.board.play(move)
        return steps

    def _plant(self, roots: Sequence[Position], limit: int, skips_shuffles: bool) -> None:
        self.tree.clear(limit)
        for root in roots:
            self.board.set_position(root)
            self.tree.add_root()
        self.roots, self.skips_shuffles = roots, skips_shuffles

    def value(self, charge: int) -> int:
        """What the board's position is expected to pay, with its log-odds lowered by `charge`."""
        if self.board.needs_imagined_stock():
            return self.value_over_stocks(charge, IMAGINED_STOCKS)
        self.features.describe()
        cards = count(self.board.founded)
        share = self.network.share(self.evaluator.log_odds() - charge)
        return cards * WHOLE + (100 - cards) * share

    def value_over_stocks(self, charge: int, stocks: int) -> int:
        """The mean value over so many imagined orders of the talon."""
        hidden, unseen, total = self.board.hidden, self.board.unseen, number(0)
        for stock in range(stocks):
            self.board.imagine(unseen & self.board.talon, hidden + word(stock))
            total += self.value(charge)
            self.board.hidden, self.board.unseen = hidden, unseen
        return total // stocks

    def look_ahead(self, limit: int, reveals: int) -> int:
        """The mean, over every card that the board's reveal could show, of the best plan after it.

        Each further reveal that is looked at follows the best candidate, and tries fewer cards.
        """
        return self._mean_over(self.board.hidden, limit, min(reveals, MOST_REVEALS_AHEAD))

    def _mean_over(self, cards: int, limit: int, reveals: int) -> int:
        hidden, unseen = self.board.hidden, self.board.unseen
        self.board.pack()
        for index in range(WORDS):
            self.held[reveals * WORDS + index] = self.board.words[index]
        total, rest, recoloured = number(0), cards, self.board.recoloured
        while rest:
            for index in range(WORDS):
                self.board.words[index] = self.held[reveals * WORDS + index]
            self.board.recoloured = recoloured
            self.board.unpack()
            self.board.suppose(lowest(rest))
            value = self.plan(limit)
            if reveals > 1 and self.found:
                self.tree.load(self.nodes[0])
                value = self._mean_over(self._some_hidden(count(rest)), limit, reveals - 1)
            total += value
            rest &= rest - 1
            self.board.hidden, self.board.unseen = hidden, unseen
        return total // count(cards)

    def _some_hidden(self, turn: int) -> int:
        """About one in `SPARSENESS` of the hidden cards. Successive turns cover them all."""
        rest, some = self.board.hidden, word(0)
        stride = min(SPARSENESS, count(rest))
        while rest:
            if (count(rest) + turn) % stride == 0:
                some |= bit(lowest(rest))
            rest &= rest - 1
        return some

    def guides_endings(self) -> bool:
        """Under these rules, most of a game may be left when the last card has been seen."""
        is_long = self.board.is_relative or self.board.open_reserve
        return is_long and self.board.has_wide_choice()

    def plan(self, limit: int) -> int:
        """The value of the best line from the board's position."""
        self.skips_shuffles, self.found = False, 0
        is_guided = self.board.hidden != 0 or self.guides_endings()
        self.tree.clear(PATIENCE * limit if is_guided else ENDING_POSITIONS)
        self.tree.add_root()
        if self.board.hidden:
            return self._search(limit, 1)
        if is_guided:
            return self._bank(GUIDED)
        value = self._bank(DIVING if self.dives and self.board.redeals else SHORTEST)
        if value == WIN:
            moves = min(max(self.tree.depth(self.tree.richest) - FREE_MOVES, 0), TOLLED_MOVES)
            value -= (WIN >> 10) * self.toll * moves // TOLLED_MOVES
        return value

    def _search(self, limit: int, width: int) -> int:
        self.found, can_deal, is_wide = 0, False, False
        for root in range(self.tree.size):
            self.tree.load(root)
            is_wide = self.board.has_wide_choice()
            if self.board.blanks():
                self._keep(root, root, self.value(0), width)
            else:
                self.tree.push(root, WIN)
        while self.tree.can_grow() and (self.tree.size < limit or not self.found):
            parent = self.tree.pop()
            depth = self.tree.depth(parent)
            for index in range(self.board.generate()):
                move = self.board.moves[index]
                can_deal = can_deal or (depth == 0 and source_in(move) == DEAL)
                if not self._grow(parent, move):
                    continue
                node = self.tree.size - 1
                if self.board.blanks():
                    value = self.value(MOVE_CHARGE * depth if is_wide else 0)
                    if self.found < width or value > self.values[width - 1]:
                        self._keep(self._postponed(node), node, value, width)
                elif is_wide:
                    self.tree.push(node, self.value(MOVE_CHARGE * (depth + 1)))
                else:
                    self.tree.push(node, WIN - 1 - depth)  # a single pass has few positions
        in_hand = payout(self.tree.word_of(self.tree.richest, FOUNDED_WORD))
        if self.found and not can_deal and self.values[0] < in_hand:
            self.found = 0
        return self.values[0] if self.found else in_hand

    def _bank(self, manner: int) -> int:
        """Search by a rough count of progress. With nothing hidden, this solves the game.

        Among equals it takes the `SHORTEST` line or else the latest, which finds the hundreds of
        moves that get a base card out from under a long run. `DIGGING` makes that its aim.
        `GUIDED` goes by the network instead.
        """
        for root in range(self.tree.size):
            self.tree.load(root)
            if not self.board.blanks():
                self.tree.push(root, WIN)
        while self.tree.can_grow() and self.tree.most_up < count(ALL):
            parent = self.tree.pop()
            for index in range(self.board.generate()):
                if self._grow(parent, self.board.moves[index]) and not self.board.blanks():
                    self.tree.push(self.tree.size - 1, self._promise(manner, parent))
        return payout(self.tree.word_of(self.tree.richest, FOUNDED_WORD))

    def _promise(self, manner: int, parent: int) -> int:
        if manner == GUIDED:
            return self.value(MOVE_CHARGE * self.tree.depth(parent) // 4)
        left = count(self.board.talon) if self.board.has_wide_choice() else 2 * self.board.waste()
        merit = count(self.board.founded) + 3 * self.board.spaces()
        merit -= left + 4 * self.board.reserve
        if manner == DIGGING:
            merit = 4 * count(self.board.founded) - self.board.cards_on_base_cards()
            merit += self.board.spaces() - 4 * self.board.reserve
        if self.board.counts_passes:
            merit += 12 * self.board.spare - self.board.waste() // 2
        charge = self.tree.depth(parent) if manner == SHORTEST else 0
        return WHOLE + 4 * merit - charge

    def _grow(self, parent: int, move: int) -> bool:
        """Play a move and the safe ones after it. If the position is new, it joins the tree."""
        self.tree.load(parent)
        founded, reserve = self.board.founded, self.board.reserve
        self.board.play(move)
        self.board.settle()
        if (
            self.skips_shuffles
            and self.tree.depth(parent) == 0
            and source_in(move) < PILES
            and self.board.founded == founded
            and self.board.reserve == reserve
        ):
            return False
        return self.tree.add_if_new(parent, move)

    def _postponed(self, node: int) -> int:
        """A candidate without the closing moves that can wait until the new card has shown."""
        move, start = self.tree.move(node), self.tree.parent(node)
        while self.tree.depth(start) and self._could_be_sooner(move, start):
            start = self.tree.parent(start)
        if start != self.tree.parent(node):
            self.tree.load(start)
            self.board.play(move)
            self.board.settle()
            if self.board.blanks():
                return self.tree.add(start, move)
            self.tree.load(node)
        return node

    def _could_be_sooner(self, move: int, node: int) -> bool:
        """Whether a revealing move at this node was just as possible at its parent."""
        parent, source, target = self.tree.parent(node), source_in(move), target_in(move)
        sizes, earlier = self.tree.word_of(node, SIZES_WORD), self.tree.word_of(parent, SIZES_WORD)
        if source == DEAL:
            return talon_in(sizes) == talon_in(earlier)
        if source < PILES:
            if not self.board.autofill or not self._same_pile(node, parent, source):
                return False
        elif source < FROM_SLOT + FIRST_RESERVE_SLOT:
            return False
        if reserve_in(sizes) != reserve_in(earlier):
            return False
        if target == UP:
            return next_up(self.tree.word_of(parent, FOUNDED_WORD)) & bit(card_in(move)) != 0
        if self.board.missing_piles and not self.tree.word_of(parent, target):
            return False  # that empty pile may have been the missing one
        return self._same_pile(node, parent, target)

    def _same_pile(self, node: int, other: int, pile: int) -> bool:
        return self.tree.word_of(node, pile) == self.tree.word_of(other, pile)

    def _keep(self, node: int, valued: int, value: int, width: int) -> None:
        """Rank the board's position, which is `node`, by the value found at node `valued`."""
        key, place = self.board.key(), number(0)
        while place < self.found and self.keys[place] != key:
            place += 1
        if place == self.found:
            self.found = min(self.found + 1, width)
            place = self.found - 1
        elif self.values[place] >= value:
            return
        while place and self.values[place - 1] < value:
            self.nodes[place], self.valued[place] = self.nodes[place - 1], self.valued[place - 1]
            self.values[place], self.keys[place] = self.values[place - 1], self.keys[place - 1]
            place -= 1
        self.nodes[place], self.valued[place] = node, valued
        self.values[place], self.keys[place] = value, key
