import json
import os
import subprocess
import sys

import pytest

from smallhours.games import GAME_IDS

GAME = "safety-in-numbers"


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_seed_gives_the_same_figures_for_any_jobs_and_in_any_process(game, tmp_path):
    def figures(jobs):
        command = [sys.executable, "-m", "smallhours", "simulate", game, "--games", "6", "--json", "--jobs", jobs]
        # A rule that walks a set of strings would play differently under another hash seed.
        env = {**os.environ, "PYTHONHASHSEED": jobs}
        done = subprocess.run(command, capture_output=True, text=True, env=env, cwd=tmp_path)
        assert done.returncode == 0 and "6/6" in done.stderr, done.stderr
        return json.loads(done.stdout) | {"seconds": 0}

    alone = figures("1")
    assert alone == figures("2")
    assert alone["games"] == 6 and alone["moves"] > 6 and "win_rate" in alone


def test_several_sizes_go_into_one_summary_and_one_report(run, tmp_path):
    status, out, _ = run("simulate", GAME, "--games", "2", "--players", "3-4,6", "--jobs", "1", "--report", "lab.html")
    assert status == 0 and "6 games of 3, 4 and 6 players" in out
    assert "6 players" in (tmp_path / "lab.html").read_text(encoding="utf-8")


def test_a_pack_an_option_and_a_line_reach_the_games(run, tmp_path):
    assert run("pack", "export", "night-out", "threats", "threats.csv")[0] == 0
    pack = tmp_path / "threats.csv"
    pack.write_text(pack.read_text(encoding="utf-8").replace("Teeth", "Dentures"), encoding="utf-8")
    plain = ["simulate", "night-out", "--games", "40", "--jobs", "1", "--bot", "careful", "--json"]
    found = json.loads(run(*plain, "--pack", "threats.csv", "--line", "insects", "--option", "minutes=0")[1])
    threats = found["overall"]["facets"]["Threat"]
    assert "Dentures" in threats and "Teeth" not in threats and "Wasps" not in threats
    assert found["options"] == {"minutes": 0}


def test_a_broken_game_fails_the_run_and_names_the_command_that_replays_it(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("smallhours.lab.plan.LONGEST_GAME", 5)
        status, _, err = run("simulate", GAME, "--games", "2", "--jobs", "1")
        assert status == 1 and "2 games broke (endless)" in err
        again = err.splitlines()[-1].split()[1:]
        status, out, err = run(*again)
        assert status == 1 and "After 5 moves" in out and "Endless" in err
    status, out, _ = run(*again)
    assert status == 0 and "now plays to its end" in out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["simulate", "safety-in-number"], "Did you mean 'safety-in-numbers'"),
        (["simulate", GAME, "--players", "4-2"], "a range such as 1-4"),
        (["simulate", GAME, "--players", "99"], "not 99"),
        (["simulate", GAME, "--bot", "randon"], "Did you mean 'random'"),
        (["simulate", GAME, "--option", "nothing=1"], "no option 'nothing'"),
        (["simulate", GAME, "--games", "0"], "--games"),
        (["simulate", GAME, "--report", "missing/lab.html"], "Can't write missing"),
        (["simulate", GAME, "--pack", "missing.csv"], "missing.csv"),
        (["replay", "missing.json"], "Can't read missing.json"),
        (["replay", __file__], "not a replay file"),
    ],
)
def test_bad_input_exits_2_with_its_cause(run, args, cause):
    status, out, err = run(*args)
    assert (status, out) == (2, "") and cause in err
