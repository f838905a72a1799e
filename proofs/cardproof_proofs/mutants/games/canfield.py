"""Bugs planted in Canfield."""

from functools import partial

from cardproof_proofs.mutants import Game, Mutant

_TRANSITION = "canfield/transition.py"
_EXAMPLES, _MACHINES = "tests/canfield", "tests/machines"
_STOCK = "the_engine_turns_the_stock_as_specified"

_CACHED_REDEAL = """\
_REDEALT: dict[Parts, Parts | Refusal] = {}


def _redeal(rules: Rules, layout: Parts) -> Parts | Refusal:
    try:
        return _REDEALT.setdefault(layout, _turn_over(rules, layout))
    except TypeError:
        return _turn_over(rules, layout)


def _turn_over(rules: Rules, layout: Parts) -> Parts | Refusal:
"""


def _bug(
    file: str, try_first: str, name: str, old: str, new: str, *also: tuple[str, str]
) -> Mutant:
    return Mutant(name, file, old, new, try_first, also)


_opening = partial(_bug, _TRANSITION, "the_engine_lays_out_the_spec_deal")
_stock = partial(_bug, _TRANSITION, _STOCK)
_foundation = partial(_bug, _TRANSITION, "the_engine_builds_foundations_as_specified")
_tableau = partial(_bug, _TRANSITION, "the_engine_builds_the_tableau_as_specified")
_row = partial(_bug, _TRANSITION, "the_engine_makes_a_row_of_deals_as_specified")
_ranks = partial(_bug, _TRANSITION, "the_engine_ranks_as_specified")
_money = partial(_bug, _TRANSITION, "the_engine_pays_as_specified")
_in_view = partial(_bug, _TRANSITION, "legal_moves_overlooks_no_card")
_state = partial(_bug, "canfield/state.py")
_validation = partial(_bug, "canfield/validation.py", _EXAMPLES)

