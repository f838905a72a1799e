"""Finds the theorems, so that none can be written and then left out."""

import pkgutil
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType
from typing import Final

from cardproof.certificate.reductions import Games
from cardproof.errors import InvalidInputError, quoted
from cardproof_proofs import theorems
from cardproof_proofs.logic.claims import Theorem
from cardproof_proofs.own.files import names_a_file, theorems_in

# Topics and lemmas of 0.1.0 that the loss theorem replaces. Their names select it.
_REPLACED: Final = frozenset(
    """
    chains with_bottoms_one_chain_matches_a_move with_bottoms_chains_need_not_wrap
    by_counts_one_chain_matches_a_move by_counts_chains_need_not_wrap
    by_counts_chains_need_not_join_piles
    digging no_filling_has_fewer_piles_than_runs the_needed_cards_alone_have_the_fewest_piles
    can_place_finds_every_filling_with_a_parent a_card_that_the_tableau_lets_out_is_playable
    empty_reserve a_win_has_an_empty_reserve a_high_payout_has_an_empty_reserve
    real_moves a_table_is_a_layout a_move_needs_a_top_or_a_space
    a_move_changes_what_one_card_lies_on a_talon_move_sets_the_waste_afresh
    twins with_bottoms_room_is_a_real_top by_counts_a_real_top_has_room_or_a_space
    by_counts_a_real_top_has_room a_safe_card_leaves_the_twin_game_no_worse
    """.split()  # noqa: SIM905
)


def modules_under(package: ModuleType) -> Iterator[ModuleType]:
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        yield import_module(found.name)


def all_theorems() -> dict[str, Theorem]:
    """Every theorem by name, in the order of the source."""
    found: dict[str, Theorem] = {}
    for module in modules_under(theorems):
        for value in vars(module).values():
            if isinstance(value, Theorem) and found.setdefault(value.name, value) is not value:
                raise RuntimeError(f"two theorems are named {value.name}")
    return found


def select(names: Sequence[str]) -> list[Theorem]:
    """The theorems with these names, games or topics, or in these files, in order; all for none."""
    chosen: dict[str, Theorem] = {}
    for name in names:
        for each in _in_file(name) if names_a_file(name) else _built_in(name):
            if chosen.setdefault(each.name, each) is not each:
                raise InvalidInputError(f"two theorems are named {each.name}; rename a file")
    return list((chosen if names else all_theorems()).values())


def files_among(names: Sequence[str]) -> dict[str, str]:
    """For each theorem that the names take from a user's file, that file."""
    files = filter(names_a_file, names)
    return {each.name: name.partition("::")[0] for name in files for each in _in_file(name)}


def _in_file(name: str) -> list[Theorem]:
    path, _, label = name.partition("::")
    known = theorems_in(path).values()
    return _matching(label, known) if label else list(known)


def _built_in(name: str) -> list[Theorem]:
    label = Games.PAIRS.value if name.removeprefix("solver.") in _REPLACED else name
    return _matching(label, all_theorems().values())


def _matching(label: str, known: Collection[Theorem]) -> list[Theorem]:
    if not (matches := [each for each in known if label in _labels(each)]):
        close = get_close_matches(label, {other for each in known for other in _labels(each)}, 1)
        advice = f"did you mean {close[0]}?" if close else "--list shows them all"
        raise InvalidInputError(f"no theorem is named {quoted(label)}; {advice}")
    return matches


def _labels(theorem: Theorem) -> set[str]:
    return {theorem.name, theorem.topic, *theorem.name.split(".")}
