"""Manuals, the reference, packs and kits over HTTP."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from smallhours.blocking import Threads
from smallhours.packs.read import read_packs
from smallhours.packs.read.files import LARGEST_FILE
from smallhours.server.app import make_app
from smallhours.server.routes import content
from smallhours.server.services import Services
from smallhours.server.settings import Settings
from smallhours.store import open_store
from tests.support.client import Group
from tests.support.forked import ForkedServer

THREE = (Path(__file__).parents[1] / "packs/three-threats.csv").read_bytes()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("data"), seed=1) as running:
        yield running


def upload(group, data, seat=1, name="ours.csv", **query):
    url = f"/api/tables/{group.code}/packs"
    return group.http.post(url, params={"name": name, **query}, headers=group.headers(seat), content=data)


def names(group):
    return {entry["name"] for entry in group.get("/reference").json()["entries"]}


def test_a_preview_says_what_a_pack_would_do_and_does_nothing(server):
    group = Group(server, start=False)
    before = group.lasting()
    threats = upload(group, THREE, preview=1).json()["tables"][0]
    assert [entry["name"] for entry in threats["added"]] == ["The Last Bus", "Moths", "The Queue"]
    assert "Goddess" in [entry["name"] for entry in threats["removed"]]
    assert group.lasting() == before and "Moths" not in names(group)


def test_a_pack_is_for_its_table_alone_and_can_be_taken_out(server):
    group, other = Group(server, start=False), Group(server, start=False)
    upload(group, THREE).raise_for_status()
    assert group.look()["table"]["packs"] == ["ours.csv"]
    assert names(group) - names(other) == {"The Last Bus", "Moths", "The Queue"}
    assert group.http.delete(f"/api/tables/{group.code}/packs", headers=group.headers(1)).status_code == 204
    assert names(group) == names(other) and group.look()["table"]["packs"] == []


def test_deleting_a_table_takes_its_pack_out_of_the_database(server, run):
    def copies():
        with closing(sqlite3.connect(server.data / "tables.sqlite3")) as db:
            return sum(b"The Very Last Bus" in body for (body,) in db.execute("SELECT body FROM contents"))

    group = Group(server, start=False)
    upload(group, THREE.replace(b"The Last Bus", b"The Very Last Bus")).raise_for_status()
    assert copies() == 1
    group.http.delete(f"/api/tables/{group.code}", headers=group.headers(1)).raise_for_status()
    assert copies() == 1, "it can still be brought back"
    assert run("delete", group.code, "--data", server.data)[0] == 0 and copies() == 0


def test_a_refused_pack_names_the_cause_and_changes_nothing(server):
    group = Group(server, start=False)
    before = group.lasting()
    replies = [
        upload(group, THREE.replace(b"7 of clubs", b"QH")),
        upload(group, THREE, seat=2),
        upload(group, THREE, seat=None),
        upload(group, b"a" * (LARGEST_FILE + 1)),
    ]
    assert group.lasting() == before
    group.do(1, "table.start")
    replies.append(upload(group, THREE))
    assert [(reply.status_code, reply.json()["error"]["code"]) for reply in replies] == [
        (400, "bad_pack"),
        (403, "forbidden"),
        (401, "unauthorized"),
        (413, "too_large"),
        (409, "started"),
    ]
    assert "ours.csv, row 3, column card: duplicate card `QH`" in replies[0].json()["error"]["message"]


def test_the_games_workbook_is_a_pack_that_changes_nothing(server):
    group = Group(server, start=False)
    book = group.http.get("/api/games/night-out/workbook").content
    assert upload(group, book, name="night-out.xlsx").json() == {"name": "night-out.xlsx", "tables": [], "notes": []}


def test_a_table_and_its_save_keep_a_pack_whose_file_is_gone(tmp_path, server):
    (tmp_path / "ours.csv").write_bytes(THREE)
    with ForkedServer(tmp_path / "data", args=["--pack", tmp_path / "ours.csv"]) as first:
        group = Group(first)
        assert "Moths" in group.http.get("/print/night-out").text
        save = group.post("/save", 1).content
    (tmp_path / "ours.csv").unlink()
    with ForkedServer(tmp_path / "data") as later:
        assert "Moths" in names(Group(later, players=0, start=False, code=group.code))
    code = Group(server, players=0, start=False).http.post("/api/saves", content=save).json()["code"]
    assert "Moths" in names(Group(server, players=0, start=False, code=code))


def test_a_tables_reference_and_kit_keep_a_storytellers_clues_from_the_players(server):
    group = Group(server, "simul", start=False)
    scene = next(e for e in group.http.get("/api/games/simul/reference").json()["entries"] if e["table"] == "scenes")
    upload(group, f"name,scene,text\nThe butler,{scene['id']},He did it.", name="clues.csv").raise_for_status()
    assert "butler" not in group.get("/reference", 2).text + group.get("/print", 2).text


def test_a_kit_from_a_seat_has_its_sheets_filled(server):
    group = Group(server)
    offer = next(offer for offer in group.look(1)["offers"] if offer["due"])
    group.do(1, offer["action"], name="Zebedee <b>")
    assert "Zebedee &lt;b&gt;" in group.get("/print", 1).text
    assert "Zebedee" not in group.http.get("/print/night-out").text


def test_a_manual_comes_as_html_and_an_unknown_game_gets_a_suggestion(server):
    http = Group(server, players=0, start=False).http
    assert "<h2 id=" in http.get("/api/games/night-out/rules").json()["html"]
    assert "Did you mean 'night-out'" in http.get("/api/games/nightout/rules").json()["error"]["message"]


@pytest.mark.anyio
async def test_a_kit_and_a_search_do_not_wait_for_someone_elses_pack(tmp_path, monkeypatch):
    reading, released = threading.Event(), threading.Event()

    def slowly(*args, **named):
        reading.set()
        assert released.wait(30), "the kit waited for the pack"
        return read_packs(*args, **named)

    monkeypatch.setattr(content, "read_packs", slowly)
    services = Services(await open_store(tmp_path), Settings(), Threads())
    async with httpx.AsyncClient(
        transport=httpx.ASGITransport(make_app(services)), base_url="http://localhost"
    ) as http:
        table = f"/api/tables/{(await http.post('/api/tables', json={'game': 'night-out'})).json()['code']}"
        host = {"authorization": f"Bearer {(await http.post(f'{table}/seats', json={'name': 'Ann'})).json()['token']}"}
        pack = asyncio.create_task(http.post(f"{table}/packs", headers=host, content=THREE))
        assert await asyncio.to_thread(reading.wait, 30)
        replies = [await http.get(path) for path in ("/print/simul", "/api/games/holdout/reference?words=crab")]
        released.set()
        assert [reply.status_code for reply in (*replies, await pack)] == [200] * 3
    await services.tables.close()
