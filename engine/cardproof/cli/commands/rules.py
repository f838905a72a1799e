"""`cardproof rules`."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from typing import Final

import click

from cardproof.canfield.formats.typed.report import WIDTH
from cardproof.canfield.rules import FIELDS, PRESETS, rule_fields

_LABEL_WIDTH: Final = max(len(field.flag) for field in FIELDS.values()) + 2
_PRESETS_IN_A_TABLE: Final = 4


@click.command("rules")
@click.option("--json", "as_json", is_flag=True, help="Print each preset's fields as JSON.")
def command(*, as_json: bool) -> int:
    """Show the presets of Canfield's rules, side by side."""
    if as_json:
        click.echo(json.dumps({name: rule_fields(rules) for name, rules in PRESETS.items()}))
        return 0
    names = list(PRESETS)
    for first in range(0, len(names), _PRESETS_IN_A_TABLE):
        click.echo("\n".join(_table(names[first : first + _PRESETS_IN_A_TABLE])) + "\n")
    for field in FIELDS.values():
        label, margin = field.flag.ljust(_LABEL_WIDTH), " " * _LABEL_WIDTH
        click.echo(textwrap.fill(field.help, WIDTH, initial_indent=label, subsequent_indent=margin))
    click.echo("\nThe default is antic. Each rule is also a flag: --rules pysol --no-autofill.")
    return 0


def _table(presets: Sequence[str]) -> Iterator[str]:
    columns = [["", *(field.flag for field in FIELDS.values())]]
    for preset in presets:
        values = (field.spelling(getattr(PRESETS[preset], name)) for name, field in FIELDS.items())
        columns.append([preset, *values])
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
