"""Levelling, the notebook, and a campaign from its first evening to its close."""

from random import Random

import msgspec
import pytest

from smallhours.engine import Content
from smallhours.engine.bots import random_bot
from smallhours.games.simul import GAME
from smallhours.packs import shipped
from tests.games.simul import invariants
from tests.games.simul.campaign import BO, CY, DI, TELLER, Campaign


def steps(table):
    return [member.steps for member in table.view(None).party]


def first_due(table):
    seat, offer = next((seat, offer) for seat in table.seats for offer in table.offers(seat) if offer.due)
    table.play(seat, offer, {})


def test_each_who_attended_adds_one_to_a_level_and_30_is_no_limit():
    table = Campaign()
    table.do(DI, "adopt")
    table.do(DI, "step_away")
    for seat in (BO, CY):
        table.do(seat, "create")
    table.tell("begin_session")
    table.do(BO, "correct_value", seat=BO, which="level", value=30)
    table.tell("end_session")
    assert steps(table) == [1, 1, 0]
    table.do(BO, "level_up", characteristic="Strength")
    assert (table.member(BO).character["Strength"].level, table.value(BO)) == (31, 31)


def test_a_chapter_levels_everyone_and_play_goes_on(table):
    table.tell("end_chapter")
    table.level_all()
    assert (table.phase, table.member(BO).tokens, table.value(BO), GAME.result(table.state)) == ("talking", 2, 21, None)


def test_a_specialism_takes_everyones_agreement(table):
    table.tell("end_session")
    table.do(BO, "propose_special", special="Lighthouses")
    table.do(TELLER, "answer_special")
    table.do(CY, "answer_special")
    assert table.member(BO).character.specials == ("Luck",)
    table.do(DI, "answer_special")
    assert (table.member(BO).character.specials, steps(table)) == (("Luck", "Lighthouses"), [0, 1, 1])


def test_a_specialism_that_is_refused_leaves_the_step_to_take(table):
    table.tell("end_session")
    table.do(BO, "propose_special", special="Invincibility")
    table.do(CY, "answer_special", agree=False)
    assert (table.offer(DI, "answer_special"), table.offer(BO, "level_up").due) == (None, True)


@pytest.mark.parametrize(("catch_up", "expected"), [(False, [1, 1, 1]), (True, [1, 2, 2])])
def test_as_an_option_the_lowest_total_takes_two_steps(catch_up, expected):
    table = Campaign(catch_up=catch_up).begin()
    table.do(BO, "correct_value", seat=BO, which="level", value=21)
    table.tell("end_session")
    assert steps(table) == expected


def test_nobody_catches_up_when_all_are_level():
    table = Campaign(catch_up=True).begin()
    table.tell("end_session")
    assert steps(table) == [1, 1, 1]


def test_a_step_keeps_for_a_player_who_left_early(table):
    table.do(DI, "intend")
    table.do(DI, "step_away")
    table.tell("end_session")
    table.level_all()
    assert table.phase == "gathering"
    table.do(DI, "come_back")
    assert table.offer(DI, "level_up")


def test_there_is_a_result_after_one_evening_and_an_end_only_when_the_storyteller_closes(table):
    table.tell("end_session")
    assert GAME.result(table.state) is None
    table.level_all()
    assert GAME.result(table.state).won is None
    assert not GAME.over(table.state)
    table.tell("close_campaign")
    assert GAME.over(table.state)
    assert {offer.action for seat in table.seats for offer in table.offers(seat)} == {"browse", "write_notes"}


