"""The shelf and the one-file pack, over HTTP."""

import json
import re
from base64 import b64encode
from functools import partial
from pathlib import Path

import httpx
import pytest

from smallhours.games import GAME_IDS, game_named
from smallhours.packs import shipped, with_packs
from smallhours.packs.cover import cover_of
from tests.support.client import Group
from tests.support.forked import ForkedServer
from tests.support.photos import photo

FROZEN = Path(__file__).parents[1] / "packs" / "format-1"
THREAT = {"id": "bus", "name": "The Last Bus", "card": "QH", "scene": "It waits.", "boon": "Doors.", "bane": "Bridges."}


class Author:
    """A browser, with its cookies."""

    def __init__(self, server, http=None):
        self.http = http or httpx.Client(base_url=server.url, timeout=60, trust_env=False, verify=False)

    def add(self, game="night-out", **tables):
        pack = {"smallhours_pack": 1, "game": game, "tables": tables}
        return self.http.post("/api/shelf", json=pack).raise_for_status().json()["id"]

    def bring(self, data, name="ours.pack.json"):
        return self.http.post("/api/shelf", params={"name": name}, content=data)

    def get(self, path=""):
        return self.http.get(f"/api/shelf{path and '/'}{path}").raise_for_status()

    def save(self, key, **tables):
        opened = self.get(key).json()
        body = {"revision": opened["revision"], "pack": opened["pack"] | {"tables": tables}}
        return self.http.put(f"/api/shelf/{key}", json=body).raise_for_status().json()["remarks"]

    def picture(self, key):
        return self.http.post(f"/api/shelf/{key}/pictures", content=photo()).raise_for_status().json()["id"]


def use(group, key, seat=1):
    return group.http.post(f"/api/tables/{group.code}/packs?shelf={key}", headers=group.headers(seat))


def names(group, seat=None):
    return {entry["name"] for entry in group.get("/reference", seat).json()["entries"]}


def test_a_shelf_is_its_browsers_alone(server):
    ann, stranger = Author(server), Group(server, start=False)
    key = ann.add(threats=[THREAT])
    picture = ann.picture(key)
    Author(server, stranger.http).add()
    assert [pack["name"] for pack in ann.get().json()["packs"]] == ["The Last Bus"]
    assert re.search("Max-Age=34560000; HttpOnly; SameSite=Strict$", ann.get().headers["set-cookie"])
    body = {"revision": 1, "pack": {"game": "night-out"}}
    for http in stranger.http, Author(server).http:
        assert key not in http.get("/api/shelf").text
        replies = [http.get(f"/api/shelf/{key}{end}") for end in ("", "/file", "/workbook", f"/pictures/{picture}")]
        replies += http.put(f"/api/shelf/{key}", json=body), http.delete(f"/api/shelf/{key}")
        assert {reply.status_code for reply in replies} == {404}
    assert use(stranger, key).status_code == 404
    assert ann.get(key).json()["revision"] == 1


def test_an_unfinished_pack_is_kept_and_each_problem_names_its_row_and_field(server):
    group = Group(server, start=False)
    ann = Author(server, group.http)
    key = ann.add()
    remarks = ann.save(key, threats=[THREAT, THREAT | {"id": "moths", "card": "2S", "bane": " ", "wins": "lots"}])
    assert {(r["table"], r["row"], r["field"]) for r in remarks if r["problem"]} == {
        ("threats", 1, "bane"),
        ("threats", 1, "wins"),
    }
    assert ann.get(key).json()["pack"]["tables"]["threats"][1]["wins"] == "lots"
    assert use(group, key).json()["error"]["code"] == "bad_pack" and group.look()["table"]["packs"] == []


def test_a_save_over_another_windows_is_refused_but_the_same_save_twice_is_not(server):
    ann = Author(server)
    key = ann.add()
    first, second = ({"revision": 1, "pack": {"game": "night-out", "name": name}} for name in ("Mine", "Theirs"))
    assert [ann.http.put(f"/api/shelf/{key}", json=body).status_code for body in (first, first, second)] == [
        200,
        200,
        409,
    ]
    assert ann.get(key).json()["pack"]["name"] == "Mine"


