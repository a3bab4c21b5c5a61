"""The Us-vs-Them page: served, and as one file with no network."""

import json
import re
from itertools import product
from random import Random

import pytest
from playwright.sync_api import expect

from smallhours import us_vs_them
from smallhours.games.simul.us_vs_them.measures import measure
from smallhours.games.simul.us_vs_them.odds import percent
from tests.support.browser import assert_accessible, assert_fits

PAGE = "/static/games/simul/board/us-vs-them.html"
TABLET = {"width": 1180, "height": 820}


def press(page, name, times=1):
    for _ in range(times):
        page.get_by_role("button", name=name, exact=True).click()


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def answer(page):
    return expect(page.locator("#answer"))


def test_the_page_and_python_give_the_same_answers(devices):
    rng = Random(1)
    sides = [(us, them) for us in range(1, 41) for them in (8, 10, 16, 27)]
    sides += [(10 ** rng.uniform(-3, 3), 1) for _ in range(60)] + [(1e300, 1e-300), (1e-300, 1e300)]
    sets = ([6, 8, 12, 20], False), ([6, 8, 12, 20], True), ([4, 6, 8, 10, 12, 20], False), ([10], False)
    grid = [
        [*side, players, lead, *dice] for side, players, lead, dice in product(sides, range(1, 10), (-2, 0, 1), sets)
    ]
    theirs = devices.phone(PAGE).evaluate(
        """async (text) => {
          const { usVsThem, order, percent } = await import("./aid/odds.js");
          return JSON.parse(text).map(([us, them, players, lead, dice, d100]) => {
            const odds = usVsThem({ us, them, players, lead, dice, d100 });
            const closer = odds.closer ? order(odds.closer) : "";
            return [order(odds), percent(odds.aim), Number(odds.farOff), closer].join("|");
          }).join("\\n");
        }""",
        json.dumps(grid),
    )
    assert len(grid) > 20_000
    for case, said in zip(grid, theirs.split("\n"), strict=True):
        us, them, players, lead, dice, d100 = case
        advantages = {"our_advantages": max(lead, 0), "their_advantages": max(-lead, 0)}
        odds = us_vs_them(us, them, players=players, dice=dice, d100=d100, **advantages)
        assert said == f"{odds}|{percent(odds.aim)}|{odds.far_off:d}|{odds.closer or ''}", case


def test_bad_input_is_named_as_python_names_it_and_stays_as_typed(devices):
    page = devices.tv(PAGE, viewport=TABLET)
    for typed in ["0", "-4", "−4", "", "lots", "<b>1</b>", "1,000", "1,250", "1,000,000", "1e999", "1e-999", "0x10"]:
        with pytest.raises(ValueError, match=r"^Them") as refusal:
            measure(typed, "Them")
        field(page, "Them").fill(typed)
        answer(page).to_have_text(str(refusal.value))
        expect(field(page, "Them")).to_have_value(typed)
    field(page, "Them").fill("12,5")
    answer(page).to_have_text(str(us_vs_them(10, 12.5)))
    field(page, "Players").fill("10")
    answer(page).to_have_text("Players must be a whole number from 1 to 9, not 10.")
    assert_accessible(page)


def test_the_downloaded_page_does_everything_from_disk_with_the_network_off(devices, tmp_path):
    served = devices.tv("/", viewport=TABLET)
    served.get_by_role("link", name="Us-vs-Them").click()
    press(served, "Name advantages, for Us")
    expect(served.locator(".aid-working [aria-pressed]")).to_have_count(48)
    with served.expect_download() as download:
        served.get_by_role("link", name="Download this page").click()
    download.value.save_as(file := tmp_path / "odds.html")
    served.close()

    page, asked = devices.tv(viewport=TABLET, offline=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    answer(page).to_have_text("Roll 3d20, any 17 or more: 49%")
    press(page, "Us: 10 more")
    press(page, "Them: 1 less")
    press(page, "Players: 1 more", 6)
    answer(page).to_have_text(str(us_vs_them(20, 9, players=9)))
    press(page, "Add up, for Us")  # The 20 that is there stays, as the first of the sum.
    press(page, "Add a person", 2)
    press(page, "More: Us, person 2")
    press(page, "Difficulty, for Them")
    press(page, "10 → 100")
    press(page, "Multiplier, for Us")
    press(page, "Our force multiplier: 0.5 more", 2)
    press(page, "Name advantages, for Them")
    press(page, "Ambush")
    odds = us_vs_them(82, 100, players=9, their_advantages=1)
    answer(page).to_have_text(str(odds))
    assert_accessible(page)
    press(page, f"Closer: {odds.closer}")
    answer(page).to_have_text(str(odds.closer))
    expect(page.get_by_role("img", name="The chance of progress by Us")).to_have_accessible_name(
        re.compile(f"{percent(odds.closer.chance)} at 82,")
    )

    press(page, "Ready, steady, roll!")
    faces = [int(text) for text in page.locator(".aid-dice text").all_text_contents()]
    assert len(faces) == 9
    expect(page.locator(".aid-verdict")).to_contain_text("Progress" if max(faces) >= odds.closer.target else "setback")
    press(page, "Roll d100")
    value = sum(map(int, page.locator(".aid-spread .die text").all_text_contents())) or 100
    expect(page.get_by_text(f"{value}: it {'happens' if value <= 50 else 'does not happen'}.")).to_be_visible()

    page.reload()
    answer(page).to_have_text(str(odds.closer))
    page.set_viewport_size({"width": 320, "height": 640})
    assert_fits(page)
    assert set(asked) == {file.as_uri()}