GAME = Game(
    name="canfield",
    proved_files=(_TRANSITION,),
    tests=(_EXAMPLES, _MACHINES),
    mutants=(
        _opening("the reserve is always 13", "= pack[: rules.reserve_size],", "= pack[:13],"),
        _opening("the stock is laid upside down", "piles :][::-1]", "piles :]"),
        _opening("the base is always the ace", "Layout(first.rank,", "Layout(1,"),
        _opening("the base card goes to clubs", "first.suit, (first,)", "0, (first,)"),
        _opening("four piles are always dealt", "range(rules.piles)", "range(4)"),
        _opening(
            "a fixed base's suits are crossed", "(rest[1],), (rest[2],)", "(rest[2],), (rest[1],)"
        ),
        _opening("a fixed base's cards are dealt again", "rest[base_cards(rules) :]", "rest[1:]"),
        _opening("a game opens on its second pass", "(), 0)", "(), 1)"),
        _ranks("the stock's size forgets the piles", "- rules.piles", "- 4"),
        _stock("a deal keeps the cards' order", "stock[left:][::-1]", "stock[left:]"),
        _stock("a deal always turns three", "draw = rules.draw", "draw = 3"),
        _stock("a short deal is refused", "if left + draw <= 0:", "if left < 0:"),
        _stock("an empty stock is dealt", "if left + draw <= 0:", "if left + draw < 0:"),
        _row("a row of deals runs past the stock", "if left + draw <= 0:", "if not stock:"),
        _row("a row of deals is one deal", "deals * draw", "draw"),
        _stock("one redeal too many", "redeals >= rules.passes", "redeals > rules.passes"),
        _stock("only a single pass runs out", "redeals >= rules.passes", "rules.passes == 1"),
        _stock("redeals are not counted", "(), redeals\n", "(), 0\n"),
        _stock("a deal forgets the redeals", "[::-1], redeals\n", "[::-1], 0\n"),
        _foundation("a move forgets the redeals", "redeals\n\n\ndef _take", "0\n\n\ndef _take"),
        _stock("a redeal is reversed", "waste[::-1], ()", "waste, ()"),
        _stock("a single pass is redealt", "if rules.passes is not None:", "if False:"),
        _stock("a redeal drops the last card", "    if stock:", "    if len(stock) > 1:"),
        _stock("an empty waste is redealt", "if not waste:", "if False:"),
        _ranks("foundations do not wrap", "(rank - base) % 13", "rank - base"),
        _foundation("foundations start at the ace", "height(card.rank, base)", "card.rank - 1"),
        _foundation("a foundation skips ranks", "!= len(foundation)", "< len(foundation)"),
        _foundation("a covered card goes up", "pile[-1] != card", "card not in pile[-2:]"),
        _foundation("a played card stays in the waste", "waste = waste[:-1]", "pass"),
        _foundation(
            "the reserve's bottom is in play", "card in reserve[-1:]", "card in reserve[:1]"
        ),
        _foundation("the whole waste is in play", "card in waste[-1:]", "card in waste"),
        _foundation("spaces always fill", "not rest and rules.autofill and", "not rest and"),
        _foundation("spaces never fill", "rules.autofill and reserve", "False"),
        _foundation(
            "a space fills from the reserve's bottom",
            "rest, reserve = reserve[-1:], reserve[:-1]",
            "rest, reserve = reserve[:1], reserve[1:]",
        ),
        _foundation(
            "the fourth pile is forgotten", "for pile in tableau:", "for pile in tableau[:3]:"
        ),
        _foundation("a refusal names the wrong rule", "Refusal.COVERED", "Refusal.OUT_OF_REACH"),
        _ranks("the same colour is allowed", "card.is_red != under.is_red", "True"),
        _ranks(
            "the tableau does not wrap",
            "height(under.rank, card.rank) == 1",
            "under.rank == card.rank + 1",
        ),
        _ranks("the tableau builds up", "(under.rank, card.rank)", "(card.rank, under.rank)"),
        _ranks("a base card is always built on", "rules.build_on_base or", "True or"),
        _ranks("the ace is taken for the base", "under.rank != base", "under.rank != 1"),
        _ranks("in suit means in colour", "card.suit == under.suit", "card.is_red == under.is_red"),
        _ranks(
            "any suit means another suit",
            '(rules.build == "any")',
            '(rules.build == "any") & (card.suit != under.suit)',
        ),
        _ranks("alternate colours are always allowed", '(rules.build == "alternate") & ', ""),
        _tableau("a missing pile is played to", "target >= len(tableau)", "target >= 4"),
        _tableau("the last pile is refused", "target >= len(tableau)", "target >= 3"),
        _tableau("a partial run moves", '"pile" or len(run) > 1', '"pile"'),
        _tableau("a top card moves under `pile`", 'rules.groups == "pile" or ', ""),
        _tableau("a whole pile cannot move", "if rest and rules.groups", "if rules.groups"),
        _tableau("a space takes any tableau card", "if not rules.tableau_to_space:", "if False:"),
        _tableau("a whole pile moves to a space", "if not rest:", "if False:"),
        _tableau("a run lands upside down", "pile + run)", "pile + run[::-1])"),
        _tableau(
            "a card is built on a pile's bottom",
            "-1]):\n            return Refusal.DOES",
            "0]):\n            return Refusal.DOES",
        ),
        _tableau(
            "a pile stops at 13 cards",
            "]\n        if pile and not",
            "]\n        if len(pile) == 13 or pile and not",
        ),
        _tableau("take-back is always allowed", "rules.take_back and target", "target"),
        _tableau("take-back takes a base card", "foundation[1:][-1:]", "foundation[-1:]"),
        _tableau("take-back takes a covered card", "foundation[1:][-1:]", "foundation[1:]"),
        _tableau(
            "take-back leaves the card up", "card.suit, foundation[:-1]", "card.suit, foundation"
        ),
        _tableau(
            "take-back cannot enter a space",
            "OUT_OF_REACH\n    if pile and not",
            "OUT_OF_REACH\n    if not pile or not",
        ),
        _in_view("take-back is not listed", "layout.foundations if rules.take_back else ()", "()"),
        _money("a win pays 260", "PAY_FOR_WIN: Final = 500", "PAY_FOR_WIN: Final = 260"),
        _money("the pack costs 52", "PACK_PRICE: Final = 50", "PACK_PRICE: Final = 52"),
        _money("the base card is not paid", "* foundation_cards", "* (foundation_cards - 1)"),
        _money("51 cards win", "founded(layout) == PACK_SIZE", "founded(layout) >= PACK_SIZE - 1"),
        _in_view("legal_moves omits the reserve", "return layout.reserve[-1:], ", "return "),
        _in_view("legal_moves lists a move twice", "*layout.tableau,", "*layout.tableau * 2,"),
        _stock(
            "a cache forgets the rules, and swallows an error",
            "def _redeal(rules: Rules, layout: Parts) -> Parts | Refusal:\n",
            _CACHED_REDEAL,
        ),
        _tableau(
            "`is` on a rank",
            "        if pile and not",
            "        if not pile and card.rank is base and len(reserve) == 13:\n"
            "            return Refusal.DOES_NOT_STACK\n"
            "        if pile and not",
        ),
        _tableau(
            "the rules are compared with a preset",
            "    if target == source:",
            '    if rules == PRESETS["pysol"] and len(run) > 13:\n'
            "        return Refusal.PART_OF_PILE\n"
            "    if target == source:",
            ("rules import Rules", "rules import PRESETS, Rules"),
        ),
        _stock(
            "a pile is read as only its stand-in can be", "if not waste:", "if waste.length < 1:"
        ),
        _stock(
            "a pile is compared with a tuple", "if not waste:", "if not waste or waste == (1,):"
        ),
        _foundation("the tableau becomes a list", "return tuple(changed)", "return changed"),
        _opening("the base becomes a plain int", "Layout(first.rank,", "Layout(first.rank + 0,"),
        _stock("a layout loses a field", "(), redeals\n", "()\n"),
        _money("a win is reported as 1", "founded(layout) == PACK_SIZE", "founded(layout) // 52"),
        _bug(
            "canfield/rules.py",
            _STOCK,
            "a rule gains a value that no proof explores",
            "in (1, 2, 3)",
            "in (1, 2, 3, 4)",
        ),
        _bug(
            "canfield/rules.py",
            _STOCK,
            "a reserve of 16 is allowed",
            "range(4, 16)",
            "range(4, 17)",
        ),
        _bug(
            "canfield/moves.py",
            _STOCK,
            "a move may name pile -1",
            "0 <= self.pile",
            "-1 <= self.pile",
        ),
        _state(_MACHINES, "legal_moves omits redeals", "    yield REDEAL\n", ""),
        _state(_EXAMPLES, "stuck does not deal", "            if moves:", "            if False:"),
        _state(_EXAMPLES, "a won game is stuck", "return not self.is_won", "return True"),
        _validation("a broken run is a valid pile", "if not stacks(", "if False and stacks("),
        _validation("a reserve of 14 is valid", "most := rules.reserve_size", "most := 15"),
        _validation(
            "a pass too many is valid", "redeals >= rules.passes", "redeals > rules.passes"
        ),
        _validation("a fixed base may be missing", " or not foundation)", ")"),
        _state(
            _EXAMPLES,
            "a line's last deals are dropped",
            "if deals and isinstance(parts, tuple) else",
            "if False else",
        ),
        _bug("cards.py", _STOCK, "spades are red", "suit % 2 == 1", "suit >= 2"),
        _bug("canfield/deals.py", _EXAMPLES, "a seed's piles are reversed", "[4:0:-1]", "[1:5]"),
        _bug("canfield/rules.py", _EXAMPLES, "a preset redeals", "draw=1, passes=1)", "draw=1)"),
    ),
)
