"""What titles and comments say. An order or a pass is followed, and all else is checked."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Final

from cardproof.canfield.formats.piles import Piles
from cardproof.canfield.formats.spellings import card_spelled, compiled
from cardproof.canfield.formats.typed.deal_grammar import Row, Token, base_rank_in, refuse
from cardproof.canfield.formats.typed.move_grammar import has_move
from cardproof.canfield.formats.typed.text import warn
from cardproof.canfield.formats.typed.vocabulary import ORDERS, PASSES, PILES, holds, number_in
from cardproof.canfield.rules import Rules
from cardproof.canfield.transition import PACK_SIZE
from cardproof.errors import quoted

_HEDGE: Final = r"\b (?: not | except | but | or ) \b | n't | \?"
_ALL_PILES: Final = r"\b (?: all | each | every ) \ (?: the \ )? (?: pile | list | row )"
_NO_CARDS_IN_PROSE: Final = ("??", "as", "As", "ah", "ad")


def puts_top_first(order: Token, pile: str) -> bool:
    return order.kind in ("top_first", "from_top") or (order.kind, pile) == ("as_dealt", "stock")


def kind_of(pile: str) -> str:
    return pile if pile in PILES and pile != "pile" else "tableau"


class Remarks:
    """`under` has each pile's names and cards, as the file lists them."""

    def __init__(
        self, rows: Sequence[Row], under: Mapping[str, list[Token]], rules: Rules, is_pack: bool
    ) -> None:
        self.rows = sorted(rows, key=lambda row: row.line.is_comment)
        self.under, self.rules, self.is_pack = under, rules, is_pack
        self._meanings = {it.text.lower(): it.kind for it in chain(*under.values())}

    def top_is_first(self, pile: str) -> bool | None:
        """A remark that names the pile counts for more than one that stands near it."""
        said = None
        for row in filter(_is_clear, self.rows):
            for named, order in self._orders(row):
                # Over a pack, or as "top to bottom" over columns, a title may mean something else.
                is_for_all = not self.is_pack and order.kind.startswith("top")
                near = [] if named else list(map(kind_of, self._near(row)))
                if pile in named or (not named and compiled(_ALL_PILES).search(row.line.text)):
                    return puts_top_first(order, pile)
                if near == [pile] or (pile in near and is_for_all):
                    said = puts_top_first(order, pile)
        return said

    def redeals(self) -> int:
        """The text counts for more than a comment."""
        made = (self._redeals(token) for row in self.rows for token in row.of(*PASSES))
        return next((count for count in made if count is not None), 0)

    def check(self, piles: Piles, top_first: Mapping[str, bool]) -> None:
        """Warn of the first that is at odds with the piles, which were read from those ends."""
        for row in self.rows:
            for how in chain(self._of_order(row, piles, top_first), self._of_the_rest(row, piles)):
                warn(f"line {row.line.number}: {quoted(row.line.text.strip())} is set aside; {how}")
                return

    def _of_order(self, row: Row, piles: Piles, top_first: Mapping[str, bool]) -> Iterator[str]:
        cards, seen = piles.cards(), _cards_in(row)
        read = {
            pile: f"the {pile} is read {'top' if is_top else 'bottom'} first"
            for pile, is_top in top_first.items()
            if len(cards[pile]) > 1
        }
        if read and not _is_clear(row):
            yield ", and ".join(read.values())
        is_beside = any(it.line == row.line.number for it in chain(*self.under.values()))
        meant = self._near(row) if is_beside else list(read)
        if self.is_pack and not self._has_a_row("reserve"):
            meant = ["stock"]  # the top of the pack
        for named, order in self._orders(row):
            for pile in read.keys() & (named or meant):
                if top_first[pile] != puts_top_first(order, pile):
                    yield read[pile]
        for mark in row.of("top", "face_up", "bottom") if seen else ():
            beside = [it for it in seen if it.start < mark.start][-1:] or seen
            card, end = card_spelled(beside[0].text), 0 if mark.kind == "bottom" else -1
            yield from (read[it] for it in read if card in cards[it] and card != cards[it][end])

    def _of_the_rest(self, row: Row, piles: Piles) -> Iterator[str]:
        cards, names = piles.cards(), list(dict.fromkeys(map(self._kind, row.of(*PILES))))
        text, passes = row.line.bare, row.of(*PASSES)
        made = f"the redeals made are read as {quoted(piles.redeals)}. Write one line like Pass 2"
        for token in (it for it in passes if self._redeals(it) != piles.redeals):
            if self._redeals(token) is not None and not row.line.is_comment:
                refuse(token, "the pass is given twice")
            yield made
        if not passes and holds(text, "other_pass"):
            yield made
        if (has_move(text) and len(row.tokens) > 1) or holds(text, "other_move"):
            yield "no move in this file is played"
        for card in (card_spelled(token.text) for token in _cards_in(row) if names):
            if not any(card in cards[name] for name in names):
                yield f"{card} is not read as in the {names[0]}"
        for size in row.of("size"):
            sizes = {name: len(cards[name]) for name in names or map(kind_of, self._near(row))}
            if number_in(size.text) not in (*sizes.values(), sum(sizes.values()), PACK_SIZE):
                yield ", and ".join(f"the {name} has {count}" for name, count in sizes.items())
        if (base := next(iter(cards["foundations"]), None)) is not None:
            ranks = map(base_rank_in, row.of("base_rank"))
            yield from (f"{base} gives the base rank" for rank in ranks if rank != base.rank)
        is_list = self.is_pack and len(names) > (2 if row.of("word") else 1) and not row.of(*ORDERS)
        if is_list and names != [name for name in self.under if name in names]:
            yield f"the cards are dealt to the {', '.join(self.under)}, in that order"

    def _redeals(self, token: Token) -> int | None:
        """None if it does not fit the rules. Over a pack, a round may be a tournament's."""
        number, passes = number_in(token.text), self.rules.passes or 0
        if token.kind == "redeals_left":
            return passes - 1 - number if number < passes else None
        if "round" in token.text.lower() and (self.is_pack or passes == 1) and number != 1:
            return None
        if token.kind == "pass_number" and not number:
            refuse(token, "passes are counted from 1")
        return number - (token.kind == "pass_number")

    def _orders(self, row: Row) -> Iterator[tuple[set[str], Token]]:
        """Each order, with the piles named before it, or after it. `Piles` may mean them all."""
        tokens, named = row.of(*PILES, *ORDERS), set[str]()
        for token in tokens[::-1] if tokens and tokens[-1].kind in PILES else tokens:
            if token.kind in ORDERS:
                yield named, token
                named = set()
            elif token.text.lower() not in ("pile", "piles", "columns"):
                named.add(self._kind(token))

    def _kind(self, name: Token) -> str:
        return kind_of(self._meanings.get(name.text.lower(), name.kind))

    def _has_a_row(self, pile: str) -> bool:
        lines = {token.line for token in self.under[pile]}
        return len(lines) == 1 and self.under["tableau"][0].line not in lines

    def _near(self, row: Row) -> list[str]:
        """The piles on its line, or else on the nearest above. A title is near them all."""
        lines = {
            pile: max((it.line for it in tokens if it.line <= row.line.number), default=0)
            for pile, tokens in self.under.items()
        }
        return [pile for pile, line in lines.items() if line == max(lines.values())]


def _cards_in(row: Row) -> list[Token]:
    words = _NO_CARDS_IN_PROSE if row.of("word") else _NO_CARDS_IN_PROSE[:1]
    return [token for token in row.of("card") if token.text not in words]


def _is_clear(row: Row) -> bool:
    """It is not `reversed`, `not top first`, an order between two names, or `top` of no card."""
    tokens = row.of(*PILES, *ORDERS)
    if row.of(*ORDERS):
        is_between = tokens[0].kind in PILES and tokens[-1].kind in PILES
        if is_between or compiled(_HEDGE).search(row.line.text):
            return False
    ends = row.of("top", "bottom", "face_up") if tokens else row.of("top")
    return not holds(row.line.bare, "other_order") and bool(row.of("card") or not ends)
