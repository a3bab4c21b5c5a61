"""The manual's commands run, its examples give what they show, and its links lead somewhere."""

import doctest
import io
import re
import shlex
import sys
import textwrap
from pathlib import Path

import pytest
import typer

from smallhours.cli import app, main
from smallhours.games import game_named
from tests.support.tables import Evening, store_evening

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), *sorted((ROOT / "src").rglob("*.md"))]
CLI = typer.main.get_command(app)
# These need a server or a broken game, and have tests of their own. Here only their options are read.
ONLY_PARSED = {"serve", "join", "transfer", "replay"}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def commands(page):
    """Each command in a page's code blocks, with the output shown under it if it follows a prompt."""
    for block in re.findall(r"^ *```\w*\n(.*?)^ *```", page.read_text("utf-8"), re.S | re.M):
        for found in re.finditer(r"^ *(\$ )?smallhours (.*)\n(?(1)((?:[^$].*\n)*))", block.replace("\\\n", ""), re.M):
            yield shlex.split(re.split(r"\s{3,}", found[2])[0], comments=True), found[3]


@pytest.mark.parametrize("page", [page for page in PAGES if any(commands(page))], ids=lambda page: page.name)
def test_a_pages_commands_run_in_order(page, tmp_path, monkeypatch, capsys):
    data = tmp_path / "data"
    store_evening(Evening(game_named("night-out")), data)
    monkeypatch.chdir(tmp_path)
    if sample := re.search(r"```csv\n(.*?)```", page.read_text("utf-8"), re.S):
        Path("ours.csv").write_text(textwrap.dedent(sample[1]), "utf-8")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: data)
    for args, shown in commands(page):
        if args[0] in ONLY_PARSED:
            CLI.commands[args[0]].make_parser(typer.Context(CLI)).parse_args(args[1:])
            continue
        args = [str(data) if arg.startswith("/var/") else arg for arg in args]
        fewer = ["--games", "1", "--jobs", "1"] if args[0] == "simulate" else []
        monkeypatch.setattr(sys, "argv", ["smallhours", *args, *fewer])
        monkeypatch.setattr(sys, "stdin", io.StringIO())
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        assert stopped.value.code == 0, (args, err)
        assert shown in (None, out)


def test_the_python_examples_give_what_they_show():
    results = [doctest.testfile(str(page), module_relative=False, encoding="utf-8") for page in PAGES]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_every_command_is_in_the_manual():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in CLI.commands if f"`{name}`" not in manual] == []


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in readme] == []


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
