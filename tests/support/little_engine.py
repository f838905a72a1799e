"""A Canfield engine that shares no code with cardproof, as its own adapter. Cards are text."""

RANKS, SUITS = "A23456789TJQK", "CHSD"


def rank(card):
    return RANKS.index(card[0])


def is_red(card):
    return card[1] in "HD"


class Engine:
    def __init__(self, state):
        self.rules, self.base, self.passes_begun = state.rules, state.base - 1, state.redeals + 1
        self.up, self.piles = (
            [list(map(str, pile)) for pile in row] for row in (state.foundations, state.tableau)
        )
        self.reserve, self.stock, self.waste = (
            list(map(str, pile)) for pile in (state.reserve, state.stock, state.waste)
        )

    def position(self):
        cards_up = sum(map(len, self.up))
        return {
            "foundations": self.up,
            "tableau": self.piles,
            "reserve": self.reserve,
            "stock": self.stock,
            "waste": self.waste,
            "net": (500 if cards_up == 52 else 5 * cards_up) - 50,
        }

    def legal_moves(self):
        for source in self.reserve, self.waste, *self.piles:
            is_pile = any(source is pile for pile in self.piles)
            if source and self.goes_up(source[-1]):
                yield f"{source[-1]}>F"
            for size in range(1, len(source) + 1 if is_pile else len(source[-1:]) + 1):
                for number, target in enumerate(self.piles, start=1):
                    if target is source or (is_pile and not self.lifts(source, size, target)):
                        continue
                    if not target or self.fits(source[-size:], target):
                        yield f"{source[-size]}>T{number}"
        for foundation in self.up if self.rules.take_back else ():
            for number, target in enumerate(self.piles, start=1):
                if len(foundation) > 1 and (not target or self.fits(foundation[-1:], target)):
                    yield f"{foundation[-1]}>T{number}"
        has_a_pass = self.rules.passes is None or self.passes_begun < self.rules.passes
        if self.stock:
            yield "deal"
        elif self.waste and has_a_pass:
            yield "redeal"

    def goes_up(self, card):
        return rank(card) == (self.base + len(self.up[SUITS.index(card[1])])) % 13

    def lifts(self, pile, size, target):
        if size == len(pile):
            return bool(target)
        if not target and not self.rules.tableau_to_space:
            return False
        return self.rules.groups == "any" or (self.rules.groups == "top-or-pile" and size == 1)

    def fits(self, run, pile):
        card, under = run[0], pile[-1]
        if rank(under) == self.base and not self.rules.build_on_base:
            return False
        suits = {"alternate": is_red(card) != is_red(under), "suit": card[1] == under[1]}
        return suits.get(self.rules.build, True) and (rank(card) + 1) % 13 == rank(under)

    def play(self, move):
        card, _, place = str(move).partition(">")
        if card == "deal":
            for _ in range(min(self.rules.draw, len(self.stock))):
                self.waste.append(self.stock.pop())
        elif card == "redeal":
            self.stock, self.waste = self.waste[::-1], []
            self.passes_begun += 1
        else:
            sources = self.reserve, self.waste, *self.piles, *self.up
            source = next(pile for pile in sources if card in pile)
            target = (
                self.up[SUITS.index(card[1])] if place == "F" else self.piles[int(place[1]) - 1]
            )
            target += source[source.index(card) :]
            del source[source.index(card) :]
            for pile in self.piles:
                if self.rules.autofill and self.reserve and not pile:
                    pile.append(self.reserve.pop())
