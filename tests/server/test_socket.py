import json
from contextlib import ExitStack

from tests.support.client import Group, heard, patched


def test_a_move_on_the_socket_is_told_to_everyone_and_counts_once(server):
    group = Group(server)
    with group.socket(1) as ann, group.socket() as screen:
        shown = patched(None, heard(screen, "snapshot"))
        move = group.move(1, "table.say", text="Hello")
        for _ in range(3):
            ann.send(json.dumps(move))
        [version] = {heard(ann, "accepted")["version"] for _ in range(3)}
        while shown["version"] < version:
            shown = patched(shown, heard(screen, "update"))
    assert [entry["text"] for entry in shown["chronicle"]].count("Ann: Hello") == 1
    assert group.look()["version"] == version


def test_moves_sent_at_once_all_count(server):
    group = Group(server, "simul", players=10)
    moves = {seat: group.move(seat, "table.say") for seat in group.tokens}
    with ExitStack() as stack:
        sockets = {seat: stack.enter_context(group.socket(seat)) for seat in moves}
        for seat, socket in sockets.items():
            socket.send(json.dumps(moves[seat]))
        assert len({heard(socket, "accepted")["version"] for socket in sockets.values()}) == 10


def test_nonsense_is_refused_and_the_socket_lives_on(server):
    group = Group(server)
    with group.socket() as watcher:
        for message, code in (("{", "malformed"), (b"\xff", "malformed"), ('{"id":"a","offer":"b"}', "unauthorized")):
            watcher.send(message)
            assert heard(watcher, "refused")["error"]["code"] == code
        watcher.send('{"type": "ping"}')
        assert heard(watcher, "pong")["version"] == group.look()["version"]


def test_everyone_sees_who_is_connected(server):
    group = Group(server, start=False)
    with group.socket() as screen:
        shown = patched(None, heard(screen, "snapshot"))
        assert shown["present"] == []
        with group.socket(2):
            assert patched(shown, heard(screen, "update"))["present"] == [2]
        assert patched(shown, heard(screen, "update"))["present"] == []


def test_when_the_host_hands_a_seat_back_the_old_token_and_its_socket_die(server):
    group = Group(server)
    with group.socket(2) as lost:
        heard(lost, "snapshot")
        claim = group.post("/handovers", 1, {"seat": 2}).json()["link"].partition("#claim=")[2]
        claimed = group.post("/claims", None, {"claim": claim}).json()
        assert heard(lost, "error")["error"]["code"] == "unauthorized"
    assert group.get("", 2).status_code == 401
    assert group.post("/claims", None, {"claim": claim}).status_code == 401
    group.tokens[2] = claimed["token"]
    assert group.look(2)["table"]["you"] == 2


def test_a_bot_moves_by_itself(server):
    group = Group(server, players=1, start=False)
    group.do(1, "table.seat_bot")
    group.do(1, "table.start")
    with group.socket(1) as ann:
        shown = patched(None, heard(ann, "snapshot"))
        while 2 in shown["waiting"]:
            shown = patched(shown, heard(ann, "update"))
    assert shown["waiting"] == [1]
