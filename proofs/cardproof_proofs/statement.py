"""What is claimed, what each claim may assume, and which files it trusts.

The runner and the recheck both hold a proof to this file. The recheck runs no proof's code, so no
proof can change what it reads here. Each formula holds for all values of `TIME`, `CARD` and so on.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, Final, NamedTuple

import z3

from cardproof_proofs.burt import symbols as burt
from cardproof_proofs.canfield import symbols as play
from cardproof_proofs.canfield.symbols import ANY_RULES, CARD_DEALT, MOVES_PLAYED, TURN_OF, table
from cardproof_proofs.family import machine as family
from cardproof_proofs.line import machine as line
from cardproof_proofs.logic.terms import INT, Term, variable
from cardproof_proofs.loss import machine as loss
from cardproof_proofs.reading.machine import FIRST_LEVEL, TABLE, Machine
from cardproof_proofs.reading.source import functions
from cardproof_spec.burt import invariant as burt_invariant
from cardproof_spec.burt import table as burt_table
from cardproof_spec.burt.play import Step
from cardproof_spec.canfield import dealing, invariant
from cardproof_spec.canfield.cards import is_card, is_rank, rank, suit
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.canfield.moves import is_legal
from cardproof_spec.canfield.rules import is_supported
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import And, Between, Bool, Implies, Or

TIME, CARD, ZONE, SLOT = (variable(name, INT) for name in ("time", "card", "zone", "slot"))
TURN, RANK, SUIT, KIND, WHAT = (variable(n, INT) for n in ("turn", "rank", "suit", "kind", "what"))


class Assumption(NamedTuple):
    sentence: str
    formula: Callable[[], Bool]


class Headline(NamedTuple):
    sentence: str
    formula: Callable[[], Bool]
    assumptions: tuple[Assumption, ...]
    trusts: str
    """Files, besides those that every headline trusts."""


# The loss theorems.


def no_play_beats(accepts: Bool, at_most: Term) -> Bool:
    return z3.Implies(accepts, foundation_cards(table(MOVES_PLAYED)) <= at_most)


def returns_true(checker: Machine, function: str) -> Term:
    """Of a function in the checker's source, for the first table and a loss's first set."""
    return functions(checker)[function](level=FIRST_LEVEL)


def _are_alike(one: Table, other: Table) -> Bool:
    def parts(of: Table) -> tuple[Any, ...]:
        return of.base, of.waste, of.redeals, of.length(ZONE), of.at(ZONE, SLOT), *of.place(CARD)

    return And(*(mine == its for mine, its in zip(parts(one), parts(other), strict=True)))


def _is_played(kind: int) -> Bool:
    move, now = play.move(TIME, kind), table(TIME)
    leads_on = _are_alike(table(TIME + 1), move.after(ANY_RULES, now))
    return And(play.KIND(TIME) == kind, is_legal(ANY_RULES, now, move), leads_on)


def _are_numbered() -> Bool:
    card = 4 * (RANK - 1) + SUIT
    is_its_own = And(rank(card) == RANK, suit(card) == SUIT)
    return Implies(And(is_rank(RANK), Between(0, SUIT, 3)), is_its_own)


NUMBERING: Final = Assumption("The cards are numbered by rank and then by suit.", _are_numbered)
MOVES: Final = Assumption(
    "Each move is legal in the spec, and leads to the next table.",
    lambda: And(MOVES_PLAYED >= 0, Implies(play.has_move(TIME), Or(*map(_is_played, play.KINDS)))),
)

# Whole games of Canfield. The loss theorems prove the first two from the checker's answer.


def _is_valid(now: Table) -> Bool:
    sizes, card = invariant.sizes_are_valid(ANY_RULES, now), invariant.card_is_somewhere(now, CARD)
    return And(sizes, card, invariant.slot_is_valid(ANY_RULES, now, ZONE, SLOT))


def _is_shuffled() -> Bool:
    turn, card = TURN_OF(CARD), CARD_DEALT(TURN)
    return And(
        Implies(is_card(CARD), And(Between(0, turn, 51), CARD_DEALT(turn) == CARD)),
        Implies(Between(0, TURN, 51), And(is_card(card), TURN_OF(card) == TURN)),
        dealing.is_ready_to_deal(ANY_RULES, CARD_DEALT),
    )


SUPPORTED: Final = Assumption("The rules are supported.", lambda: is_supported(ANY_RULES))
VALID: Final = Assumption("The first table is valid.", lambda: _is_valid(table(0)))
SHUFFLED: Final = Assumption(
    "The pack is the 52 cards in some order, with a fixed base's at their turns.", _is_shuffled
)
DEALT: Final = Assumption(
    "The first table is the spec's deal of the pack.",
    lambda: _are_alike(table(0), dealing.opening(ANY_RULES, CARD_DEALT, TURN_OF)),
)

# Whole games of Burt's Game.


def _takes_a_step() -> Bool:
    step = Step(burt.RULES, burt.table(TIME), burt_table.Action(KIND, WHAT))
    leads_on = burt_table.same_table(burt.table(TIME + 1), step.after)
    return Implies(burt.is_played(TIME, step.action), And(step.is_legal, leads_on))


def _burt_is_always_valid() -> Bool:
    parts = burt_invariant.invariant(burt.RULES, burt.table(TIME))
    return Implies(burt.is_in_play(TIME), And(*parts.values()))


NEW: Final = Assumption(
    "The first table is a new one.",
    lambda: burt_table.same_table(burt.table(0), burt_table.Table()),
)
ACTIONS: Final = Assumption(
    "Each action is legal in the spec, and leads to the next table.", _takes_a_step
)


def _engine_follows(game: str) -> Callable[[], Bool]:
    """The formula comes from running the engine on unknown values, which takes some seconds."""
    return lambda: import_module(f"cardproof_proofs.{game}.following").follows_the_spec()


# The trusted files. A path is under `engine/`, `spec/` or `proofs/`. `{a,b}` is each.

EVERY_HEADLINE_TRUSTS: Final = """
    cardproof_spec/logic.py cardproof_proofs/statement.py cardproof_proofs/logic/terms.py
