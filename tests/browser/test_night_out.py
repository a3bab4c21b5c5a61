import re

import pytest
from playwright.sync_api import expect

from smallhours.engine import Card
from tests.games.night_out.evening import ROWS
from tests.support.browser import add_player, assert_accessible, assert_fits, control, press, taps
from tests.support.stage import assert_readable

NAMES = ["Ann", "Bo", "Cy"]
LONG_NAMES = ["Wolfeschlegelsteinhausenberger", "عبد الرحمن بن محمد بن خلدون"]
PLAIN = {row.name for row in ROWS.values() if row.effect == "none" and row.price != "none"}


def view(group, page=None):
    return group.snapshot(page)["view"]


def draw_a_plain_threat(group, keeper=None):
    """Whatever the seed, the keeper is left looking at one that has a price and changes no rule."""
    keeper = keeper or group.phones[view(group)["keeper"] - 1]
    while view(group, keeper)["omen"].get("name") not in PLAIN:
        group.request("POST", "/x-card")
        group.request("POST", "/resume", json={"replace": True})
    group.settle()


def first_scene(devices, names=NAMES, **settings):
    """Everyone has a character, and the first player has told a Threat that changes no rule."""
    group = devices.table("night-out", names, **settings)
    for at, (phone, name) in enumerate(zip(group.phones, names, strict=True)):
        group.move(phone, "character", name=name, most=(at - 1) % len(names) + 1, least=(at + 1) % len(names) + 1)
    draw_a_plain_threat(group)
    group.move(group.phones[0], "tell")
    return group


def rule(group, what, **args):
    host = group.phones[0]
    if not any(offer.get("correction") for offer in group.snapshot(host)["offers"]):
        group.move(host, "table.overrule")
    group.move(host, f"rule.{what}", **args)


@pytest.mark.long
def test_three_phones_and_a_shared_screen_play_a_whole_night_by_tapping(devices):
    group = devices.table("night-out", NAMES)
    screen, audited = group.screen(), set()
    while (public := group.snapshot())["status"] != "over":
        now = public["view"]
        seat = public["waiting"][0] if public["waiting"] else now["keeper"]
        phone = group.phones[seat - 1]
        if now["phase"] == "omen":
            draw_a_plain_threat(group)
        if now["phase"] not in audited:
            audited.add(now["phase"])
            for page in (phone,) if now["phase"] in ("calling", "playing", "keeping") else (phone, screen):
                assert_accessible(page)
                assert_fits(page)
        if now["phase"] == "scene" and {"wins", "losses"} & set(now["threats"][0]):
            # One challenge an hour keeps it short.
            phone.get_by_text("other ways to run it").click()
            group.tap(phone, "run_out" if now["hour"] == 2 else "overcome")
        else:
            assert group.tap_due(phone), public["headline"]
    assert audited >= {"making", "omen", "scene", "calling", "playing", "verdict", "toll", "keeping", "ending"}
    for page in (screen, *group.phones):
        expect(page.get_by_role("heading", name="Dawn", exact=True).first).to_be_visible()
    expect(screen.get_by_role("list", name="The night, hour by hour").get_by_role("listitem")).to_have_count(9)


def test_a_threat_challenge_takes_four_taps_and_only_the_keeper_sees_what_it_is(devices):
    group = first_scene(devices)
    (ann, bo, cy), screen = group.phones, group.screen()
    threat = view(group, ann)["threats"][0]
    for needed in (
        ann.get_by_text(threat["bane"]),
        control(ann, "bane"),
        control(ann, "strike"),
        ann.locator(".no-hand"),
    ):
        expect(needed).to_be_in_viewport(ratio=1)
    controls = ann.locator("[data-action]:not([data-action^='table.'])").filter(visible=True)
    assert sorted(one.get_attribute("data-action") for one in controls.all()) == ["bane", "face", "strike"]
    for page in (bo, screen):
        expect(page.get_by_text(threat["scene"]).first).to_be_visible()
        assert not re.search(rf"\b{threat['name']}\b|{re.escape(threat['bane'])}", page.content())

    before = sum(map(taps, group.phones))
    group.tap(cy, "face")
    bo.get_by_role("button", name="hearts").click()
    group.settle()
    group.tap(cy, "play")
    expect(screen.locator(".no-duel")).to_contain_text(view(group)["challenge"]["why"])
    if view(group)["challenge"]["outcome"] == "tied":
        group.move(bo, "decide")
    group.tap(bo, "go_on")
    assert (view(group)["phase"], len(view(group, cy)["hand"])) == ("scene", 4)
    assert sum(map(taps, group.phones)) - before == 4