def test_a_table_takes_a_pack_from_the_shelf_and_then_its_later_revision(server):
    group = Group(server, start=False)
    ann, before = Author(server, group.http), names(group)
    key = ann.add(cover=[{"name": "Last Orders", "opening": "The bell rings."}], places=[{"name": "The Drowned Rat"}])
    use(group, key).raise_for_status()
    assert names(group) - before == {"The Drowned Rat"}
    ann.save(key, cover=[{"name": "Last Orders", "opening": "The bell rings twice."}], places=[{"name": "The Quay"}])
    use(group, key).raise_for_status()
    ann.http.delete(f"/api/shelf/{key}").raise_for_status()
    group.do(1, "table.start")
    seen = group.look()
    assert names(group) - before == {"The Quay"} and seen["table"]["packs"] == ["Last Orders"]
    assert "The bell rings twice." in [line["text"] for line in seen["chronicle"]]
    assert group.get("/story.md").text.startswith("# Last Orders")
    code = group.http.post("/api/saves", content=group.post("/save", 1).content).json()["code"]
    assert Group(server, players=0, start=False, code=code).look()["table"]["cover"] == seen["table"]["cover"]


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_new_row_in_every_table_survives_a_round_trip_through_the_spreadsheet(server, game_id):
    ann, forms = Author(server), httpx.get(f"{server.url}/api/games/{game_id}/forms", trust_env=False).json()["tables"]
    entries, tables = ann.http.get(f"/api/games/{game_id}/reference").json()["entries"], {}
    for form in forms:
        if like := next((entry for entry in entries if entry["table"] == form["id"]), None):
            assert {field["name"] for field in form["fields"]} == like.keys() - {"id", "table"}
            tables[form["id"]] = [
                {k: v for k, v in like.items() if k != "table"} | {"id": "ours", "name": "=Ours, too"}
            ]
    key = ann.add(game_id, **tables)
    assert not [remark for remark in ann.get(key).json()["remarks"] if remark["problem"]]
    back = ann.bring(ann.get(f"{key}/workbook").content, "Our town.xlsx").raise_for_status().json()["id"]
    assert ann.get(back).json()["pack"]["tables"] == tables


def test_a_whole_workbook_comes_to_the_shelf_as_only_what_differs(server):
    ann = Author(server)
    sheet = "edit,name,card,scene,boon,bane\n,The Last Bus,QH,It waits.,Doors.,Bridges.\nremove,,2S,,,"
    tables = ann.get(ann.bring(sheet, "threats.csv").json()["id"]).json()["pack"]["tables"]
    assert [(row.get("edit"), row.get("card")) for row in tables.pop("threats")] == [(None, "QH"), ("remove", None)]
    assert tables == {}, "the prompts of the two that go need no rows"


def test_one_file_takes_a_pack_and_its_pictures_to_another_server_which_keeps_it(server, tmp_path):
    ann = Author(server)
    key = ann.add()
    picture = ann.picture(key)
    ann.save(key, cover=[{"id": "cover", "name": "Last Orders", "picture": f"upload:{picture}"}], threats=[THREAT])
    file = ann.get(f"{key}/file").content
    with ForkedServer(tmp_path, args=["--password", "sesame"]) as other:
        bo = Author(other)
        assert bo.bring(file).json()["error"]["code"] == "password"
        theirs = bo.http.post("/api/shelf", content=file, headers={"x-password": "sesame"}).json()["id"]
        other.restart()
        assert bo.get(f"{theirs}/file").content == file
        assert bo.get(f"{theirs}/pictures/{picture}").content == ann.get(f"{key}/pictures/{picture}").content
        # A spreadsheet names pictures and holds none.
        book = ann.get(f"{key}/workbook").content
        assert bo.bring(book, "night-out.xlsx").json()["notes"][-1].endswith("which had this card.")
    assert "did not come with it" in Author(server).bring(book, "night-out.xlsx").json()["notes"][-1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"smallhours_pack": 2, "game": []}', "from a newer release"),
        (b'{"smallhours_pack": 1, "game": "night-out", "tables": {"thr', "damaged or cut off"),
        (b'{"smallhours_pack": 1, "game": "chess"}', "a game that this server lacks"),
        (b'```json\n{"smallhours_pack": 1}', "begins with `{`"),
        (b'{"kind": "save", "format": 1}', "If it is a save"),
        (
            b'{"smallhours_pack": 1, "game": "simul", "tables": {"cover": [{"id": "", "picture": "upload:%s"}]},'
            b'"pictures": {"%s": "PHN2Zy8+"}}' % (b"a" * 32, b"a" * 32),
            "Picture 1 of the pack",
        ),
    ],
)
def test_a_file_that_is_no_sound_pack_is_refused_by_cause_and_shelves_nothing(server, data, cause):
    ann = Author(server)
    assert cause in ann.bring(data).json()["error"]["message"]
    assert ann.get().json() == {"packs": []}


def test_a_pack_for_another_game_is_refused_in_the_lobby(server):
    group = Group(server, "simul", start=False)
    message = use(group, Author(server, group.http).add(threats=[THREAT], places=[{"name": "a"}])).json()["error"][
        "message"
    ]
    assert message.splitlines()[1:] == ["A new pack: this pack is for the game `night-out`, not for Simul."]


def test_the_documented_file_is_a_pack_however_an_editor_saves_it(server, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "workshop.md").read_text("utf-8")
    (tmp_path / "ours.pack.json").write_text(re.search("```json\n(.*?)```", page, re.S)[1], "utf-8-sig", newline="\r\n")
    assert cover_of(with_packs(game_named("night-out"), [tmp_path])).accent == "#63d3c0"
    ann = Author(server)
    opened = ann.get(ann.bring((tmp_path / "ours.pack.json").read_bytes()).json()["id"]).json()
    assert opened["pack"]["tables"]["places"][0]["id"] == "the-drowned-rat"


