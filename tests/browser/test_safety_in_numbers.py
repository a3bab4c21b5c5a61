"""Safety in Numbers, played by tapping."""

import re
import uuid

import pytest
from playwright.sync_api import expect

from tests.support.browser import add_player, assert_accessible, assert_fits, close_sheets, control, taps
from tests.support.stage import assert_readable

GAME = "safety-in-numbers"


def view(group):
    return group.snapshot()["view"]


def cast(group, seat):
    return [character for character in view(group)["characters"] if character["seat"] == seat and character["coins"]]


def tap_note(page, character, within=".sn-table"):
    page.locator(f'{within} [data-character="{character["id"]}"]').click()


def tap_until_open(group):
    while (now := view(group))["phase"] != "open":
        assert group.tap_due(group.phones[now["awaited"][0] - 1])


def answer(group, token, action, **args):
    """A move by a seat that has no page."""
    offer = next(offer for offer in group.snapshot(token)["offers"] if offer["action"] == action)
    group.request("POST", "/moves", token, json={"id": uuid.uuid4().hex, "offer": offer["id"], "args": args})


@pytest.mark.long
def test_a_game_by_tapping_down_to_a_buy_in_and_the_epilogue(devices):
    group = devices.table(GAME, ["Ann", "Bo", "Cy"])
    (ann, bo, cy), screen = group.phones, group.screen()
    assert_accessible(ann)
    assert_accessible(screen)
    assert_readable(screen)
    ann.get_by_role("button", name="The Night Crossing").click()
    group.settle()
    expect(ann.get_by_text("Meet the cast")).to_be_in_viewport()
    assert_accessible(ann)
    for action in ("ready", "narrate"):
        for phone in group.phones:
            group.tap(phone, action)
    group.tap(ann, "strike")
    expect(screen.locator(".sn-event")).to_contain_text("the ship stops dead")
    expect(screen.locator(".sn-goal")).to_contain_text("cut the ship loose")
    expect(screen.locator(".scenery img").last).to_have_attribute("src", re.compile("/ferry.svg$"))
    tap_note(ann, cast(group, 1)[0])
    assert taps(ann) <= 8
    assert_accessible(ann)
    group.tap(ann, "attempt")
    expect(screen.locator(".sn-odds")).to_have_text("succeeds 3 in 4dies 1 in 4")
    assert_accessible(ann)
    assert_accessible(screen)

    group.tap(ann, "deadly")
    expect(screen.locator(".sn-mourning")).to_contain_text("Gave their life")
    heir = cast(group, 1)[-1]
    tap_note(ann, heir, "[data-field=heir]")
    assert_accessible(ann)
    group.tap(ann, "bequeath")
    expect(screen.locator(f'[data-character="{heir["id"]}"]')).to_contain_text("2 coins")
    while view(group)["phase"] != "buying":
        tap_until_open(group)
        poorest = min(cast(group, 1), key=lambda character: character["coins"])
        tap_note(ann, poorest)
        group.tap(ann, "attempt")
        group.tap(ann, "deadly" if poorest["coins"] == 1 else "spend")

    ann.get_by_role("radio", name="Cy").check()
    group.tap(ann, "buy")
    _, sold, paid, _ = cast(group, 3)
    tap_note(cy, sold, "[data-field=character]")
    tap_note(cy, paid, "[data-field=heir]")
    assert_accessible(cy)
    group.tap(cy, "sell")
    expect(ann.locator(".sn-prompt .sn-name")).to_have_text([sold["name"]])
    assert [character["coins"] for character in cast(group, 3)] == [1, 2, 1]

    tap_note(bo, paid)
    assert_accessible(bo)
    group.tap(bo, "pose")
    expect(screen.locator(".sn-odds")).to_contain_text("loses a coin 1 in 2")
    group.tap(cy, "toss")
    expect(screen.locator(".sn-verdict")).to_contain_text(f"{paid['name']} goes through it sideways")

    tap_note(bo, sold)
    bo.get_by_role("button", name="Attack", exact=True).click()
    group.tap(bo, "attack")
    expect(screen.locator(".sn-odds")).to_contain_text(["dies 1 in 2", "dies 1 in 4"])
    tap_until_open(group)

    group.tap(bo, "propose_end")
    for phone in (ann, cy):
        group.tap(phone, "agree")
    assert_accessible(ann)
    for phone in group.phones:
        group.tap(phone, "name_hero")
    for page in (ann, screen):
        expect(page.locator(".sn-hero").first).to_contain_text("Ann’s hero")
        assert_accessible(page)
    expect(ann.locator(".sn-credit")).to_have_count(12)
    screen.emulate_media(reduced_motion="no-preference")
    screen.reload()
    expect(screen.locator(".sn-rolling .sn-credit")).to_have_count(12)
    expect(screen.locator(".sn-rolling .sn-hero")).to_have_count(3)
    assert group.snapshot()["status"] == "over"


