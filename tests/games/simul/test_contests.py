"""Framing a contest, the roll, re-rolls and outcomes."""

import pytest

from smallhours import us_vs_them
from smallhours.engine import Illegal
from smallhours.games.simul import GAME
from tests.games.simul.campaign import BO, CY, DI, TELLER, Campaign


def totals(table):
    return table.contest.us.total, table.contest.them.total


def test_us_fills_in_from_current_values_and_them_is_10_if_in_doubt(table):
    table.tell("harm", seat=BO, amount=5)
    table.frame("Strength")
    assert totals(table) == ("35", "10")
    assert table.contest.odds.order == str(us_vs_them(35, 10))


def test_the_storyteller_picks_who_takes_part_and_only_they_roll(table):
    table.frame("Dexterity")
    table.tell("set_party", seats=[CY, DI])
    assert table.contest.odds.order == str(us_vs_them(30, 10, players=2))
    table.tell("ask_roll")
    assert [seat for seat in table.seats if table.offer(seat, "ready")] == [CY, DI]


def test_where_each_chooses_their_choices_make_us_and_an_adversary_uses_its_best(table):
    table.frame("")
    table.tell("set_foe", adversary="stock-mastermind")
    assert totals(table) == ("60", "28")
    table.tell("ask_roll")
    table.do(BO, "ready", characteristic="Intelligence")
    table.do(CY, "ready")
    table.do(DI, "ready")
    table.count_down()
    assert totals(table) == ("50", "28")


def test_them_adds_up_saved_and_stock_adversaries(table):
    table.tell("browse", shelf="adversary")
    table.tell("write_page", name="Ogre", strength=31)
    table.frame("Strength")
    table.tell("set_foe", adversary="page-1", count=2)
    table.tell("set_foe", adversary="stock-bruiser")
    assert table.contest.them.total == "77"
    table.tell("set_foe", adversary="page-1", count=0)
    assert table.contest.them.total == "15"


def test_an_adversary_is_average_in_a_campaigns_own_characteristic():
    table = Campaign()
    table.tell("add_characteristic", name="Sanity", level=7)
    table.begin().frame("Sanity")
    table.tell("set_foe", adversary="stock-dragon")
    assert totals(table) == ("21", "10")


@pytest.mark.parametrize(("people", "them"), [(1, "10"), (2, "20"), (10, "100")])
def test_a_difficulty_is_ten_for_each_person_that_the_task_would_take(table, people, them):
    table.frame()
    table.tell("set_foe", adversary="stock-bruiser")
    table.tell("set_difficulty", people=people)
    assert table.contest.them.total == them


def test_either_side_may_have_a_typed_measure_allies_and_a_force_multiplier(table):
    table.frame()
    table.tell("set_measure", "us", measure="100", multiplier="2")
    table.tell("set_measure", "them", measure="67,5", allies="12.5")
    assert totals(table) == ("200", "80")
    table.tell("set_measure", "us", measure="", allies="5", multiplier="")
    assert totals(table) == ("45", "80")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0", "is zero"),
        ("-3", "is negative"),
        ("lots", "is not a number"),
        ("1,000", "is ambiguous"),
        ("1e99", "must be"),
    ],
)
def test_a_bad_measure_is_refused_by_name(table, typed, cause):
    table.frame()
    with pytest.raises(Illegal, match=f"Them {cause}"):
        table.tell("set_measure", "them", measure=typed)
    assert table.contest.them.total == "10"


def test_advantages_are_counted_or_picked_from_the_48(table):
    table.frame()
    assert len(table.offer(TELLER, "name_advantage").fields[1].choices) == 48
    table.tell("count_advantages", us=1, them=1)
    for advantage in ("height", "smoke", "cover", "smoke"):
        table.tell("name_advantage", side="them", advantage=advantage)
    assert table.contest.them.named == ("Height", "Cover")
    assert table.contest.odds.order == str(us_vs_them(40, 10, their_advantages=2))


def test_a_roll_far_off_its_aim_becomes_the_closer_d100_roll_in_one_move(table):
    table.frame()
    table.tell("set_difficulty", people=400)
    closer = table.contest.odds.closer
    table.tell("switch_d100")
    assert table.contest.odds.order == closer == "Roll 3d100, any 100: 3%"


def test_a_contest_uses_only_the_dice_that_the_group_owns():
    table = Campaign(dice=[10]).begin()
    table.frame()
    assert table.contest.odds.sides == 10


