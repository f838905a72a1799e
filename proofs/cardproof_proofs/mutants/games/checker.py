"""Bugs planted in the proved checker. Each must fail a proof."""

from functools import partial

from cardproof_proofs.mutants import Game, Mutant

_MODULES = (
    "card_sets",
    "closure",
    "digging",
    "knots",
    "lookahead",
    "lookup",
    "twin_game",
    "twin_moves",
)


def _bug(module: str, theorem: str, name: str, old: str, new: str) -> Mutant:
    return Mutant(name, f"checker/pairs/proved/{module}.py", old, new, f"loss.{theorem}")


_slots = partial(_bug, "closure", "every_slot_is_checked")
_closed = partial(_bug, "closure", "a_closed_record_follows_the_next_move")
_matched = partial(_bug, "twin_moves", "the_checker_matches_each_move")
_settled = partial(_bug, "lookup", "a_result_leads_to_a_closed_record")
_lookup = partial(_bug, "lookup", "a_present_position_has_a_closed_stand_in")
_won = partial(_bug, "twin_game", "a_record_of_a_better_position_is_won")
_moves = partial(_bug, "twin_game", "each_move_is_a_move_of_the_layout_game")
_stuck = partial(_bug, "twin_game", "a_closed_record_follows_the_next_move")
_reach = partial(_bug, "twin_game", "reach_is_the_stock_closure")
_chains = partial(_bug, "twin_game", "one_chain_is_enough")
_safe = partial(_bug, "twin_game", "a_safe_card_of_the_checker_is_really_safe")
_sets = partial(_bug, "closure", "no_play_beats_an_accepted_certificate")
_asked = partial(_bug, "lookahead", "a_hopeless_record_is_tracked_in_the_next_set")
_question = partial(_bug, "lookahead", "a_question_covers_what_its_record_does")
_sweep = partial(_bug, "digging", "digging_drops_no_win")
_playable = partial(_bug, "digging", "a_card_that_is_played_is_playable")

