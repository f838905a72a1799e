"""The choices that are made for Windows, with the system's own calls stood in for."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from cardproof import CardproofError, canfield, survey
from cardproof.playing.canfield import export
from cardproof.playing.canfield.game import Game
from cardproof.playing.canfield.origin import Deal
from cardproof.survey.pools import local
from cardproof_proofs.running import workers


def pretend_windows(monkeypatch, module):
    monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(module.sys) | {"platform": "win32"}))


def test_a_survey_worker_is_out_of_reach_of_ctrl_c(monkeypatch, tmp_path):
    def refuse(words, **options):
        asked.update(options)
        raise OSError

    asked = {}
    pretend_windows(monkeypatch, local)
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(CardproofError, match="cannot start a worker"):
        survey.run(tmp_path / "survey.db", range(1), jobs=1)
    assert asked["creationflags"] == 0x200


def test_the_prover_asks_for_at_most_61_processes(monkeypatch):
    def pool(size, *context, **options):
        sizes.append(size)
        return ThreadPoolExecutor(2)

    sizes = []
    pretend_windows(monkeypatch, workers)
    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    assert sorted(workers.in_parallel(abs, range(200), jobs=128)) == list(range(200))
    assert sizes == [61]


def test_an_exported_path_is_in_double_quotes(monkeypatch, tmp_path):
    pretend_windows(monkeypatch, export)
    (folder := tmp_path / "Jo's R&D").mkdir()
    command = export.export(Game.dealt(Deal.of_seed(1, canfield.Rules())), folder)
    path = folder / "canfield-1-moves.txt"
    assert command == f'canfield-solve --seed 1 --rules antic --after "{path}"'
