"""What programs can rely on in the installed cardproof, as lines of `subject: fact`.

A later release may add facts, but not lose one. Requirements go the other way: it may drop one,
but not add one to a subject that was there before.
"""

import dataclasses
import inspect
import io
import json
import shlex
import sys
from collections.abc import Mapping
from contextlib import chdir, redirect_stdout, suppress
from enum import Enum
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click

from cardproof import canfield
from cardproof_proofs import api

_PACKAGES = ("", ".burt", ".canfield", ".checker", ".gym", ".solver", ".survey", ".testing")
_PROTOCOLS = ("__bool__", "__call__", "__hash__", "__iter__", "__len__")
_REQUIRES = ": requires "

# In order: later commands read what earlier ones write.
_JSON_COMMANDS = (
    "canfield-solve --seed 1 --certificate win.cert",
    "cardproof solve --seed 5 --rules solvitaire --certificate loss.cert",
    "canfield-solve --seed 7 --rules solvitaire --after careless.txt",
    "cardproof check win.cert",
    "cardproof check loss.cert",
    "cardproof check cut.cert",
    "cardproof deal --seed 1",
    "cardproof rules",
    "cardproof odds",
    "cardproof odds --hand '2S 3H' --upcard 7D",
    "cardproof survey --seeds 1-3 --rules solvitaire --jobs 1 --db plain.db",
    "cardproof survey --seeds 1-3 --rules solvitaire --jobs 1 --db best.db --best",
    "cardproof-prove --jobs 1 a_base_card_is_safe",
    "canfield-solve --seed 5 --rules casino --after mistake.txt",
    "cardproof advise --seed 1 --rules casino",
    "cardproof deal --seeds 2-2 --rules solvitaire --grade",
    "cardproof survey --pysol 1-1 --rules casino --jobs 1 --db pysol.db",
    "cardproof survey --seeds 1-5 --rules casino --jobs 1 --db kept.db --keep --state-limit 99999",
    "cardproof survey --seeds 1-3 --rules casino --jobs 1 --db fair.db --player fair",
    "cardproof check kept.db --jobs 1",
    "cardproof compare kept.db fair.db",
    "cardproof compare kept.db fair.db best.db",
)


def broken_promises(released, current):
    subjects = {fact.partition(": ")[0] for fact in released}
    lost = {fact for fact in set(released) - set(current) if _REQUIRES not in fact}
    demanded = {
        fact
        for fact in set(current) - set(released)
        if _REQUIRES in fact and fact.partition(": ")[0] in subjects
    }
    return [
        *(f"no longer {fact}" for fact in sorted(lost)),
        *(f"now {f}" for f in sorted(demanded)),
    ]


def python_facts():
    for package in _PACKAGES:
        module = import_module(f"cardproof{package}")
        for name in module.__all__:
            yield from _facts_of(f"{module.__name__}.{name}", getattr(module, name))
    # Only these names are public, not every member of the spec's classes behind them.
    yield from (f"{api.__name__}.{name}: exists" for name in api.__all__)


def _facts_of(subject, thing):
    yield f"{subject}: exists"
    if inspect.isclass(thing):
        yield from _class_facts(subject, thing)
    elif inspect.isroutine(thing):
        yield from _parameter_facts(subject, thing)
    elif isinstance(thing, Mapping):
        yield from (f"{subject}: has the key {key!r}" for key in thing)


def _class_facts(subject, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("cardproof")]
    for base in cls.__mro__[1:]:
        if base.__module__ == "builtins" or base.__name__ == "CardproofError":
            yield f"{subject}: derives from {base.__name__}"
    yield from (f"{subject}: has {name}" for name in _PROTOCOLS if _defines(cls, name))
    if issubclass(cls, Enum):
        yield from (f"{subject}.{member.name}: equals {member.value!r}" for member in cls)
    elif any({"__init__", "__new__"} & vars(base).keys() for base in ours):
        yield from _parameter_facts(subject, cls)
    if issubclass(cls, tuple):
        yield f"{subject}: unpacks as {', '.join(cls._fields)}"
    if dataclasses.is_dataclass(cls):
        fields = [field.name for field in dataclasses.fields(cls) if field.name[0] != "_"]
        yield from (f"{subject}: has the dataclass field {name}" for name in fields)
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for name in names | _attributes_set_on_raising(cls):
        if not name.startswith("_"):
            if inspect.isroutine(member := getattr(cls, name, None)):
                yield from _facts_of(f"{subject}.{name}", member)
            else:
                yield f"{subject}.{name}: is an attribute"


