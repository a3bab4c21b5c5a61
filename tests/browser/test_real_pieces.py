"""A table that uses its own coins, dice and cards enters each result in a tap or two."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import add_player, assert_accessible, assert_fits, control, taps


def entry_in(snapshot):
    return next((offer for offer in snapshot["offers"] if offer["action"] == "table.enter"), None)


@pytest.mark.parametrize(
    ("game", "piece"), [("safety-in-numbers", "coin"), ("simul", "die"), ("night-out", "card"), ("holdout", "card")]
)
def test_a_real_result_is_entered_by_tapping_its_picture(devices, game, piece):
    group = devices.table(game, ["Ann"], unseen=["Bo", "Cy"], start=False)
    ann = group.phones[0]
    control(ann, "table.options").click()
    ann.get_by_label("Use our own pieces").check()
    group.tap(ann, "table.options")
    # A host who runs the game rolls no dice, so Ann plays under another.
    group.move(ann, "table.pass_host", seat=2)
    group.move(group.unseen[0], "table.start")
    group.play_until(lambda snapshot: (offer := entry_in(snapshot)) and offer["fields"][0]["name"] == piece)
    offer = entry_in(group.snapshot(ann))
    assert_accessible(ann)
    assert_fits(ann)

    possible = {str(choice["value"]) for choice in offer["fields"][0]["choices"]}
    before, chronicle = taps(ann), group.snapshot(ann)["chronicle"]
    if ann.locator(".outcomes .button").count():
        ann.locator(".outcomes .button").last.click()
    shown = ann.locator(".outcome").evaluate_all("all => all.map((one) => one.dataset.value)")
    assert set(shown) <= possible
    ann.locator(".outcome").last.click()
    group.settle()
    assert taps(ann) - before <= 2
    assert entry_in(group.snapshot(ann)) != offer
    group.play_until(lambda snapshot: not snapshot["table"]["entering"])
    assert any("real" in line["text"] for line in group.snapshot(ann)["chronicle"] if line not in chronicle)


def test_one_device_enters_everyones_dice_with_no_curtain_between(devices):
    group = devices.table("simul", ["Ann"], options={"real": True}, start=False)
    page = group.phones.pop()
    group.unseen = [group.token(page), *(add_player(page, name) for name in ("Bo", "Cy"))]
    group.play_until(lambda snapshot: len(snapshot["table"]["entering"]) == 2)
    for label in group.snapshot()["table"]["entering"]:
        page.get_by_role("group", name=label).locator(".outcome").last.click()
        group.settle()
    assert group.snapshot()["table"]["entering"] == []
    assert page.locator("html").get_attribute("data-seat") is None


@pytest.mark.parametrize("game", ["night-out", "safety-in-numbers"])
def test_the_shared_screen_says_what_to_toss_or_draw_and_what_is_put_to_a_vote(devices, game):
    group = devices.table(game, [], unseen=["Ann", "Bo", "Cy"], options={"real": True}, start=False)
    group.play_until(lambda snapshot: snapshot["table"]["entering"] and snapshot["version"] > 16)
    screen = group.screen()
    expect(screen.locator(".callout")).to_contain_text(group.snapshot()["table"]["entering"][0])
    group.play_until(lambda snapshot: not snapshot["table"]["entering"])
    group.move(group.unseen[0], "table.rewind")
    expect(screen.locator(".callout")).to_contain_text("Ann asks to go back")
    assert_accessible(screen)