def test_on_one_tablet_only_the_card_of_a_challenge_is_played_behind_the_curtain(devices):
    group = devices.table("night-out", NAMES[:1], start=False, viewport={"width": 768, "height": 1024})
    [tablet] = group.phones
    ann, bo, cy = group.token(tablet), *(add_player(tablet, name) for name in NAMES[1:])
    group.move(ann, "table.start")
    for seat, name in zip((ann, bo, cy), ("Marta", "Ida", "Joe"), strict=True):
        group.move(seat, "character", name=name)
    draw_a_plain_threat(group, ann)
    group.move(ann, "tell")
    secrets = [view(group, ann)["threats"][0]["bane"]]
    secrets += (Card(code).words for seat in (ann, bo) for code in view(group, seat)["hand"] if code[0] != "X")

    def in_the_open(name):
        assert tablet.locator("html").get_attribute("data-seat") is None
        page = tablet.content()
        assert [secret for secret in secrets if secret in page] == []
        press(tablet, name)
        group.settle()

    before = taps(tablet)
    assert_accessible(tablet)
    in_the_open("Joe")
    in_the_open("hearts")
    in_the_open("I am Cy")
    group.tap(tablet, "play")
    if view(group)["challenge"]["outcome"] == "tied":
        group.move(bo, "decide")
    in_the_open("Go on")
    assert (view(group)["phase"], len(view(group, cy)["hand"])) == ("scene", 4)
    assert taps(tablet) - before == 5

    expect(tablet.locator(".dock")).not_to_contain_text("its keeper")
    group.move(ann, "table.overrule")
    group.move(ann, "rule.tally", wins=9, losses=0)
    expect(tablet.locator(".dock")).to_contain_text("Pass this to its keeper, Ann.")


def test_go_on_waits_while_a_friend_plays_a_card_for_an_empty_hand(devices):
    group = first_scene(devices, holds=True)
    ann, bo, cy = group.phones
    bo.clock.install()
    bo.clock.pause_at(2**31)
    rule(group, "cards", who=3, held=0)
    group.move(cy, "face")
    group.move(bo, "call")
    expect(control(bo, "go_on")).to_have_attribute("aria-disabled", "true")
    group.tap(ann, "help")
    assert view(group)["challenge"]["played"]
    assert len(view(group, ann)["hand"]) == 4


def test_a_rescue_is_one_tap_on_a_card_that_says_what_it_would_do(devices):
    group = first_scene(devices)
    ann, bo, cy = group.phones
    card = next(card for card in map(Card, view(group, ann)["hand"]) if card.suit)
    group.move(cy, "attempt")
    group.move(bo, "call", suit=card.suit)
    group.move(cy, "fail")
    control(bo, "harm", "death").click()  # A slip from "Go on" only asks.
    expect(bo.get_by_role("dialog")).to_contain_text("Cy dies.")
    assert_accessible(ann)
    ann.get_by_role("button", name=f"{card.words} wins").click()
    expect(cy.locator(".no-duel")).to_contain_text("Cy wins")


def test_choosing_one_person_for_both_bonds_swaps_them(devices):
    group = devices.table("night-out", NAMES[:1], unseen=NAMES[1:])
    [ann] = group.phones
    suggested = {field["name"]: field["default"] for field in group.snapshot(ann)["offers"][0]["fields"]}
    ann.get_by_role("group", name="You care most for").get_by_label(NAMES[suggested["least"] - 1]).click()
    group.tap(ann, "character")
    assert view(group, ann)["bonds"] == [suggested["least"], suggested["most"]]
    expect(ann.locator(".latest")).not_to_contain_text("cares")


