"""The manual's links, flags and words."""

import re
from importlib import import_module

import pytest

from cardproof.canfield import PRESETS
from cardproof.certificate.reductions import Reduction
from cardproof.player import training
from cardproof_proofs.mutants import __main__ as mutants
from support.manual import PAGES, ROOT, anchors, inline_code, links, name_of, text_of
from support.surface_facts import flag_facts

SOLVITAIRES_FLAGS = {"--random", "--deal-only", "--streamliners", "--timeout"}
DASKS_FLAGS = {"--nworkers", "--nthreads"}
SOLVERS_WORDS = re.compile(r"\b(talon|twin|reveal|hunt|reduction|kernel|original 96)", re.I)


def local_links(page):
    for link in links(page):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_somewhere(page):
    for target, anchor in local_links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target


def test_each_group_opens_with_a_page_that_lists_the_rest():
    for page in PAGES[1:]:
        index = ROOT / "README.md" if page.name == "README.md" else page.with_name("README.md")
        assert page.resolve() in {target for target, _ in local_links(index)}


def test_the_pages_that_the_source_names_exist():
    folders = "engine", "spec", "proofs", "benchmarks", "examples", "web/src", "web/building"
    files = (file for folder in folders for file in (ROOT / folder).rglob("*"))
    texts = (file.read_text("utf-8") for file in files if file.suffix in (".py", ".ts", ".tsx"))
    named = {name for text in texts for name in re.findall(r"docs/[\w/-]+\.md", text)}
    assert named and named <= set(map(name_of, PAGES))


def test_every_flag_that_is_named_exists(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    tools = import_module("benchmarks.solver").command, mutants.command, training.main
    known = {"--help", *SOLVITAIRES_FLAGS, *DASKS_FLAGS}
    known |= set(re.findall(r"--[a-z-]+", " ".join(flag_facts())))
    for tool in tools:
        known |= {flag for option in tool.params for flag in option.opts}
    code = " ".join(span for page in PAGES for span in inline_code(page))
    assert set(re.findall(r"--[a-z][a-z-]*", code)) - known == set()


def test_the_players_pages_use_no_word_of_the_solvers():
    for page in (ROOT / "docs" / "players").glob("*.md"):
        assert SOLVERS_WORDS.findall(page.read_text(encoding="utf-8")) == [], page


@pytest.mark.parametrize("reduction", Reduction)
def test_each_reduction_opens_with_a_position(reduction):
    assert re.search(rf"^### {reduction}(:.*)?\n\n```text\n", text_of("researchers/games.md"), re.M)


@pytest.mark.parametrize("name", ["players/rules.md", "researchers/results.md"])
def test_every_preset_has_its_row(name):
    assert [preset for preset in PRESETS if f"| `{preset}` |" not in text_of(name)] == []
