"""Legacies, buying in, and attacks."""

import pytest

from smallhours.engine import Illegal
from smallhours.engine.chance import HEADS, TAILS
from tests.games.safety_in_numbers.scenes import ANN, BO, CY, DI, Story


def test_the_dead_characters_player_puts_the_coin_on_another_of_their_own():
    table = Story({"Nurse": 1, "Clerk": 1, "Judge": 1}, {"Cook": 1})
    table.kill("Nurse")
    assert (table.listed(ANN, "bequeath"), table.offers(BO)) == (["Clerk", "Judge"], [])
    table.do(ANN, "bequeath", heir=table["Judge"].id)
    assert (table["Judge"].coins, table["Clerk"].coins, table.phase) == (2, 1, "open")


def test_an_only_heir_gets_the_coin_without_asking():
    table = Story({"Nurse": 1, "Clerk": 1}, {"Cook": 1})
    table.kill("Nurse")
    assert (table["Clerk"].coins, table.phase) == (2, "open")


def test_the_buyer_picks_a_player_with_two_or_more_who_picks_the_character_and_the_heir():
    table = Story({"Nurse": 1}, {"Cook": 1, "Baker": 1, "Maid": 1}, {"Pilot": 1, "Diver": 1}, {"Monk": 5})
    table.kill("Nurse")
    assert table.listed(ANN, "buy") == ["Bo", "Cy"]
    table.do(ANN, "buy", seller=BO)
    table.do(BO, "sell", character=table["Baker"].id, heir=table["Maid"].id)
    assert (table["Baker"].seat, table["Baker"].coins, table["Maid"].coins) == (ANN, 1, 2)


def test_the_seller_cannot_put_the_coin_on_the_character_that_changes_hands():
    table = Story({"Nurse": 1}, {"Cook": 1, "Baker": 1})
    table.kill("Nurse")
    with pytest.raises(Illegal, match="Put the coin on a character that you keep"):
        table.by("Cook", "sell", heir=table["Cook"].id)


@pytest.mark.parametrize("gm", [False, True])
def test_if_nobody_has_two_the_coin_goes_to_any_survivor_and_the_player_stays_on_posing_dangers(gm):
    table = Story({"Nurse": 1}, {"Cook": 1}, {"Pilot": 1}, gm=gm)
    table.kill("Nurse")
    assert table.listed(ANN, "bequeath") == ["Cook", "Pilot"]
    table.do(ANN, "bequeath", heir=table["Pilot"].id)
    assert table["Pilot"].coins == 2
    assert [offer.action for offer in table.offers(ANN) if offer.due] == ["pose"]


def test_losing_the_last_two_at_once_buys_one_character_who_gets_the_second_coin():
    table = Story({"Nurse": 1, "Clerk": 1}, {"Cook": 1, "Baker": 1, "Maid": 1})
    table.attempt("Nurse", "risky")
    table.join("Clerk")
    table.toss(TAILS, TAILS)
    table.let_stand()
    table.by("Cook", "sell", heir=table["Maid"].id)
    assert (table["Cook"].seat, table["Cook"].coins, table["Maid"].coins, table.phase) == (ANN, 2, 2, "open")


def feud(nurse=1, cook=1):
    table = Story({"Nurse": nurse, "Clerk": 1}, {"Cook": cook, "Baker": 1})
    table.attack("Nurse", "Cook")
    return table


def coins(table):
    return [character.coins for character in table.state.characters]


def test_only_another_players_character_can_be_attacked():
    assert Story({"Nurse": 1, "Clerk": 1}, {"Cook": 1}).listed(ANN, "attack", 1) == ["Cook"]


def test_an_attacker_who_gets_tails_dies_leaves_no_legacy_and_the_defender_never_tosses():
    table = feud()
    table.toss(TAILS)
    assert (coins(table), table.phase) == ([0, 1, 2, 1], "open")


def test_on_heads_the_defender_tosses_and_tails_hands_their_coin_to_the_attacker():
    table = feud()
    table.toss(HEADS)
    assert table.state.awaited == (BO,)
    table.toss(TAILS)
    assert coins(table) == [2, 1, 0, 1]
    assert "Cook dies at the hall, at the hands of Nurse." in table.told()


def test_two_heads_harm_nobody():
    table = feud()
    table.toss(HEADS)
    table.toss(HEADS)
    assert (coins(table), table.told()[-1]) == ([1, 1, 1, 1], "Cook holds them off.")


def test_a_spare_coin_is_handed_over_and_cannot_be_spent_to_avoid_that():
    table = feud(cook=3)
    table.toss(HEADS)
    assert [offer.action for offer in table.offers(BO)] == ["toss"]
    table.toss(TAILS)
    assert (coins(table), table.state.spent) == ([2, 1, 2, 1], 0)


def test_an_attacker_may_spend_a_coin_in_place_of_the_toss_and_the_defender_still_tosses():
    table = feud(nurse=2)
    table.do(ANN, "spend")
    table.toss(HEADS)
    assert (coins(table), table.state.spent) == ([1, 1, 1, 1], 1)


@pytest.mark.parametrize(("defence", "after"), [(HEADS, [0, 2, 1, 1]), (TAILS, [0, 3, 0, 1])])
def test_an_attacker_who_goes_deadly_dies_either_way_and_any_coin_won_passes_on_with_their_own(defence, after):
    table = feud()
    table.do(ANN, "deadly")
    table.toss(defence)
    assert coins(table) == after


def murder(killers_cast):
    table = Story({"Nurse": 1}, killers_cast, {"Pilot": 1, "Diver": 1}, {"Monk": 1, "Nun": 1})
    table.attack("Cook", "Nurse")
    table.toss(HEADS)
    table.toss(TAILS)
    return table


def test_a_player_left_with_nobody_gets_a_character_from_the_killers_player_who_counts_as_paid():
    table = murder({"Cook": 1, "Baker": 1})
    assert [field.name for field in table.offer(BO, "sell").fields] == ["character"]
    table.by("Baker", "sell")
    assert (table["Baker"].seat, table["Baker"].coins, table["Cook"].coins) == (ANN, 1, 2)


def test_if_the_killers_player_has_only_one_then_anyone_with_two_gives_a_character():
    table = murder({"Cook": 1})
    assert table.listed(ANN, "buy") == ["Cy", "Di"]
    table.do(ANN, "buy", seller=DI)
    table.by("Nun", "sell")
    assert (table["Nun"].seat, table["Monk"].coins, len(table.state.cast(CY))) == (ANN, 1, 2)