def test_a_closed_campaigns_notebook_and_notes_are_read_by_their_writers_and_nobody_else(table):
    table.do(BO, "write_notes", text="Trust nobody")
    table.do(CY, "write_notes", text="Crake has a dog")
    table.tell("hand_over", seat=CY)
    table.do(CY, "browse", shelf="note")
    table.do(CY, "write_page", name="The mayor", text="He did it")
    table.do(CY, "browse", shelf="scene")
    table.do(CY, "end_session")
    table.level_all()
    table.do(CY, "close_campaign")

    table.do(CY, "browse", shelf="note")
    table.do(CY, "open_page")
    assert [offer.action for offer in table.offers(CY)] == ["browse", "open_page"]
    sent = {seat: repr((table.view(seat), seat and table.offers(seat))) for seat in (None, *table.seats)}
    for words, writer in (("The mayor", CY), ("He did it", CY), ("Crake has a dog", CY), ("Trust nobody", BO)):
        assert [seat for seat in sent if words in sent[seat]] == [writer]


def test_the_storyteller_writes_the_title_page_between_game_sessions():
    table = Campaign()
    table.tell("name_campaign", title="Salt", pitch="Nobody came back.")
    assert (table.view(None).title, table.view(None).pitch) == ("Salt", "Nobody came back.")


def test_intentions_are_stated_in_any_order_and_a_sensible_plan_needs_no_dice(table):
    table.do(DI, "intend", text="Knock")
    table.do(BO, "intend", text="Wait")
    assert [member.intention for member in table.view(None).party] == ["Wait", "", "Knock"]
    assert table.waiting().seats == ()
    table.tell("go_ahead", text="The door opens.")
    assert table.told()[-1] == "The plan works, with no need for dice. The door opens."
    assert table.offer(DI, "intend").due


def test_a_clue_is_the_storytellers_until_it_is_revealed(table):
    table.tell("browse", shelf="clue")
    table.tell("write_page", name="A glove", text="Still warm.")
    assert b"glove" not in msgspec.json.encode([table.view(BO), table.told(BO), table.offers(BO)])
    table.tell("use_page")
    assert table.told(BO)[-1] == "A clue: A glove. Still warm."


def test_a_full_notebook_takes_no_more_and_loses_nothing_from_evening_to_evening(table):
    table.tell("browse", shelf="note")
    for number in range(100):
        table.tell("write_page", name=f"Note {number}", text=f"Secret {number}")
    assert table.offer(TELLER, "write_page") is None
    table.tell("end_session")
    table.level_all()
    table.tell("begin_session")
    read = []
    for leaf in range(1, 11):
        table.tell("browse", shelf="note", leaf=leaf)
        for title in table.view(TELLER).desk.titles:
            table.tell("open_page", page=title.id)
            read.append(table.view(TELLER).desk.opened.text)
    assert read == [f"Secret {number}" for number in range(100)]


def test_every_page_can_be_reached_when_an_adventure_overfills_a_section():
    table = Campaign()
    for _ in range(99):
        table.tell("write_page")
    table.tell("prepare")
    table.tell("browse", shelf="scene", leaf=11)
    assert table.view(TELLER).desk.titles[-1].name == "Crake's last tide"


def test_editing_an_adversary_changes_the_scene_that_it_was_written_for():
    table = Campaign(adventure=True).begin()
    table.tell("browse", shelf="adversary")
    table.tell("open_page")
    table.tell("edit_page", intelligence=50)
    table.tell("call_contest")
    assert table.contest.them.total == "50"


def test_a_veiled_scene_is_told_without_detail_and_one_past_a_line_is_skipped():
    def second_scene(lines=(), veils=()):
        table = Campaign(adventure=True)
        table.context = msgspec.structs.replace(table.context, content=shipped(GAME).limited(lines, veils))
        table.begin().tell("next_scene")
        return table.told()[-1]

    assert "reef" in second_scene()
    assert second_scene(veils=frozenset({"suffocation"})).endswith(
        "Teeth. The table has drawn a veil over the details."
    )
    assert second_scene(lines=frozenset({"suffocation"})).startswith("The keeper's kitchen.")


