"""Advice for programs."""

import json

from cardproof._version import VERSION
from cardproof.canfield import View
from cardproof.canfield.formats.position import position_fields
from cardproof.canfield.rules import rule_fields
from cardproof.display.canfield.advice import turned_up
from cardproof.player import Advice


def advice_json(view: View, advice: Advice, effort: int) -> str:
    """One line, which `--file` reads by its `position`, and `--after` by its `moves`."""
    return json.dumps(advice_fields(view, advice, effort))


def advice_fields(view: View, advice: Advice, effort: int) -> dict[str, object]:
    return {
        "moves": list(map(str, advice.moves)),
        "win_chance": advice.win_chance,
        "expected_net": advice.expected_net,
        "turns_up": turned_up(view, advice.moves),
        "foundation_cards": view.foundation_cards,
        "net": view.net,
        "position": position_fields(view),
        "rules": view.rules.name,
        "rule_fields": rule_fields(view.rules),
        "sees": view.sees,
        "effort": effort,
        "version": VERSION,
    }
