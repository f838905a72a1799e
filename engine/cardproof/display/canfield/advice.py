"""The fair player's advice in words. Nothing here depends on where an unseen card lies."""

from collections.abc import Iterator, Sequence
from typing import Final

from cardproof.canfield import Move, View
from cardproof.canfield.formats.typed.report import heading, labelled_line, paragraph
from cardproof.canfield.view import Source
from cardproof.cards import Card
from cardproof.display.canfield.boards import inset_board
from cardproof.display.canfield.steps import Step, steps_of
from cardproof.display.canfield.text_report import printed_step
from cardproof.display.canfield.words import percent, rules_in_words, short_of_taking_back
from cardproof.player import Advice
from cardproof.words import counted, dollars, gain

LEGEND: Final = ">F to its foundation, >T2 to tableau pile 2"


def advice_report(name: str, view: View, advice: Advice, note: str | None) -> Iterator[str]:
    """It reads back as a board, and as a move list."""
    yield labelled_line("Deal", name)
    yield from paragraph("Rules", rules_in_words(view.rules))
    yield from seen_board(view)
    if note:
        yield from paragraph("Note", note)
    if advice.moves:
        yield from outlook(view, advice)
        yield ""
        yield heading("Play now", LEGEND)
        yield from step_lines(view, advice.moves)
        yield ""
    yield from paragraph("Then" if advice.moves else "Result", sequel(view, advice.moves))


def seen_board(view: View) -> list[str]:
    return inset_board(view, indent=2)


def step_lines(view: View, moves: Sequence[Move]) -> list[str]:
    numbered = enumerate(advised_steps(view, moves), start=1)
    return [line for number, step in numbered for line in printed_step(number, step)]


def advised_steps(view: View, moves: Sequence[Move]) -> list[Step]:
    """Deals are made until a card shows, except for those that end on an unseen card."""
    state = view.sample(seed=0)  # any will do, since only the last move turns up a card
    end = max((index + 1 for index, move in enumerate(moves) if move.card is not None), default=0)
    steps = steps_of(state, moves[:end], until=True)
    return steps + steps_of(steps[-1].after if steps else state, moves[end:])


def turned_up(view: View, moves: Sequence[Move]) -> tuple[Source, ...]:
    """Where the unseen cards that the last of the moves shows come from."""
    return _before_last(view, moves).turns_up(moves[-1]) if moves else ()


def after(view: View, moves: Sequence[Move], cards: Sequence[Card] = ()) -> View:
    """The view after advice that turns up these cards."""
    return _before_last(view, moves).apply(moves[-1], cards) if moves else view


def outlook(view: View, advice: Advice) -> list[str]:
    """The chance of a win, and then the money."""
    chance, money = chance_in_words(advice.win_chance), money_in_words(view, advice)
    return [*paragraph("Chance", chance), *paragraph("Money", money)]


def money_in_words(view: View, advice: Advice) -> str:
    result = _up_or_down(round(advice.expected_net))
    ending = f"about {result} on average" if turned_up(view, advice.moves) else result
    return f"You would end {ending}. Stop now, and you are {_up_or_down(view.net)}."


def chance_in_words(chance: float) -> str:
    if chance == 1:
        return "Follow the advice, and you are sure to win."
    if chance == 0:
        return "No win is in sight, so the advice is for the most money."
    return f"Follow the advice, and your chance to win is {percent(chance)}."


def _up_or_down(net: int) -> str:
    return f"{dollars(abs(net))} {'up' if net > 0 else 'down'}" if net else "even"


def sequel(view: View, moves: Sequence[Move]) -> str:
    """What follows the moves."""
    if sources := turned_up(view, moves):
        return f"ask again, once you have seen {cards_from(sources)}."
    end = after(view, moves)
    if end.is_won:
        return f"the game is won, for a net of {gain(end.net)}."
    if moves:
        return "ask again."
    return f"there seems to be no way on{short_of_taking_back(view.rules)}, so {stopping(end)}"


def stopping(view: View) -> str:
    return (
        f"you stop with {counted(view.foundation_cards, 'card')} up, for a net of {gain(view.net)}."
    )


def cards_from(sources: Sequence[Source]) -> str:
    if sources[0] != "stock":
        return f"the new top of the {sources[0]}"
    return "the new card dealt" if len(sources) == 1 else f"the {len(sources)} new cards dealt"


def _before_last(view: View, moves: Sequence[Move]) -> View:
    for move in moves[:-1]:
        view = view.apply(move)
    return view
