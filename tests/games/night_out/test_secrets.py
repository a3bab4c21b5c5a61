"""What a ruling, a glance at a neighbour's phone or a bot's timing could give away."""

from random import Random

import pytest

from smallhours.games.night_out.bot import BREATH, careful
from smallhours.games.night_out.catalogue import NATURES
from smallhours.games.night_out.rows import Effect
from tests.games.night_out.evening import ANN, BO, CY, ROWS, Evening, sent
from tests.games.night_out.invariants import COVERT


@pytest.mark.parametrize("ruling", ["start_effect", "end_effect"])
@pytest.mark.parametrize("row", [row for row in ROWS.values() if row.effect in COVERT], ids=lambda row: row.id)
def test_a_ruling_on_an_effect_does_not_tell_whether_the_keeper_was_hiding_it(row, ruling):
    def seen(threat):
        night = Evening(threat)
        night.rule(ruling, effect=row.effect)
        return sent(night, BO).replace(ROWS[threat].scene, "")

    assert seen(row.id) == seen("solace")


def test_no_ruling_tells_that_the_candle_lies():
    drawn, by_hand = Evening("wax"), Evening()
    by_hand.rule("start_effect", effect="candle")
    for night in (drawn, by_hand):
        assert NATURES[Effect.CANDLE].rule not in sent(night, BO)
        assert "candle" not in [option.value for option in night.offer(ANN, "rule.start_effect").fields[0].choices]
        assert night.offer(ANN, "rule.end_effect").fields[0].default == "candle"


def test_the_latest_line_on_every_phone_is_the_same_whoever_the_double_is():
    night = Evening("doppelgangers")
    double = night.state.effects[Effect.DOUBLE].holder
    assert len({night.told(seat)[-1] for seat in night.seats}) == 1
    night.do(double, "deed", "double")
    assert len({night.told(seat)[-1] for seat in night.seats}) == 1


@pytest.mark.parametrize("threat", ["solace", "ogre", "judas", "restless"])
def test_a_bot_leaves_every_new_scene_the_same_time_before_it_acts(threat):
    night = Evening(threat)

    def holds():
        return {careful(night.view(ANN), night.offers(ANN), Random(seed))[0].hold for seed in range(20)}

    assert holds() == {BREATH}
    night.win(CY)
    assert holds() == {0}
