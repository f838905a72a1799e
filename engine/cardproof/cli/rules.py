"""`cardproof rules`."""

import json
import textwrap

import click

from cardproof.canfield.rules import FIELD_VALUES, PRESETS, rule_fields
from cardproof.cli.options import RULE_HELP, flag_name, spelling


@click.command("rules")
@click.option("--json", "as_json", is_flag=True, help="Print each preset's fields as JSON.")
def command(*, as_json: bool) -> int:
    """Show the presets of Canfield's rules, side by side."""
    presets = {name: rule_fields(rules) for name, rules in PRESETS.items()}
    if as_json:
        click.echo(json.dumps(presets))
        return 0
    columns = [["", *map(flag_name, FIELD_VALUES)]]
    columns += [[name, *map(spelling, fields.values())] for name, fields in presets.items()]
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
    click.echo()
    for field, meaning in RULE_HELP.items():
        label = flag_name(field).ljust(widths[0] + 2)
        click.echo(
            textwrap.fill(meaning, 79, initial_indent=label, subsequent_indent=" " * len(label))
        )
    click.echo("\nThe default is antic. Each rule is also a flag: --rules pysol --no-autofill.")
    return 0
