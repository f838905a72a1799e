"""What titles and comments say. An order or a pass is followed, and all else is checked."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Final

from cardproof.canfield.formats.piles import Piles
from cardproof.canfield.formats.spellings import card_spelled, compiled
from cardproof.canfield.formats.typed.deal_grammar import Row, Token, base_rank_in, refuse
from cardproof.canfield.formats.typed.move_grammar import has_move
from cardproof.canfield.formats.typed.text import warn
from cardproof.canfield.formats.typed.vocabulary import (
    ORDERS,
    PASSES,
    PILES,
    PLAIN,
    holds,
    number_in,
)
from cardproof.canfield.rules import PRESETS, Rules
from cardproof.canfield.transition import PACK_SIZE, stock_size
from cardproof.cards import UNSEEN
from cardproof.errors import quoted

_ALL_PILES: Final = r"\b (?: all | each | every ) \ (?: the \ )? pile"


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
        said, has_rows = None, not self.is_pack or self._has_a_row("reserve")
        for row in filter(_is_plain, self.rows):
            for named, order in self._orders(row):
                # "Top to bottom" may be how the page is read, and "the deck" the whole pack.
                is_exact, is_top = order.kind.startswith("top"), puts_top_first(order, pile)
                is_alone = named == {pile} and pile != "tableau" and not row.of("size")
                if is_alone or (
                    pile in named and is_exact and (len(named) == 1 or not self.is_pack)
                ):
                    return is_top if has_rows or pile != "stock" else None
                near = [] if named else list(map(kind_of, self._near(row)))
                is_its_own = near == [pile] and (self._is_beside(row) or not row.line.is_comment)
                says_all = not named and compiled(_ALL_PILES).search(row.line.text)
                is_for_all = says_all or (len(near) > 1 and pile in near and not self.is_pack)
                if (is_its_own and has_rows) or (is_for_all and is_exact and pile != "stock"):
                    said = is_top
        return said

    def redeals(self) -> int:
        """The text counts for more than a comment."""
        made = (self._redeals(row, token) for row in self.rows for token in row.of(*PASSES))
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
        is_of_a_pile = self._is_beside(row) or row.of(*PILES)
        hints = [it for it in row.of("word") if holds(it.text, "hint_of_order")]
        hints += [] if seen else row.of("top", "bottom", "face_up")
        is_unread = not _is_plain(row) if row.of(*ORDERS) else hints and is_of_a_pile
        if read and (is_unread or holds(row.line.bare, "other_order")):
            yield ", and ".join(read.values())
        meant = self._near(row) if self._is_beside(row) else list(read)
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
        for token in (it for it in passes if self._redeals(row, it) != piles.redeals):
            if (
                self._redeals(row, token) is not None
                and row.tokens == [token]
                and not row.line.is_comment
            ):
                refuse(token, "the pass is given twice")
            if self.rules.passes or token.kind == "redeals_left":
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
                yield ", and ".join(
                    f"{count} are read in the {name}" for name, count in sizes.items()
                )
        if (base := next(iter(cards["foundations"]), None)) is not None:
            ranks = map(base_rank_in, row.of("base_rank"))
            yield from (f"{base} gives the base rank" for rank in ranks if rank != base.rank)
        is_list = self.is_pack and len(names) > (2 if row.of("word") else 1) and not row.of(*ORDERS)
        if is_list and names != [name for name in self.under if name in names]:
            yield f"the cards are dealt to the {', '.join(self.under)}, in that order"

    def _redeals(self, row: Row, token: Token) -> int | None:
        """None if it is in a sentence, or does not fit. Over a new deal, a round is any round."""
        number, passes = number_in(token.text.replace("no.", "")), self.rules.passes or 0
        before = row.line.text[: token.start]
        clause = compiled(r"[^,;(]*+$").findall(before[-80:])[0] + row.line.text[token.end :]
        is_new = sum(it.kind == "card" for it in self.under.get("stock", ())) == stock_size(
            self.rules
        )
        is_loose = "round" in token.text.lower() or (row.of("word") and not _is_plain(row))
        if not _are_plain(re.split("[,;()]", clause)[0].split()) or (
            is_loose and is_new and number != 1
        ):
            return None
        if token.kind == "redeals_left":
            return passes - 1 - number if number < passes else None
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

    def _is_beside(self, row: Row) -> bool:
        return any(token.line == row.line.number for token in chain(*self.under.values()))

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
    """In prose, `as` and `aces` are no cards."""
    cards = (it for it in row.of("card") if it.text != UNSEEN)
    return [it for it in cards if not (row.of("word") and re.fullmatch("[A-Za-z][a-z]+", it.text))]


def _is_plain(row: Row) -> bool:
    """It is not `not top first`, nor an order between two names."""
    tokens = row.of(*PILES, *ORDERS)
    is_between = row.of(*ORDERS) and tokens[0].kind in PILES and tokens[-1].kind in PILES
    return not is_between and _are_plain(it.text for it in row.of("word"))


def _are_plain(words: Iterable[str]) -> bool:
    plain = compiled(f"\\W*+ (?: {PLAIN} | {'|'.join(PRESETS)} ) [^\\w?]*+")
    return all(not word.strip("*_()-:.") or plain.fullmatch(word) for word in words)
