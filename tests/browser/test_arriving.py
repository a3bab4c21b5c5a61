"""From the first page to a seat."""

import re

import pytest
from playwright.sync_api import expect

from smallhours.games import GAME_IDS
from tests.support.browser import Devices, Group, assert_accessible, press, taps
from tests.support.forked import ForkedServer

REFUSED = "status of 4"


def test_a_host_starts_a_table_and_a_friend_joins_by_a_sloppily_typed_code(devices):
    devices.expect_errors(REFUSED)
    ann = devices.phone("/")
    expect(ann.locator("[data-game]")).to_have_count(len(GAME_IDS))
    expect(ann.locator("footer p")).to_have_text([re.compile("^An unofficial edition of ")] * len(GAME_IDS))
    press(ann, "Play Simul")
    ann.get_by_label("Your name").fill("Ann")
    press(ann, "Sit down")
    expect(ann.locator(".dock")).to_contain_text("needs at least 2 players")
    assert taps(ann) == 2
    code = ann.url.rpartition("/")[2]

    bo = devices.phone("/")
    bo.get_by_label("Have a code?").fill("nope")
    press(bo, "Join")
    expect(bo.get_by_role("alert")).to_contain_text("6 letters")
    assert_accessible(bo)
    bo.get_by_label("Have a code?").fill(f" {code[:3].lower()}-{code[3:]} ")
    press(bo, "Join")
    bo.get_by_label("Your name").fill("ann")
    press(bo, "Sit down")
    expect(bo.get_by_role("alert")).to_contain_text("already called")
    assert_accessible(bo)
    bo.get_by_label("Your name").fill("Bo")
    press(bo, "Sit down")
    expect(bo.locator(".dock")).to_contain_text("Ann is the host")
    expect(ann.get_by_role("button", name="Start the game")).to_be_visible()


def test_the_link_is_copied_on_plain_http_where_there_is_no_clipboard(devices):
    group = devices.table("simul", ["Ann"], start=False)
    ann = group.phones[0]
    assert ann.evaluate("[isSecureContext, 'clipboard' in navigator, 'randomUUID' in crypto]") == [False] * 3
    expect(ann.get_by_alt_text("QR code to join")).to_be_visible()
    press(ann, "Copy link", "Story")
    ann.get_by_label("Say to everyone").press("ControlOrMeta+v")
    expect(ann.get_by_label("Say to everyone")).to_have_value(f"{devices.url}/t/{group.code}")


@pytest.mark.parametrize(("game", "name"), [("simul", "Simul"), ("holdout", "Holdout")])
def test_a_browser_lists_its_tables_and_the_host_can_delete_one(devices, game, name):
    group = devices.table(game, ["Ann", "Bo"], start=False)
    ann, bo = group.phones
    ann.goto("/")
    expect(ann.locator(".visits")).to_contain_text(re.compile(f"{name}{group.code} · Not started.* · Ann"))
    press(ann, "Forget or delete", "Delete it for everyone", "Delete for everyone")
    expect(ann.locator(".visits")).to_contain_text("Deleted")
    expect(bo.get_by_role("heading", name="There is no table here")).to_be_visible()
    assert_accessible(bo)


def test_a_wrong_code_or_game_in_a_link_says_so(devices):
    page = devices.phone("/t/bbbbbb")
    expect(page.locator("main")).to_contain_text("no table with the code BBBBBB")
    page.goto("/rules/chess")
    expect(page.locator("main")).to_contain_text("no game called “chess”")


def test_a_game_with_no_board_is_played_from_its_offers(devices):
    def without_boards(route):
        about = devices.http.get("/api/about").json()
        route.fulfill(json={**about, "games": [{**game, "board": None} for game in about["games"]]})

    group = devices.table("safety-in-numbers", ["Ann"], unseen=["Bo"])
    ann = group.phones[0]
    ann.route("**/api/about", without_boards)
    ann.reload()
    group.settle()
    assert_accessible(ann)
    assert group.tap_due(ann) == "choose_scenario"
    before = group.snapshot(ann)["view"]
    group.tap(ann, "redraw")
    assert group.snapshot(ann)["view"] != before
    assert group.tap_due(ann) == "ready"
    assert group.snapshot()["waiting"] == [2]


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_players_first_load_is_under_150_kb(devices, game):
    group = Group(devices, devices.http.post("/api/tables", json={"game": game}).json()["code"])
    loaded = group.sit("Ann", first_visit=True).evaluate(
        """() => performance.getEntries().filter((entry) => "transferSize" in entry)
            .map((entry) => [entry.name, entry.transferSize])"""
    )
    assert any(name.endswith("/board.js") and size for name, size in loaded)
    assert sum(size for _, size in loaded) < 150_000


def test_a_server_with_a_password_asks_for_it_only_to_make_a_table(browser, tmp_path):
    with ForkedServer(tmp_path, args=["--password", "пароль"]) as server, Devices(browser, server) as devices:
        devices.expect_errors(REFUSED)
        page = devices.phone("/")
        press(page, "Play Simul")
        page.get_by_label("Password", exact=True).fill("wrong")
        press(page, "Go on")
        expect(page.locator(".notice")).to_contain_text("not this server's password")
        page.get_by_label("Password", exact=True).fill("пароль")
        press(page, "Go on")
        page.get_by_label("Your name").fill("Ann")
        press(page, "Sit down")
        expect(page.locator(".roster")).to_contain_text("Ann")


@pytest.mark.parametrize("game", ["night-out", "safety-in-numbers"])
def test_the_host_sets_a_games_own_option_in_the_lobby(devices, game):
    group = devices.table(game, ["Ann"], start=False)
    ann = group.phones[0]
    offer = next(offer for offer in group.snapshot(ann)["offers"] if offer["action"] == "table.options")
    field = next(field for field in offer["fields"] if field["kind"] == "number")
    press(ann, "Change the options", f"More: {field['label']}")
    group.tap(ann, "table.options")
    option = next(one for one in group.snapshot()["table"]["options"] if one["name"] == field["name"])
    assert option["value"] == field["default"] + 1
    expect(ann.locator(".options div", has_text=option["label"])).to_contain_text(option["text"])

    press(ann, "Seat a bot", "Seat of Moth", "Remove from the table")
    expect(ann.locator(".roster .who")).to_have_text(["Ann"])
