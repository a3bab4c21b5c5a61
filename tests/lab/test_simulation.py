from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from math import comb
from random import Random

import msgspec
import pytest

from smallhours.engine import Refusal
from smallhours.lab import plan, simulate
from smallhours.lab.failures import replay
from smallhours.lab.rates import mean_share, proportion
from smallhours.lab.report import report
from tests.lab.cellar import CELLAR, CONTENT, Cellar


def descend(games=400, **settings):
    return simulate(CELLAR, games, content=CONTENT, **settings)


def timeless(found):
    return msgspec.json.encode(msgspec.structs.replace(found, seconds=0))


def holds(rate, truth):
    return rate.low <= truth <= rate.high


def test_rates_agree_with_the_known_odds():
    parties = descend(2000, players=[1, 3]).by_players
    assert holds(parties[1].outcome.won, 1 / 8)
    assert holds(parties[3].outcome.won, 7 / 8)
    assert holds(parties[3].outcome.survived, 1 / 2)
    assert holds(parties[3].marks["Nobody died"], 1 / 8)
    assert parties[3].outcome.won.high - parties[3].outcome.won.low < 0.04


def test_a_party_that_died_early_still_counts_as_dead_later():
    figures = descend(2000, players=1).overall
    first, second, third = figures.survival
    assert holds(first.alive, 1 / 2) and holds(second.alive, 1 / 4) and holds(third.alive, 1 / 8)
    assert third.alive == figures.outcome.survived
    assert [first.playing, second.playing] == [2000, round(first.alive.rate * 2000)]


def test_every_game_and_every_death_is_counted_once():
    finished = []
    found = descend(333, players=[1, 2], progress=finished.append)
    assert sum(finished) == found.games == found.overall.outcome.games == 666
    assert sum(peril.games for peril in found.overall.facets["Peril"].values()) == 666
    alone = found.by_players[1]
    assert sum(death.count for death in alone.deaths) == 333 - round(alone.outcome.won.rate * 333)
    assert (alone.length.least, alone.length.most) == (1, 3)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_gives_the_same_figures(pool):
    settings = {"players": [1, 2, 3], "options": {"flaw": "crash"}}
    with pool(3) as executor:
        assert timeless(descend(150, executor=executor, **settings)) == timeless(descend(150, **settings))


def test_an_interrupted_run_cancels_the_games_that_have_not_begun():
    class OneThenNone(Executor):
        def submit(self, work, *args):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_result(work(*args))
            return futures[-1]

    def interrupt(games):
        raise KeyboardInterrupt

    futures = []
    with pytest.raises(KeyboardInterrupt):
        descend(100_000, executor=OneThenNone(), progress=interrupt)
    assert 1 < len(futures) < 1000 and all(future.cancelled() for future in futures[1:])


def test_the_seed_and_the_size_fix_the_games():
    assert descend(players=2).overall == descend(players=[1, 2]).by_players[2] != descend(players=2, seed=1).overall


def test_content_that_never_turned_up_is_named_and_a_line_keeps_more_away():
    assert list(descend().content[0].never) == ["ghost"]
    assert list(descend(lines=["insects"]).content[0].never) == ["spiders", "ghost"]


@pytest.mark.parametrize("flaw", ["crash", "dead end", "endless"])
def test_a_game_that_breaks_is_saved_as_a_file_that_replays_it(flaw, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "LONGEST_GAME", 50)
    found = descend(40, options={"flaw": flaw}, replays=tmp_path)
    (failure,), (file,) = found.failures, tmp_path.iterdir()
    assert (failure.kind, failure.file) == (flaw, str(file))
    assert failure.count + found.overall.outcome.games == 40
    again = replay(file.read_bytes(), lambda _: CELLAR)
    assert str(again.ending) in failure.message
    assert again.trial.events[0].peril == "Spiders" and again.strays_at is None


def test_a_replay_says_when_the_rules_have_been_mended(tmp_path):
    class Mended(Cellar):
        def start(self, turn, setup):
            setup.options.values["flaw"] = "none"
            super().start(turn, setup)

    descend(40, options={"flaw": "crash"}, replays=tmp_path)
    again = replay(next(tmp_path.iterdir()).read_bytes(), lambda _: Mended())
    assert again.ending.won is not None and again.strays_at == 1


def test_a_folder_that_takes_no_replay_loses_no_figures(tmp_path):
    (tmp_path / "taken").touch()
    found = descend(40, options={"flaw": "crash"}, replays=tmp_path / "taken")
    assert found.failures[0].file is None and found.overall.outcome.games


def test_a_run_in_which_every_game_breaks_still_has_a_report():
    found = descend(5, bot="timid")
    assert found.win_rate is None
    assert "5 games, dead end" in report("Cellar", found)


def test_the_report_stands_alone_and_keeps_text_as_text():
    page = report("Cellar", descend(players=[1, 2]))
    for part in ("Survival over time", "Causes of death", "by Peril", "2 players", "The ghost that never comes"):
        assert part in page
    assert "&lt;b&gt;Rats&lt;/b&gt; &amp;" in page and "<b>Rats" not in page
    assert not any(reach in page for reach in ("<script", "src=", "href=", "url("))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"players": 5}, "1 to 4 players, not 5"),
        ({"bot": "timmid"}, "Did you mean 'timid'"),
        ({"options": {"stairs": 10}}, "from 1 to 9"),
        ({"lines": ["insect"]}, "Did you mean 'insects'"),
        ({"games": 0}, "at least one game"),
    ],
)
def test_what_a_lobby_would_refuse_is_refused_before_any_game(settings, cause):
    with pytest.raises(Refusal, match=cause):
        descend(**settings)


def test_an_interval_holds_the_true_rate_about_95_times_in_100():
    for truth in (0.02, 0.35, 0.6):
        chances = (comb(200, k) * truth**k * (1 - truth) ** (200 - k) for k in range(201))
        held = sum(chance for k, chance in enumerate(chances) if holds(proportion(k, 200), truth))
        assert 0.93 < held < 0.97


def test_a_party_that_lives_or_dies_as_one_counts_as_one_trial():
    assert mean_share(30 * 4, 30 * 4 * 4, 100, whole=4) == proportion(30, 100)


def test_an_interval_for_a_mean_share_holds_the_truth_about_95_times_in_100():
    rng = Random(1)
    runs = [rng.choices(range(5), k=100) for _ in range(1000)]
    held = sum(holds(mean_share(sum(run), sum(n * n for n in run), 100, whole=4), 0.5) for run in runs)
    assert 930 < held < 970
