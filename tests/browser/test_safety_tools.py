"""The X-card, lines and veils."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SERVER_DIED, assert_accessible, close_sheets, press


def calls_from(page):
    made = []
    page.on("request", lambda request: request.method == "POST" and made.append(request))
    return made


@pytest.mark.parametrize(
    ("game", "until"),
    [
        ("night-out", lambda now: now["clocks"] and not now["waiting"]),
        ("safety-in-numbers", lambda now: now["waiting"]),
    ],
    ids=["night-out", "safety-in-numbers"],
)
def test_the_x_card_pauses_every_screen_names_nobody_and_can_replace_what_is_on_the_table(devices, game, until):
    group = devices.table(game, ["Ann"], unseen=["Bo", "Cy"])
    ann, screen = group.phones[0], group.screen()
    group.play_until(until)
    calls = calls_from(ann)
    group.move(group.unseen[0], "table.whisper", to=1, text="Unsaid")
    heard = ann.locator("#app > .announcer")
    expect(heard).to_contain_text("Unsaid")
    expect(ann.locator(".latest")).to_contain_text("A line for you alone")

    press(ann, "Menu", "X-card")
    for page in (ann, screen):
        expect(page.get_by_role("dialog", name="The game is paused")).to_be_visible()
    expect(heard).not_to_contain_text("Unsaid")
    ann.keyboard.press("Escape")
    ann.keyboard.press("Escape")
    expect(ann.get_by_role("dialog", name="The game is paused")).to_be_visible()
    assert not any(clock["running"] for clock in group.snapshot()["clocks"])
    assert_accessible(ann)
    press(screen, "Resume")
    expect(ann.get_by_role("dialog", name="The game is paused")).to_have_count(0)

    before = group.snapshot()["view"]
    press(screen, "X-card")
    press(ann, "Replace")
    expect(screen.get_by_role("dialog")).to_have_count(0)
    assert group.snapshot()["view"] != before
    assert [call.headers.get("authorization") for call in calls] == [None, None]


@pytest.mark.parametrize("game", ["holdout", "safety-in-numbers"])
def test_lines_and_veils_are_marked_anonymously_and_lifted_only_before_play(devices, game):
    group = devices.table(game, ["Ann"], unseen=["Bo"], start=False)
    ann = group.phones[0]
    calls = calls_from(ann)
    press(ann, "Lines and veils", "Line: Gore", "Veil: Fire", "Veil: Insects")
    expect(ann.locator("[aria-pressed=true]")).to_have_count(3)
    press(ann, "Veil: Insects")
    expect(ann.locator("[aria-pressed=true]")).to_have_count(2)
    assert_accessible(ann)
    close_sheets(ann)
    group.tap(ann, "table.start")
    table = group.snapshot()["table"]
    assert (table["lines"], table["veils"]) == (["gore"], ["fire"])
    assert {call.headers.get("authorization") for call in calls} == {None}

    press(ann, "Menu", "Lines and veils")
    expect(ann.get_by_label("Line: Gore")).to_be_disabled()
    expect(ann.get_by_label("Line: Fire")).to_be_enabled()


def test_an_x_card_played_offline_covers_this_screen_at_once_and_is_sent_on_reconnecting(devices, server):
    devices.expect_errors(SERVER_DIED)
    group = devices.table("holdout", ["Ann"])
    ann = group.phones[0]
    server.kill()
    press(ann, "X-card")
    expect(ann.get_by_role("dialog", name="The game is paused")).to_contain_text("This screen is covered")
    expect(ann.locator(".notice")).to_have_count(0)
    server.start()
    expect(ann.get_by_role("button", name="Resume", exact=True)).to_be_visible()
    assert group.snapshot()["table"]["paused"]
    ann.get_by_role("button", name="Resume", exact=True).click()
    expect(ann.get_by_role("dialog")).to_have_count(0)