def test_a_group_with_a_gm_invents_a_setting_and_writes_at_once(devices):
    group = devices.table(GAME, ["Ann", "Bo", "Cy"], start=False)
    ann, bo, gm = group.phones
    group.move(ann, "table.options", gm=3)
    group.tap(ann, "table.start")
    control(gm, "invent").click()
    locations = gm.get_by_label("Locations, one to a line")
    locations.fill("The lift")
    gm.locator("dialog [type=submit]").click()
    expect(gm.get_by_text("2 players need at least 2. Add 1 more").first).to_be_visible()
    expect(locations).to_have_value("The lift")
    locations.fill("The lift\nAccounts")
    group.tap(gm, "invent")

    for phone, name in ((ann, "<b>Mo</b>"), (bo, "Al")):
        control(phone, "write").click()
        phone.get_by_label("Name", exact=True).fill(name)
    assert_accessible(ann)
    group.tap(bo, "write")
    expect(ann.get_by_label("Name", exact=True)).to_have_value("<b>Mo</b>")
    group.tap(ann, "write")
    expect(gm.locator(".sn-sheet .sn-name").filter(has_text="<b>Mo</b>")).to_have_count(1)

    gm.get_by_text("Your private notes").click()
    control(gm, "take_notes").click()
    gm.get_by_label("Only you can read these").fill("It was the auditor")
    group.tap(gm, "take_notes")
    expect(gm.locator(".sn-secret")).to_contain_text("It was the auditor")
    assert "auditor" not in ann.content()
    for phone in (ann, bo):
        group.tap(phone, "ready")
    assert_accessible(ann)
    for phone in (ann, bo):
        group.tap(phone, "narrate")
    assert_accessible(gm)
    group.tap(gm, "strike")

    mo, al = cast(group, 1)[0], cast(group, 2)[0]
    group.move(ann, "table.overrule")
    group.move(ann, "rule_place", character=al["id"], place=3 - mo["place"])
    tap_note(bo, al)
    bo.get_by_role("button", name="Move", exact=True).click()
    assert_accessible(bo)
    group.tap(bo, "move")
    tap_note(gm, mo)
    group.tap(gm, "pose")
    tap_note(bo, al)
    group.tap(bo, "join_in")
    expect(ann.locator(".sn-contender strong")).to_have_text(["<b>Mo</b>", "Al"])


def test_one_tablet_without_a_gm_goes_from_seat_to_seat_with_no_curtain(devices):
    group = devices.table(GAME, ["Ann"], start=False, viewport={"width": 1024, "height": 768})
    (tablet,) = group.phones
    add_player(tablet, "Bo")
    before = taps(tablet)
    steps = ["table.start", "choose_scenario", "ready", "ready", "narrate", "narrate", "strike"]
    assert [group.tap_due(tablet) for _ in steps] == steps
    assert taps(tablet) - before == len(steps)


def test_the_levels_and_the_box_for_a_task_are_in_view_on_a_phone_and_a_slip_beside_the_toss_kills_nobody(devices):
    group = devices.table(GAME, ["Ann"], unseen=["Bo"])
    group.play_until(lambda snapshot: snapshot["view"]["phase"] == "open")
    (ann,), doomed = group.phones, cast(group, 1)[0]
    tap_note(ann, doomed)
    ann.get_by_role("button", name="do something else").click()
    ann.locator(".sheet-body").evaluate("(sheet) => sheet.scrollTo(0, 0)")
    assert ann.get_by_label("They try to…").evaluate(
        "(it) => { const { x, y } = it.getBoundingClientRect(); return document.elementFromPoint(x + 9, y + 9) === it }"
    )
    expect(ann.get_by_role("group", name="How hard is it?")).to_be_in_viewport(ratio=1)
    group.tap(ann, "attempt")
    control(ann, "deadly").click()
    expect(ann.get_by_role("dialog")).to_contain_text(f"A sacrifice: {doomed['name']} dies.")
    assert_accessible(ann)
    close_sheets(ann)
    assert doomed["id"] in [character["id"] for character in cast(group, 1)]


