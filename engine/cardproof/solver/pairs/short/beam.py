"""Looks for a line that is shorter than a known one, in a beam with a layer for each card move.

Lines compare by card moves, then by deals and redeals. Keys are exact, so a beam that never had to
leave a position out has found a shortest line.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from cardproof.solver.pairs.games import PairsGame, covered, safe_cards, tally
    from cardproof.solver.pairs.lines import deals_between
    from cardproof.solver.pairs.packing import (
        BOTTOMS,
        CARDS,
        DETAILS,
        FOUNDATION,
        FOUNDED,
        TABLEAU,
        crossed_pairs,
        heights_and_reserve,
        move_target,
        moved_card,
        reserve_size,
        waste_size,
        with_waste_size,
        without_move,
    )
    from cardproof.solver.pairs.short.judge import Judge
    from cardproof.solver.search.intrinsics import bit, count, lowest, mix, number, word
    from cardproof.solver.search.lookahead import Lookahead
    from cardproof.solver.search.packing import WORDS

# After its position, a node has these words. An offer, which may become a node, has two more.
_DEALS = WORDS
_PARENT = WORDS + 1
_NEXT = WORDS + 2
_CHARGED = WORDS + 3
BEAM_NODE_WORDS = WORDS + 2
OFFER_WORDS = WORDS + 4


def _doublings(size: int) -> int:
    bits = number(0)
    while size >> bits:
        bits += 1
    return bits


class Beam:
    """The first nodes are the `known` line, and the layers follow them.

    `game` is the exact game without safe moves. `nodes` needs a row for each known position and
    `width` for each layer; `seen` needs more slots than that. It and `queues` hold rows plus 1.
    """

    def __init__(
        self,
        game: "PairsGame",
        judge: "Judge",
        lookahead: "Lookahead | None",
        known: Sequence[Sequence[int]],
        *,
        width: int,
        plays_safe: bool,
        nodes: memoryview,
        offers: memoryview,
        seen: memoryview,
        queues: memoryview,
        crowds: memoryview,
    ) -> None:
        self.game, self.judge, self.width, self.plays_safe = game, judge, width, plays_safe
        self.nodes, self.offers, self.seen = nodes, offers, seen
        self.queues, self.crowds, self.lookahead = queues, crowds, lookahead
        # Unless a space takes it for free, a blocker needs a move before the one that sends it up.
        self.counts_blockers = game.goal == CARDS and not game.autofill
        self.known = self.first = self.expanded = len(known)
        self.size = self.first + 1
        for node in range(self.size):
            position = known[node % self.known]  # the start again, as the first layer
            for part in range(_PARENT):
                self.nodes[node, part] = position[part]
            slot = self._slot(
                position[TABLEAU], position[FOUNDED], position[BOTTOMS], position[DETAILS]
            )
            self.seen[slot] = node + 1
        self.moves_to_beat, self.deals_to_beat = self.known - 1, known[self.known - 1][_DEALS]
        self.last_node, self.rejoins = self.first, 0
        self.moves = self.states = self.offered = self.top = 0
        self.is_exhaustive, self.is_finished = True, False

    def run(self, states: int) -> int:
        """Go on for about that many positions, and return how many it took."""
        self.states = 0
        with cython.nogil:
            while self.states < states and not self.is_finished:
                if self.expanded < self.first:
                    self._expand(self.expanded)
                    self.expanded += 1
                    self.states += 1
                elif self.offered and self.size < self.first + self.width:
                    self._consider(self._best_offer())
                else:
                    self._end_layer()
        return self.states

    def improved(self, steps: list[int]) -> list[int]:
        """The steps of the best line, given those of the known one."""
        found, node = [], self.last_node
        while node != self.known:
            details = word(self.nodes[node, DETAILS])
            found.append(64 * move_target(details) + moved_card(details))
            node = number(self.nodes[node, _PARENT])
        return found[::-1] + steps[self.rejoins :]

    def _expand(self, node: int) -> None:
        tableau, founded = word(self.nodes[node, TABLEAU]), word(self.nodes[node, FOUNDED])
        bottoms, details = word(self.nodes[node, BOTTOMS]), word(self.nodes[node, DETAILS])
        talon, safe = self.game.dealt & ~(tableau | founded), word(0)
        if self.plays_safe:
            tops = tableau & ~covered(tableau & ~bottoms, crossed_pairs(details))
            tops |= self.game.reserve_top[reserve_size(details)]
            safe = safe_cards(founded, self.game.buildable) & tops
        for index in range(self.game.expand(tableau, founded, bottoms, details)):
            result = self.game.results[index]
            after, deals = word(result[DETAILS]), number(self.nodes[node, _DEALS])
            card = moved_card(after)
            if safe and (card != lowest(safe) or move_target(after) != FOUNDATION):
                continue
            if bit(card) & talon:
                depth = count(talon & self.game.dealt_before[card]) + 1
                deals += deals_between(waste_size(details), depth, count(talon), self.game.draw)
                after = with_waste_size(after, depth - 1)  # the game merges some sizes
            fewest = self.moves + self.game.goal - count(result[FOUNDED])
            if self.counts_blockers:
                fewest += self.judge.blockers_in[reserve_size(after)]
            if not self._beats(fewest, deals):
                continue
            offer = self.offered
            if offer == len(self.offers):
                self.is_exhaustive = False
                return
            self.offered += 1
            for part in range(number(DETAILS)):
                self.offers[offer, part] = result[part]
            self.offers[offer, DETAILS], self.offers[offer, _DEALS] = after, deals
            self.offers[offer, _PARENT], self.offers[offer, _CHARGED] = node, 0
            score = self.judge.score(
                result[TABLEAU], result[FOUNDED], result[BOTTOMS], after, deals
            )
            self._enqueue(offer, len(self.queues) // 2 + score)

    def _enqueue(self, offer: int, score: int) -> None:
        score = max(0, min(score, len(self.queues) - 1))
        self.offers[offer, _NEXT] = self.queues[score]
        self.queues[score] = offer + 1
        self.top = max(self.top, score)

    def _best_offer(self) -> int:
        while not self.queues[self.top]:
            self.top -= 1
        offer = number(self.queues[self.top]) - 1
        self.queues[self.top] = self.offers[offer, _NEXT]
        self.offered -= 1
        return offer

    def _end_layer(self) -> None:
        if self.offered:
            self.is_exhaustive = False
            for score in range(self.top + 1):
                self.queues[score] = 0
        for crowd in range(len(self.crowds)):
            self.crowds[crowd] = 0
        self.is_finished = self.size == self.first
        self.first = self.size
        self.offered = self.top = 0
        self.moves += 1

    def _consider(self, offer: int) -> None:
        """Make it a node, unless it is no news, or is now in such a crowd that it must wait."""
        founded, details = word(self.offers[offer, FOUNDED]), word(self.offers[offer, DETAILS])
        tableau, bottoms = word(self.offers[offer, TABLEAU]), word(self.offers[offer, BOTTOMS])
        kind = self._crowd(heights_and_reserve(details), 0)
        cards = self._crowd(heights_and_reserve(details), tally(tableau))
        charge = -(
            self.judge.crowding * _doublings(self.crowds[kind])
            + self.judge.variants * _doublings(self.crowds[cards])
        )
        owed = charge - number(self.offers[offer, _CHARGED])
        if owed > 0:
            self.offers[offer, _CHARGED] = charge
            self.offered += 1
            self._enqueue(offer, self.top - owed)
            return
        slot = self._slot(tableau, founded, bottoms, details)
        node = met = number(self.seen[slot]) - 1
        if met < self.known:
            if met < 0 and self._is_hopeless(tableau, founded, bottoms, details):
                return
            node = self.size
            self.size += 1
            self.seen[slot] = self.size
            self.crowds[kind] += 1
            self.crowds[cards] += 1
        elif met < self.first or self.nodes[met, _DEALS] <= self.offers[offer, _DEALS]:
            return
        for part in range(_NEXT):
            self.nodes[node, part] = self.offers[offer, part]
        if count(founded) == self.game.goal:
            self._arrive(node, self.known - 1)
        elif 0 <= met < self.known:
            self._arrive(node, met)

    def _is_hopeless(self, tableau: int, founded: int, bottoms: int, details: int) -> bool:
        if self.lookahead is None:
            return False
        self.is_exhaustive = False  # a claim to be shortest rests on no relaxed game
        answer = self.lookahead.is_lost(tableau, founded, bottoms, details)
        self.states += self.lookahead.spent
        return answer

    def _crowd(self, first: int, second: int) -> int:
        return number((mix(first, second) >> 32) * word(len(self.crowds)) >> 32)

    def _arrive(self, node: int, known: int) -> None:
        """From this node, the known line can be followed from its position `known` to its end."""
        moves = self.moves + self.known - 1 - known
        rest = self.nodes[self.known - 1, _DEALS] - self.nodes[known, _DEALS]
        deals = number(self.nodes[node, _DEALS] + rest)
        if self._beats(moves, deals):
            self.moves_to_beat, self.deals_to_beat = moves, deals
            self.last_node, self.rejoins = node, known

    def _beats(self, moves: int, deals: int) -> bool:
        return moves < self.moves_to_beat or (
            moves == self.moves_to_beat and deals < self.deals_to_beat
        )

    def _slot(self, tableau: int, founded: int, bottoms: int, details: int) -> int:
        """Where `seen` has this position, or else has room for it."""
        details = without_move(details)
        slot = number((mix(mix(tableau, bottoms), details) >> 32) * word(len(self.seen)) >> 32)
        while self.seen[slot]:
            node = number(self.seen[slot]) - 1
            if (
                self.nodes[node, TABLEAU] == tableau
                and self.nodes[node, FOUNDED] == founded
                and self.nodes[node, BOTTOMS] == bottoms
                and without_move(self.nodes[node, DETAILS]) == details
            ):
                break
            slot = slot + 1 if slot + 1 < len(self.seen) else 0
        return slot
