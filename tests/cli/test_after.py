import time
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import Result, Verdict, canfield, solve
from cardproof.solver import review as reviewing
from cardproof.solver.review import Finding

WON, LOST, UNKNOWN = Verdict


def words(ended):
    return " ".join(ended.out.split())


@pytest.fixture(scope="module")
def careless_game():
    """A winnable deal played by the first legal move, and the verdict on every position."""
    positions, moves = [canfield.deal(seed=7, rules="solvitaire")], []
    while len(moves) < 24:
        moves.append(positions[-1].legal_moves()[0])
        positions.append(positions[-1].apply(moves[-1]))
    return moves, positions, [solve(position).verdict for position in positions]


def pretend(monkeypatch, verdict_of, *, slow=False):
    """Replaces the solver, so that a test can choose which positions are too hard."""

    def answer(position, _names, *, time_limit, **_):
        verdict = verdict_of(position)
        if slow and verdict is UNKNOWN:
            time.sleep(time_limit)
        return Result(
            verdict=verdict,
            moves=(canfield.Move.parse("deal"),) if verdict is WON else (),
            foundation_cards=1,
            best_proved=False,
            states=1,
            seconds=0,
            backend="python",
            method="pretence",
        )

    monkeypatch.setattr(reviewing, "solve_without", answer)


def test_the_losing_move_is_the_one_that_solving_every_position_finds(shell, careless_game):
    moves, positions, verdicts = careless_game
    number = verdicts.index(LOST)
    assert verdicts[number - 1] is WON and number > 0
    typed = "# my game\n" + "\n".join(map(str, moves))
    command = "canfield-solve --seed 7 --rules solvitaire --after -"
    report = shell(f"{command} --json --best", stdin=typed).json
    after = report["after"]
    assert (report["verdict"], after["finding"]) == ("unwinnable", "losing_move")
    move = str(moves[number - 1])
    assert after["losing_move"] == {"number": number, "move": move, "line": number + 1}
    assert reduce(canfield.State.apply, after["winning_line"], positions[number - 1]).is_won
    assert report["best_proved"]
    assert report["foundation_cards"] == solve(positions[-1], best=True).foundation_cards
    assert f"Move {number}, {move} (line {number + 1}), lost" in words(shell(command, stdin=typed))


def test_a_deal_that_was_never_winnable_blames_no_move(shell):
    ended = shell("canfield-solve --seed 5 --rules solvitaire --after -", stdin="deal x2")
    assert "lost from the start" in words(ended)


def test_the_solvers_own_line_can_be_played_in_whole_or_in_part(shell, tmp_path):
    text, saved = shell("canfield-solve --seed 1").out, tmp_path / "line.txt"
    saved.write_text(text)
    assert "You won." in shell("canfield-solve --seed 1 --after", saved).out
    saved.write_text(text.partition(" 10. ")[0])
    assert "can still be won" in shell("canfield-solve --seed 1 --after", saved).out
    saved.write_text(text.partition(" 10. ")[0] + "     oops")
    assert "'oops' is not a move" in shell("canfield-solve --seed 1 --after", saved).err


def test_an_illegal_move_is_named_with_its_rule(shell):
    status, out, err = shell("canfield-solve --seed 1 --after -", stdin="deal\n9H>F")
    assert (status, out) == (2, "")
    assert "line 2, move 2: cannot play 9H>F: the hearts foundation needs JH next" in err


@pytest.mark.parametrize(
    ("verdicts", "status", "sentence"),
    [
        ([WON, WON, UNKNOWN, LOST], 0, "One of moves 2 to 3 lost the game"),
        ([UNKNOWN, UNKNOWN, LOST, LOST], 0, "lost from the start, or by one of moves 1 to 2"),
        ([WON, LOST, UNKNOWN, UNKNOWN], 0, "Move 1, deal (line 1), lost the game"),
        ([WON, WON, UNKNOWN, UNKNOWN], 3, "winnable after move 1. Whether a move lost"),
    ],
)
def test_unknown_positions_give_a_range(shell, monkeypatch, verdicts, status, sentence):
    pretend(monkeypatch, lambda position: verdicts[len(position.waste) // 3])
    ended = shell("canfield-solve --seed 1 --no-short --after -", stdin="deal x3")
    assert ended.status == status
    assert sentence in words(ended)


@given(st.integers(0, 30), st.integers(0, 30), st.integers(0, 30))
def test_bisection_finds_both_ends_of_the_undecided_stretch(won, hard, lost):
    verdicts = [WON] * won + [UNKNOWN] * hard + [LOST] * (lost + 1)
    with pytest.MonkeyPatch.context() as monkeypatch:
        pretend(monkeypatch, verdicts.__getitem__)
        game = range(len(verdicts))
        found = reviewing.review_positions(game, game, time_limit=600, memory_limit=100).review
    assert (found.last_winnable, found.first_lost) == (won - 1 if won else None, won + hard)
    assert (found.finding is Finding.LOST_IN_RANGE) == (hard > 0)


def test_all_searches_share_one_time_limit(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(reviewing, "monotonic", lambda: clock[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: clock.__setitem__(0, clock[0] + seconds))
    verdicts = [WON] * 20 + [UNKNOWN] * 50 + [LOST] * 30
    pretend(monkeypatch, verdicts.__getitem__, slow=True)
    game = range(100)
    found, *_ = reviewing.review_positions(game, game, time_limit=64, memory_limit=100, best=True)
    assert (found.last_winnable, found.first_lost) == (19, 70)
    assert 0 < clock[0] <= 64
