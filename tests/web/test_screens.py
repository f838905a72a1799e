"""Review, Solve, Advise and Burt's Game, as a person would use them."""

import json

import pytest
from playwright.sync_api import expect

from cardproof import Card, advise, burt, canfield, check, solve
from cardproof.burt.running_count import running_count
from cardproof.canfield import View
from cardproof.playing.burt import store as burt_store
from cardproof.playing.real_cards import store as advise_store
from support.web import (
    PHONE,
    UNLUCKY_GAME,
    button,
    outlast_a_double_tap,
    pick,
    press,
    saved_moves,
    settle,
    stored,
    visit,
)

pytestmark = pytest.mark.slow


def upload(page, label, content):
    file = {"name": "<b>file</b>.txt", "mimeType": "text/plain", "buffer": content}
    page.get_by_label(label).set_input_files(file)


def face_up(start):
    return [*sum(start.foundations, ()), *(pile[0] for pile in start.tableau), start.reserve[-1]]


def advised_record(page):
    return advise_store.decode(stored(page, "advise").encode())[-1]


def test_a_review_sets_a_mistake_beside_the_better_move_and_play_goes_on_from_it(open_app):
    page = open_app("review")
    page.get_by_text("A game from elsewhere").click()
    page.get_by_label("Game", exact=True).select_option(label="Casino Canfield")
    page.get_by_label("The deal's number").fill("5")
    upload(page, "The moves, from a file", "QS>F, deal x7\r\n".encode("utf-16"))
    press(page, "Review", "Move 8 was a mistake")
    expect(button(page, "You played")).to_contain_text("Deal")
    expect(page.get_by_text("It passes over K♥")).to_be_visible()
    press(page, "Better", "Next")
    expect(page.locator(".step-words b")).to_have_text("A♥ up")
    press(page, "Play on from here")
    expect(page.locator(".money")).to_contain_text("assisted")
    assert saved_moves(page) == ["QS>F", *["deal"] * 6, "KH>F"]
    visit(page, f"review?{UNLUCKY_GAME}")
    expect(button(page, "Move 7 lost the game")).to_contain_text("Bad luck")
    page.get_by_role("slider").press("End")
    expect(page.locator(".step-words b")).to_have_text("The end, 9 moves in")


