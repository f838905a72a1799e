"""Known rules, positions and moves, between the engine's form and the spec's."""

from collections.abc import Callable, Iterable

from cardproof import canfield
from cardproof.cards import PACK, Card
from cardproof_proofs.symbolic import StandIn, SymBool, SymInt, decide, give_up, type_name
from cardproof_spec.canfield import moves
from cardproof_spec.canfield.rules import ALTERNATE, ANY_SUIT, DEALT, SAME_SUIT, Rules
from cardproof_spec.canfield.table import TABLEAU, ZONES, Table, laid_out
from cardproof_spec.logic import Bool, Int

_NUMBERS = {card: number for number, card in enumerate(PACK)}
_BUILDS = {"alternate": ALTERNATE, "suit": SAME_SUIT, "any": ANY_SUIT}


def numbers(cards: Iterable[Card]) -> list[int]:
    return [_NUMBERS[card] for card in cards]


def spec_rules(rules: canfield.Rules) -> Rules:
    return Rules(
        draw=rules.draw,
        limits_passes=rules.passes is not None,
        passes=rules.passes or 1,
        top_card_moves=rules.groups != "pile",
        any_run_moves=rules.groups == "any",
        autofill=rules.autofill,
        tableau_to_space=rules.tableau_to_space,
        build_on_base=rules.build_on_base,
        build=_BUILDS[rules.build],
        piles=rules.piles,
        reserve_size=rules.reserve_size,
        fixed_base=rules.fixed_base or DEALT,
        open_reserve=rules.open_reserve,
        take_back=rules.take_back,
    )


def spec_table(state: canfield.State) -> Table:
    talon = state.waste + state.stock[::-1]
    unused = [()] * (len(TABLEAU) - len(state.tableau))
    zones = (state.reserve, talon, *state.tableau, *unused, *state.foundations)
    return laid_out(int(state.base), len(state.waste), [*map(numbers, zones)], state.redeals)


def spec_move(move: canfield.Move) -> moves.Move:
    if move.card is None:
        return moves.Deal() if move.kind == "deal" else moves.Redeal()
    if move.pile is None:
        return moves.ToFoundation(_NUMBERS[move.card])
    return moves.ToTableau(_NUMBERS[move.card], TABLEAU[move.pile])


def engine_move(move: moves.Move, number: Callable[[Int], int] = int) -> canfield.Move:
    if isinstance(move, moves.Deal | moves.Redeal):
        return canfield.Move("deal" if isinstance(move, moves.Deal) else "redeal")
    card = PACK[number(move.card)]
    if isinstance(move, moves.ToFoundation):
        return canfield.Move("foundation", card)
    return canfield.Move("tableau", card, TABLEAU.index(number(move.target)))


def zones_of(table: Table, number: Callable[[Int], int] = int) -> list[list[int]]:
    return [
        [number(table.at(zone, slot)) for slot in range(number(table.length(zone)))]
        for zone in ZONES
    ]


class _SymBuild(StandIn):
    """The name of an unknown way of building. Comparing it does not fork the path."""

    stands_for = "str"

    def __init__(self, term: Int) -> None:
        self.term = term

    def __eq__(self, other: object) -> SymBool:  # type: ignore[override]
        if type(other) is not str:
            give_up(f"{type_name(other)} is compared with an unknown str")
        return SymBool(other in _BUILDS and self.term == _BUILDS[other])


class EngineRules(StandIn):
    """The spec's rules under the engine's field names. `truth` settles a choice when it is read."""

    stands_for = "Rules"
    fields = (
        *("draw", "passes", "groups", "autofill", "tableau_to_space", "build_on_base"),
        *("build", "piles", "reserve_size", "fixed_base", "open_reserve", "take_back"),
    )

    def __init__(self, rules: Rules, truth: Callable[[Bool], bool] = decide) -> None:
        self._rules, self._truth = rules, truth

    def known(self, number: Callable[[Int], int] = int) -> canfield.Rules:
        """The real rules, once `number` has settled what is left."""
        values = {name: getattr(self, name) for name in self.fields}
        values |= {name: number(each.term) for name, each in values.items() if type(each) is SymInt}
        values["build"] = next(name for name in _BUILDS if self._truth((self.build == name).term))
        return canfield.Rules(**values)

    @property
    def draw(self) -> int:
        return next((cards for cards in (1, 2) if self._truth(self._rules.draw == cards)), 3)

    @property
    def passes(self) -> SymInt | None:
        return SymInt(self._rules.passes) if self._truth(self._rules.limits_passes) else None

    @property
    def groups(self) -> str:
        if self._truth(self._rules.any_run_moves):
            return "any"
        return "top-or-pile" if self._truth(self._rules.top_card_moves) else "pile"

    @property
    def autofill(self) -> bool:
        return self._truth(self._rules.autofill)

    @property
    def tableau_to_space(self) -> bool:
        return self._truth(self._rules.tableau_to_space)

    @property
    def build_on_base(self) -> bool:
        return self._truth(self._rules.build_on_base)

    @property
    def build(self) -> _SymBuild:
        return _SymBuild(self._rules.build)

    @property
    def piles(self) -> int:
        return 3 if self._truth(self._rules.piles == 3) else 4

    @property
    def reserve_size(self) -> SymInt:
        return SymInt(self._rules.reserve_size)

    @property
    def fixed_base(self) -> SymInt | None:
        is_dealt = self._truth(self._rules.fixed_base == DEALT)
        return None if is_dealt else SymInt(self._rules.fixed_base)

    @property
    def open_reserve(self) -> bool:
        return self._truth(self._rules.open_reserve)

    @property
    def take_back(self) -> bool:
        return self._truth(self._rules.take_back)
