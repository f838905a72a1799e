"""Two free twins may swap names until one of them goes up."""

from cardproof_proofs.logic.tactics import TupleDefinition
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.layout_game import Layout
from cardproof_proofs.loss.sets import PAIRS


def unnamed_pairs(free: Word, founded: Word) -> Word:
    unnamed = free & ~founded
    return unnamed & code.twins(unnamed) & PAIRS


@TupleDefinition
def swapped(layout: Layout, pairs: Word) -> Layout:
    """The same piles, once the twins of some pairs have swapped names."""
    tableau, bottoms = code.renamed(layout.tableau, pairs), code.renamed(layout.bottoms, pairs)
    across = code.renamed_across(layout.across, pairs)
    return Layout(tableau, layout.founded, bottoms, across & tableau & ~bottoms)
