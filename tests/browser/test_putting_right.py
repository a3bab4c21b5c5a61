"""Undo, rewinding by vote, and overruling the program."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, offered, press


@pytest.mark.parametrize("game", ["simul", "safety-in-numbers"])
def test_a_slip_is_undone_alone_and_further_back_takes_everyones_yes(devices, game):
    group = devices.table(game, ["Ann", "Bo"])
    ann, bo = group.phones
    views = []
    group.play_until(lambda snapshot: views.append(snapshot["view"]) or offered(snapshot, "table.undo"))
    expect(bo.get_by_role("button", name="Undo")).to_be_disabled()
    group.tap(ann, "table.undo")
    assert group.snapshot(ann)["view"] == views[-2]

    group.play_until(lambda snapshot: snapshot["view"] != views[-2])
    for answer in ("no", "yes"):
        assert group.snapshot(ann)["view"] != views[-2]
        press(bo, "Menu", "Ask the table to rewind")
        group.tap(bo, "table.rewind")
        expect(ann.locator(".vote")).to_contain_text("Bo asks to go back 1 move")
        expect(bo.locator(".vote [data-action]")).to_have_attribute("data-subject", "no")
        if answer == "yes":
            assert_accessible(ann)
        group.tap(ann, "table.vote", answer)
        expect(bo.locator(".vote")).to_have_count(0)
    assert group.snapshot(ann)["view"] == views[-2]


@pytest.mark.parametrize("game", ["night-out", "safety-in-numbers"])
def test_a_ruling_corrects_a_number_and_everyone_sees_it(devices, game):
    group = devices.table(game, ["Ann"], unseen=["Bo", "Cy"])
    ann = group.phones[0]
    group.play_until(lambda snapshot: snapshot["version"] > 16)
    before = group.snapshot()
    press(ann, "Menu", "Overrule the program")
    expect(ann.get_by_role("dialog", name="Overrule the program")).to_be_visible()
    assert_accessible(ann)
    rulings = [offer for offer in group.snapshot(ann)["offers"] if offer.get("correction")]
    ruling, field = next((o, f) for o in rulings for f in o["fields"] if f["kind"] == "number")
    ann.locator(f"dialog [data-action='{ruling['action']}']").first.click()
    press(ann, ("More: " if field["default"] < field["max"] else "Less: ") + field["label"])
    group.tap(ann, ruling["action"])
    after = group.snapshot()
    assert after["view"] != before["view"]
    assert any("Ann" in line["text"] for line in after["chronicle"] if line not in before["chronicle"])
    press(ann, "Done overruling")
    group.settle()
    assert not any(offer.get("correction") for offer in group.snapshot(ann)["offers"])
