import msgspec
import pytest

from smallhours.engine import Illegal
from smallhours.games import game_named
from smallhours.table.history import LONGEST_REACH, REACH
from tests.support.tables import Evening


def test_your_own_last_move_is_free_to_undo():
    evening = Evening()
    evening.do(1, "add", by=5)
    evening.do(2, "table.say", text="Are you sure?")
    assert not evening.offer(2, "table.undo")
    evening.do(1, "table.undo")
    assert evening.view()["total"] == 0
    assert evening.told()[-3:] == ["The total is 0.", "Bo: Are you sure?", "Ann takes back a move."]


def test_a_move_that_another_has_built_on_is_not_free_to_undo():
    evening = Evening()
    evening.do(1, "add")
    evening.do(2, "add")
    assert not evening.offer(1, "table.undo")


def test_there_is_no_free_look_at_a_card_and_no_unshowing_one():
    evening = Evening()
    evening.do(1, "draw")
    assert not evening.offer(1, "table.undo")
    evening.do(1, "show")
    assert not evening.offer(1, "table.undo")


def test_the_table_can_agree_to_rewind_past_chance_and_the_chronicle_says_so():
    evening = Evening()
    evening.do(1, "add", by=5)
    evening.do(2, "roll")
    evening.do(3, "table.rewind", moves=2)
    assert evening.info().vote == (
        "Cy asks to go back 2 moves: “The total is 5”; “The total is 305”. Waiting for Ann and Bo."
    )
    evening.agree(1)
    assert evening.view()["total"] > 100
    evening.agree(2)
    assert evening.view()["total"] == 0
    assert evening.told()[-2:] == ["The total is 0.", "The table agrees to rewind."]


def test_one_refusal_stops_a_rewind():
    evening = Evening()
    evening.do(1, "add")
    evening.do(1, "table.rewind")
    evening.do(3, "table.vote", "no")
    assert (evening.info().vote, evening.view()["total"]) == (None, 1)


def test_those_who_have_gone_are_not_asked():
    evening = Evening()
    evening.do(1, "roll")
    evening.table.set_gone(frozenset({3}))
    evening.do(1, "table.rewind")
    evening.agree(2)
    assert evening.view()["total"] == 0


def test_the_question_gives_away_no_secret_of_the_move():
    evening = Evening()
    evening.do(1, "draw")
    evening.do(1, "table.rewind")
    assert evening.info().vote == "Ann asks to go back 1 move: one made by Ann. Waiting for Bo and Cy."


def test_no_rewind_goes_back_past_the_start_or_a_latecomer():
    evening = Evening()
    assert not evening.offer(1, "table.rewind")
    evening.do(1, "add")
    evening.table.sit("Di", "token")
    evening.do(1, "add")
    with pytest.raises(Illegal, match="at most 1 move "):
        evening.do(1, "table.rewind", moves=2)


def test_a_rewind_reaches_so_many_moves_and_no_further_however_the_table_was_loaded():
    evening = Evening(players=2)
    for count in range(1, 3 * REACH):
        evening.do(1, "add")
        evening.do(2, "table.say")
        for table in (evening.table, evening.reloaded(msgspec.json.encode(evening.table.history.floor))):
            assert len(table.history.rewindable()) == min(count, REACH)


def test_a_table_where_people_only_talk_keeps_a_bounded_past_in_memory():
    evening = Evening(players=2)
    evening.do(1, "add")
    for _ in range(3 * LONGEST_REACH):
        evening.do(2, "table.say")
    assert len(evening.table.history.recent) <= 2 * LONGEST_REACH
    assert not evening.offer(1, "table.rewind")


def test_the_last_move_cannot_be_undone_once_the_group_plays_again():
    evening = Evening(game_named("simul"))
    evening.finish()
    assert evening.offer(1, "table.undo")
    evening.do(1, "table.again")
    assert not evening.offer(1, "table.undo")


def test_secrets_opened_at_the_end_are_secret_again_after_a_rewind():
    evening = Evening(players=2)
    evening.do(1, "draw")
    secret = evening.told(1)[-1]
    assert not evening.offer(2, "table.open_secrets")
    evening.do(2, "add", by=1000)
    evening.do(2, "table.open_secrets")
    assert secret not in evening.told(2)
    evening.agree(1)
    assert secret in evening.told(2)
    evening.do(2, "table.undo")
    assert secret not in evening.told(2)
    assert evening.told()[-1] == "The secrets are shut again."


def test_a_private_note_cannot_be_undone_at_the_price_of_the_open_secrets():
    evening = Evening(game_named("simul"))
    evening.finish()
    evening.do(2, "write_notes", text="It was the mayor")
    assert evening.offer(2, "table.undo")
    evening.do(1, "table.open_secrets")
    assert not evening.offer(2, "table.undo")
    evening.agree(2, 3)
    assert not evening.offer(2, "table.undo")


@pytest.mark.parametrize(
    "going", [(3, "table.leave", {}), (1, "table.remove", {"seat": 3}), (1, "table.seat_bot", {"seat": 3})]
)
def test_a_question_is_settled_when_the_last_who_was_asked_stops_playing(going):
    evening, (by, action, args) = Evening(), going
    evening.do(1, "roll")
    evening.do(1, "table.rewind")
    evening.agree(2)
    evening.do(by, action, **args)
    assert (evening.info().vote, evening.view()["total"]) == (None, 0)


def test_someone_who_was_away_for_the_question_can_end_it_when_the_rest_have_gone():
    evening = Evening()
    evening.do(1, "roll")
    evening.table.set_gone(frozenset({3}))
    evening.do(1, "table.rewind")
    evening.table.set_gone(frozenset({1, 2}))
    evening.do(3, "table.vote", "no")
    assert evening.info().vote is None
