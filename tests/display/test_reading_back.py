"""Whatever the display prints, the readers take for the same moves, cards and rules."""

import json
import re
import shlex
import warnings
from dataclasses import replace
from functools import cache, reduce
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import Result, Verdict, canfield, solve, testing
from cardproof.canfield.formats.typed.move_list import parse_moves
from cardproof.canfield.formats.typed.replay import ListedMove, replay
from cardproof.cli.options.deal_source import deal_options
from cardproof.display.canfield.boards import deal_file, inset_board
from cardproof.display.canfield.solution import Certificate, Origin, PlayedGame, Solution
from cardproof.display.canfield.solution_json import json_report
from cardproof.display.canfield.steps import steps_of
from cardproof.display.canfield.text_report import printed_step, text_report
from cardproof.playing.canfield.export import export
from cardproof.playing.canfield.game import Game
from cardproof.playing.canfield.origin import Deal
from cardproof.solver.review import Finding, Review
from cardproof.words import file_name
from support.rule_sets import family_rules

pytestmark = pytest.mark.filterwarnings("ignore:the move list holds no moves")

positions = testing.deals(rules=family_rules) | testing.states(rules=family_rules)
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


@cache
def won_game(seed, rules):
    start = canfield.deal(seed=seed, rules=rules)
    return start, solve(start).moves


@st.composite
def endings(draw):
    """The end of a win, which random moves never reach."""
    start, win = won_game(draw(st.integers(1, 2)), draw(st.sampled_from(["antic", "pysol"])))
    cut = len(win) - draw(st.integers(1, 60))
    return reduce(canfield.State.apply, win[:cut], start), win[cut:]


games = endings() | positions.flatmap(lambda state: st.tuples(st.just(state), lines(state)))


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
    state, moves = draw(games)
    result = Result(
        verdict=draw(st.sampled_from(Verdict)),
        moves=moves,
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


def instructions(text):
    return tuple(instruction for instruction, *_ in parse_moves(text.encode()))


def read(text, state):
    return tuple(move for move, _ in replay(state, parse_moves(text.encode())).moves)


def in_red(text):
    return click.style(text, fg="red")


@given(paths, solutions(), st.booleans(), st.booleans(), st.sampled_from([str, in_red]))
def test_a_report_reads_back_as_its_line(path, solution, best, boards, highlight):
    report = text_report(file_name(path), solution, best=best, boards=boards, highlight=highlight)
    assert read("\n".join(report), solution.state) == solution.result.moves


@given(solutions())
def test_a_json_report_reads_back_as_its_line(solution):
    assert instructions(json.dumps(json_report(solution))) == solution.result.moves


@given(games, st.integers(1, 100_000))
def test_each_step_reads_back_alone(game, number):
    state, moves = game
    for step in steps_of(state, moves):
        assert read("\n".join(printed_step(number, step)), state) == step.moves
        state = reduce(canfield.State.apply, step.moves, state)
        assert step.after == state


@given(paths, positions)
def test_a_printed_pack_or_position_reads_back(path, state):
    for text in "\n".join(deal_file(file_name(path), state)), canfield.dumps(state):
        assert canfield.loads(text.encode(), rules=state.rules) == state


@st.composite
def pastes(draw):
    """What becomes of printed lines on their way from a terminal to a file."""
    prompt = draw(st.sampled_from(["", "$ ", "me@home:~/a b$ ", "PS C:\\Cards> ", "home% "]))
    margin = draw(st.sampled_from(["", " ", "    ", " " * 9, "\t", "> ", None]))
    end = draw(st.sampled_from(["\n", "\r\n"]))

    def paste(lines):
        lines = [f"{prompt}canfield-solve --seed 1", *lines] if prompt else lines
        return end.join(line.strip() if margin is None else margin + line for line in lines)

    return paste


def report_lines(solution, *, boards):
    plain = replace(solution, result=replace(solution.result, method="exact search"))
    if solution.certificate is not None:
        plain = replace(plain, certificate=replace(solution.certificate, path="proof.cert"))
    return list(text_report("seed 1", plain, best=False, boards=boards))


@given(solutions(), st.booleans(), pastes(), st.data())
def test_any_part_of_a_report_reads_back_as_the_steps_in_it(solution, boards, paste, data):
    report = report_lines(solution, boards=boards)
    steps = steps_of(solution.state, solution.result.moves)
    step_on = {}
    for number, step in enumerate(steps, start=1):
        for line in printed_step(number, step):
            named = tuple(move for move in step.moves if str(move) in line)
            step_on[line] = named if step.is_closing else step.wording
    last = data.draw(st.integers(0, len(report)))
    # The end of a sentence, cut from its start, is no longer something that was printed.
    starts = [n for n, line in enumerate(report[:last]) if not re.match(" {9}[^ ]", line)]
    part = report[data.draw(st.sampled_from(starts or [0])) : last]
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "line")
        assert instructions(paste(part)) == sum((step_on.get(line, ()) for line in part), ())


