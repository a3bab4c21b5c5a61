"""Secrets, seats and votes reach only those who have a right to them, whatever the game."""

import pytest

from smallhours.engine.errors import Stale, Unauthorized
from smallhours.games import GAME_IDS, game_named
from smallhours.table import Table
from smallhours.table.keys import screen_code
from tests.support.tables import Evening


@pytest.fixture(params=GAME_IDS)
def evening(request):
    return Evening(game_named(request.param))


def ended_with_a_whisper():
    evening = Evening()
    evening.do(1, "table.whisper", to=2, text="psst")
    evening.do(1, "add", by=1000)
    return evening


def hears_the_whisper(evening, seat):
    return any("psst" in text for text in evening.told(seat))


def test_opening_the_secrets_waits_for_those_who_are_away():
    evening = ended_with_a_whisper()
    evening.table.set_gone(frozenset({1, 2}))
    evening.do(3, "table.open_secrets")
    assert (evening.info().secrets_open, evening.info().vote_waits) == (False, (1, 2))
    assert not hears_the_whisper(evening, None)
    evening.agree(1, 2)
    assert hears_the_whisper(evening, None)


def test_a_bot_in_someones_place_does_not_open_the_secrets_for_them():
    evening = ended_with_a_whisper()
    evening.do(1, "table.seat_bot", seat=2)
    evening.do(3, "table.open_secrets")
    evening.agree(1)
    assert not evening.info().secrets_open


@pytest.mark.parametrize("going", [(2, "table.leave", {}), (1, "table.remove", {"seat": 2})])
def test_a_whisper_stays_closed_unless_both_of_its_parties_said_yes(going):
    evening, (by, action, args) = ended_with_a_whisper(), going
    evening.do(by, action, **args)
    evening.do(3, "table.open_secrets")
    evening.agree(1)
    assert evening.info().secrets_open
    assert [hears_the_whisper(evening, seat) for seat in (1, 3, None)] == [True, False, False]


def with_a_move_to_rewind(evening):
    while not evening.offer(1, "table.rewind"):
        assert evening.step()
    return evening


def test_a_rewind_names_who_it_waits_for_and_stops_waiting_for_a_dead_phone(evening):
    with_a_move_to_rewind(evening).do(1, "table.rewind")
    evening.agree(2)
    assert evening.info().vote.endswith("Waiting for Cy.")
    evening.table.set_gone(frozenset({3}))
    assert evening.table.unsettled
    evening.table.settle()
    assert evening.told()[-1] == "The table agrees to rewind."


def test_a_rewinds_question_is_short_however_long_the_lines_of_its_moves(evening):
    for _ in range(40):
        evening.step()
        if (count := min(len(evening.table.history.rewindable()), 4)) and evening.offer(1, "table.rewind"):
            evening.do(1, "table.rewind", moves=count)
            assert len(evening.info().vote) < 220
            evening.do(1, "table.vote", "no")
    assert "The question is dropped, and things stay as they are." in evening.told()


def test_a_rewind_lapses_when_play_moves_on(evening):
    with_a_move_to_rewind(evening).do(1, "table.rewind")
    moves = len(evening.table.history.moves)
    while len(evening.table.history.moves) == moves:
        assert evening.step()
    assert evening.info().vote is None
    assert not evening.offer(2, "table.vote")


def test_talk_does_not_take_the_rewind_away(evening):
    with_a_move_to_rewind(evening)
    for _ in range(150):
        evening.do(2, "table.say")
    evening.do(1, "table.rewind")
    evening.agree(2, 3)
    assert evening.told()[-1] == "The table agrees to rewind."
    assert evening.reloaded().position.state == evening.table.position.state


def test_a_stranger_cannot_inherit_a_resting_table_until_it_has_played_with_them():
    evening = Evening()
    evening.do(1, "roll")
    evening.table.set_gone(frozenset({1, 2, 3}))
    evening.table.sit("Eve", "token of Eve")
    evening.do(4, "add")
    assert not [action for action in ("take_host", "rewind", "answer_for") if evening.offer(4, f"table.{action}")]
    evening.table.set_gone(frozenset({1}))
    evening.do(2, "add")
    assert evening.offer(4, "table.take_host")


def test_a_stranger_does_not_become_host_of_a_table_that_everyone_has_left():
    evening = Evening()
    for seat in (1, 2, 3):
        evening.do(seat, "table.leave")
    evening.table.sit("Eve", "token of Eve")
    assert evening.info().host is None