def test_words_typed_for_one_character_stay_with_that_character(devices):
    group = devices.table(GAME, ["Ann"], unseen=["Bo"])
    group.play_until(lambda snapshot: snapshot["view"]["phase"] == "open")
    (ann,), (first, second, *_) = group.phones, cast(group, 1)
    for character, typed in ((first, "hide in the piano"), (second, None)):
        close_sheets(ann)
        tap_note(ann, character)
        ann.get_by_role("button", name="do something else").click()
        if typed:
            ann.get_by_label("They try to…").fill(typed)
    group.tap(ann, "attempt")
    assert view(group)["scene"]["title"] == f"{second['name']} tries something"


def test_a_scene_called_off_does_not_bring_back_the_event_and_a_phone_finds_anyone_by_typing(devices):
    group = devices.table(GAME, ["Ann"], unseen=["Bo", "Cy"], options={"characters": 6})
    group.play_until(lambda snapshot: snapshot["view"]["phase"] == "open")
    (ann,), sought = group.phones, cast(group, 3)[-1]
    group.move(ann, "attempt")
    group.move(ann, "call_off")
    expect(ann.locator(".sn-stage")).to_contain_text("A lull")
    ann.get_by_label("Find someone").fill(sought["name"].upper())
    expect(ann.locator(".sn-table .sn-name")).to_have_text([sought["name"]])
    control(ann, "pose").click()
    ann.get_by_role("dialog").get_by_label("Find someone").fill(f"cy {sought['occupation']}")
    group.tap(ann, "pose")
    assert view(group)["scene"]["members"][0]["character"] == sought["id"]


def test_a_danger_replaced_by_the_x_card_goes_from_an_open_page(devices):
    group = devices.table(GAME, ["Ann"], unseen=["Bo"], viewport={"width": 1024, "height": 768})
    group.play_until(lambda snapshot: snapshot["view"]["phase"] == "open")
    (ann,) = group.phones
    group.move(ann, "pose")
    danger = ann.get_by_text(view(group)["scene"]["danger"]).and_(ann.locator(":not(.announcer) > *"))
    expect(danger.first).to_be_visible()
    group.request("POST", "/x-card")
    group.request("POST", "/resume", json={"replace": True})
    expect(ann.get_by_text("never happened").first).to_be_visible()
    expect(danger).to_have_count(0)


def test_the_largest_cast_with_the_longest_names_is_readable_on_the_screen_and_fits_a_small_phone(devices):
    group = devices.table(GAME, ["Ann"], options={"characters": 6}, start=False, viewport={"width": 320, "height": 640})
    (ann,), screen = group.phones, group.screen(viewport={"width": 1280, "height": 720})
    others = [group.request("POST", "/seats", json={"name": f"{seat}{'W' * 29}"})["token"] for seat in range(2, 9)]
    seats, group.unseen = [group.token(ann), *others], others
    group.move(ann, "table.start")
    answer(group, seats[0], "choose_scenario")
    answer(group, seats[0], "write_all", cast="".join(f"{number}{'W' * 29}, {'M' * 40}\n" for number in range(6)))
    for action in ("ready", "narrate"):
        for seat in seats:
            answer(group, seat, action)
    group.move(ann, "strike")
    expect(screen.locator(".sn-billing .sn-name")).to_have_count(48)
    assert_readable(screen)
    assert_fits(ann)

    for number, seat in enumerate(seats, 1):
        if away := [character["id"] for character in cast(group, number) if character["place"] != 1]:
            answer(group, seat, "move", characters=away, place=1)
    group.move(ann, "attempt", level="risky")
    for number in (2, 3):
        answer(group, seats[number - 1], "join_in", characters=[character["id"] for character in cast(group, number)])
    group.move(ann, "toss")
    now = view(group)
    doomed = [now["characters"][one["character"] - 1] for one in now["scene"]["members"] if one["standing"] == "doomed"]
    expect(screen.locator(".sn-dying p")).to_have_text(", ".join(character["name"] for character in doomed))
    assert_readable(screen)
    ann.evaluate("document.documentElement.style.fontSize = '200%'")
    assert_fits(ann)
    tap_note(ann, cast(group, 1)[1])
    assert_fits(ann)

    group.play_until(lambda snapshot: snapshot["view"]["phase"] == "open")
    group.move(ann, "propose_end")
    group.play_until(lambda snapshot: snapshot["view"]["phase"] == "honouring")
    for seat in seats:
        answer(group, seat, "name_hero", words="They never once let go. " * 8)
    expect(screen.locator(".sn-hero").first).to_be_visible()
    assert_readable(screen)
