"""People's own pictures at a table, over HTTP."""

import base64
import json
from pathlib import Path

import pytest

from smallhours.games import GAME_IDS
from smallhours.pictures import MOST_PICTURES, StoredPicture
from tests.server.test_shelf import Author, use
from tests.support.client import Group
from tests.support.photos import photo


def send(group, seat, data):
    return group.http.post(f"/api/tables/{group.code}/pictures", headers=group.headers(seat), content=data)


def upload(group, seat=1, **drawn):
    reply = send(group, seat, photo(**drawn))
    assert reply.status_code == 201, reply.text
    return reply.json()["id"]


def who_gets(group, key):
    statuses = {seat: group.get(f"/pictures/{key}", seat).status_code for seat in (None, *group.tokens)}
    assert set(statuses.values()) <= {200, 404}
    return [seat for seat, status in statuses.items() if status == 200]


def x_card(group):
    group.post("/x-card").raise_for_status()
    group.post("/resume", body={}).raise_for_status()


def assert_the_host_can_put_it_back(group, key):
    assert who_gets(group, key) == [None, 1, 2, 3]
    x_card(group)
    assert who_gets(group, key) == []
    group.do(1, "table.show_picture")
    assert who_gets(group, key) == [None, 1, 2, 3]


def lobby_with_a_pictured_scenario(server):
    """The group, and the id of the picture that their pack's scenario "ash" has."""
    group = Group(server, "safety-in-numbers", start=False)
    author = Author(server, group.http)
    pack = author.add("safety-in-numbers")
    key = author.picture(pack)
    words = {"name": "Ash", "trope": "Fire", "setting": "Here", "event": "It burns.", "picture": f"upload:{key}"}
    author.save(pack, scenarios=[{"id": "ash", **words}])
    use(group, pack).raise_for_status()
    return group, key


def deletable(group, seat):
    """Whether each is in use, by its id."""
    return {one["id"]: one["used"] for one in group.get("/pictures", seat).raise_for_status().json()}


def delete(group, seat, *keys):
    return group.post("/pictures/delete", seat, {"ids": keys}).status_code


def stored(group):
    return set(group.post("/save", 1).json()["pictures"])


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_picture_reaches_only_those_it_is_shown_to_until_the_x_card_takes_it_down(server, game):
    group = Group(server, game)
    key = upload(group, 2)
    assert who_gets(group, key) == [2]
    assert key not in json.dumps([group.look(), group.look(1), group.look(3)])
    group.do(2, "table.show_picture", to=3)
    assert (who_gets(group, key), group.look()["table"]["showing"]) == ([2, 3], None)
    group.do(2, "table.show_picture", caption="The cellar")
    assert who_gets(group, key) == [None, 1, 2, 3]
    assert group.look()["table"]["showing"] == {"seat": 2, "picture": f"upload:{key}", "caption": "The cellar"}

    x_card(group)
    assert who_gets(group, key) == [2]
    left = json.dumps([group.look(), group.look(3)]) + group.get("/story.html?workings=0", 3).text
    assert not any(trace in left for trace in (key, "The cellar", "image/webp"))


def test_a_picture_on_a_scene_is_kept_back_until_it_is_played_and_then_stays_in_the_story(server):
    group = Group(server, "simul")
    key = upload(group)
    group.do(1, "begin_session")
    group.do(1, "write_page", name="The cellar")
    group.do(1, "set_picture", picture=f"upload:{key}")
    assert who_gets(group, key) == [1]
    group.do(2, "adopt")
    for action, field in (("set_portrait", "picture"), ("intend", "text")):
        assert group.post("/moves", 2, group.move(2, action, **{field: f"upload:{key}"})).status_code == 403
    group.do(1, "use_page")
    assert who_gets(group, key) == [None, 1, 2, 3]
    for _ in range(41):
        group.do(1, "improvise")
    assert key not in json.dumps(group.look(2)) and who_gets(group, key) == [None, 1, 2, 3]


