"""`cardproof rules`."""

import json
import textwrap

import click

from cardproof.canfield.rule_field import spelling
from cardproof.canfield.rules import FIELDS, PRESETS, rule_fields


@click.command("rules")
@click.option("--json", "as_json", is_flag=True, help="Print each preset's fields as JSON.")
def command(*, as_json: bool) -> int:
    """Show the presets of Canfield's rules, side by side."""
    if as_json:
        click.echo(json.dumps({name: rule_fields(rules) for name, rules in PRESETS.items()}))
        return 0
    columns = [["", *(field.flag for field in FIELDS.values())]]
    for preset, rules in PRESETS.items():
        columns.append([preset, *(spelling(getattr(rules, name)) for name in FIELDS)])
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
    click.echo()
    for field in FIELDS.values():
        label = field.flag.ljust(widths[0] + 2)
        click.echo(
            textwrap.fill(field.help, 79, initial_indent=label, subsequent_indent=" " * len(label))
        )
    click.echo("\nThe default is antic. Each rule is also a flag: --rules pysol --no-autofill.")
    return 0
