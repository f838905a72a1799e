"""Which options the user typed, for refusing those that would do nothing."""

import click
from click.core import ParameterSource


def flags_given(*names: str) -> str:
    """Those of the options that were typed, even with their default values: `--a or --b`."""
    source_of = click.get_current_context().get_parameter_source
    given = (name for name in names if source_of(name) is not ParameterSource.DEFAULT)
    return " or ".join(f"--{name.replace('_', '-')}" for name in given)