def test_a_real_card_is_entered_as_it_is_played(devices):
    group = devices.table("night-out", NAMES[:2], start=False)
    ann, bo = group.phones
    group.move(ann, "table.options", real=True)
    group.move(ann, "table.start")
    for phone in group.phones:
        group.move(phone, "character")
    expect(bo.locator(".no-chores")).to_contain_text("deal five each")
    assert_accessible(ann)
    press(ann, "ace of clubs")
    expect(ann.get_by_role("heading", name="The Ogre")).to_be_visible()
    group.tap(ann, "tell")
    before = taps(ann) + taps(bo)
    group.tap(bo, "face")
    group.tap(ann, "call")
    press(bo, "king of clubs")
    expect(ann.locator(".no-duel").get_by_role("img", name="king of clubs")).to_be_visible()
    press(ann, "two of clubs")
    group.settle()
    group.tap(ann, "go_on")
    assert (view(group)["threats"][0]["wins"], taps(ann) + taps(bo) - before) == (1, 5)


def test_effects_are_drawn_and_tapped_and_fit_a_small_phone_with_long_names_and_large_text(devices):
    group = first_scene(devices, LONG_NAMES, viewport={"width": 320, "height": 640})
    phone, screen = group.phones[1], group.screen()
    for effect in ("candle", "hourglass", "moon", "hush", "double"):
        rule(group, "start_effect", effect=effect)
    group.tap(phone, "deed", "hush")
    group.tap(phone, "deed", "moon")
    expect(screen.locator('[data-effect="hush"]')).to_contain_text("1 of 5 steps")
    expect(screen.locator(".secret-shown")).to_have_count(1)
    expect(screen.locator('[data-effect="candle"] .flame')).to_be_visible()
    expect(phone.locator(".no-note")).to_be_hidden()
    assert (phone.locator(".no-note").count(), screen.locator(".no-note").count()) == (1, 0)
    rule(group, "end_effect", effect="double")
    assert_accessible(phone)
    assert_accessible(screen)
    for page in group.phones:
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert_fits(page)
    group.move(phone, "face")
    for page in group.phones:
        assert_fits(page)


def test_two_players_make_their_characters_in_one_tap_and_the_dead_are_told_that_they_still_narrate(devices):
    group = devices.table("night-out", NAMES[:2])
    ann, bo = group.phones
    before = taps(bo)
    for phone in group.phones:
        group.tap(phone, "character")
    assert taps(bo) - before == 1
    draw_a_plain_threat(group)
    group.move(ann, "tell")
    rule(group, "kill", who=2)
    expect(bo.locator(".dock")).to_contain_text("You still narrate")
    expect(bo.locator("#app")).not_to_contain_text(re.compile("tap below|secret bonds|What do you do"))
    rule(group, "revive")
    group.move(ann, "overcome")
    group.tap(bo, "keep_none")
    expect(bo.locator(".dock")).to_contain_text("A new hand comes with the hour.")


def test_five_long_names_leave_room_for_the_result_and_the_offer_of_help_at_720p(devices):
    names = [f"{name} Wolfeschlegelstein-Hausenberger"[:30] for name in ("Ann", "Bo", "Cy", "Di", "Ed")]
    group = devices.table("night-out", names[:1], unseen=names[1:])
    seats = [group.phones[0], *group.unseen]
    for seat, name in zip(seats, names, strict=True):
        group.move(seat, "character", name=name[::-1])
    draw_a_plain_threat(group)
    group.move(seats[0], "tell")
    screen = group.screen(viewport={"width": 1280, "height": 720})
    for effect in ("hourglass", "hush", "whispers"):
        rule(group, "start_effect", effect=effect)
        assert_readable(screen)
    rule(group, "cards", who=3, held=0)
    group.move(seats[2], "face")
    group.move(seats[1], "call")
    expect(screen.get_by_text("Anyone may still play a card")).to_be_in_viewport(ratio=1)
    assert_readable(screen)
    group.move(seats[3], "help")
    assert_readable(screen)


def test_the_shared_screen_fetches_a_threats_picture_only_once_its_scene_is_set(devices):
    group = devices.table("night-out", NAMES[:1], unseen=NAMES[1:])
    screen, asked = group.screen(moments=True, first_visit=True), []
    screen.on("request", lambda request: asked.append(request.url))
    for seat in (group.phones[0], *group.unseen):
        group.move(seat, "character")
    draw_a_plain_threat(group)
    assert not [url for url in asked for row in ROWS.values() if row.picture in url]
    group.move(group.phones[0], "tell")
    picture = screen.locator(f".no-poster img[src$='{view(group)['threats'][0]['picture']}.svg']")
    expect(picture).to_have_js_property("complete", True)
    assert picture.evaluate("(image) => image.naturalWidth") > 0
