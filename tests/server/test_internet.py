"""A server with a password, behind a proxy, with its limits set low."""

import itertools
import json
import shlex
import socket
import sys
from contextlib import ExitStack

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.client import Group, heard
from tests.support.forked import ForkedServer
from tests.support.nginx import HOSTING, PREFIX, Nginx, documented
from tests.support.postgres import eventually, free_port
from tests.support.server import Server

PASSWORD = "sésame ouvre-toi"
LIMITS = "requests=40 new_tables=2 uploads=1 sockets=2 wrong_codes=3 wrong_passwords=2 watchers=3 devices=3"
ADDRESSES = (f"203.0.113.{n}" for n in itertools.count(1))


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """Started with the options of the documented systemd unit."""
    [command] = [line for line in documented("ini").splitlines() if line.startswith("ExecStart=")]
    port = free_port()
    env = {"SMALLHOURS_PASSWORD": PASSWORD, "SMALLHOURS_LIMIT": LIMITS, "SMALLHOURS_METRICS": str(port)}
    with Server(tmp_path_factory.mktemp("data"), args=shlex.split(command)[2:], env=env) as server:
        server.metrics = f"http://127.0.0.1:{port}/metrics"
        server.headers = {"x-forwarded-for": "127.0.0.1"}
        yield server


@pytest.fixture
def afar(hosted):
    """A client at an address of its own, as a named proxy would report it."""
    with httpx.Client(base_url=hosted.url, headers={"x-forwarded-for": next(ADDRESSES)}, trust_env=False) as client:
        yield client


@pytest.fixture
def group(hosted):
    return group_at(hosted)


def group_at(server):
    made = httpx.post(
        f"{server.url}/api/tables",
        json={"game": "night-out", "password": PASSWORD},
        headers=getattr(server, "headers", None),
        trust_env=False,
    )
    return Group(server, code=made.json()["code"], start=False)


def create(client, password=PASSWORD):
    return client.post("/api/tables", json={"game": "night-out", "password": password})


def socket_at(server, code, headers=None, **options):
    return connect(
        f"ws://127.0.0.1:{server.port}/api/tables/{code}/live",
        additional_headers=server.headers | (headers or {}),
        proxy=None,
        **options,
    )


def shake_hands(plain, server, code):
    """Open a WebSocket with no library behind it to read messages or answer pings."""
    plain.connect(("127.0.0.1", server.port))
    plain.sendall(
        f"GET /api/tables/{code}/live HTTP/1.1\r\nHost: here\r\nX-Forwarded-For: 127.0.0.1\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
    )


def figures(server):
    families = text_string_to_metric_families(httpx.get(server.metrics, trust_env=False).text)
    return {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}


def test_making_or_importing_a_table_takes_the_password_and_guessing_it_is_limited(afar, group):
    assert afar.get("/api/about").json()["password"] is True
    save = group.post("/save", 1).content
    assert afar.post("/api/saves", content=save, headers={"x-password": PASSWORD.encode()}).status_code == 201
    refused = [afar.post("/api/saves", content=save), create(afar, None), create(afar, "a"), create(afar, "b")]
    assert {(reply.status_code, reply.json()["error"]["code"]) for reply in refused} == {(401, "password")}
    assert create(afar).status_code == 429


def test_a_guesser_learns_nothing_and_locks_nobody_at_the_same_address_out_of_their_tables(hosted, afar):
    reached, held, secret = (group_at(hosted) for _ in range(3))
    assert afar.get(f"/api/tables/{reached.code}").status_code == 200
    guesses = ["AAAAAA", "AAAAAA", "AAAAAE", "AAAAAI", "AAAAAO"]
    assert [afar.get(f"/api/tables/{code}").status_code for code in guesses] == [404, 404, 404, 404, 429]
    for code, headers in itertools.product(("AAAAAU", secret.code), ({}, held.headers(1), {"authorization": "?"})):
        assert "3 wrong table codes" in afar.get(f"/api/tables/{code}", headers=headers).json()["error"]["message"]
    with socket_at(hosted, secret.code, {"x-forwarded-for": afar.headers["x-forwarded-for"]}) as guess:
        assert heard(guess, "error")["error"]["code"] == "too_fast"
    assert afar.get(f"/api/tables/{held.code}", headers=held.headers(2)).status_code == 200
    for code in (reached.code, held.code, create(afar).json()["code"]):
        assert afar.post(f"/api/tables/{code}/x-card").status_code == 200


def test_an_address_is_told_which_limit_it_is_past_and_when_to_try_again(afar):
    big = afar.post("/api/saves", content=b" " * 2**21, headers={"x-password": PASSWORD.encode()})
    tables = [create(afar) for _ in range(2)]
    flood = next(reply for reply in (afar.get("/healthz") for _ in range(1000)) if reply.is_error)
    assert tables[0].status_code == 201
    for reply, cause in ((big, "1 MB of uploads"), (tables[1], "2 new tables"), (flood, "40 requests")):
        assert (reply.status_code, cause in reply.text, int(reply.headers["retry-after"]) > 0) == (429, True, True)


@pytest.mark.parametrize(("who", "most"), [("watchers", 3), ("devices", 3), ("open sockets", 2)])
def test_one_socket_too_many_is_refused_until_another_closes(hosted, group, who, most):
    headers = {"watchers": {}, "devices": group.headers(1), "open sockets": {"x-forwarded-for": next(ADDRESSES)}}[who]

    def first_word():
        with socket_at(hosted, group.code, headers) as late:
            return json.loads(late.recv(60))

    with ExitStack() as stack:
        for _ in range(most):
            heard(stack.enter_context(socket_at(hosted, group.code, headers)), "snapshot")
        assert f"{most} {who}" in first_word()["error"]["message"]
    assert eventually(lambda: first_word()["type"] == "snapshot")