def test_pictures_travel_in_the_tale_and_in_a_save(server):
    group = Group(server)
    shown, kept = upload(group), upload(group, colour="green")
    group.do(1, "table.show_picture", picture=f"upload:{shown}")
    group.do(2, "table.hide_picture")
    data = {key: group.get(f"/pictures/{key}", 1).content for key in (shown, kept)}
    tale = group.get("/story.html?workings=0").text
    assert [base64.b64encode(data[key]).decode() in tale for key in (shown, kept)] == [True, False]

    save = group.post("/save", 1).json()
    group.code = group.http.post("/api/saves", json=save).raise_for_status().json()["code"]
    assert (who_gets(group, shown), group.get(f"/pictures/{kept}", 1).content) == ([None, 1, 2, 3], data[kept])
    save["pictures"][shown] = base64.b64encode(b"<svg/>").decode()
    assert "one of its pictures is not as it was saved" in group.http.post("/api/saves", json=save).text


def test_a_refused_file_changes_nothing(server):
    group = Group(server)
    before = group.lasting()
    assert send(group, None, photo()).status_code == 401
    for data, cause in ((b"<svg/>", "not a JPEG"), (bytes(20 * 2**20 + 1), "limit of 20 MB")):
        reply = send(group, 1, data)
        assert reply.is_client_error and cause in reply.json()["error"]["message"]
    assert group.lasting() == before
    assert group.post("/save", 1).json()["pictures"] == {}


def test_an_adventure_with_a_map_is_added_in_silence_and_its_map_follows_the_group_to_the_next_table(server):
    group = Group(server, "simul")
    author = Author(server, group.http)
    pack = author.add("simul")
    key = author.picture(pack)
    handout = {"id": "map", "name": "Ash map", "adventure": "ash", "picture": f"upload:{key}"}
    author.save(pack, adventures=[{"id": "ash", "name": "Ash Road"}], handouts=[handout])
    group.do(1, "begin_session")
    use(group, pack).raise_for_status()
    group.do(1, "prepare")
    group.do(1, "browse", shelf="handout")
    group.do(1, "open_page", page=group.look(1)["view"]["desk"]["titles"][-1]["id"])
    assert who_gets(group, key) == [1]
    assert "Ash " not in json.dumps([group.look(), group.look(2), group.get("/reference", 2).json()])
    group.do(1, "use_page")
    assert who_gets(group, key) == [None, 1, 2, 3]

    for action in ("end_session", "close_campaign", "table.again"):
        group.do(1, action)
    group.code = group.look()["table"]["next"]
    assert (list(group.post("/save", 1).json()["pictures"]), who_gets(group, key)) == ([key], [])


def test_a_frozen_campaign_with_a_map_opens_and_plays_on(server):
    """The file is never made again: it stands for the saves that people hold."""
    frozen = Path(__file__).parents[1] / "pictures" / "format-2" / "campaign.json"
    restored = Group(server, players=0, start=False).http.post("/api/saves", content=frozen.read_bytes()).json()
    group = Group(server, players=0, start=False, code=restored["code"])
    for claim in restored["claims"]:
        group.tokens[claim["seat"]] = group.post("/claims", body={"claim": claim["link"].split("=")[1]}).json()["token"]
    view = group.look(2)["view"]
    assert ([page["name"] for page in view["seen"]], view["notes"]) == (["Josiah Crake", "The cellar"], "Trust nobody")
    assert view["showing"]["name"] == "Last time"
    assert who_gets(group, view["seen"][1]["picture"].removeprefix("upload:")) == [None, 1, 2, 3]
    assert all(group.step() for _ in range(20))


@pytest.mark.parametrize("shelf", ["scene", "handout"])
def test_the_x_card_takes_down_a_pages_picture_though_nothing_is_replaced_until_its_owner_puts_it_back(server, shelf):
    group = Group(server, "simul")
    key, portrait = upload(group), upload(group, 2, colour="green")
    group.do(2, "adopt")
    group.do(2, "set_portrait", picture=f"upload:{portrait}")
    group.do(1, "begin_session")
    group.do(1, "browse", shelf=shelf)
    group.do(1, "write_page", name="The cellar")
    group.do(1, "set_picture", picture=f"upload:{key}")
    group.do(1, "use_page")
    x_card(group)
    assert (who_gets(group, key), who_gets(group, portrait)) == ([1], [None, 1, 2, 3])
    assert group.look(3)["table"]["taken_down"] == [f"upload:{key}"]
    assert key not in json.dumps(group.look(3)["chronicle"])
    tale = group.get("/story.html?workings=0", 3).text
    assert base64.b64encode(group.get(f"/pictures/{key}", 1).content).decode() not in tale
    group.do(1, "table.show_picture")
    assert (who_gets(group, key), group.look()["table"]["taken_down"]) == ([None, 1, 2, 3], [])


