"""Showing a picture on the spot, and zooming into it."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, press
from tests.support.photos import photo


def test_a_map_fills_the_shared_screen_zooms_on_a_phone_and_goes_with_the_x_card(devices):
    devices.expect_errors("status of 4")
    group = devices.table("night-out", ["Ann", "Bo"], unseen=["Cy"])
    (ann, bo), screen = group.phones, group.screen(viewport={"width": 960, "height": 540})
    press(ann, "Menu", "Show a picture")
    for name, data in (("map.svg", b"<svg/>"), ("map.heic", photo("HEIF", (640, 360)))):
        with ann.expect_file_chooser() as chooser:
            press(ann, "Choose a photo")
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})
        expect(ann.get_by_text("is not a JPEG" if name == "map.svg" else "A caption").first).to_be_visible()
    ann.get_by_label("A caption").fill("The cellar")
    expect(screen.locator(".on-screen")).to_have_count(0)
    press(ann, "Show it")
    shown = screen.get_by_role("img", name="The cellar")
    expect(shown).to_have_js_property("naturalWidth", 640)
    assert shown.bounding_box()["width"] == 960

    press(bo, "Look closer: The cellar", "Zoom in")
    pane = bo.locator(".zoom-pane")
    assert pane.evaluate("(pane) => pane.scrollWidth > pane.clientWidth * 1.5 && pane.scrollLeft > 0")
    assert_accessible(bo)
    box, touch = pane.bounding_box(), bo.context.new_cdp_session(bo)
    for kind, apart in (("touchStart", 30), ("touchMove", 60), ("touchMove", 120), ("touchEnd", 0)):
        fingers = [{"x": 180 + side * apart, "y": box["y"] + 200} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    bo.wait_for_function("() => document.querySelector('.zoom-pane').style.getPropertyValue('--zoom') > 6")

    group.request("POST", "/x-card")
    group.request("POST", "/resume", json={})
    group.settle()
    for page in (screen, bo):
        expect(page.locator('img[src^="blob:"]')).to_have_count(0)

    press(ann, "Menu", "Show a picture", "Make room", "Picture 1", "Delete 1 picture", "Delete for good")
    expect(ann.locator(".notice")).to_have_text("Deleted 1 picture.")
    assert group.request("GET", "/pictures", ann) == []


def test_a_pages_picture_leaves_a_phone_when_it_is_deleted_and_returns_when_it_is_sent_again(devices):
    devices.expect_errors("status of 404")
    group = devices.table("simul", ["Ann"], unseen=["Bo"])
    ann, bo, file = group.phones[0], group.unseen[0], photo("PNG", (64, 36))
    group.move(ann, "hand_over")
    key = group.request("POST", "/pictures", bo, content=file)["id"]
    group.move(bo, "begin_session")
    group.move(bo, "write_page", name="The cellar")
    group.move(bo, "set_picture", picture=f"upload:{key}")
    group.move(bo, "use_page")
    shown = ann.locator('img[src^="blob:"]')
    expect(shown).to_have_count(1)
    group.request("POST", "/pictures/delete", bo, json={"ids": [key]})
    expect(shown).to_have_count(0)
    group.request("POST", "/pictures", bo, content=file)
    expect(shown).to_have_count(1)


def test_a_picture_shown_in_the_lobby_can_be_taken_down_by_the_x_card(devices):
    devices.expect_errors("status of 4")
    group = devices.table("night-out", ["Ann"], unseen=["Bo"], start=False)
    ann, bo = group.phones[0], group.unseen[0]
    expect(ann.get_by_role("button", name="X-card")).to_have_count(0)
    group.request("POST", "/pictures", bo, content=photo("PNG", (64, 36)))
    group.move(bo, "table.show_picture")
    expect(ann.locator('img[src^="blob:"]')).to_have_count(1)
    press(ann, "X-card", "Resume")
    expect(ann.locator('img[src^="blob:"]')).to_have_count(0)