@pytest.mark.parametrize("players", [1, 3, 9])
def test_due_offers_with_their_defaults_play_the_whole_adventure_and_then_close_the_campaign(players):
    table = Campaign(players, adventure=True)
    for _ in range(300):
        if not GAME.over(table.state):
            first_due(table)
    result = GAME.result(table.state)
    assert GAME.over(table.state)
    assert [sum(name == kind for name, _ in result.met) for kind in ("scenes", "clues")] == [6, 5]
    assert ("Contests", "5") in result.facets


def test_careful_bots_speak_in_every_scene_before_the_storyteller_moves_on():
    table, rng = Campaign(adventure=True), Random(1)
    while not GAME.result(table.state):
        table.step(GAME.bots["careful"], rng)
    assert sum(": “" in line for line in table.told()) >= (6 + 5) * 2
    assert ("Contests", "5") in GAME.result(table.state).facets


@pytest.mark.parametrize("bot", [random_bot, GAME.bots["careful"]])
def test_an_evening_can_be_played_with_no_content_at_all(bot):
    table, rng = Campaign(adventure=True, content=Content({table.id: () for table in GAME.tables})), Random(2)
    while not GAME.result(table.state):
        table.step(bot, rng)
        invariants.check(table.state)
    assert not GAME.result(table.state).met


def test_a_long_campaign_does_not_grow():
    table, sizes = Campaign(9, adventure=True), []
    for move in range(1, 4001):
        if table.offer(TELLER, "close_campaign"):
            table.tell("begin_session")
        first_due(table)
        if move % 10 == 0:
            sent = [table.view(TELLER), table.offers(TELLER)]
            sizes.append((len(msgspec.json.encode(table.state)), len(msgspec.json.encode(sent))))
    for early, late in zip(zip(*sizes[100:200], strict=True), zip(*sizes[300:], strict=True), strict=True):
        assert max(late) < max(early) * 1.1
    assert max(sent for _, sent in sizes) < 18_000


def test_the_story_and_its_notebook_can_be_handed_to_a_player():
    table = Campaign(adventure=True).begin()
    table.tell("hand_over", seat=CY)
    assert (table.view(TELLER).desk, table.view(CY).desk.stakes) == (None, "Get the boat without alarming Crake")
    assert [member.seat for member in table.view(None).party] == [TELLER, BO, DI]
    table.rig(3)
    table.do(TELLER, "create")
    assert table.member(TELLER).tokens == 3


def test_a_storytellers_character_keeps_until_they_play_again(table):
    table.tell("harm", seat=CY, amount=4)
    table.tell("hand_over", seat=CY)
    table.tell("end_session")
    table.level_all()
    table.tell("add_characteristic", name="Sanity", level=7)
    table.tell("hand_over", seat=TELLER)
    invariants.check(table.state)
    assert (table.value(CY), table.value(CY, "Sanity"), table.member(CY).tokens) == (6, 7, 0)


def test_the_last_storyteller_can_keep_and_print_the_character_that_they_played(table):
    name = table.member(CY).character.name
    table.tell("hand_over", seat=CY)
    table.tell("end_session")
    table.level_all()
    table.tell("close_campaign")
    assert [kept.label for kept in GAME.keepsakes(table.state, CY)] == [name]
    assert name in [sheet.boxes[0].value for sheet in GAME.sheets(table.state, CY, table.context)]


def test_a_plan_that_needs_no_dice_is_shown_to_have_worked(table):
    table.do(BO, "intend")
    table.tell("go_ahead", text="The door opens.")
    assert table.view(None).verdict.text == "The door opens."


def test_nobody_votes_on_their_own_specialism_or_twice_and_a_level_withdraws_it(table):
    table.tell("end_session")
    table.do(BO, "correct_count", seat=BO, which="steps", value=2)
    table.do(BO, "propose_special")
    table.do(CY, "answer_special")
    assert not any((table.offer(BO, "answer_special"), table.offer(CY, "answer_special")))
    assert table.offer(BO, "propose_special") is None
    table.do(BO, "level_up")
    assert table.offer(DI, "answer_special") is None
