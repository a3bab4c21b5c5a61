"""Simul in Chromium: an evening by tapping, and a crowded table."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from smallhours.games.simul.character import CORE
from tests.support.browser import SERVER_DIED, assert_accessible, assert_fits, control, taps
from tests.support.stage import assert_readable

SMALL_SCREEN = {"width": 960, "height": 540}
"""The shared screen scales with its window, and a small one is cheaper to paint."""


def press(group, page, name):
    page.get_by_role("button", name=name, exact=True).click()
    group.settle()


def dice_land(group):
    group.phones[0].wait_for_selector('[data-phase="landed"]')
    group.settle()


def member(group, seat):
    return next(one for one in group.snapshot()["view"]["party"] if one["seat"] == seat)


def strength(group, seat):
    one = member(group, seat)["character"]["characteristics"][0]
    return one["now"], one["level"]


def at_once(group, seats, action):
    """Each seat answers the offer as it stood before any of them did. Returns the statuses."""
    offers = [next(o["id"] for o in group.snapshot(seat)["offers"] if o["action"] == action) for seat in seats]

    def answer(token, offer):
        move, headers = {"id": uuid.uuid4().hex, "offer": offer, "args": {}}, {"Authorization": f"Bearer {token}"}
        return group.devices.http.post(f"/api/tables/{group.code}/moves", json=move, headers=headers).status_code

    with ThreadPoolExecutor(len(seats)) as pool:
        statuses = sorted(pool.map(answer, seats, offers))
    group.settle()
    return statuses


@pytest.mark.long
def test_an_evening_by_tapping_and_the_next_after_a_restart(devices):
    devices.expect_errors(f"status of 422|WebSocket|{SERVER_DIED}")
    group = devices.table("simul", ["Sam", "Ann"], unseen=["Bo"])
    (sam, ann), (bo,), screen = group.phones, group.unseen, group.screen(viewport=SMALL_SCREEN)

    # Ann shares out her own points, one too many at first.
    assert_accessible(ann)
    press(group, ann, "Make my own")
    ann.get_by_label("Name", exact=True).fill("Wren")
    press(group, ann, "More: Strength")
    press(group, ann, "Play this character")
    expect(ann.get_by_text("total 41. They must total 40: take 1 off.").first).to_be_visible()
    expect(ann.get_by_label("Name", exact=True)).to_have_value("Wren")
    assert_accessible(ann)
    press(group, ann, "Less: Dexterity")
    press(group, ann, "Play this character")
    group.move(bo, "adopt", character="doctor")
    group.tap(sam, "begin_session")
    assert taps(ann) <= 8
    press(group, ann, "Peer into the harbour office")
    expect(screen.locator(".simul-cast")).to_contain_text("Peer into the harbour office")
    assert "the light put out" in sam.content() and "the light put out" not in ann.content() + screen.content()
    group.tap(sam, "reveal")
    expect(screen.locator(".simul-clue")).to_contain_text("salvage claim")
    for page in (sam, ann, screen):
        assert_accessible(page)

    # The scene's contest fills in from the sheets. Then it is made hopeless, so that any seed all but surely fails it.
    group.tap(sam, "call_contest")
    expect(screen.locator(".simul-total")).to_have_text(["33", "24"])
    assert_accessible(sam)
    sam.get_by_role("spinbutton", name="Harbourmaster Crake").fill("999")
    sam.keyboard.press("Tab")
    sam.get_by_role("button", name="Use d100, which comes closer").click()
    group.settle()
    group.tap(sam, "ask_roll")
    group.move(bo, "ready")
    control(ann, "ready").click()
    dice_land(group)
    expect(screen.locator(".simul-verdict")).to_contain_text("A setback")
    tokens = member(group, 2)["tokens"]
    for page in (sam, ann):
        assert_accessible(page)
    group.tap(ann, "reroll")
    assert member(group, 2)["tokens"] == tokens - 1
    sam.get_by_label("What happens").fill("Crake has a dog.")
    group.tap(sam, "accept", "losses")
    expect(screen.locator(".simul-verdict")).to_contain_text("Crake has a dog.")
    group.tap(ann, "volunteer")
    assert_accessible(sam)
    group.tap(sam, "harm")
    assert strength(group, 2) == (5, 15)
    expect(screen.locator(".simul-outcome")).to_contain_text("Wren takes 10 damage.")
    screen.close()

    # The next scene recalls the wound, and its contest is counted in taps.
    group.tap(sam, "next_scene")
    press(group, sam, "Worsen by 2")
    press(group, sam, "Party")
    group.tap(sam, "treat")
    expect(sam.get_by_role("dialog")).to_contain_text("Treat Wren")
    group.tap(sam, "treat")
    assert strength(group, 2) == (13, 15)
    before = taps(sam)
    group.tap(sam, "call_contest")
    control(sam, "roll_at_once").click()
    dice_land(group)
    expect(sam.get_by_label("What happens")).not_to_have_value("Crake has a dog.")
    while group.snapshot()["view"]["contest"]:
        assert group.tap_due(sam) in ("accept", "harm")
    assert taps(sam) - before <= 4

    press(group, sam, "Notebook")
    press(group, sam, "Notes")
    control(sam, "write_page").click()
    sam.get_by_label("Name", exact=True).fill("M. is the mayor")
    sam.locator('dialog[open] [type="submit"]').click()
    group.settle()
    assert_accessible(sam)
    press(group, sam, "Scene")
    sam.get_by_text("The campaign", exact=True).click()
    group.tap(sam, "end_session")
    assert_accessible(ann)
    group.tap(ann, "level_up")
    group.move(bo, "propose_special")
    press(group, ann, "Yes")
    press(group, sam, "Yes")
    kept = group.snapshot(sam)["view"]
    assert (kept["phase"], strength(group, 2)[1]) == ("gathering", 16)

    devices.server.restart()
    sam.reload()
    group.settle()
    assert group.snapshot(sam)["view"] == kept
    group.tap(sam, "begin_session")
    expect(ann.locator(".simul-scene")).to_contain_text("You found a clue: Tomorrow's paperwork.")
    group.tap(sam, "put_away")
    expect(ann.locator(".simul-scene")).to_contain_text("Game session 2")
    press(group, ann, "Journal")
    ann.get_by_label("Only you can read these").fill("Crake has a dog")
    press(group, ann, "Save my notes")
    expect(ann.locator(".simul-seen")).to_contain_text("Tomorrow's paperwork")
    assert_accessible(ann)
    assert group.snapshot(ann)["view"]["notes"] == "Crake has a dog"
    assert "Hard-won experience" in member(group, 3)["character"]["specials"]

    # Ann takes over the story and its notebook, and Sam taps a ready-made character.
    sam.get_by_text("The campaign", exact=True).click()
    group.tap(sam, "hand_over")
    press(group, ann, "Notebook")
    expect(ann.locator(".simul-titles")).to_contain_text("M. is the mayor")
    press(group, sam, "Journal")
    expect(sam.locator(".simul-seen")).to_contain_text("Tomorrow's paperwork")
    press(group, sam, "Scene")
    sam.get_by_role("button", name="Jinny Sprat").click()
    assert member(group, 1).get("character") is None
    press(group, sam, "Play Jinny Sprat")
    press(group, sam, "Party")
    expect(sam.locator(".simul-sheet").first).to_contain_text("Locks and latches")

    # Sam is in the middle of a note when Ann closes the campaign.
    press(group, sam, "Journal")
    sam.get_by_label("Only you can read these").fill("It was the mayor")
    for action in ("end_session", "finish_levelling", "close_campaign"):
        group.move(ann, action)
    press(group, sam, "Save my notes")
    assert group.snapshot(sam)["view"]["notes"] == "It was the mayor"
    press(group, ann, "Party")
    expect(ann.locator(".simul-sheet").first).to_contain_text("Locks and latches")
    press(group, ann, "Notebook")
    expect(ann.locator(".secret")).to_contain_text("Crake has a dog")
    press(group, ann, "Scenes")
    group.tap(ann, "open_page")
    expect(ann.locator(".simul-titles .story")).to_contain_text("Gannet Rock is dark")
    plan = group.snapshot(ann)["view"]["desk"]["opened"]["plan"]
    expect(ann.locator(".simul-titles dl")).to_contain_text(plan["setback"])


def test_nine_players_at_once_on_the_smallest_phone(devices):
    devices.expect_errors("status of 422")
    names, unseen = ["Sam", "Maximiliana Featherstonehaugh"], [f"{n} Wolfeschlegelstein-Hausenber" for n in range(8)]
    group = devices.table("simul", names, unseen=unseen, viewport={"width": 320, "height": 640})
    (sam, ann), screen = group.phones, group.screen(viewport=SMALL_SCREEN)
    players = [group.token(ann), *group.unseen]

    def all_fit():
        for page in (sam, ann):
            assert_fits(page)
        assert_readable(screen)

    all_fit()
    assert at_once(group, players, "create") == [200] * 9
    group.tap(sam, "begin_session")
    assert at_once(group, players, "intend") == [200] * 9
    all_fit()

    group.tap(sam, "call_contest")
    press(group, sam, "Each chooses")
    press(group, sam, "Add an adversary")
    press(group, sam, "Dragon")
    press(group, sam, "More: Dragon")
    press(group, sam, "Pick theirs")
    press(group, sam, "Height")
    assert_accessible(sam)
    sam.keyboard.press("Escape")
    expect(screen.locator(".simul-total")).to_have_text(["126", "184"])
    sam.get_by_text("Allies, multipliers").click()
    press(group, sam, "Adjust Them")
    multiplier = sam.get_by_label("Force multiplier")
    multiplier.fill("-2")
    multiplier.press("Enter")
    expect(sam.get_by_text("The force multiplier is negative.").first).to_be_visible()
    expect(multiplier).to_have_value("-2")
    multiplier.fill("50")
    multiplier.press("Enter")
    sam.get_by_role("button", name="Use d100, which comes closer").click()
    expect(screen.locator(".simul-order")).to_have_text("Roll 9d100, any 100: 9%")
    expect(screen.locator(".simul-call")).to_contain_text("which these dice can't match")
    group.settle()
    all_fit()

    group.tap(sam, "ask_roll")
    assert at_once(group, players, "ready") == [200] * 9
    dice_land(group)
    expect(screen.get_by_role("img", name="d100 showing")).to_have_count(9)
    all_fit()
    assert_accessible(screen)
    tokens = sum(one["tokens"] for one in group.snapshot()["view"]["party"])
    assert at_once(group, players[:2], "reroll") == [200, 409]
    assert sum(one["tokens"] for one in group.snapshot()["view"]["party"]) == tokens - 1
    assert len(json.dumps(group.snapshot(sam), separators=(",", ":"))) < 24_000

    group.tap_due(sam)
    sam.get_by_text("Luck and danger").click()
    group.tap(sam, "kill_zone")
    all_fit()
    press(group, sam, "Party")
    assert_fits(sam)
    assert_accessible(sam)


def test_the_damage_button_says_what_it_will_do_and_an_abandoned_form_stays_with_its_victim(devices):
    group = devices.table("simul", ["Sam"], unseen=["Ann", "Bo"])
    sam = group.phones[0]
    for seat, character in zip(group.unseen, ("coxswain", "doctor"), strict=True):
        group.move(seat, "adopt", character=character)
    group.move(sam, "begin_session")
    press(group, sam, "Party")
    damage, deal = sam.get_by_role("button", name="Damage", exact=True), sam.locator('dialog [data-action="harm"]')
    damage.first.click()
    sam.get_by_role("spinbutton", name="Damage").fill("20")
    sam.keyboard.press("Tab")
    expect(deal).to_have_text("Deal 20 damageMorwen Tack: Strength 18 to 0")
    sam.get_by_label("Ignores armour").check()
    expect(deal).to_contain_text("This kills Morwen Tack.")
    press(group, sam, "Close")
    damage.last.click()
    expect(deal).to_contain_text("Dr Idris Bell: Strength 8 to -2")
    deal.click()
    group.settle()
    assert strength(group, 3) == (8, 8)
    sam.locator("dialog[open]").last.locator(".danger").click()
    expect(sam.get_by_role("dialog")).to_have_count(0)
    assert (strength(group, 2), strength(group, 3)) == ((18, 18), (-2, 8))


def test_the_rest_of_a_long_scene_can_be_read_after_a_result(devices):
    group = devices.table("simul", ["Sam"], unseen=["Ann"])
    (sam,), (ann,) = group.phones, group.unseen
    group.move(ann, "adopt")
    group.move(sam, "begin_session")
    group.move(sam, "improvise", text="It goes on and on. " * 30)
    group.move(ann, "intend")
    group.move(sam, "go_ahead")
    press(group, sam, "Read on")
    press(group, sam, "Back a passage")
    expect(sam.get_by_text("Passage 1 of 2")).to_be_visible()


def test_the_longest_words_and_the_fullest_sheets_fit_the_shared_screen(devices):
    names = [f"{n} Wolfeschlegelstein-Hausenber" for n in range(10)]
    group = devices.table("simul", names[:1], unseen=names[1:])
    sam, screen = group.token(group.phones[0]), group.screen(viewport=SMALL_SCREEN)
    group.phones[0].close()

    def words(length):
        return ("Whatever happens, somebody will mention the weather. " * 40)[:length].strip()

    def then(action, subject=None, /, **args):
        group.move(sam, action, subject, **args)
        assert_readable(screen)

    for _ in range(3):
        group.move(sam, "add_characteristic")
    at_once(group, group.unseen, "create")
    adventure = {"id": "long", "name": words(40), "pitch": words(2000)}
    group.request(
        "POST", "/packs", sam, json={"smallhours_pack": 1, "game": "simul", "tables": {"adventures": [adventure]}}
    )
    then("choose_adventure", adventure="long")
    group.move(sam, "begin_session")
    then("improvise", name=words(40), text=words(2000))
    then("kill_zone", hit=100, amount=3)
    for player in group.unseen[:2]:
        group.move(player, "intend", text=words(120))
    group.move(sam, "browse", shelf="clue")
    group.move(sam, "write_page", name=words(40), text=words(420))
    then("use_page")
    group.move(sam, "call_contest")
    for foe in ("dragon", "veteran", "sentry", "bruiser", "cutpurse", "bystander"):
        group.move(sam, "set_foe", adversary=f"stock-{foe}", count=20)
    then("ask_roll", stakes=words(120))
    group.move(sam, "roll_now")
    screen.wait_for_selector('[data-phase="landed"]')
    if group.snapshot()["view"]["contest"]["progress"]:
        group.move(sam, "table.overrule")
        group.move(sam, "overrule_result")
    then("accept", "losses", text=words(300))
    then("harm", amount=5)
    then("end_session")


def test_a_character_chosen_in_the_lobby_comes_in_at_the_start_and_leaves_under_its_own_name(devices):
    group = devices.table("simul", ["Ann"], unseen=["Sam"], start=False)
    ann, levels = group.phones[0], [{"name": name, "level": 12, "now": 12} for name in (*CORE, "Sanity")]
    group.move(ann, "table.options", storyteller=2)
    kept = {
        "smallhours": "keepsake",
        "format": 1,
        "game": "simul",
        "data": {"name": "Dr Wren", "characteristics": levels},
    }
    other = kept | {"game": "holdout", "data": {"name": "simul"}}
    # As Windows PowerShell writes it.
    saved = json.dumps(other).encode(), json.dumps(kept).encode("utf-16")
    for file, answer in zip(saved, ("not a character from this game", "wren.json comes in"), strict=True):
        with ann.expect_file_chooser() as chooser:
            ann.get_by_role("button", name="Bring a character").click()
        chooser.value.set_files({"name": "wren.json", "mimeType": "text/plain", "buffer": file})
        expect(ann.get_by_text(answer).first).to_be_visible()
    ann.reload()
    expect(ann.get_by_text("wren.json comes in")).to_be_visible()
    group.tap(ann, "table.start")
    press(group, ann, "Party")
    expect(ann.locator(".simul-sheet")).to_contain_text("Kept for another campaign: Sanity 12")
    press(group, ann, "Menu")
    ann.get_by_role("button", name="Story, save and print").click()
    with ann.expect_download() as download:
        ann.get_by_role("dialog").get_by_role("button", name="Dr Wren").click()
    assert download.value.suggested_filename == "simul-Dr-Wren.json"


def test_nobody_is_said_to_be_choosing_a_character_once_the_campaign_is_closed(devices):
    group = devices.table("simul", ["Sam"], unseen=["Ann", "Bo"])
    sam, screen = group.phones[0], group.screen(viewport=SMALL_SCREEN)
    expect(screen.get_by_text("Choosing a character…")).to_have_count(2)
    group.move(group.unseen[0], "adopt", character="coxswain")
    for action in ("begin_session", "end_session", "finish_levelling", "close_campaign"):
        group.move(sam, action)
    for page in (sam, screen):
        expect(page.get_by_text("No character")).to_have_count(1)
