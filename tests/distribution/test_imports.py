"""What the import contracts of pyproject.toml cannot say."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest


def test_no_module_of_the_engine_imports_itself_by_way_of_others():
    graph = grimp.build_graph("cardproof", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 200


@pytest.mark.parametrize(
    ("game", "shown"), [("canfield", "deal(seed=1)"), ("burt", "new_table().view()")]
)
def test_showing_a_position_loads_only_its_own_game(game, shown):
    program = f"""
import sys
from cardproof import {game}
position = {game}.{shown}
str(position), position._repr_svg_()
print(*(name.split(".")[1] for name in sys.modules if name.startswith("cardproof.")))
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert loaded & {"canfield", "burt", "solver", "player", "display"} == {game}