@pytest.mark.parametrize("characteristic", ["Strength", ""])
def test_nobodys_offer_changes_as_the_others_say_ready(characteristic):
    table = Campaign(9).begin()
    table.frame(characteristic)
    table.tell("ask_roll")
    offers = {seat: table.offer(seat, "ready") for seat in table.state.players}
    for seat, offer in offers.items():
        assert (table.offer(seat, "ready"), table.phase) == (offer, "readying")
        table.play(seat, offer, {} if characteristic else {"characteristic": "Dexterity"})
    assert table.waiting().headline == "Ready, steady, roll!"
    assert not any(hand.face for hand in table.contest.hands)
    table.count_down()
    assert [hand.seat for hand in table.contest.hands if hand.face] == list(offers)


def test_real_dice_need_no_countdown():
    table = Campaign(1, real=True).begin()
    table.frame()
    table.tell("ask_roll")
    table.do(BO, "ready")
    assert table.phase == "landed"


@pytest.mark.parametrize(("best", "progress"), [(17, True), (16, False)])
def test_any_one_die_at_the_target_is_progress_for_all(table, best, progress):
    table.frame()
    table.tell("set_difficulty", people=4)
    table.roll(1, best, 2)
    assert table.contest.progress is progress
    assert table.told()[-1].startswith(f"Us 40, Them 40: a d20 must reach 17. Bo 1, Cy {best}, Di 2.")


def test_a_player_who_leaves_does_not_hold_up_the_roll(table):
    table.frame()
    table.tell("ask_roll")
    table.do(BO, "ready")
    table.do(CY, "ready")
    table.tell("mark_attendance", seat=DI)
    table.count_down()
    assert totals(table) == ("30", "10")


def test_a_contest_with_nobody_left_in_it_is_called_off():
    table = Campaign(1).begin()
    table.frame()
    table.do(BO, "step_away")
    assert (table.phase, table.offer(TELLER, "call_contest")) == ("talking", None)


def test_changing_the_terms_asks_everyone_again(table):
    table.frame()
    table.tell("ask_roll")
    earlier = table.offer(CY, "ready")
    table.do(BO, "ready")
    table.tell("reframe")
    table.tell("ask_roll")
    assert table.waiting().seats == (BO, CY, DI)
    assert table.offer(CY, "ready") != earlier


def test_each_game_session_begins_with_a_d4_of_tokens_and_none_carry_over(table):
    table.tell("end_session")
    table.level_all()
    table.rig(1, 4, 3)
    table.tell("begin_session")
    assert [member.tokens for member in table.view(None).party] == [1, 4, 3]


def test_one_token_rerolls_every_die_and_ends_the_other_players_offers(table):
    table.setback()
    late = table.offer(CY, "reroll")
    table.rig(2, 3, 2)
    table.do(BO, "reroll")
    assert [hand.face for hand in table.contest.hands] == [2, 3, 2]
    assert [member.tokens for member in table.view(None).party] == [1, 2, 2]
    assert table.offer(CY, "reroll") not in (None, late)


def test_no_token_no_reroll():
    table = Campaign().begin(tokens=1)
    table.setback()
    table.rig(1, 1, 1)
    table.do(BO, "reroll")
    assert table.offer(BO, "reroll") is None


def test_rerolls_end_when_the_storyteller_accepts_the_result(table):
    table.setback()
    table.tell("accept", "losses")
    assert table.offer(BO, "reroll") is None


def test_a_special_may_earn_a_free_reroll(table):
    table.setback()
    table.rig(6, 1, 1)
    table.tell("grant_reroll", seat=CY)
    assert table.contest.progress
    assert [member.tokens for member in table.view(None).party] == [2, 2, 2]
    assert "A free re-roll, thanks to Cy (Luck)." in table.told()


def test_the_storyteller_tells_progress(table):
    table.progress()
    table.tell("accept", "told", text="The gate gives.")
    assert (table.phase, table.told()[-1]) == ("talking", "The party makes progress. The gate gives.")


def test_or_the_players_pick_one_of_the_eight_fates(table):
    table.progress()
    table.tell("accept", "picked")
    assert len(table.offer(CY, "pick_fate").fields[0].choices) == 8
    table.do(CY, "pick_fate", fate="surrender")
    assert (table.view(None).verdict.text, table.offer(BO, "pick_fate")) == ("Surrender", None)


