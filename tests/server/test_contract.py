import json
import re
import uuid

import httpx
import pytest

from smallhours.games import GAME_IDS
from tests.support.client import Group

CARD = re.compile(r'"((?:[2-9AJQK]|10)[CDSH]|X[12])"')


def dealt(server):
    group = Group(server)
    while not all(group.look(seat)["view"]["hand"] for seat in group.tokens):
        assert group.step()
    return group


def refusal(response):
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]


def test_a_program_that_knows_no_game_plays_a_night_and_pages_back_through_it(server):
    group = Group(server, players=2, start=False)
    assert group.look()["status"] == "lobby"
    while group.step():
        pass
    page = group.look(1)
    assert (page["status"], page["waiting"]) == ("over", [])
    entries = page["chronicle"]
    while page["older"]:
        page = group.get(f"/chronicle?before={page['older']}", 1).json()
        entries = page["chronicle"] + entries
    assert entries[0]["text"] == "Ann sits down."
    assert len({entry["id"] for entry in entries}) == len(entries) > 40


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_game_starts_by_its_due_offers(server, game):
    group = Group(server, game, start=False)
    assert all(group.step() for _ in range(10))
    assert group.look()["status"] == "playing"


def test_no_reply_holds_a_card_of_another_hand(server):
    group = dealt(server)
    hands = {seat: set(group.look(seat)["view"]["hand"]) for seat in group.tokens}
    for seat in (None, *hands):
        replies = [group.get(path, seat).text for path in ("", "/chronicle?before=999", "/story.md", "/story.html")]
        replies.append(group.post("/moves", seat, {"id": "x", "offer": "none", "args": {}}).text)
        with group.socket(seat) as socket:
            replies.append(socket.recv(60))
        assert set(CARD.findall(" ".join(replies))) & set().union(*hands.values()) == hands.get(seat, set())
    assert refusal(group.post("/save", 2)) == (403, "forbidden")


def test_nothing_but_its_token_opens_a_seat(server):
    group, other = Group(server), Group(server)
    assert group.look()["offers"] == []
    assert refusal(group.post("/moves", None, group.move(1, "table.say"))) == (401, "unauthorized")
    assert refusal(group.post("/moves", 2, group.move(1, "table.say"))) == (409, "stale")
    assert refusal(group.post("/seats", None, {"name": "Ann"}))[0] == 409
    for token in ("1", "Ann", other.tokens[1]):
        group.tokens[9] = token
        assert refusal(group.get("", 9)) == (401, "unauthorized")


def test_a_move_sent_again_gives_the_first_answer_and_a_refusal_is_not_remembered(server):
    group = Group(server)
    move = group.move(1, "table.say", text="Once")
    assert group.post("/moves", 1, {**move, "args": {"text": 5}}).status_code == 400
    first = group.post("/moves", 1, move).json()
    group.do(2, "table.say")
    before = group.lasting()
    assert group.post("/moves", 1, move).json() == first
    assert group.post("/moves", 1, {**group.move(1, "table.lock"), "id": move["id"]}).json() == first
    assert refusal(group.post("/moves", 1, {**move, "id": "another"})) == (409, "stale")
    assert group.lasting() == before
    assert group.post("/moves", 2, {**group.move(2, "table.say"), "id": move["id"]}).json() != first


def test_sitting_again_with_the_same_id_gives_the_same_seat(server):
    group = Group(server, players=0, start=False)
    request = {"name": "Ann", "id": uuid.uuid4().hex}
    first, again = (group.post("/seats", None, request) for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert len(group.look()["table"]["seats"]) == 1
    assert refusal(group.post("/seats", None, {"name": "Bo", "id": "1"})) == (400, "malformed")


def test_a_full_table_says_so(server):
    group = Group(server, players=5, start=False)
    assert refusal(group.post("/seats", None, {"name": "Flo"})) == (409, "full")


@pytest.mark.parametrize(
    ("method", "path", "body", "expected"),
    [
        ("GET", "/api/tables/ZZZZZZ", None, (404, "unknown_table")),
        ("GET", "/api/tables/no", None, (404, "unknown_table")),
        ("GET", "/api/nothing", None, (404, "unknown")),
        ("GET", "/static/web/../server/app.py", None, (404, "unknown")),
        ("PUT", "/healthz", None, (405, "malformed")),
        ("POST", "/api/tables", '{"game": "nite-out"}', (400, "unknown_game")),
        ("POST", "/api/tables", '{"game": "night-out", "options": {"no": 1}}', (400, "malformed")),
        ("POST", "/api/tables", "[]", (400, "malformed")),
        ("POST", "/api/tables", '{"game": ', (400, "malformed")),
        ("POST", "/api/tables", b'{"game": "\xff"}', (400, "malformed")),
        ("POST", "/api/tables", '{"options": {"a": ' + "[" * 20000, (400, "malformed")),
        ("POST", "/api/tables", json.dumps({"game": "a" * 100_000}), (413, "too_large")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_requests_get_errors_in_the_one_shape(server, method, path, body, expected):
    assert refusal(httpx.request(method, server.url + path, content=body, trust_env=False)) == expected


def test_playing_again_keeps_the_group_its_tokens_and_its_lines(server):
    group = Group(server, players=2)
    group.post("/limits", None, {"lines": ["gore"]}).raise_for_status()
    while group.step():
        pass
    group.do(1, "table.again", game="safety-in-numbers")
    group.code = group.look(2)["table"]["next"]
    table = group.look(2)["table"]
    assert (table["game"], table["you"], table["host"], table["lines"]) == ("safety-in-numbers", 2, 1, ["gore"])