def _defines(cls, method):
    return next((vars(base)[method] for base in cls.__mro__ if method in vars(base)), None)


def _attributes_set_on_raising(cls):
    if not issubclass(cls, Exception) or not inspect.isfunction(cls.__init__):
        return set()
    return set(vars(cls(*inspect.signature(cls).parameters)))


def _parameter_facts(subject, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        name, kind = parameter.name, parameter.kind
        if kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield f"{subject}: takes {kind.description} arguments"
            continue
        if kind is not parameter.KEYWORD_ONLY:
            yield f"{subject}: takes {name} in place {place}"
        if kind is not parameter.POSITIONAL_ONLY:
            yield f"{subject}: takes {name} by keyword"
        if parameter.default is parameter.empty:
            yield f"{subject}{_REQUIRES}{name}"
        else:
            yield f"{subject}: {name} defaults to {parameter.default!r}"


def flag_facts():
    for name, script in _scripts().items():
        if not isinstance(command := script.load(), click.Command):
            with patch(f"{script.module}.run") as run:
                command()
            command = run.call_args.args[0]
        yield from _command_facts(name, command)


def _scripts():
    scripts = distribution("cardproof").entry_points.select(group="console_scripts")
    return {script.name: script for script in scripts}


def _command_facts(subject, command):
    yield f"{subject}: exists"
    for parameter in command.params:
        is_option = isinstance(parameter, click.Option)
        names = parameter.opts + parameter.secondary_opts if is_option else [parameter.name.upper()]
        if parameter.required:
            yield f"{subject}{_REQUIRES}{names[0]}"
        for name in names:
            yield from (f"{subject} {name}: {fact}" for fact in _flag_facts(parameter))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _command_facts(f"{subject} {name}", command.get_command(context, name))


def _flag_facts(parameter):
    if getattr(parameter, "is_flag", False):
        yield "is a switch"
        return
    yield "takes any number of values" if parameter.nargs < 0 else "takes a value"
    yield from (f"accepts {choice}" for choice in getattr(parameter.type, "choices", ()))
    if isinstance(parameter.default, str | int | float):
        yield f"defaults to {parameter.default}"


def json_facts(commands=_JSON_COMMANDS):
    with TemporaryDirectory() as folder, chdir(folder):
        Path("careless.txt").write_text(_careless_moves())
        Path("mistake.txt").write_text("QS>F, deal x7")
        for line in commands:
            if "cut.cert" in line:
                Path("cut.cert").write_bytes(Path("loss.cert").read_bytes()[:-9])
            yield from _shape(f"{line} --json $", json.loads(_output(*shlex.split(line), "--json")))


def _careless_moves():
    """They lose a game that could be won."""
    state, moves = canfield.deal(seed=7, rules="solvitaire"), []
    while len(moves) < 24:
        moves.append(state.legal_moves()[0])
        state = state.apply(moves[-1])
    return " ".join(map(str, moves))


def _output(*arguments):
    printed = io.StringIO()
    with patch.object(sys, "argv", list(arguments)), redirect_stdout(printed), suppress(SystemExit):
        _scripts()[arguments[0]].load()()
    return printed.getvalue()


def _shape(path, value):
    kinds = {dict: "an object", list: "a list", str: "a string", bool: "true or false"}
    yield f"{path}: is {'null' if value is None else kinds.get(type(value), 'a number')}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _shape(f"{path}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from _shape(f"{path}[]", item)


KINDS = {"python": python_facts, "flags": flag_facts, "json": json_facts}
