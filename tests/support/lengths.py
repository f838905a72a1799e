"""What makes a line short, judged with the engine alone."""

from heapq import heappop, heappush
from itertools import count

from cardproof.errors import IllegalMoveError
from support.searching import TooLarge, replayed


def length(moves):
    card_moves = sum(move.card is not None for move in moves)
    return card_moves, len(moves) - card_moves


def positions(state, moves):
    line = [state]
    for move in moves:
        line.append(line[-1].apply(move))
    return line


def returns(state, moves):
    """Whether the line meets a position twice, with the piles in any order."""
    keys = [
        (frozenset(each.tableau), each.reserve, each.stock, each.waste)
        for each in positions(state, moves)
    ]
    return len(set(keys)) < len(keys)


def needless_moves(state, moves):
    """The indexes of the moves that can be dropped, or merged with their card's next."""
    line = positions(state, moves)

    def does_as_well(start, rest):
        try:
            return replayed(start, rest).foundation_cards >= line[-1].foundation_cards
        except IllegalMoveError:
            return False

    for at, move in enumerate(moves):
        rest = moves[at + 1 :]
        rivals = [rest]
        if move.card is not None and move.card in (cards := [later.card for later in rest]):
            again = cards.index(move.card)
            rivals.append((rest[again], *rest[:again], *rest[again + 1 :]))
        if any(does_as_well(line[at], rival) for rival in rivals):
            yield at


def least_length(start, cards, budget):
    """Try every legal move, in the order of the lines' lengths, and prune nothing."""
    order, done = count(), set()
    waiting = [((0, 0), 0, start)]
    while True:
        (card_moves, deals), _, state = heappop(waiting)
        if state.foundation_cards >= cards:
            return card_moves, deals
        if state in done:
            continue
        done.add(state)
        if len(done) > budget:
            raise TooLarge
        for move in state.legal_moves():
            cost = (card_moves, deals + 1) if move.card is None else (card_moves + 1, deals)
            heappush(waiting, (cost, next(order), state.apply(move)))
