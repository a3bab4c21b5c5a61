import asyncio

import httpx
import pytest

from smallhours.engine import Refusal
from smallhours.games import GAME_IDS
from smallhours.terminal import remote
from smallhours.terminal.address import Address, read_link
from smallhours.terminal.keyring import Keyring
from tests.support.forked import ForkedServer
from tests.terminal.desk import Desk

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("server"), seed=1) as running:
        yield running


@pytest.fixture(scope="module")
def api(server):
    with httpx.Client(base_url=f"{server.url}/api/", trust_env=False) as client:
        yield client


@pytest.fixture
def link(request, server, api):
    game = getattr(request, "param", "safety-in-numbers")
    return f"{server.url}/t/{api.post('tables', json={'game': game}).json()['code']}"


class Wire:
    """Stands between a terminal and the server, and can lose what the server sends."""

    def __init__(self, port):
        self.port, self.deaf, self.ends = port, False, []

    async def carry(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.ends += [writer, far_writer]
        await asyncio.gather(self.pass_on(reader, far_writer, False), self.pass_on(far_reader, writer, True))

    async def pass_on(self, reader, writer, inward):
        while data := await reader.read(65536):
            if not (inward and self.deaf):
                writer.write(data)
        writer.close()

    def cut(self):
        self.deaf = False
        for end in self.ends:
            end.close()


@pytest.mark.parametrize("link", GAME_IDS, indirect=True)
async def test_two_terminals_start_a_game_and_each_sees_what_the_server_holds(link, api, tmp_path):
    ann, bo = await Desk().join(link, tmp_path, name="Ann"), await Desk().join(link, tmp_path, name="Bo")
    await ann.sees("Bo sits down")
    await ann.pick("Seat a bot")
    await ann.type("")
    await bo.type("say ready when you are")
    await ann.sees("Bo: ready when you are")
    assert api.get(f"tables/{link[-6:]}").json()["status"] == "playing"
    await bo.type("x")
    await ann.sees("The X-card is down")
    by_updates = await ann.type("v")
    await ann.leave()
    again = await Desk().join(link, tmp_path, name="Ann")
    assert without_presence(await again.type("v")) == without_presence(by_updates)
    await again.leave()
    await bo.leave()


def without_presence(shown):
    return shown.partition("│ Seats")[2].partition("│")[2].partition("The X-card is down. Anyone")[0]


async def test_news_leaves_a_half_typed_number_meaning_what_it_did(link, tmp_path):
    ann = await Desk(live=True).join(link, tmp_path, name="Ann")
    assert "1 Set the options" in ann.news()
    ann.half_typed = True
    others = [await Desk().join(link, tmp_path, name=name) for name in ("Bo", "Cy")]
    await ann.sees("Cy sits down")
    assert "Set the options (< goes back)" in await ann.type("1")
    for desk in (ann, *others):
        await desk.leave()


async def test_a_move_whose_answer_is_lost_counts_once(link, server, api, tmp_path, monkeypatch):
    monkeypatch.setattr(remote, "RETRIES", (0.01,) * 3)
    wire = Wire(server.port)
    async with await asyncio.start_server(wire.carry, "127.0.0.1", 0) as relay:
        ann = await Desk().join(link.replace(str(server.port), str(relay.sockets[0].getsockname()[1])), tmp_path)
        await ann.type("say first")

        def said():
            return [entry["text"] for entry in api.get(f"tables/{link[-6:]}").json()["chronicle"]]

        wire.deaf = True
        ann.press("say just once")
        await ann.until(lambda: "just once" in said()[-1])
        wire.cut()
        await ann.sees(": just once")
        assert "The connection is lost" in ann.output and "Connected again" in ann.output
        assert sum("just once" in text for text in said()) == 1
        await ann.leave()
        wire.cut()


async def test_a_terminal_outlasts_a_restart_of_the_server(tmp_path):
    with ForkedServer(tmp_path / "server") as server:
        code = httpx.post(f"{server.url}/api/tables", json={"game": GAME_IDS[0]}, trust_env=False).json()["code"]
        ann = await Desk().join(f"{server.url}/t/{code}", tmp_path, name="Ann")
        server.kill()
        await ann.sees("The connection is lost")
        ann.press("say anyone there?")
        await asyncio.to_thread(server.start)
        await ann.sees("Ann: anyone there?")
        await ann.leave()


async def test_a_claim_link_moves_a_seat_here_and_the_old_terminal_is_told(link, api, tmp_path):
    old = await Desk().join(link, tmp_path / "old", name="Ann")
    token = Keyring(tmp_path / "old" / "seats").token(read_link(link)[0], None)
    handover = api.post(f"tables/{link[-6:]}/handovers", json={"seat": 1}, headers={"Authorization": f"Bearer {token}"})
    claim = f"{link}#{handover.json()['link'].partition('#')[2]}"
    for _ in ("the first time", "again, from the shell's history"):
        new = await Desk().join(claim, tmp_path / "new")
        assert new.prompt == "Ann> "
        await new.leave()
    with pytest.raises(Refusal, match="seat"):
        await old.task
    with pytest.raises(Refusal, match="has been used"):
        await Desk().join(claim, tmp_path / "third")
    assert [path.stat().st_mode & 0o777 for path in (tmp_path / "new" / "seats").iterdir()] == [0o600]


async def test_a_latecomer_to_a_locked_table_watches(link, tmp_path):
    ann = await Desk().join(link, tmp_path, name="Ann")
    await ann.pick("Lock the table")
    late = await Desk().join(link, tmp_path, name="Bo")
    assert late.prompt == "Watching> " and "locked this table" in late.news()
    await ann.pick("Leave the table")
    await late.sees("Ann leaves the table")
    await late.leave()


async def finish_a_game(link, api, tmp_path, *names):
    table = f"tables/{link[-6:]}"
    for name in names:
        await (await Desk().join(link, tmp_path, name=name)).leave()
    tokens = [Keyring(tmp_path / "seats").token(read_link(link)[0], name) for name in names]
    for turn in range(1000):
        seat = {"Authorization": f"Bearer {tokens[turn % len(names)]}"}
        snapshot = api.get(table, headers=seat).json()
        if snapshot["status"] == "over":
            break
        if due := next((offer["id"] for offer in snapshot["offers"] if offer["due"]), None):
            api.post(f"{table}/moves", json={"id": str(turn), "offer": due}, headers=seat)
    return table


@pytest.mark.parametrize("link", ["holdout"], indirect=True)
async def test_whoever_asks_to_play_again_moves_on_though_the_old_table_says_no_more(link, api, tmp_path):
    await finish_a_game(link, api, tmp_path, "Ann")
    ann = await Desk().join(link, tmp_path, name="Ann")
    await ann.pick("Play again", "")
    await ann.until(lambda: "Ann sits down" in ann.output.partition("plays again")[2])
    await ann.leave()


@pytest.mark.parametrize("link", ["simul"], indirect=True)
async def test_terminals_follow_the_group_when_it_plays_again(link, api, tmp_path):
    table = await finish_a_game(link, api, tmp_path, "Ann", "Bo")
    ann, bo = await Desk().join(link, tmp_path, name="Ann"), await Desk().join(link, tmp_path, name="Bo")
    bo.news()
    await ann.pick("Play again", "")
    await bo.sees("Bo sits down")
    await bo.leave()
    code = api.get(table).json()["table"]["next"]
    bo = await Desk().join(link[:-6] + code, tmp_path, name="Bo")
    await bo.type("say once more")
    await ann.sees("Bo: once more")
    assert api.get(f"tables/{code}").json()["chronicle"][-1]["text"] == "Bo: once more"
    await ann.leave()
    await bo.leave()


async def test_a_wrong_code_or_a_taken_name_is_refused_in_the_server_s_words(link, server, api, tmp_path):
    api.post(f"tables/{link[-6:]}/seats", json={"name": "Ann"})
    with pytest.raises(Refusal, match="already called Ann"):
        await Desk().join(link, tmp_path, name="Ann")
    with pytest.raises(Refusal, match="no table with the code"):
        await Desk().join(f"{server.url}/t/ZZZZZZ", tmp_path)


@pytest.mark.parametrize(
    ("link", "server", "claim"),
    [
        ("127.0.0.1:8000/t/bcd-fgh", "http://127.0.0.1:8000", None),
        ("https://localhost/games/t/table/t/BCDFGH/screen", "https://localhost/games/t/table", None),
        ("http://[::1]:8000/t/BCDFGH/?from=qr#claim=a-b_c", "http://[::1]:8000", "a-b_c"),
    ],
)
def test_a_link_is_read_in_any_of_its_forms(link, server, claim):
    assert read_link(link) == (Address(server, "BCDFGH"), claim)