@pytest.mark.parametrize(("way", "phase"), [("ground", "talking"), ("price", "talking"), ("losses", "losses")])
def test_a_setback_is_ground_given_losses_or_a_price(table, way, phase):
    table.setback()
    assert table.offer(TELLER, "accept", "told") is None
    table.tell("accept", way)
    assert (table.phase, table.view(None).verdict.outcome) == (phase, way)


def test_the_table_can_overrule_a_die_the_target_or_the_result(table):
    table.setback()
    table.do(BO, "correct_die", seat=CY, face=6)
    assert table.contest.progress
    table.do(BO, "overrule_result")
    assert not table.contest.progress
    table.do(BO, "correct_target", target=2)
    assert (table.contest.progress, table.contest.odds.target) == (True, 2)


def test_the_x_card_drops_the_contest_and_cuts_to_another_scene(table):
    table.setback()
    assert GAME.replaceable(table.state) == "this scene"
    GAME.replace(table.turn())
    assert table.phase == "talking"
    assert table.view(None).scene.name != "A yard"


def test_the_storyteller_can_roll_at_once_so_that_one_tablet_is_not_passed_round(table):
    table.frame()
    table.tell("roll_at_once", stakes="Lift the gate")
    assert (table.phase, table.waiting().seats, table.contest.stakes) == ("counting", (), "Lift the gate")
    table.count_down()
    assert len([hand for hand in table.contest.hands if hand.face]) == 3


def test_the_storyteller_need_not_wait_for_everyone_to_be_ready(table):
    table.frame()
    table.tell("ask_roll")
    table.tell("roll_now")
    assert table.phase == "counting"


def test_house_rules_can_change_before_a_game_session():
    table = Campaign()
    table.tell("set_house_rules", dice=[10])
    table.begin().frame()
    assert table.contest.odds.sides == 10


def test_a_setback_is_held_open_while_anyone_has_a_token_to_spend(table):
    table.tell("correct_count", seat=BO, value=0)
    table.setback()
    assert table.offer(TELLER, "accept").hold == 3
    table.tell("overrule_result")
    assert (table.offer(TELLER, "accept").hold, table.offer(TELLER, "grant_reroll")) == (0, None)


def test_a_player_who_lets_a_setback_stand_can_still_change_their_mind(table):
    table.setback()
    table.do(BO, "let_stand")
    assert (table.contest.standing, table.offer(BO, "let_stand")) == ((BO,), None)
    assert table.offer(BO, "reroll")


def test_only_those_who_took_part_pick_the_enemys_fate(table):
    table.frame()
    table.tell("set_party", seats=[BO])
    table.roll(table.contest.odds.sides)
    table.tell("accept", "picked")
    assert (table.offer(BO, "pick_fate").due, table.offer(CY, "pick_fate")) == (True, None)


def test_a_contest_holds_six_kinds_of_adversary(table):
    table.frame()
    kinds = [one.value for one in table.offer(TELLER, "set_foe").fields[0].choices]
    for kind in kinds[:6]:
        table.tell("set_foe", adversary=kind)
    with pytest.raises(Illegal, match="holds 6 kinds"):
        table.tell("set_foe", adversary=kinds[6])


def test_a_thirteenth_named_advantage_counts_without_its_name(table):
    table.frame()
    for one in table.offer(TELLER, "name_advantage").fields[1].choices[:13]:
        table.tell("name_advantage", advantage=one.value)
    assert (table.contest.us.advantages, len(table.contest.us.named)) == (13, 12)


def test_adding_allies_keeps_the_force_multiplier(table):
    table.frame()
    table.tell("set_measure", "us", multiplier="2")
    table.tell("set_measure", "us", allies="10")
    assert table.contest.us.total == "100"


def test_with_no_token_and_no_special_a_setback_is_final_at_once():
    table = Campaign(1)
    table.do(BO, "create")
    table.tell("begin_session")
    table.tell("correct_count", value=0)
    table.setback()
    assert (table.offer(TELLER, "accept").hold, table.offer(TELLER, "grant_reroll")) == (0, None)


def test_a_pick_does_not_wait_for_players_who_have_all_left(table):
    table.progress()
    table.tell("accept", "picked")
    assert not table.offer(TELLER, "move_on").due
    for seat in (BO, CY, DI):
        table.do(seat, "step_away")
    assert table.offer(TELLER, "move_on").due


def test_the_storyteller_may_write_longer_stakes_than_were_suggested(table):
    table.frame()
    table.tell("ask_roll", stakes="Hold the gate until the last cart is through")
    assert table.contest.stakes.endswith("through")