def test_the_x_card_takes_down_a_packs_picture_in_any_game_and_the_host_can_put_it_back(server):
    group, key = lobby_with_a_pictured_scenario(server)
    group.do(1, "table.start")
    group.do(1, "choose_scenario", scenario="ash")
    assert_the_host_can_put_it_back(group, key)


def test_a_struck_caption_stays_out_when_its_picture_is_shown_again(server):
    group = Group(server)
    upload(group)
    group.do(1, "table.show_picture", caption="Something awful")
    x_card(group)
    group.do(1, "table.show_picture", caption="A map")
    assert [entry["text"] for entry in group.look()["chronicle"] if "picture" in entry] == [
        "Ann shows a picture. A map"
    ]


def test_a_kept_character_takes_its_portrait_along_and_can_name_no_other_picture(server):
    first, second = Group(server, "simul"), Group(server, "simul")
    key, secret = upload(first, 2), upload(second, colour="green")
    first.do(2, "adopt")
    first.do(2, "set_portrait", picture=f"upload:{key}")
    [kept] = first.get("/keepsakes", 2).json()
    second.post("/keepsakes", 2, kept["file"]).raise_for_status()
    assert second.get(f"/pictures/{key}", 3).content == first.get(f"/pictures/{key}", 2).content
    kept["file"]["data"]["picture"] = f"upload:{secret}"
    second.post("/keepsakes", 3, kept["file"]).raise_for_status()
    assert who_gets(second, secret) == [1]


def test_a_full_table_says_how_to_make_room_and_takes_more_once_pictures_are_deleted(server):
    group = Group(server, "simul")
    old, showing, spare = (upload(group, colour=colour) for colour in ("green", "black", "white"))
    for key in (old, showing):
        group.do(1, "table.show_picture", picture=f"upload:{key}")
    save = group.post("/save", 1).json()
    fillers = (StoredPicture(b"RIFF%4dWEBP" % number) for number in range(MOST_PICTURES - 3))
    save["pictures"] |= {one.id: base64.b64encode(one.data).decode() for one in fillers}
    group.code = group.http.post("/api/saves", json=save).raise_for_status().json()["code"]
    assert "Menu, Show a picture, Make room" in send(group, 1, photo()).json()["error"]["message"]

    assert deletable(group, 1) == {old: True, showing: True, spare: False}
    assert delete(group, 1, old, spare) == 204
    new = upload(group)
    group.code = group.http.post("/api/saves", json=group.post("/save", 1).json()).json()["code"]
    assert stored(group) & {old, showing, spare, new} == {showing, new} == deletable(group, 1).keys()
    left = json.dumps([group.look(), group.look(1)])
    assert (who_gets(group, old), old in left, spare in left) == ([], False, False)
    assert group.look()["table"]["showing"]["picture"] == f"upload:{showing}"
    delete(group, 1, showing)
    assert group.look()["table"]["showing"] is None


def test_nobody_learns_of_or_deletes_the_pictures_of_someone_who_is_still_at_the_table(server):
    group = Group(server)
    shown, hidden, own = upload(group, 2), upload(group, 2, colour="green"), upload(group, colour="black")
    group.do(2, "table.show_picture", picture=f"upload:{shown}")
    assert (deletable(group, 1), deletable(group, 3)) == ({own: False}, {})
    assert [delete(group, 1, own, key) for key in (shown, hidden, "nonsense")] == [404] * 3
    assert (delete(group, None, shown), stored(group)) == (401, {shown, hidden, own})

    assert delete(group, 3, upload(group, 3)) == 204  # The same file as the one on show.
    assert (who_gets(group, shown), deletable(group, 3)) == ([None, 1, 2, 3], {})

    group.do(2, "table.leave")
    assert (deletable(group, 1), deletable(group, 3)) == ({own: False, shown: True, hidden: False}, {})
    assert group.get(f"/pictures/{hidden}", 1).status_code == 404
    assert (delete(group, 1, shown, hidden), stored(group), group.look()["table"]["showing"]) == (204, {own}, None)


