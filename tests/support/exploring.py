"""The checker's source, uncompiled and with its look-ups recorded, so that it lists its moves."""

import importlib.abc
import importlib.util
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import cardproof.checker

_SOURCE = Path(cardproof.checker.__file__).parent
_ALIAS = "plain_checker"


class _Uncompiled(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(self, name, path, target=None):
        if name.partition(".")[0] == _ALIAS:
            return importlib.util.spec_from_loader(name, self, is_package=True)
        return None

    def exec_module(self, module):
        file = _SOURCE.joinpath(*module.__name__.split(".")[1:]).with_suffix(".py")
        if file.exists():
            source = file.read_text(encoding="utf-8").replace("cardproof.checker", _ALIAS)
            exec(compile(source, file, "exec"), vars(module))


sys.meta_path.append(_Uncompiled())


def plain(name):
    """A module of the checker, such as `pairs.proved.digging`, as Python runs it."""
    return importlib.import_module(f"{_ALIAS}.{name}")


def _record(tableau, founded, bottoms, across, waste):
    return tableau, founded, bottoms, (across | across >> 26) % 2**26 | waste << 32


def _position(record):
    tableau, founded, bottoms, rest = record
    across = rest % 2**32 * (1 + 2**26) & tableau & ~bottoms
    return plain("pairs.intrinsics").Position(tableau, founded, bottoms, across, rest >> 32)


@contextmanager
def _noting_look_ups(module):
    found = set()

    def is_present(start, known, here):
        found.add(_record(*here))
        return True

    real, module.is_present = module.is_present, is_present
    try:
        yield found
    finally:
        module.is_present = real


def start_record(loss):
    """The position that a loss is about, with its layout and before any safe move."""
    start = plain("pairs.start").start_of(loss)
    waste = min(start.waste, start.dealt_size)
    return _record(start.tableau, start.founded, start.bottoms, start.across, waste)


class Explorer:
    def __init__(self, loss):
        self.loss, self.start = loss, plain("pairs.start").start_of(loss)

    def first(self):
        return self._looked_up(None)

    def results(self, record):
        return self._looked_up(record) if not self.is_won(record) else set()

    def is_won(self, record):
        return plain("pairs.proved.twin_game").is_won(self.start, *record[:2])

    def is_buried(self, record):
        return plain("pairs.proved.digging").is_buried(self.start, *record[:2], record[3] >> 32)

    def question(self, record):
        """What a record of a finer game asks of this one."""
        with _noting_look_ups(plain("pairs.proved.lookup")) as found:
            assert plain("pairs.proved.lookahead")._answers(
                self.start, None, _position(record), 34, False
            )
        return found.pop()

    def reachable(self):
        """Each position, with the most foundation cards first."""
        seen = self.first()
        waiting = list(seen)
        while waiting:
            yield (record := waiting.pop())
            if not self.is_buried(record):
                new = self.results(record) - seen
                seen |= new
                waiting += sorted(new, key=lambda record: record[1].bit_count())

    def _looked_up(self, record):
        """What a check of a set with one record, or with none, looks up because of that."""

        def report(slot):
            found.clear()
            return True

        known = SimpleNamespace(
            slots=int(record is not None),
            report=report,
            is_used=lambda slot: True,
            tableau=lambda slot: record[0],
            founded=lambda slot: record[1],
            bottoms=lambda slot: record[2],
            across=lambda slot: _position(record).across,
            waste=lambda slot: record[3] >> 32,
        )
        with _noting_look_ups(plain("pairs.proved.lookup")) as found:
            assert plain("pairs.proved.closure").holds(self.start, known)
        return found
