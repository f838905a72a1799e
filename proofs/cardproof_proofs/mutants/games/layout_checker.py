"""Bugs planted in the proved checker's layout game. Each must fail a proof."""

from functools import partial

from cardproof_proofs.mutants import Game, Mutant

_MODULES = ("closure", "knots", "layout_game", "layout_moves", "lookahead", "lookup")


def _bug(module: str, theorem: str, name: str, old: str, new: str) -> Mutant:
    return Mutant(name, f"checker/pairs/proved/{module}.py", old, new, f"loss.{theorem}")


_placed = partial(_bug, "layout_moves", "the_checker_matches_each_placing")
_chained = partial(_bug, "layout_moves", "the_checker_finds_the_real_chain")
_raised = partial(_bug, "layout_moves", "the_checker_matches_each_rise")
_knots = partial(_bug, "knots", "the_checker_finds_only_knots")
_knotted = partial(_bug, "closure", "a_closed_record_follows_the_next_move")
_stripped = partial(_bug, "layout_game", "a_question_stands_for_what_its_record_does")
_asked = partial(_bug, "lookahead", "a_hopeless_record_is_tracked_in_the_next_set")

GAME = Game(
    name="layout checker",
    proved_files=tuple(f"checker/pairs/proved/{module}.py" for module in _MODULES),
    tests=(),
    theorems=("loss.no_play_beats_an_accepted_certificate",),
    mutants=(
        _placed("no run moves", "not (start.moves_runs or (", "not (False or ("),
        _placed("no part goes into a space", "return start.tableau_to_space or ", "return "),
        _placed("no part goes on a pile at hand", " or start.free != 0 or ", " or "),
        _placed("three piles are the most", "size(here.bottoms) < 4", "size(here.bottoms) < 3"),
        _placed("every top is in the card's pile", "here.across, card)", "here.across, tops)"),
        _chained("one parent is never built on", "tops & fits & ~PAIRS", "0"),
        _chained("a chain takes only first twins", "lowest(fits & ", "lowest(fits & PAIRS & "),
        _chained("a chain has one link", "longer, card, link, tops)", "longer, card, last, tops)"),
        _chained("a link never lies across", "laid_across(here.across, last, link)", "here.across"),
        _bug(
            "layout_game",
            "the_checker_finds_the_real_chain",
            "a card always lies across",
            "across if parent == parents(card) else across",
            "across",
        ),
        _bug(
            "layout_game",
            "a_card_carries_only_its_own_pile",
            "a bottom lies on a card",
            "built & (children(cards)",
            "(children(cards)",
        ),
        _raised("a twin never goes up instead", "if twins(card & start.free) &", "if 0 & card &"),
        _raised("earlier cards keep their names", "pairs_of(here.tableau & before)", "0"),
        _raised("earlier cards stay at hand", "founded | before | card", "founded | card"),
        _raised("a bottom keeps its name", "renamed(here.bottoms, pairs)", "here.bottoms"),
        _bug(
            "layout_game",
            "the_checker_matches_each_rise",
            "a child does not notice new names",
            "pairs ^ children(pairs)",
            "pairs",
        ),
        _bug(
            "lookup",
            "a_result_leads_to_a_closed_record",
            "a safe card's twin stays a bottom",
            "bottoms & ~twin",
            "bottoms",
        ),
        _knots("one free twin blocks", "above(_by_both_names(cards, unnamed))", "above(cards)"),
        _knots("a free twin is blocked by one name", "_by_both_names(blocked, unnamed)", "blocked"),
        _knots("any card ties the one under it", "under(cards & built,", "under(built,"),
        _knots(
            "one round finds a knot",
            "_knot(cards & ~loose, built, across, unnamed)",
            "cards & ~loose",
        ),
        _knotted("free twins have names in a knot", "(here, start.free)", "(here, 0)"),
        _knotted("a knot holds where tops move", " or start.moves_tops", ""),
        _knotted("a knot bounds a payout", " or start.at_most != 51", ""),
        _stripped("a covered card goes back", " & ~under(built, across)", ""),
        _stripped("a dealt card goes back", "built & start.free", "built"),
        _stripped("a bottom goes back", "idle = built &", "idle = tableau &"),
        _asked(
            "named twins swap", "(tableau, start.free & ~here.founded)", "(tableau, start.free)"
        ),
        _asked(
            "a question keeps its crossings", "renamed_across(here.across, pairs)", "here.across"
        ),
        _asked("twins ask about a layout", " or (has_no_layout and not start.forgets_layout)", ""),
    ),
)
