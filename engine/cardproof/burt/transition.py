"""The rules of play: a bet, a card, a choice, and what follows from each.

The proofs run this source on unknown cards and money. So it must keep to the subset of Python in
`cardproof_proofs.symbolic.subset`, and asks nothing of a card but its rank.
"""

from enum import Enum, StrEnum, auto
from typing import Final, NamedTuple

from cardproof.burt.rules import Rules
from cardproof.cards import Card

Cards = tuple[Card, ...]

OPENING_BANK: Final = 100_000
TABLE_LIMIT: Final = 10_000
RESHUFFLE_AFTER: Final = 45


class Phase(StrEnum):
    """What the table is waiting for."""

    BET = "bet"
    DEAL = "deal"
    CHOICE = "choice"
    PLAYER_DRAW = "player-draw"
    COMPUTER_DRAW = "computer-draw"
    OVER = "over"


class Outcome(StrEnum):
    """How a hand ended for the player."""

    WIN = "win"
    LOSE = "lose"
    PUSH = "push"


class Hand(NamedTuple):
    """A finished hand, with every card face up."""

    stake: int
    player_cards: Cards
    computer_cards: Cards
    player_total: int
    computer_total: int
    outcome: Outcome
    gain: int
    """The change in the player's balance."""
    reshuffled: bool
    """The pack was rebuilt after this hand."""


class Layout(NamedTuple):
    """The money and the cards. Between hands the stake is 0 and nobody holds a card."""

    phase: Phase
    player_bank: int
    computer_bank: int
    stake: int
    player: Cards
    computer: Cards
    used: frozenset[Card]
    shuffles: int
    last_hand: Hand | None


class Refusal(Enum):
    """The rule that an action breaks."""

    OUT_OF_TURN = auto()
    OVER_LIMIT = auto()
    OVER_PLAYER_BANK = auto()
    OVER_COMPUTER_BANK = auto()
    UNDER_ONE_DOLLAR = auto()
    ALREADY_DEALT = auto()


def opening() -> Layout:
    return Layout(Phase.BET, OPENING_BANK, OPENING_BANK, 0, (), (), frozenset(), 0, None)


def value(card: Card) -> int:
    return card.rank if card.rank < 10 else 0


def last_digit(points: int) -> int:
    return points % 10


def total(cards: Cards) -> int:
    return last_digit(sum(value(card) for card in cards))


def computer_draws(player_total: int, computer_total: int) -> bool:
    return computer_total < player_total


def outcome_of(player_total: int, computer_total: int) -> Outcome:
    if player_total == computer_total:
        return Outcome.PUSH
    return Outcome.WIN if player_total > computer_total else Outcome.LOSE


def needs_card(layout: Layout) -> bool:
    return layout.phase in (Phase.DEAL, Phase.PLAYER_DRAW, Phase.COMPUTER_DRAW)


def max_bet(rules: Rules, layout: Layout) -> int:
    most = min(TABLE_LIMIT, layout.player_bank)
    return min(most, layout.computer_bank) if rules is Rules.FAIR else most


def bet(rules: Rules, layout: Layout, amount: int) -> Layout | Refusal:
    if layout.phase is not Phase.BET:
        return Refusal.OUT_OF_TURN
    if amount > TABLE_LIMIT:
        return Refusal.OVER_LIMIT
    if amount > layout.player_bank:
        return Refusal.OVER_PLAYER_BANK
    if rules is Rules.FAIR:
        if amount > layout.computer_bank:
            return Refusal.OVER_COMPUTER_BANK
        if amount < 1:
            return Refusal.UNDER_ONE_DOLLAR
    return layout._replace(phase=Phase.DEAL, stake=amount)


def deal(rules: Rules, layout: Layout, card: Card) -> Layout | Refusal:
    if not needs_card(layout):
        return Refusal.OUT_OF_TURN
    if card in layout.used:
        return Refusal.ALREADY_DEALT
    layout = layout._replace(used=layout.used | {card})
    if layout.phase is Phase.PLAYER_DRAW:
        return _computer_turn(rules, layout._replace(player=(*layout.player, card)))
    if len(layout.player) < 2:
        return layout._replace(player=(*layout.player, card))
    layout = layout._replace(computer=(*layout.computer, card))
    if layout.phase is Phase.COMPUTER_DRAW:
        return _settle(rules, layout)
    return layout._replace(phase=Phase.CHOICE) if len(layout.computer) == 2 else layout


def choose(rules: Rules, layout: Layout, draw: bool) -> Layout | Refusal:
    if layout.phase is not Phase.CHOICE:
        return Refusal.OUT_OF_TURN
    return layout._replace(phase=Phase.PLAYER_DRAW) if draw else _computer_turn(rules, layout)


def _computer_turn(rules: Rules, layout: Layout) -> Layout:
    if computer_draws(total(layout.player), total(layout.computer)):
        return layout._replace(phase=Phase.COMPUTER_DRAW)
    return _settle(rules, layout)


def _settle(rules: Rules, layout: Layout) -> Layout:
    """Pay the bet, clear the cards, and end the game or rebuild the pack if it is time."""
    stake, player, computer = layout.stake, layout.player, layout.computer
    player_total, computer_total = total(player), total(computer)
    outcome = outcome_of(player_total, computer_total)
    gain = {Outcome.WIN: stake, Outcome.LOSE: -stake, Outcome.PUSH: 0}[outcome]
    player_bank, computer_bank = layout.player_bank + gain, layout.computer_bank - gain
    is_over = _ends_game(rules, outcome, player_bank, computer_bank)
    reshuffled = not is_over and len(layout.used) > RESHUFFLE_AFTER
    hand = Hand(stake, player, computer, player_total, computer_total, outcome, gain, reshuffled)
    used, shuffles = layout.used, layout.shuffles
    if reshuffled:
        used, shuffles = frozenset(), shuffles + 1
    phase = Phase.OVER if is_over else Phase.BET
    return Layout(phase, player_bank, computer_bank, 0, (), (), used, shuffles, hand)


def _ends_game(rules: Rules, outcome: Outcome, player_bank: int, computer_bank: int) -> bool:
    if rules is Rules.FAIR:
        return player_bank == 0 or computer_bank == 0
    # The listing looks only at the balance of the side that lost the hand.
    if outcome is Outcome.WIN:
        return computer_bank < 1
    return outcome is Outcome.LOSE and player_bank < 1
