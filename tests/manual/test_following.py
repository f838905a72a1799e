"""Every command and program in the README and the manual runs, and prints what is shown."""

import pytest

from support.manual import PAGES, ROOT, Block, blocks, name_of
from support.reader import follow

pytestmark = pytest.mark.slow

LONG_BLOCKS = [block for page in PAGES for block in blocks(page) if block.is_for_soak]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_reader_can_follow_the_page(page):
    for block in blocks(page):
        if not block.is_for_soak:
            follow(block)


@pytest.mark.soak
@pytest.mark.parametrize("block", LONG_BLOCKS, ids=lambda block: block.code.splitlines()[0])
def test_a_long_command_runs(block):
    if "benchmarks.web" in block.code and not (ROOT / "build" / "site").exists():
        pytest.skip("the site is not built")
    follow(block)


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "from cardproof import solver_of_everything"),
        ("sh", "cardproof deal --seed 1 --no-such-flag | cat\ntrue"),
        ("sh", "make no-such-target"),
        ("sh", "make solve SEED=-1"),
        ("sh", 'pip install ".[no-such-extra]"'),
        ("sh", "cardproof play patience"),
        ("console", "$ canfield-solve --seed 1\n...\nVerdict: unwinnable\n...\n"),
        ("console", "$ canfield-solve --seed -1\n...\n"),
        ("", "cardproof rules"),
    ],
)
def test_a_wrong_block_fails(language, code):
    with pytest.raises(AssertionError):
        follow(Block(language, code, title=None, is_for_soak=False))