@given(positions, pastes())
def test_a_board_reads_back_in_mid_game(state, paste):
    printed = deal_file("seed 1", state)
    for part in str(state).splitlines(), printed, printed[: printed.index("")]:
        assert canfield.loads(paste(part), rules=state.rules) == state


@given(solutions(), st.booleans(), pastes())
def test_a_report_reads_back_as_its_position_and_rules(solution, boards, paste):
    state = solution.state
    other = replace(state.rules, draw=state.rules.draw % 3 + 1)
    for text in paste(report_lines(solution, boards=boards)), json.dumps(json_report(solution)):
        with warnings.catch_warnings(action="error"):
            assert canfield.loads(text, rules=state.rules) == state
        with pytest.warns(UserWarning, match="names other rules"):
            canfield.loads(text, rules=other)


@given(positions, pastes(), st.data())
def test_a_step_with_its_board_reads_back_as_that_board(state, paste, data):
    for step in steps_of(state, data.draw(lines(state)))[-1:]:
        part = [*printed_step(1, step), *inset_board(step.after, indent=7)]
        assert canfield.loads(paste(part), rules=state.rules) == step.after


@given(solutions(), st.booleans())
def test_steps_that_deal_until_play_the_same_cards_however_deals_are_made(solution, auto_deal):
    solution = replace(solution, origin=Origin("pysol", "1", deals_by_itself=True))
    listed = parse_moves("\n".join(report_lines(solution, boards=False)))
    played = replay(solution.state, listed, auto_deal=auto_deal).moves
    assert [move for move, _ in played if move.card] == [m for m in solution.result.moves if m.card]


@click.command()
@deal_options
@click.option("--after")
def source_and_moves_file(source, after):
    return source, after


@given(
    st.integers(0, 2**32 - 1),
    family_rules | st.sampled_from(list(canfield.PRESETS.values())),
    st.data(),
)
def test_an_exported_game_and_its_command_read_back(seed, rules, data):
    start = canfield.deal(seed=seed, rules=rules)
    game = Game.dealt(Deal.of_seed(seed, rules), data.draw(lines(start)))
    with TemporaryDirectory(suffix=" it's #1") as folder:
        _, *arguments = shlex.split(export(game, Path(folder)))
        source, after = source_and_moves_file.main(arguments, standalone_mode=False)
        assert instructions(Path(after).read_text(encoding="utf-8")) == game.moves
    assert source.state() == start


def test_a_step_says_when_it_spends_a_pass_and_still_reads_back():
    start = canfield.deal(seed=1, rules="rainfall")
    moves = tuple(map(canfield.Move.parse, [*["deal"] * 34, "redeal", "deal", "JH>F"]))
    for line in moves, moves[:-1]:
        (step,) = steps_of(start, line)
        assert step.note.startswith("now on pass 2 of 3")
        with warnings.catch_warnings(action="error"):
            assert read("\n".join(printed_step(1, step)), start) == line
