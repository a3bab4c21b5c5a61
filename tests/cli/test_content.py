"""The commands about content, and the page that teaches them."""

import io
import json
import re
import shlex
import sys
import textwrap
from pathlib import Path
from random import Random

import pytest

from smallhours.engine import TOPICS
from smallhours.engine.bots import random_bot
from smallhours.games import game_named
from smallhours.packs import with_packs
from tests.support.play import Play

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "packs.md").read_text(encoding="utf-8")


def blocks(language, page=PAGE):
    return [textwrap.dedent(block) for block in re.findall(rf"```{language}\n(.*?) *```", page, re.DOTALL)]


def test_every_command_in_the_docs_runs_on_the_first_pack(run):
    Path("ours.csv").write_text(blocks("csv")[0], encoding="utf-8")
    lines = "".join(blocks("sh", PAGE + (DOCS / "printing.md").read_text(encoding="utf-8"))).splitlines()
    assert [run(*shlex.split(line)[1:])[0] for line in lines] == [0] * 7
    assert run("reference", "night-out", "QH", "--pack", "ours.csv")[1].startswith("The Last Bus")
    assert not [topic for topic in TOPICS if f"`{topic}`" not in PAGE]


@pytest.mark.parametrize("file", ["out.csv", "out.tsv", "out.xlsx"])
def test_export_then_check_gives_what_the_reference_does(run, file):
    run("pack", "export", "night-out", "threats", file)
    status, out, err = run("pack", "check", "night-out", "threats", file, "--json")
    assert (status, err) == (0, "The pack is sound, and changes nothing.\n")
    assert out == run("reference", "night-out", "--table", "threats", "--json")[1]
    assert len(json.loads(out)) == 52


@pytest.mark.parametrize(
    ("file", "text", "summary"),
    [
        ("mine.csv", blocks("csv")[1], "Enemies: 1 added and 1 changed.\n"),
        ("mine.toml", blocks("toml")[0], "Enemies: 1 added.\n"),
    ],
    ids=["csv", "toml"],
)
def test_a_new_enemy_joins_holdout_with_no_code(run, file, text, summary):
    Path(file).write_text(text, encoding="utf-8")
    assert run("pack", "check", "holdout", "all", file)[::2] == (0, summary)


def test_a_new_enemy_is_met_in_play_and_can_kill(tmp_path):
    (tmp_path / "ours.csv").write_text("name,tn,starts,failure,tags\nTide Hound,15,engaged,lose 7 stamina,Aggressive")
    game = game_named("holdout")
    content = with_packs(game, [tmp_path / "ours.csv"])

    def deaths(seed):
        play, rng = Play(game, 3, seed=seed, content=content), Random(seed)
        while game.result(play.state) is None:
            play.step(random_bot, rng)
        return game.result(play.state).deaths

    assert any("Tide Hound" in cause for seed in range(60) for cause in deaths(seed))


def test_an_output_that_lacks_a_letter_still_gets_the_rest(run, monkeypatch):
    monkeypatch.setattr(sys, "stdout", narrow := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    assert run("reference", "night-out", "QH")[0] == 0
    assert b"Q?" in narrow.buffer.getvalue()


def test_a_bad_pack_exits_2_with_every_problem(run):
    Path("enemies.csv").write_text("name,tn,failure,tags\nHound,5,lose 2 stamina,Meele\nEel,5,lose 2 stamna,")
    Path("projects.csv").write_text("name,needs,domains,tn\nKiln,Kiln,combat,4")
    status, out, err = run("reference", "holdout", "--pack", "enemies.csv", "--pack", "projects.csv")
    assert (status, out) == (2, "")
    _, tag, effect, circle = err.splitlines()
    assert tag == blocks("text")[0].strip()
    assert effect.startswith("enemies.csv, row 3, column failure:") and "stamina" in effect
    assert circle.startswith("projects.csv, row 2, column needs:")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("reference nightout", "Did you mean 'night-out'?"),
        ("pack export night-out threts a.csv", "Did you mean 'threats'?"),
        ("pack export night-out threats a.ods", "End 'a.ods' in .csv"),
        ("pack export night-out all a.csv", "Only a workbook holds several tables"),
        ("pack export night-out threats nowhere/a.csv", "Can't write"),
        ("pack check night-out threats gone.csv", "gone.csv: this can't be opened"),
        ("print night-out a.pdf", "print it to a PDF from a browser"),
        ("print night-out a.html --paper a5", "Did you mean 'a4'?"),
    ],
)
def test_bad_input_exits_2_names_the_cause_and_writes_nothing(run, line, cause):
    status, out, err = run(*line.split())
    assert (status, out, list(Path().iterdir())) == (2, "", [])
    assert cause in err