def test_a_server_that_holds_its_limit_of_tables_says_so_until_one_is_deleted(tmp_path):
    with ForkedServer(tmp_path, args=["--limit", "tables=1"]) as server:
        group = Group(server, start=False)
        assert create(group.http).json()["error"]["code"] == "no_room"
        group.http.delete(f"/api/tables/{group.code}", headers=group.headers(1))
        assert create(group.http).status_code == 201


def test_another_sites_page_cannot_open_a_socket(hosted, group):
    with pytest.raises(InvalidStatus) as refused:
        socket_at(hosted, group.code, origin="https://elsewhere.example")
    assert (refused.value.response.status_code, json.loads(refused.value.response.body)["error"]["code"]) == (
        403,
        "origin",
    )


def test_a_socket_takes_a_message_in_fragments_and_refuses_one_too_deep_or_too_large(group):
    with group.socket(1) as ann:
        move = json.dumps(group.move(1, "table.say", text='"[' * 400))
        ann.send([move[:10], move[10:]])
        heard(ann, "accepted")
        ann.send('{"id": "a", "offer": "b", "args": {"text": ' + "[" * 31 + "]" * 31 + "}}")
        assert "32 levels" in heard(ann, "refused")["error"]["message"]
        ann.send(" " * 70_000)
        with pytest.raises(ConnectionClosed, match="1009"):
            heard(ann, "refused")


def test_a_burst_of_messages_is_answered_whole_and_in_order(group):
    with group.socket(1) as ann:
        for number in range(300):
            ann.send(json.dumps({"id": str(number), "offer": "none", "args": {"padding": "x" * 1000}}))
        assert [heard(ann, "refused")["id"] for _ in range(300)] == [*map(str, range(300))]


def test_a_reader_that_stops_reading_is_cut_off_while_its_table_plays_on(hosted, group):
    with socket.socket() as stalled, group.socket(1) as ann:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        shake_hands(stalled, hosted, group.code)
        message = heard(ann, "snapshot")
        for number in range(5000):
            if number % 200 == 0 and figures(hosted)["smallhours_slow_readers_total",]:
                return
            [say] = [o for o in message["offers"] if isinstance(o, dict) and o["action"] == "table.say"]
            ann.send(json.dumps({"id": str(number), "offer": say["id"], "args": {"text": "🕯" * 1000}}))
            while "chronicle" not in (message := heard(ann, "update")):
                pass
    pytest.fail("it was never cut off")


def test_a_silent_socket_is_pinged_and_then_dropped_while_one_that_answers_stays(tmp_path):
    hurried = "from smallhours.server import run; run.PING_EVERY = 1; from smallhours.cli import main; main()"
    with Server(tmp_path, command=[sys.executable, "-c", hurried]) as server:
        group = Group(server, start=False)
        with group.socket(1) as ann, socket.socket() as dead:
            shake_hands(dead, server, group.code)
            dead.settimeout(60)
            assert b"".join(iter(lambda: dead.recv(65536), b"")).endswith(b"keepalive ping timeout")
            ann.send('{"type": "ping"}')
            heard(ann, "pong")


def test_metrics_count_moves_and_neither_they_nor_the_log_name_a_table(hosted, group):
    before = figures(hosted)
    group.do(1, "table.say", text="A private word")
    assert group.get("/invitation/nothing").status_code == group.http.get("/metrics").status_code == 404
    after = figures(hosted)
    assert after["smallhours_move_seconds_count",] == before["smallhours_move_seconds_count",] + 1
    assert after["smallhours_refusals_total", "unknown"] == before.get(("smallhours_refusals_total", "unknown"), 0) + 2
    for name, *_ in after:
        assert not name.startswith("smallhours_") or name.startswith("smallhours_move_seconds") or name in HOSTING
    for secret in (group.code, *group.tokens.values(), PASSWORD, "Ann", "A private word"):
        assert secret not in repr(after) + hosted.output
    stored = b"".join(file.read_bytes() for file in hosted.data.iterdir())
    assert group.code.encode() in stored
    assert not any(token.encode() in stored for token in group.tokens.values())


def test_behind_nginx_links_sockets_and_redirects_keep_to_the_sub_path(hosted, tmp_path):
    with Nginx(tmp_path, hosted) as proxy:
        group = group_at(proxy)
        link = group.http.get(f"/api/tables/{group.code}/invitation", headers={"host": "example.org"}).json()["link"]
        assert link == f"http://example.org{PREFIX}/t/{group.code}"
        assert group.http.get(f"/t/{group.code}/", follow_redirects=True).url == f"{proxy.url}/t/{group.code}"
        with group.socket(1) as ann:
            ann.send(json.dumps(group.move(1, "table.start")))
            assert heard(ann, "accepted")["version"] == group.look()["version"]
        save = group.post("/save", 1).content + b" " * 2**21
        restored = group.http.post("/api/saves", content=save, headers={"x-password": PASSWORD.encode()})
        assert restored.json()["claims"][0]["link"].startswith(f"{proxy.url}/t/")


def test_sigterm_closes_sockets_as_a_restart_and_leaves_one_file(tmp_path):
    with ForkedServer(tmp_path) as server, Group(server).socket(1) as ann:
        heard(ann, "snapshot")
        assert server.stop() == 0
        with pytest.raises(ConnectionClosed, match="1012"):
            heard(ann, "nothing more")
    assert [file.name for file in tmp_path.iterdir()] == ["tables.sqlite3"]