"""
RECHECK: Final = "cardproof_recheck/{terms,steps,solvers,claim,cli}.py"
RUNNER: Final = """
    cardproof_proofs/logic/kernel.py cardproof_proofs/logic/claims.py
    cardproof_proofs/running/{prover,objections,queries,runs,workers,discovery}.py
    cardproof_proofs/cli.py
"""
"""Without a recheck, these are trusted in its place."""

_CANFIELD: Final = """
    cardproof_spec/canfield/{cards,table,rules,moves,money}.py cardproof_proofs/canfield/symbols.py
"""
_VALIDITY: Final = "cardproof_spec/canfield/{invariant,dealing}.py"
_PROVED_CODE: Final = f"""{_CANFIELD} cardproof_proofs/reading/{{machine,modules,source}}.py
    cardproof/checker/{{table,intrinsics}}.{{py,pxd}}"""
_A_CHECKER: Final = f"{_PROVED_CODE} cardproof/checker/{{api,memory}}.py"
_BURT: Final = """
    cardproof_spec/burt/{cards,table,play,invariant}.py cardproof_proofs/burt/symbols.py
"""
_EXECUTOR: Final = """
    cardproof/cards.py
    cardproof_proofs/symbolic/{entries,paths,places,plain,program,subset,values}.py
"""

HEADLINES: Final[Mapping[str, Headline]] = {
    "loss.no_play_beats_an_accepted_certificate": Headline(
        "If the proved checker accepts a loss, no play puts up more cards than it allows.",
        lambda: no_play_beats(returns_true(loss.MACHINE, "accepts"), TABLE.at_most),
        (NUMBERING, MOVES),
        f"""{_A_CHECKER} cardproof_proofs/loss/machine.py
        cardproof/checker/pairs/{{inputs,intrinsics,position_set}}.{{py,pxd}}""",
    ),
    "family.no_play_beats_an_accepted_certificate": Headline(
        "Under any rules: if the family's checker accepts a loss, no play puts up more cards.",
        lambda: no_play_beats(returns_true(family.MACHINE, "accepts"), TABLE.at_most),
        (NUMBERING, MOVES),
        f"""{_A_CHECKER} cardproof_proofs/family/machine.py
        cardproof/checker/suits/{{inputs,intrinsics,position_set}}.{{py,pxd}}""",
    ),
    "canfield.an_accepted_line_is_legal_to_its_end": Headline(
        "If the proved replay accepts a line, its moves are legal and put up the cards it says.",
        line.goes_on_to_its_end,
        (NUMBERING, MOVES),
        f"""{_PROVED_CODE} cardproof_proofs/line/machine.py cardproof/checker/tabling.{{py,pxd}}
        cardproof/checker/line/{{api.py,inputs.py,inputs.pxd}}""",
    ),
    "canfield.every_position_reachable_from_a_deal_is_valid": Headline(
        "From any deal, every table that legal moves reach satisfies the whole invariant.",
        lambda: Implies(play.is_in_play(TIME), _is_valid(table(TIME))),
        (SUPPORTED, SHUFFLED, DEALT, MOVES),
        f"{_CANFIELD} {_VALIDITY}",
    ),
    "canfield.the_engine_follows_the_spec_in_every_game": Headline(
        "In a game from any valid position, the engine takes just the legal moves, reaches the "
        "spec's tables, and says that the game is won exactly when the spec does.",
        _engine_follows("canfield"),
        (SUPPORTED, VALID, MOVES),
        f"""{_CANFIELD} {_VALIDITY} {_EXECUTOR}
        cardproof_proofs/canfield/{{following,engine,bridge,stand_ins,explored}}.py
        cardproof/canfield/{{state,validation,formats/piles,formats/position}}.py
        cardproof/canfield/{{rules,rule_field,moves}}.py
        cardproof/certificate/{{header,claims}}.py cardproof/checker/{{api,playing}}.py""",
    ),
    "burt.every_table_of_a_game_is_valid": Headline(
        "From a new table, every table that legal actions reach satisfies the invariant.",
        _burt_is_always_valid,
        (NEW, ACTIONS),
        _BURT,
    ),
    "burt.the_engine_follows_the_spec_in_every_game": Headline(
        "In every game, the engine takes just the legal actions, and reaches the spec's tables.",
        _engine_follows("burt"),
        (NEW, ACTIONS),
        f"""{_BURT} {_EXECUTOR} cardproof/burt/{{table,rules}}.py
        cardproof_proofs/burt/{{following,engine,bridge,stand_ins}}.py""",
    ),
}


@cache
def described(checker: Machine) -> Assumption:
    sentence = "The proved checker has found that its `Start` describes the first table."
    return Assumption(sentence, lambda: returns_true(checker, "describes"))


_A_PLAY: Final = NUMBERING, MOVES, SUPPORTED, VALID
_ON_THE_WAY: Final[Mapping[str, tuple[Assumption, ...]]] = {
    "loss": (*_A_PLAY, described(loss.MACHINE)),
    "family": (*_A_PLAY, described(family.MACHINE)),
    "canfield": (*_A_PLAY, SHUFFLED, DEALT),
    "burt": (NEW, ACTIONS),
}


def assumptions_for(name: str) -> tuple[Assumption, ...]:
    """All that a theorem may assume. A step towards a headline may assume what that discharges."""
    if name in HEADLINES:
        return HEADLINES[name].assumptions
    return _ON_THE_WAY.get(name.partition(".")[0], ())
