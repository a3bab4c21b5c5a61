"""A scene that the X-card strikes never happened."""

import msgspec

from smallhours.games.simul import GAME
from tests.games.simul.campaign import BO, CY, DI, TELLER, Campaign


def all_that_is_sent(table):
    sent = [(table.view(seat), table.told(seat), table.offers(seat)) for seat in table.seats]
    return msgspec.json.encode([sent, table.view(None), table.waiting()]).decode()


def test_the_scene_its_clues_and_all_that_was_said_in_it_reach_nobody_again():
    table = Campaign(adventure=True).begin()
    table.do(BO, "intend", text="Something awful")
    table.tell("reveal")
    table.progress()
    table.tell("accept", text="Something worse")
    GAME.replace(table.turn())
    for shelf in ("scene", "clue"):
        table.tell("browse", shelf=shelf)
        sent = all_that_is_sent(table)
        for words in ("quay at midnight", "sixty years", "Something awful", "Something worse", "salvage", "paperwork"):
            assert words not in sent
    assert "Bo plays Bo" in sent and "Through the Teeth" in sent


def test_a_scene_of_the_storytellers_own_leaves_no_trace_in_their_story(table):
    table.tell("write_page", name="The spider pit")
    table.tell("use_page")
    GAME.replace(table.turn())
    assert "spider" not in all_that_is_sent(table)


def test_a_struck_ready_made_scene_is_never_dealt_again(table):
    table.tell("improvise")
    struck = table.view(None).scene.name
    GAME.replace(table.turn())
    for _ in range(20):
        table.tell("improvise")
    assert struck not in all_that_is_sent(table)


def test_a_clue_that_was_not_found_keeps_for_another_scene():
    table = Campaign(adventure=True).begin()
    GAME.replace(table.turn())
    table.tell("browse", shelf="clue")
    table.tell("open_page")
    table.tell("use_page")
    assert table.told()[-1].startswith("A clue: Tomorrow's paperwork.")


def test_its_wounds_deaths_and_tokens_are_put_back_and_earlier_ones_are_not(table):
    table.tell("harm", seat=BO, amount=3)
    table.tell("improvise")
    table.setback()
    table.rig(1, 1, 1)
    table.do(DI, "reroll")
    table.tell("accept", "losses")
    table.tell("harm", seat=BO, amount=7)
    table.tell("harm", seat=CY, amount=11)
    table.do(CY, "adopt")
    GAME.replace(table.turn())
    assert (table.value(BO), table.member(DI).tokens) == (17, 2)
    assert (table.member(CY).character.name, table.member(CY).condition) == ("Cy", "well")
    assert table.view(TELLER).desk.festering == (BO,)


def test_a_level_gained_during_the_scene_is_kept(table):
    table.tell("harm", seat=BO, amount=5)
    table.tell("end_chapter")
    table.level_all()
    GAME.replace(table.turn())
    assert (table.member(BO).character["Strength"].level, table.value(BO)) == (21, 21)


def test_striking_an_improvised_scene_leaves_the_notebooks_scenes_to_play(table):
    table.tell("write_page", name="The mill")
    GAME.replace(table.turn())
    assert table.view(None).scene.name == "The mill"


def test_a_struck_page_comes_back_whole_to_its_author_who_asks_and_to_nobody_else(table):
    table.tell("write_page", name="The spider pit", text="Legs everywhere", secret="The key is in the web")
    table.tell("use_page")
    table.tell("hand_over", seat=BO)
    GAME.replace(table.turn())
    assert "spider" not in all_that_is_sent(table) and not table.offer(BO, "reclaim_page")
    table.tell("hand_over", seat=TELLER)
    table.tell("reclaim_page")
    page = table.view(TELLER).desk.opened
    assert (page.name, page.text, page.secret) == ("The spider pit", "Legs everywhere", "The key is in the web")
    assert not table.offer(TELLER, "reclaim_page") and not table.offer(TELLER, "next_scene")
    assert "spider" not in msgspec.json.encode([(table.view(s), table.told(s)) for s in (BO, CY, None)]).decode()


def test_a_struck_page_can_be_got_back_after_the_close(table):
    table.tell("improvise", name="The well", text="It is deep")
    GAME.replace(table.turn())
    table.tell("end_session")
    table.level_all()
    table.tell("close_campaign")
    table.tell("reclaim_page")
    assert table.view(TELLER).desk.opened.text == "It is deep"
    assert GAME.over(table.state)
    assert [seat for seat in (None, *table.seats) if "The well" in str(table.lines(seat, secrets_open=True))] == [
        TELLER
    ]


def test_an_improvised_scene_and_a_handout_shown_in_it_can_both_be_got_back(table):
    table.tell("improvise", name="The well", text="It is deep")
    table.tell("browse", shelf="handout")
    table.tell("write_page", name="A letter", text="Dear all")
    table.tell("use_page")
    table.tell("put_away")
    GAME.replace(table.turn())
    for text in ("Dear all", "It is deep"):
        table.tell("reclaim_page")
        assert table.view(TELLER).desk.opened.text == text


def test_characters_who_made_way_keep_unhurt_and_can_be_played_again(table):
    for name in ("Second", "Third"):
        table.tell("harm", seat=CY, amount=99)
        table.do(CY, "create", name=name, background="A long story")
    GAME.replace(table.turn())
    assert [kept.label for kept in GAME.keepsakes(table.state, CY)] == ["Cy", "Second", "Third"]
    assert [role.name for role in GAME.cast(table.state, None)] == ["Bo", "Cy", "Di"]
    table.do(CY, "retire")
    table.do(CY, "take_up_again", character=1)
    me = table.member(CY)
    assert (me.character.name, me.character.background, me.condition) == ("Second", "A long story", "well")
    assert [kept.label for kept in GAME.keepsakes(table.state, CY)] == ["Second", "Third"]


def test_striking_the_recap_leaves_the_last_game_sessions_scene_and_its_wounds(table):
    table.tell("harm", seat=BO, amount=5)
    table.tell("end_session")
    table.tell("finish_levelling")
    table.tell("begin_session", recap="Something awful")
    GAME.replace(table.turn())
    assert "Something awful" not in all_that_is_sent(table)
    assert (table.view(None).scene.name, table.value(BO)) == ("A yard", 15)
