"""Known rules, positions and moves, between the engine's form and the spec's."""

from collections.abc import Callable, Iterable

from cardproof import canfield
from cardproof.cards import PACK, Card
from cardproof_proofs.symbolic import StandIn
from cardproof_spec.canfield import moves
from cardproof_spec.canfield.rules import Rules
from cardproof_spec.canfield.table import TABLEAU, ZONES, Table, laid_out
from cardproof_spec.logic import Bool, Int

_NUMBERS = {card: number for number, card in enumerate(PACK)}


def numbers(cards: Iterable[Card]) -> list[int]:
    return [_NUMBERS[card] for card in cards]


def spec_rules(rules: canfield.Rules) -> Rules:
    return Rules(
        draw=rules.draw,
        single_pass=rules.passes == 1,
        top_card_moves=rules.groups != "pile",
        any_run_moves=rules.groups == "any",
        autofill=rules.autofill,
        tableau_to_space=rules.tableau_to_space,
        build_on_base=rules.build_on_base,
    )


def spec_table(state: canfield.State) -> Table:
    talon = state.waste + state.stock[::-1]
    zones = (state.reserve, talon, *state.tableau, *state.foundations)
    return laid_out(int(state.base), len(state.waste), [numbers(zone) for zone in zones])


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


class EngineRules(StandIn):
    """The spec's rules under the engine's field names. `truth` settles a field when it is read."""

    stands_for = "Rules"
    fields = ("draw", "passes", "groups", "autofill", "tableau_to_space", "build_on_base")

    def __init__(self, rules: Rules, truth: Callable[[Bool], bool]) -> None:
        self._rules, self._truth = rules, truth

    @property
    def draw(self) -> int:
        return 1 if self._truth(self._rules.draw == 1) else 3

    @property
    def passes(self) -> int | None:
        return 1 if self._truth(self._rules.single_pass) else None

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
