"""The advice that a Threat gives its keeper, figure by figure."""

import pytest

from tests.games.night_out.evening import ANN, BO, CY, Evening


def pace(night):
    return night.view(night.keeper).threats[0].pace


def quarry(night):
    return night.offer(night.keeper, "strike").fields[0].default


@pytest.mark.parametrize(
    ("players", "hour", "needed", "baned"), [(2, 1, 4, 2), (3, 1, 6, 2), (4, 1, 7, 3), (5, 1, 8, 3), (5, 9, 12, 4)]
)
def test_the_ogre_takes_so_many_wins_and_a_third_of_them_once_it_is_salted(players, hour, needed, baned):
    night = Evening(players=players)
    night.rule("clock", hour=hour)
    assert pace(night).needed == needed
    night.do(ANN, "bane")
    assert (pace(night).needed, night.offer(ANN, "bane")) == (baned, None)


@pytest.mark.parametrize(("players", "wins", "times"), [(2, 0, 1), (3, 0, 3), (3, 2, 2), (4, 0, 3), (5, 0, 4)])
def test_a_rout_costs_more_the_further_short_they_fell(players, wins, times):
    night = Evening(players=players)
    night.rule("tally", wins=wins, losses=2)
    assert pace(night).times == times


@pytest.mark.parametrize(
    ("threat", "advice"), [("hourglass", "strike"), ("dancing-sisters", "strike"), ("kiss", "overcome")]
)
def test_only_its_own_rule_ends_the_hourglass_or_the_dance(threat, advice):
    night = Evening(threat, players=2)
    night.rule("tally", wins=5)
    assert night.due(ANN) == [advice]
    assert (pace(night).needed == 6) == (advice == "strike")


def test_a_last_survivor_cannot_make_two_dancers_and_so_beats_the_sisters_by_wins():
    night = Evening("dancing-sisters", players=2)
    night.rule("kill", who=BO)
    night.win(ANN)
    assert (night.due(ANN), quarry(night)) == (["overcome"], ANN)


def test_the_sisters_go_for_whoever_has_yet_to_dance():
    night = Evening("dancing-sisters")
    night.win(CY)
    night.lose(BO)
    assert quarry(night) == ANN


def test_a_threat_whose_own_rule_is_met_takes_no_more_wins_and_has_no_price():
    night = Evening("meme")
    night.run_down("word")
    assert (pace(night).needed, pace(night).price) == (0, "none")


def test_a_harmless_threat_has_no_bane_to_use():
    assert Evening("solace").offer(ANN, "bane") is None


def test_the_prince_sends_for_his_servants_at_the_first_loss_and_nobody_else_can():
    night, other = Evening("prince"), Evening()
    other.rule("start_effect", effect="prince")
    assert night.due(ANN) == ["strike"]
    night.lose(CY)
    other.lose(CY)
    assert (night.due(ANN), night.offers(ANN)[0].action) == (["summon"], "summon")
    assert (other.due(ANN), other.offer(ANN, "summon")) == (["strike"], None)


def test_a_threat_begins_after_its_keeper_and_the_ogre_picks_the_fullest_hand():
    assert quarry(Evening("wasps")) == BO
    night = Evening()
    night.lay(ann="2H", bo="3H", cy="4H 5H")
    assert quarry(night) == CY


def test_the_keeper_sends_the_threat_at_someone_and_the_hourglass_always_plays_chess():
    for threat, suit in (("ogre", None), ("hourglass", "spades")):
        night = Evening(threat)
        night.do(ANN, "strike", who=CY)
        assert (night.verdict.actor, night.verdict.forced, night.verdict.suit) == (CY, True, suit)
