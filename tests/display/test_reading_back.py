"""Whatever the display prints, the readers take for the same moves, cards and rules."""

import json
import shlex
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from hypothesis import given
from hypothesis import strategies as st

from cardproof import Result, Verdict, canfield, testing
from cardproof.canfield.move_list import ListedMove, format_step, parse_moves
from cardproof.cli.deal_source import deal_options
from cardproof.cli.json_report import json_report
from cardproof.display.solution import Certificate, PlayedGame, Solution
from cardproof.display.steps import steps_of
from cardproof.display.text_board import deal_file
from cardproof.display.text_report import text_report
from cardproof.display.words import file_name
from cardproof.play.canfield.export import export
from cardproof.play.canfield.game import Game
from cardproof.solver.review import Finding, Review

positions = testing.deals() | testing.states()
# Among them are names that look like moves, comments, JSON and the report's own lines.
paths = st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1) | st.lists(
    st.sampled_from(["deal", " 7H>F ", "\n", "\r", "#", "{", "'", "):", "Verdict: ", "\udcff"]),
    min_size=1,
    max_size=30,
).map("".join)


@st.composite
def lines(draw, state, fewest=0):
    moves = []
    for _ in range(draw(st.integers(fewest, 60))):
        if not (legal := state.legal_moves()):
            break
        moves.append(draw(st.sampled_from(legal)))
        state = state.apply(moves[-1])
    return tuple(moves)


@st.composite
def played_games(draw, start, result):
    moves = draw(lines(start))
    states = [reduce(canfield.State.apply, moves[:n], start) for n in range(len(moves) + 1)]
    won = draw(st.none() | st.integers(0, len(moves) - 1)) if moves else None
    review = Review(
        finding=draw(st.sampled_from(Finding)),
        last_winnable=won,
        first_lost=draw(st.none() | st.integers((won or 0) + 1, len(moves))) if moves else None,
        missed_win=() if won is None else draw(lines(states[won], fewest=1)),
        result=result,
    )
    return PlayedGame([ListedMove(move, 1) for move in moves], states, review)


@st.composite
def solutions(draw):
    """The findings need not be true: the display words whatever it is given."""
    state = draw(positions)
    result = Result(
        verdict=draw(st.sampled_from(Verdict)),
        moves=draw(lines(state)),
        foundation_cards=draw(st.integers(1, 52)),
        best_proved=draw(st.booleans()),
        states=draw(st.integers(0, 10**12)),
        seconds=draw(st.floats(0, 1e6)),
        backend="compiled",
        method=draw(paths.map(file_name)),
    )
    certificate = st.builds(Certificate, paths, st.none() | st.integers(0, 60))
    played = played_games(state, result)
    return Solution(state, result, draw(st.none() | played), draw(st.none() | certificate))


def read(text):
    return tuple(move for move, _ in parse_moves(text.encode()))


def in_red(text):
    return click.style(text, fg="red")


@given(paths, solutions(), st.booleans(), st.booleans(), st.sampled_from([str, in_red]))
def test_a_report_reads_back_as_its_line(path, solution, best, boards, highlight):
    report = text_report(file_name(path), solution, best=best, boards=boards, highlight=highlight)
    assert read("\n".join(report)) == solution.result.moves


@given(solutions())
def test_a_json_report_reads_back_as_its_line(solution):
    assert read(json.dumps(json_report(solution))) == solution.result.moves


@given(positions, st.integers(1, 100_000), st.data())
def test_each_step_reads_back_alone(state, number, data):
    for step in steps_of(state, data.draw(lines(state))):
        assert read(format_step(number, step.moves, step.note)) == read(str(step)) == step.moves
        state = reduce(canfield.State.apply, step.moves, state)
        assert step.after == state


@given(paths, positions)
def test_a_printed_pack_or_position_reads_back(path, state):
    for text in "\n".join(deal_file(file_name(path), state)), canfield.dumps(state):
        assert canfield.loads(text.encode(), rules=state.rules) == state


@click.command()
@deal_options
@click.option("--after")
def source_and_moves_file(source, after):
    return source, after


@given(
    st.integers(0, 2**32 - 1),
    testing.rules() | st.sampled_from(list(canfield.PRESETS.values())),
    st.data(),
)
def test_an_exported_game_and_its_command_read_back(seed, rules, data):
    start = canfield.deal(seed=seed, rules=rules)
    game = Game.dealt(seed, rules, data.draw(lines(start)))
    with TemporaryDirectory(suffix=" it's #1") as folder:
        _, *arguments = shlex.split(export(game, Path(folder)))
        source, after = source_and_moves_file.main(arguments, standalone_mode=False)
        assert read(Path(after).read_text(encoding="utf-8")) == game.moves
    assert source.state() == start
