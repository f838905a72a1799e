"""Text with the game's words in it is followed, or agrees, or draws a message."""

import warnings
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError, canfield, testing
from cardproof.canfield.formats import read_piles
from cardproof.canfield.formats.piles import view_of
from cardproof.display.canfield.boards import deal_file
from support.rule_sets import family_rules

pytestmark = pytest.mark.filterwarnings("error")

START = canfield.deal(seed=1, rules="rainfall")
DEALT = START.apply("deal").apply("deal")
R, B, T, S = (
    " ".join(map(str, cards))
    for cards in (START.reserve, ["JD"], sum(START.tableau, ()), START.stock[::-1])
)
PACK = f"{R} {B} {T} {S}"


def back(cards):
    return " ".join(reversed(cards.split()))


def board(reserve=R, stock=S):
    return f"Reserve: {reserve}\nBase: {B}\nTableau: {T}\nStock: {stock}\n"


def read(text):
    return canfield.loads(text, rules="rainfall")


def cases(*values):
    return pytest.mark.parametrize("text", values, ids=lambda text: text[:30] + text[-20:])


@cases(
    *(
        f"{title}\n{board(back(R))}"
        for title in (
            "# top card on the left",
            "The first card of each pile is the top",
            "Reserve top first, stock in the order it is turned",
            "Top first for the reserve",
            "// face-up card first",
        )
    ),
    board(back(R)) + "All piles are listed top first",
    board(back(R)) + "Note: the reserve is top first",
    board(back(R)).replace("Reserve:", "## Reserve (top to bottom)\n"),
    board(back(R)).replace("\nBase", "\n(top first)\nBase"),
    board(stock=f"{back(S)}  # last card is the top"),
    f"Reserve top first\n{back(R)} {B} {T} {S}",
    f"{S}\n{T}\n{B}\n{R}",
    f"Stock: {R}\nStarter: {B}\nColumns: {T}\nTalon: {S}",
    f"Demon: {R}\nBase: {B}\nCascades: {T}\nDeck: {S}",
    f"Deck: {PACK}",
    f'# Tuesday\n[\n"{PACK}"\n]',
    f"My game of Rainfall, 3 passes, draw 1\n{PACK}\nGood luck",
    f"52 cards, in dealing order\n{PACK}",
    f"52 cards, top card first\n{PACK}",
    board(f"{R}  # 13 cards, 2C on top"),
    board().replace("Reserve", "Reserve (face up)").replace("Stock", "Stock (34 face down)"),
)
def test_it_is_read_as_it_is_meant(text):
    assert read(text) == START


def test_the_articles_deck_and_a_talon_beside_a_stock_are_the_waste():
    waste, stock = " ".join(S.split()[:2]), " ".join(S.split()[2:])
    assert read(f"Stock: {R}\nBase: {B}\nPiles: {T}\nHand: {stock}\nDeck: {waste}") == DEALT
    assert read(f"{board(stock=stock)}Talon: {waste}") == DEALT


@cases(
    "2nd pass",
    "# Second time through",
    "Rainfall, pass two",
    "one redeal left",
    "Redeals remaining: 1",
    "1 redeal used",
    "Note: this is round 2 of 3",
    "**Pass:** 2",
    "Tuesday's game, pass no. 2",
)
def test_the_pass_is_read_wherever_it_stands(text):
    second = replace(DEALT, redeals=1)
    typed = "\n".join(line for line in str(DEALT).splitlines() if "Pass" not in line)
    for whole in f"{text}\n{typed}", f"{typed}\n{text}":
        assert read(whole).redeals == 1
    assert read(f"# {text}\n" + canfield.dumps(second).replace(',\n  "redeals": 1', "")) == second


