"""The engine in a browser answers as the native one does."""

import json

import pytest

from cardproof import canfield, check, solve
from cardproof.batch.answers import reply
from cardproof.batch.request import Defaults
from cardproof.canfield import PRESETS
from cardproof.display.canfield.checks import check_fields
from support.web import UNLUCKY_GAME, worker_in

pytestmark = pytest.mark.slow

_DEFAULTS = Defaults(PRESETS["antic"], PRESETS["pysol"], time_limit=600, memory_limit=512)
_STATES = 100_000


def as_json(value):
    return json.loads(json.dumps(value))


def deals(count):
    """Each preset in turn."""
    return [(list(PRESETS)[seed % len(PRESETS)], seed) for seed in range(1, count + 1)]


def same_answer(ask, request):
    """In every key but the time taken."""
    native = as_json(reply(_DEFAULTS, 1, json.dumps(request).encode()))
    assert "error" not in native
    assert ask(request)[0] | {"seconds": 0} == native | {"seconds": 0}
    return native


def compare_solves(ask, count):
    requests = (
        {"seed": seed, "rules": rules, "state_limit": _STATES} for rules, seed in deals(count)
    )
    verdicts = {same_answer(ask, request)["verdict"] for request in requests}
    assert verdicts >= {"winnable", "unwinnable"}


def compare_checks(ask, count, path):
    def is_soon_lost(rules, seed):
        start = canfield.deal(seed=seed, rules=rules)
        return solve(start, state_limit=_STATES // 5).verdict == "unwinnable"

    losses = (deal for deal in deals(1000) if is_soon_lost(*deal))
    for _, (rules, seed) in zip(range(count), losses, strict=False):
        link = f"rules={rules}&seed={seed}"
        _, certificate = ask({"do": "solve_game", "link": link, "seconds": 600, "best": False})
        checked, _ = ask({"do": "check_file"}, with_last_file=True)
        solve(canfield.deal(seed=seed, rules=rules), certificate=path, short=True, memory_limit=512)
        assert certificate == path.read_bytes()
        assert checked["holds"] and checked["report"] == as_json(check_fields(check(path)))


def compare_games(ask, count):
    for rules, seed in deals(count):
        request = {"do": "advise", "seed": seed, "rules": rules, "moves": []}
        while advised := same_answer(ask, request)["moves"]:
            request["moves"] += advised
        assert request["moves"]


@pytest.fixture
def ask(browser, server):
    with browser.new_page() as page:
        page.goto(f"{server.url}licences.txt")
        yield worker_in(page.evaluate, server)


def test_200_solves_across_the_presets(ask):
    compare_solves(ask, 200)
    same_answer(ask, {"pysol": "ms7", "best": True, "state_limit": _STATES})


def test_20_certificates_and_their_checks(ask, tmp_path):
    compare_checks(ask, 20, tmp_path / "loss.cert")


def test_an_advised_game_of_each_preset(ask):
    compare_games(ask, len(PRESETS))


def test_firefox_gives_the_same_answers_and_plays(firefox, server, tmp_path):
    firefox.go_to(f"{server.url}index.html#/")
    ask = worker_in(firefox.evaluate, server)
    compare_solves(ask, 24)
    compare_checks(ask, 2, tmp_path / "loss.cert")
    compare_games(ask, 1)
    firefox.go_to(f"{server.url}#/play?seed=2")
    firefox.drag("Reserve: 13 cards")
    firefox.wait_for("Reserve: 12 cards")
    firefox.drag("Pile 3", "Pile 1")
    firefox.wait_for("Pile 3: empty")
    firefox.go_to(f"{server.url}index.html#/play")
    firefox.wait_for("Pile 1: 2 cards")
    firefox.drag("Hint")
    firefox.wait_for("Play hint")
    firefox.go_to(f"{server.url}index.html#/review?{UNLUCKY_GAME}")
    assert firefox.wait_for("Move 7 lost the game, by bad luck")
