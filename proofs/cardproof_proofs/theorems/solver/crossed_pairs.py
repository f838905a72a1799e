"""One bit for each pair is enough to say which card lies on which."""

from collections.abc import Iterator

from cardproof_proofs.logic.claims import Claim, false_claim, theorem
from cardproof_proofs.theorems.solver.models.layouts import PAIRS, Layout, any_layout, cards_of
from cardproof_proofs.theorems.solver.models.numbering import BUILDABLE, CARDS
from cardproof_proofs.theorems.solver.models.source import games
from cardproof_proofs.theorems.solver.models.words import Word
from cardproof_spec.logic import And, Either, Implies

_LAYOUT = any_layout()
_SOME = Word.unknown("cards", len(CARDS))
_SWAPPED = Word.unknown("swapped", len(PAIRS))


@theorem
def covered_finds_the_cards_underneath() -> Claim:
    """In any layout, `covered` gives the cards on which any set of built cards lies."""
    return Claim(
        given=[_LAYOUT.is_valid, _SOME.lies_in(_LAYOUT.built)],
        then=games.covered(_SOME, _LAYOUT.crossed) == _LAYOUT.under(_SOME),
    )


@theorem
def linked_records_a_build() -> Iterator[Claim]:
    """Once any card is built on a top that it fits, `linked` gives the layout's crossed pairs."""
    for pair in PAIRS:
        goals = {}
        for card in cards_of(pair):
            for under in cards_of(pair + 1):
                one = 1 << card
                after = Layout(
                    _LAYOUT.tableau | one,
                    _LAYOUT.bottoms & ~one,
                    _LAYOUT.on_second | one if under >= 26 else _LAYOUT.on_second & ~one,
                )
                goals[f"{card} on {under}"] = Implies(
                    (_LAYOUT.tops & BUILDABLE).has(under),
                    games.linked(_LAYOUT.crossed, one, 1 << under) == after.crossed,
                )
        yield Claim(case=f"pair {pair}", given=[_LAYOUT.is_valid], then=And(*goals.values()))


@theorem
def renamed_swaps_twins() -> Claim:
    """`renamed` swaps the twins of the given pairs, and of no others."""
    swapped = {
        card: Either(_SWAPPED.has(card % 26), _SOME.has((card + 26) % 52), _SOME.has(card))
        for card in CARDS
    }
    return Claim(then=games.renamed(_SOME, _SWAPPED) == Word.of_bits(swapped))


@theorem
def renaming_twins_keeps_the_layout() -> Claim:
    """Twins swap names in place if their pair and the pair built on it change their crossing."""
    return _keeps_the_layout(_SWAPPED ^ games.children(_SWAPPED))


@false_claim
def renaming_twins_crosses_only_their_pair() -> Claim:
    """Twins swap names in place if their own pair alone changes its crossing."""
    return _keeps_the_layout(_SWAPPED)


def _keeps_the_layout(changed: Word) -> Claim:
    crossed = Word.unknown("crossed", len(PAIRS))
    return Claim(
        then=games.covered(games.renamed(_SOME, _SWAPPED), crossed ^ changed)
        == games.renamed(games.covered(_SOME, crossed), _SWAPPED)
    )