def test_a_win_is_stepped_through_and_a_loss_has_a_certificate_that_checks(open_app, tmp_path):
    page = open_app("solve")
    page.get_by_label("Paste or file").check()
    page.get_by_label("The cards", exact=True).fill(str(canfield.deal(seed=2)))
    press(page, "Solve", "Next", "To the end")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Can be won")
    expect(page.locator(".step-words")).to_have_text("Won52 up, +$450")

    visit(page, "solve?rules=solvitaire&seed=5")
    expect(page.get_by_text("The certificate holds")).to_be_visible()
    press(page, "Look for the best payout")
    lost = canfield.deal(seed=5, rules="solvitaire")
    cards = solve(lost, best=True).foundation_cards
    expect(page.get_by_text(f"The best play puts up {cards} cards")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Download the certificate")
    finding, content = check(download.value.path()), download.value.path().read_bytes()
    assert (finding.holds, finding.state, finding.at_most) == (True, lost, cards)

    visit(page, "solve")
    for file, words in [
        (content, "It claims that this position is unwinnable, and no play puts up more"),
        (content[:-9], "The certificate does not hold"),
        (b"<script>alert(1)</script>", "it is not a cardproof certificate"),
    ]:
        upload(page, "The certificate's file", file)
        expect(page.get_by_text(words)).to_be_visible()


def test_a_deal_is_picked_card_by_card_through_a_reload(open_app):
    page, start = open_app("solve"), canfield.deal(seed=2)
    press(page, "Pick the cards")
    cards = [*face_up(start), *start.reserve[-2::-1], *start.stock[:0:-1]]
    pick(page, *cards[:8])
    page.reload()
    expect(page.locator(".picker .greyed")).to_have_count(8)
    page.locator(".picker button").first.focus()
    for card in cards[8:]:
        page.keyboard.type(str(card).lower().replace("t", "10") + " ")
        settle(page)
    press(page, "Play it")
    expect(page.locator(".money")).to_contain_text("assisted")
    position = json.loads(stored(page, "canfield"))["unfinished"][-1]["position"]
    assert canfield.loads(json.dumps(position)) == start


def test_the_adviser_takes_a_whole_game_and_looks_back_on_it(open_app):
    page, state = open_app("advise", **PHONE), canfield.deal(seed=5, rules="casino")
    page.get_by_label("Game", exact=True).select_option(label="Casino Canfield")
    press(page, "Start a fresh deal")
    assert "rules=rules%3Dcasino" in page.url
    pick(page, *face_up(state))
    view, played = View.of(state), []
    while moves := advise(view).moves:
        before = view
        for move in moves:
            state = state.apply(move)
            view, played = view.follow(move, state), [*played, move]
        if shown := before.unseen - view.unseen:
            pick(page, *shown)
        else:
            press(page, "I have played that")
    press(page, "End the game")
    assert list(advised_record(page).moves) == played
    page.reload()
    pick(page, *state.reserve[-2:0:-1])
    expect(page.get_by_text("It could not have been won")).to_be_visible()
    press(page, "Review my moves")
    expect(page.get_by_text("you made no clear mistake")).to_be_visible()


def test_the_adviser_takes_own_moves_slips_part_of_its_advice_and_a_game_under_way(open_app):
    page = open_app("advise")
    page.get_by_label("Game", exact=True).select_option(label="Canfield, draw one")
    page.get_by_text("Paste or open a position").click()
    position = "Base: JD\nTableau: 9H JH KH AH\nReserve: ?? x12 2C\nStock: ?? x34"
    page.get_by_label("The position", exact=True).fill(position)
    press(page, "Advise", "Only this far: step 1", "Stock")
    pick(page, Card("9H"))
    expect(page.get_by_text("9♥ was already seen in pile 1.")).to_be_visible()
    press(page, "The earlier one was a slip")
    pick(page, Card("9D"), Card("9H"))
    record = advised_record(page)
    assert list(map(str, record.moves)) == ["JH>F", "deal"]
    assert (record.view.tableau[0], record.view.waste) == ((Card("9D"),), (Card("9H"),))
    press(page, "Undo", "Moves")
    expect(page.get_by_role("dialog")).to_contain_text("J♥ up. Deal.")

    visit(page, "advise")
    press(page, "Join a game under way")
    for cards in "JD", "QD", "9H 8S", "", "KH", "AH":
        pick(page, *map(Card, cards.split()))
        press(page, *[] if cards == "JD" else ["That is all" if cards else "It is empty"])
    press(page, "12")
    pick(page, Card("2C"))
    press(page, "10")
    pick(page, Card("3C"))
    press(page, "That is all")
    expect(button(page, "Waste")).to_have_accessible_name("Waste: 10 cards, 3♣ on top")
    assert len(advise_store.decode(stored(page, "advise").encode())) == 2


def test_burts_game_has_the_engines_odds_and_count_and_survives_a_reload(open_app):
    page = open_app("burt", **PHONE)
    page.get_by_label("Your bet").fill("20,000")
    press(page, "Bet")
    expect(page.get_by_role("alert")).to_contain_text("Cannot bet $20,000")
    page.get_by_label("Your bet").fill("$500")
    outlast_a_double_tap(page)
    press(page, "Bet")
    page.get_by_label("Show the odds").check()
    page.get_by_label("Practise the running count").check()
    page.reload()

    def view():
        return burt_store.decode(stored(page, "burt").encode()).unfinished[-1].table.view()

    expect(page.get_by_role("row", name="Draw")).to_contain_text(
        f"{float(view().advice().draw.win):.1%}"
    )
    press(page, "Stand", "Use the advised bet", "Check")
    assert view().phase is burt.Phase.BET and view().last_hand.stake == 500
    expect(page.get_by_label("Your bet")).to_have_value(str(view().bet_advice().amount))
    assert int(page.get_by_label("Your count").inner_text()) == running_count(view().unseen).running
    page.get_by_text("The rules").click()
    press(page, "Give up this game")
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    expect(page.get_by_text("You have won 0 of 1 game.")).to_be_visible()