@pytest.mark.parametrize(
    "losses",
    [
        [(1, "table.pass_host", {"seat": 2})],
        [(1, "table.pass_host", {"seat": 2}), (2, "table.remove", {"seat": 1})],
        [(1, "table.pass_host", {"seat": 3}), (3, "table.pass_host", {"seat": 1})],
        [(1, "table.leave", {})],
    ],
)
def test_links_die_with_their_makers_right_to_make_them(losses):
    evening = Evening()
    evening.table.issue_claims(1, {2: "to seat two"})
    evening.table.issue_recovery(1, "way back in")
    for by, action, args in losses:
        evening.do(by, action, **args)
    for link in ("to seat two", "way back in"):
        with pytest.raises(Unauthorized):
            evening.table.claim(link, "a new token")


def test_a_hosts_links_outlive_their_own_change_of_phone_and_die_with_time():
    table = Evening().table
    table.issue_claims(1, {1: "one", 2: "two", 3: "three"}, expires=100)
    table.claim("one", "new phone", now=1)
    table.claim("two", "second phone", now=99)
    assert table.seat_for("second phone") == 2
    with pytest.raises(Unauthorized, match="run out"):
        table.claim("three", "third phone", now=100)


def test_the_hosts_recovery_link_opens_a_locked_table_that_all_have_left_again_and_again(evening):
    table = evening.table
    table.issue_recovery(1, "way back in")
    evening.do(1, "table.lock")
    for seat in (3, 2, 1):
        evening.do(seat, "table.leave")
    for token in ("first phone", "second phone"):
        table.claim("way back in", token)
        assert table.seat_for(token) == evening.info().host == 1


def test_the_recovery_link_takes_hosting_back_from_someone_who_took_it_over():
    evening = Evening()
    evening.table.issue_recovery(1, "way back in")
    evening.table.set_gone(frozenset({1}))
    evening.do(2, "table.take_host")
    evening.table.claim("way back in", "new phone")
    assert evening.info().host == 1


def test_whoever_runs_the_server_gets_back_in_as_host(evening):
    evening.do(1, "table.pass_host", seat=2)
    for seat in (1, 3, 2):
        evening.do(seat, "table.leave")
    evening.table.recover("link")
    evening.table.claim("link", "new phone")
    assert evening.table.seat_for("new phone") == evening.info().host == 2


def test_a_locked_lobby_opens_when_its_last_person_leaves():
    evening = Evening(players=1, start=False)
    evening.do(1, "table.shut")
    evening.do(1, "table.leave")
    assert (evening.info().locked, evening.table.lets_in(None)) == (False, True)


def test_a_shut_table_lets_in_only_the_screens_that_the_host_names_and_so_does_the_next(evening):
    evening.do(1, "table.shut")
    evening.do(1, "table.admit_screen", code=screen_code("the TV").lower())
    following = Table.open("JKLMQR", evening.table.game, evening.table.content, group=evening.table)
    for table in (evening.table, following):
        assert [table.lets_in(secret) for secret in ("the TV", "another", None)] == [True, False, False]
        assert table.view(None).table.locked


def test_the_released_lock_still_lets_anyone_watch(evening):
    evening.do(1, "table.lock")
    assert evening.table.lets_in(None)


def test_a_newcomer_to_a_game_that_is_over_is_told_so():
    evening = Evening(game_named("night-out"))
    evening.finish()
    with pytest.raises(Stale, match="This game is over"):
        evening.table.sit("Di", "token")


def test_play_again_is_offered_anew_when_the_next_table_is_gone():
    evening = Evening(game_named("night-out"))
    evening.finish()
    evening.do(1, "table.again")
    assert not evening.offer(1, "table.again")
    evening.table.forget_next()
    assert evening.offer(1, "table.again")
    assert evening.info().next is None


def test_someone_whose_leaving_settles_a_rewind_is_out_of_the_reckoning_all_the_same():
    evening = Evening(game_named("simul"))
    for _ in range(8):
        evening.step()
    evening.do(1, "table.rewind")
    evening.agree(2)
    evening.do(3, "table.leave")
    assert evening.told()[-1] == "The table agrees to rewind."
    for table in (evening.reloaded(), evening.table):
        assert table.unsettled
        table.settle()
        assert (table.news(None)[-1].text, table.unsettled) == ("Cy is away.", False)


def test_the_last_to_leave_is_not_told_to_ask_the_host():
    evening = Evening(players=2)
    assert "the host" in evening.offer(1, "table.leave").hint
    evening.do(2, "table.leave")
    assert "recovery link" in evening.offer(1, "table.leave").hint