@pytest.mark.parametrize("name", ["last-orders", "the-salt-road"])
def test_a_frozen_pack_still_opens_whole(server, name):
    """These files are never made again."""
    file = FROZEN / f"{name}.pack.json"
    pack, ann = json.loads(file.read_bytes()), Author(server)
    opened = ann.bring(file.read_bytes()).json()
    assert opened["notes"] == [] and json.loads(ann.get(f"{opened['id']}/file").content) == pack
    game = game_named(pack["game"])
    content = with_packs(game, [file])
    for table, rows in pack["tables"].items():
        assert all(content.entry(table, row["id"]).name == row["name"] for row in rows)
    assert content.rows != shipped(game).rows


def test_a_servers_own_pack_gives_each_new_table_its_pictures(tmp_path):
    file = FROZEN / "last-orders.pack.json"
    with ForkedServer(tmp_path, args=["--pack", file]) as server:
        group = Group(server, start=False)
        key = group.look()["table"]["cover"]["picture"].removeprefix("upload:")
        assert (
            b64encode(group.get(f"/pictures/{key}").content).decode() == json.loads(file.read_bytes())["pictures"][key]
        )


def test_the_pictures_of_a_pack_that_is_taken_out_leave_the_table_with_it(server):
    group = Group(server, "simul", start=False)
    file = (FROZEN / "the-salt-road.pack.json").read_bytes()
    url, host = f"/api/tables/{group.code}", group.headers(1)
    own = group.http.post(f"{url}/pictures", content=photo(colour="green"), headers=host).json()["id"]
    group.http.post(f"{url}/packs", content=file, headers=host).raise_for_status()
    assert len(group.post("/save", 1).json()["pictures"]) > 1
    group.http.delete(f"{url}/packs", headers=host).raise_for_status()
    assert [*group.post("/save", 1).json()["pictures"]] == [own]


def test_leaving_out_what_the_game_needs_names_the_entry_that_needs_it(server):
    ann = Author(server)
    remarks = ann.save(ann.add("holdout"), enemies=[{"edit": "remove", "id": "dogfish"}])
    assert remarks and all(re.match(r"the game's own [a-z ]+ `[A-Z].*`: ", one["message"]) for one in remarks)


def test_a_storyteller_adds_a_later_part_during_play_and_the_players_are_sent_nothing(server):
    group = Group(server, "simul")
    part = [{"id": "three", "name": "The Butler's Return"}]
    key = Author(server, group.http).add(
        "simul", adventures=part, cover=[{"name": "Part Three", "opening": "He lives."}]
    )
    before = group.lasting()
    assert use(group, key, seat=2).status_code == 403
    use(group, key).raise_for_status()
    after = group.lasting()
    assert "The Butler's Return" in str(after[1]["offers"])
    for seat in None, 2, 3:
        assert after[seat] | {"version": 0} == before[seat] | {"version": 0}
    assert group.http.delete(f"/api/tables/{group.code}/packs", headers=group.headers(1)).status_code == 409


def test_a_setting_invented_at_a_table_is_kept_and_can_be_played_at_another(server):
    group = Group(server, "safety-in-numbers")
    keep = partial(group.http.post, f"/api/shelf?table={group.code}")
    assert keep(headers=group.headers(2)).status_code == 404, "nothing is made up yet"
    group.do(1, "invent", trope="The Night Bus")
    assert keep().status_code == 401
    key = keep(headers=group.headers(2)).raise_for_status().json()["id"]
    later = Group(server, "safety-in-numbers", start=False)
    later.http.cookies = group.http.cookies
    use(later, key).raise_for_status()
    assert "The Night Bus" in names(later)


def test_a_pack_that_leaves_something_out_can_be_taken_again_every_week_of_a_campaign(server):
    group = Group(server, "simul")
    author, left_out = Author(server, group.http), [{"edit": "remove", "id": "flee"}]
    key = author.add("simul")
    for week in range(22):
        author.save(key, fates=left_out, adventures=[{"id": "ash", "name": f"Week {week}"}])
        use(group, key).raise_for_status()
    assert "Week 21" in names(group, 1) and "Flee" not in names(group, 1)


def test_a_link_opens_a_shelf_in_another_browser_whose_own_packs_join_it(server):
    laptop, phone = Author(server), Author(server)
    written, own = laptop.add(threats=[THREAT]), phone.add()
    picture = phone.picture(own)
    key = laptop.http.post("/api/shelf-link").json()["link"].partition("/workshop#shelf=")[2]
    assert phone.http.post("/api/shelf-link", json={"key": key[::-1]}).status_code == 404
    elsewhere = {"origin": "http://other.test"}
    assert phone.http.post("/api/shelf-link", json={"key": key}, headers=elsewhere).status_code == 403
    for _ in range(2):
        phone.http.post("/api/shelf-link", json={"key": key}).raise_for_status()
    for browser in laptop, phone:
        assert {pack["id"] for pack in browser.get().json()["packs"]} == {written, own}
        assert browser.get(f"{own}/pictures/{picture}").content