GAME = Game(
    name="checker",
    proved_files=tuple(f"checker/pairs/proved/{module}.py" for module in _MODULES),
    tests=(),
    theorems=("loss.no_play_beats_an_accepted_certificate",),
    mutants=(
        _sets(
            "it stops after the first slots",
            "_are_closed(start, known, 0, known.slots)",
            "_are_closed(start, known, 0, 16384 if known.slots > 16384 else known.slots)",
        ),
        _slots("a slot is skipped", "known, middle, high)", "known, middle + 1, high)"),
        _slots("one half is enough", "low, middle) and _are", "low, middle) or _are"),
        _bug(
            "closure",
            "no_play_beats_an_accepted_certificate",
            "the start need not be there",
            "return leads_in(start, known, here, 0) and _sets",
            "return _sets",
        ),
        _closed("bottoms never move", "(top | movers) & ~stuck", "top & ~stuck"),
        _closed(
            "a free twin cannot stand in",
            "rising & (top | placed)",
            "rising & (top | here.tableau)",
        ),
        _closed("the talon's first card is skipped", "places, 0)", "places, 1)"),
        _closed("a talon card that only rises is skipped", "(card & rising or ", "("),
        _stuck("no card is placed by a chain", "bottoms) | at_hand)", "bottoms))"),
        _stuck("no chain makes a space", " or joining(start, tableau, bottoms) & at_hand", ""),
        _closed("a talon move keeps the waste", "here.across, place)", "here.across, here.waste)"),
        _matched(
            "no chain joins piles",
            "(wanted | joining(start, here.tableau, here.bottoms))",
            "wanted",
        ),
        _matched("only one chain is tried", "up, pairs & ~lowest(pairs))", "up, 0)"),
        _matched("free twins keep their names", "pairs_of(here.tableau & before))", "0)"),
        _settled("a safe card's twin stays", "tableau & ~(safe | twin)", "tableau & ~safe"),
        _settled(
            "bottoms outlast the reserve",
            "start.autofill and start.reserve & ~(tableau | founded)",
            "start.autofill",
        ),
        _lookup("reach forgives a card", "if not missing:", "if not missing >> 1:"),
        _lookup("other bottoms will do", "known.bottoms(slot) == here.bottoms", "True"),
        _won(
            "a win ignores the hand",
            "size(risen(founded, in_hand(start, tableau, founded)))",
            "size(founded)",
        ),
        _won("one card too many is allowed", "> start.at_most", "> start.at_most + 1"),
        _won("an empty reserve bounds a payout", "reserve and start.at_most == 51:", "reserve:"),
        _bug(
            "twin_game",
            "counting_allows_what_bottoms_do",
            "three piles are the most",
            "tableau)) < 4",
            "tableau)) < 3",
        ),
        _moves(
            "nothing is built on a base card",
            "ALL if start.build_on_base else ALL & ~BASES",
            "ALL & ~BASES",
        ),
        _reach("the last card is out of reach", " | first(cards) & ~first(cards - 1)", ""),
        _reach("no redeal", "places |= _in_step(start, 0)", "places |= 0"),
        _chains("a chain takes only first twins", " | both_twins(pairs & ~hand) & hand", ""),
        _safe("one child up makes a card safe", "gone & gone >> 26", "pairs_of(gone)"),
        _safe("a base card is always safe", "BASES & ~buildable(start)\n", "BASES\n"),
        _safe(
            "a talon card can be safe",
            "(tableau | top | start.free)",
            "(tableau | top | start.free | start.dealt)",
        ),
        _safe("a child need not be next to go up", "waiting = rising & ~", "waiting = ALL & ~"),
        _safe("a child may lie on a safe card", "~(tableau | start.free)", "~start.free"),
        _safe("a free child is never placed", "~(tableau | start.free)", "~tableau"),
        _safe(
            "a child's children do not matter",
            "gone |= waiting & _unwanted(start, founded | waiting & _unwanted(start, founded))",
            "gone |= waiting",
        ),
        _safe("a grandchild is always spare", "waiting & _unwanted(start, founded))", "waiting)"),
        _sets("later sets need not be closed", "not start.looks_ahead or _sets", "True or _sets"),
        _sets("a ninth set is not checked", "most <= 0 or not _are", "most > 0 and not _are"),
        _sets(
            "the first set stands in for the next",
            "start.coarser, known.coarser, most",
            "start, known, most",
        ),
        _asked("the last set looks ahead", "if not start.looks_ahead:", "if False:"),
        _asked("a set answers its own questions", "start.coarser, known.coarser", "start, known"),
        _asked("a later set deals more", "start.dealt_size > most_dealt or ", ""),
        _asked("a question's waste is spent", "here.waste if here.waste < left else left", "left"),
        _asked(
            "a question has no bottoms",
            "here.bottoms if start.autofill and",
            "here.bottoms if False and",
        ),
        _question(
            "dealt cards go back to the hand", "idle = tableau & start.free & ", "idle = tableau & "
        ),
        _question(
            "a twin takes the name of one that is up",
            "start.free & ~(founded | bottoms)",
            "start.free & ~bottoms",
        ),
        _chains("a chain runs one card too far", "pair)) & ~with_room", "pair))"),
        _bug(
            "card_sets",
            "a_card_that_is_played_is_playable",
            "a card blocks itself",
            "cards | successors(cards))\n",
            "cards) | cards\n",
        ),
        _sweep("digging with redeals", " or start.redeals or", " or"),
        _sweep("digging bounds a payout", " or start.at_most != 51", ""),
        _bug(
            "digging",
            "each_move_is_a_step_of_digging",
            "the stock is never dealt",
            "if stock >= start.dealt_size:",
            "if stock >= start.dealt_size or stock >= 0:",
        ),
        _sweep(
            "no stock card is unsure", "hidden, talon & ~start.talon_before(stock)):", "hidden, 0):"
        ),
        _playable("four piles are too many", "return piles <= 4", "return piles < 4"),
        _playable("no second parent", "needed | both_twins(parent)", "ALL"),
        _closed(
            "no part of a pile moves",
            "forgets_layout else here.tableau",
            "forgets_layout else here.bottoms",
        ),
        _lookup("another layout will do", "known.across(slot) == here.across", "True"),
        _slots("a loop", "    if high - low > 1:", "    while high - low > 1:"),
    ),
)