@pytest.mark.parametrize(
    ("remark", "text", "how"),
    [
        ("Reserve reversed", board(), "the reserve is read bottom first"),
        ("# not top first", board(), "the reserve is read bottom first"),
        ("Read it top to bottom", board(), "the reserve is read bottom first"),
        ("# JS is on top", board(), "the reserve is read bottom first"),
        ("Top card first", f"{R}\n{B}\n{T}\n{S}", "the reserve is read bottom first"),
        ("# top first", canfield.dumps(START), "is read bottom first"),
        ("Note: all piles top first", str(START), "the reserve is read bottom first"),
        ("Every pile is bottom first", board(), "the stock is read top first"),
        ("# the reserve is played from the top", board(), "the reserve is read bottom first"),
        ("# reserve: newest on the left", board(), "the reserve is read bottom first"),
        ("# deck, bottom card first", PACK, "the stock is read top first"),
        ("# I lost this on the last pass", board(), "the redeals made are read as 0"),
        ("Club championship, round 2", board(), "the redeals made are read as 0"),
        ("1 pass left", board(), "the redeals made are read as 0"),
        ("2 redeals", board(), "the redeals made are read as 0"),
        ("Round 2", PACK, "the redeals made are read as 0"),
        ("# last pass", str(START), "the redeals made are read as 0"),
        ("# then JH>F", board(), "no move in this file is played"),
        ("# the reserve has 12 cards", board(), "13 are read in the reserve"),
        ("# base rank: queen", board(), "JD gives the base rank"),
        ("Waste: 8H 3C", PACK, "8H is not read as in the waste"),
        ("# base, piles, reserve, stock", PACK, "dealt to the reserve, foundations, tableau"),
        ("Chameleon", board(), "another game"),
        ("Draw three", board(), "another game"),
        ("Klondike deal", board(), "another game"),
        (f"{B} {T}", f"{R}\n{S}", "the rows' lengths suggest other piles"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_followed_draws_a_warning_with_its_line(remark, text, how):
    with pytest.warns(UserWarning, match=f"line 1.*{how}"):
        state = read(f"{remark}\n{text}")
    assert state == START or remark.startswith(B)


def test_a_limit_on_redeals_is_at_odds_with_unlimited_passes():
    with pytest.warns(UserWarning, match="'Redeals left: 0' is set aside"):
        canfield.loads(f"Redeals left: 0\n{board()}")


@cases(
    "Reserve: 2C + 12 hidden\nStock: 34",
    "Reserve: 12 face down, 2C face up\nStock: 34 unseen cards",
    "Reserve (13): 2C\nStock: ?",
    "Reserve: 2C xx x12\nStock: 34 x ??",
    "Reserve: 2C on top, 13 cards\nStock: unknown",
    "## Reserve\n2C\n## Stock\n34 cards left",
)
def test_unseen_cards_may_be_counted_or_left_out(text):
    piles = read_piles(f"Base: {B}\nTableau: {T}\n{text}", START.rules)
    assert view_of(piles, START.rules) == canfield.View.of(START)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (board(stock=S[:-3] + " (34 cards)"), "6H is missing"),
        (f"{board()}Hand: 6H", "write Reserve, Stock and Waste"),
        (f"Foundations: 3C 8H\nT1: 9H\nReserve: {R}", "add a line like Base rank"),
    ],
    ids=range(3),
)
def test_a_refusal_names_the_real_cause(text, cause):
    with warnings.catch_warnings(action="ignore"), pytest.raises(CardproofError, match=cause):
        read(text)


numbers = st.integers(0, 13)
piles = st.sampled_from(
    ["", "reserve", "the stock is", "Waste:", "deck", "hand", "all piles", "T1"]
)
claims = st.sampled_from(
    ["top first", "bottom first", "reversed", "top on the right", "from the bottom", "face up"]
) | st.builds("{} cards".format, numbers)
remarks = st.one_of(
    st.builds("{} {}".format, piles, claims),
    st.builds(
        str.format,
        st.sampled_from(["Pass {}", "round {}", "Redeals left: {}", "{} redeals made", "deal x{}"]),
        numbers,
    ),
    st.sampled_from(["last pass", "Storehouse", "## Stock", "base rank: 5", "7H is on top"]),
    piles,
)
positions = testing.deals(rules=family_rules) | testing.states(rules=family_rules)
printers = st.sampled_from([str, canfield.dumps, lambda it: "\n".join(deal_file("seed 1", it))])
wrappings = st.sampled_from(["{}", "# {}", "({})", "Note: {}", "## {}"])


@given(positions, printers, remarks, wrappings, st.booleans(), st.data())
def test_a_remark_never_changes_a_printed_board_in_silence(
    state, printed, remark, wrapping, has_own_line, data
):
    lines = printed(state).splitlines()
    at = data.draw(st.integers(0, len(lines)))
    if has_own_line or at == len(lines):
        lines.insert(at, wrapping.format(remark))
    else:
        lines[at] += "  " + wrapping.format(remark)
    with warnings.catch_warnings(record=True, action="always") as messages:
        try:
            found = canfield.loads("\n".join(lines), rules=state.rules)
        except CardproofError:
            return
    assert found == state or messages
