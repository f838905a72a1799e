"""The checker's source, uncompiled and with its look-ups recorded, so that it lists its moves."""

import importlib.abc
import importlib.util
import sys
from pathlib import Path
from types import SimpleNamespace

import cardproof.checker
from cardproof.certificate.reductions import is_under_the_theorem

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
    """A module of the checker, such as `proved.digging`, as Python runs it."""
    return importlib.import_module(f"{_ALIAS}.{name}")


def _record(tableau, founded, bottoms, across, waste):
    return tableau, founded, bottoms, (across | across >> 26) % 2**26 | waste << 32


def start_record(loss):
    """The position that a loss is about, with its layout and before any safe move."""
    start = plain("start").Start(loss)
    waste = min(start.waste, start.dealt_size)
    return _record(start.tableau, start.founded, start.bottoms, start.across, waste)


class Explorer:
    def __init__(self, loss):
        self.loss, self.start = loss, plain("start").Start(loss)

    def first(self):
        return self._looked_up(None)

    def results(self, record):
        return self._looked_up(record) if not self.is_won(record) else set()

    def is_won(self, record):
        return plain("proved.twin_game").is_won(self.start, *record[:2])

    def is_buried(self, record):
        return plain("proved.digging").is_buried(self.start, *record[:2], record[3] >> 32)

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
        found = set()

        def is_present(start, known, here):
            found.add(_record(*here))
            return True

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
            across=lambda slot: record[3] % 2**32 * (1 + 2**26) & record[0] & ~record[2],
            waste=lambda slot: record[3] >> 32,
        )
        is_proved = is_under_the_theorem(self.loss.reductions)
        game = plain("proved.lookup" if is_proved else "layout.game")
        real, game.is_present = game.is_present, is_present
        try:
            if is_proved:
                assert plain("proved.closure").holds(self.start, known)
            else:
                assert game.LayoutGame(self.start, known).holds()
        finally:
            game.is_present = real
        return found