def test_sending_the_same_file_does_not_tell_that_it_is_on_a_hidden_page(server):
    group = Group(server, "simul")
    key = upload(group)
    group.do(1, "write_page", name="The cellar")
    group.do(1, "set_picture", picture=f"upload:{key}")
    assert deletable(group, 1) == {key: True}
    assert (upload(group, 2), deletable(group, 2)) == (key, {key: False})


def test_a_page_keeps_its_words_when_its_picture_is_deleted_and_has_it_again_when_it_is_sent_again(server):
    group = Group(server, "simul")
    key = upload(group)
    group.do(1, "begin_session")
    group.do(1, "write_page", name="The cellar")
    group.do(1, "set_picture", picture=f"upload:{key}")
    assert deletable(group, 1) == {key: True}
    delete(group, 1, key)
    assert key not in json.dumps(group.look(2))
    group.do(1, "use_page")
    tale = group.get("/story.html?workings=0").text
    assert (who_gets(group, key), "The cellar" in tale, "image/webp" in tale) == ([], True, False)
    assert who_gets(group, upload(group)) == [None, 1, 2, 3]


@pytest.mark.parametrize("struck", [False, True])
def test_the_host_can_delete_a_packs_picture_once_it_has_been_seen(server, struck):
    group, key = lobby_with_a_pictured_scenario(server)
    assert (deletable(group, 1), delete(group, 1, key)) == ({}, 404)
    group.do(1, "table.start")
    group.do(1, "choose_scenario", scenario="ash")
    if struck:
        x_card(group)
    assert (delete(group, 2, key), delete(group, 1, key), stored(group), deletable(group, 1)) == (404, 204, set(), {})
    assert "table.show_picture" not in [offer["action"] for offer in group.look(1)["offers"]]


def test_a_packs_deleted_picture_comes_back_with_the_pack_and_can_be_put_back_after_the_x_card(server):
    group = Group(server, "simul", start=False)
    author = Author(server, group.http)
    pack = author.add("simul")
    key = author.picture(pack)
    author.save(pack, adventures=[{"id": "ash", "name": "Ash", "picture": f"upload:{key}"}])
    use(group, pack).raise_for_status()
    group.do(1, "table.start")
    group.do(1, "choose_adventure", adventure="ash")
    assert (delete(group, 1, key), stored(group)) == (204, set())
    author.save(pack, adventures=[{"id": "ash", "name": "More Ash", "picture": f"upload:{key}"}])
    assert (use(group, pack).json()["left_out"], stored(group)) == (1, set())
    assert (use(group, f"{pack}&preview=1").json()["restored"], stored(group)) == (1, set())
    use(group, pack).raise_for_status()
    assert_the_host_can_put_it_back(group, key)


def test_a_later_part_takes_no_room_for_a_cover_that_the_table_does_not_use(server):
    group = Group(server, "simul")
    author = Author(server, group.http)
    pack = author.add("simul")
    cover = {"id": "cover", "name": "Ash", "picture": f"upload:{author.picture(pack)}"}
    author.save(pack, cover=[cover], adventures=[{"id": "ash", "name": "Ash"}])
    assert (bool(use(group, pack).json()["tables"]), stored(group)) == (True, set())


def test_the_host_can_delete_a_packs_cover(server):
    group = Group(server, start=False)
    author = Author(server, group.http)
    key = author.picture(pack := author.add())
    author.save(pack, cover=[{"id": "cover", "name": "Ash", "picture": f"upload:{key}"}])
    use(group, pack).raise_for_status()
    assert (deletable(group, 1), deletable(group, 2)) == ({key: True}, {})
    assert (delete(group, 1, key), stored(group)) == (204, set())
