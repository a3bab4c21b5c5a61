"""The site that `scripts/site` builds, with its host stopped after one visit.

Each start of Python takes seconds, so one story covers it all, and a window is kept open to run it.
"""

import json
import shutil
from base64 import b64decode, b64encode
from io import BytesIO
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import PHONE, Devices, assert_accessible, close_sheets, press
from tests.support.engines import WebKit
from tests.support.photos import photo
from tests.support.postgres import eventually
from tests.support.programs import missing
from tests.support.site import PATH, build_site, play, sit_at, static_host, version

pytestmark = pytest.mark.long

SLOW_MS = 120_000
ADD_A_PICTURE = """async ([code, bytes]) => {
  const [{ token }] = JSON.parse(localStorage[`smallhours.table.${code}`]).seats;
  const sending = { method: "POST", body: new Uint8Array(bytes), headers: { Authorization: `Bearer ${token}` } };
  return (await (await fetch(`api/tables/${code}/pictures`, sending)).json()).id;
}"""
SPREADSHEET_AND_BACK = """async (pack) => {
  const body = await (await fetch(`api/shelf/${pack}/workbook`)).blob();
  return (await fetch("api/shelf?name=ours.xlsx", { method: "POST", body })).json();
}"""
FILL_STORAGE = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
  self.makeRoom = () => { IDBObjectStore.prototype.put = put; };
}"""

START_SLOWLY_AND_NOTE_HOW_FAR = """() => {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) { setTimeout(() => postMessage.call(this, message), 4000); };
  addEventListener("pagehide", () => { sessionStorage.left = document.documentElement.dataset.engine; });
}"""


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www")
    if not build_site(folder):
        missing("the browser edition's runtime, which scripts/test fetches,")
    return folder


def started(page):
    page.wait_for_selector("html[data-engine=ready]", state="attached", timeout=SLOW_MS)


def choose_file(page, button, name, data):
    with page.expect_file_chooser() as choosing:
        press(page, button)
    choosing.value.set_files({"name": name, "mimeType": "application/json", "buffer": data})


def test_with_the_host_gone_every_game_plays_and_nothing_shown_is_lost(browser, server, www, tmp_path):
    with Devices(browser, server) as devices:
        devices.expect_errors("status of 4|service.worker|Failed to update a ServiceWorker|An unknown error occurred")
        first = devices.phone(viewport=PHONE)
        context, asked = first.context, []
        context.on("request", lambda request: asked.append(request.url))
        with static_host(www) as url:
            first.goto(url)
            expect(first.locator(".games")).to_be_visible()
            assert_accessible(first)
            started(first)
        sit_at(first, "Holdout")
        play(first, 3)
        table, shown = first.url, version(first)

        # The shared screen shows the first window's game, and when that closes it runs Python afresh from storage.
        screen = context.new_page()
        screen.goto(f"{table}/screen")
        assert (version(screen), screen.workers) == (shown, [])
        first.close()
        page = context.new_page()
        page.goto(url)
        press(page, "Holdout")
        started(page)
        assert (version(page), page.url) == (shown, table)
        play(page, 1)
        expect(screen.locator("html")).to_have_attribute("data-version", str(version(page)))

        a_move_waits_for_room(page, *screen.workers)
        a_save_goes_to_a_server_and_back(page, url, devices.http)
        for game in ("That Night Out", "Safety in Numbers", "Simul"):
            page.goto(url)
            sit_at(page, game, "Bo")
            play(page, 4)
        a_pack_comes_from_a_server_and_goes_back(page, url, devices.http)
        the_reading_and_the_aid_open(page, url)
        assert [one for one in asked if not one.startswith((url, "blob:", "data:"))] == []
        a_new_version_waits_for(screen, page, url, shutil.copytree(www, tmp_path / "newer"))
        press(page, "Recover a table")
        expect(page.get_by_role("dialog")).to_be_visible()
        press(page, "Holdout", "Take the seat")
        page.wait_for_selector("html[data-seat]", state="attached")
        play(page, 1)


def a_move_waits_for_room(page, python):
    python.evaluate(FILL_STORAGE)
    press(page, "Story")
    page.get_by_label("Say to everyone").fill("Is there room?")
    press(page, "Send")
    expect(page.locator(".notice")).to_contain_text("storage is full")
    expect(page.locator(".entries")).not_to_contain_text("Is there room?")
    python.evaluate("makeRoom()")
    expect(page.locator(".entries")).to_contain_text("Is there room?")
    close_sheets(page)


def a_save_goes_to_a_server_and_back(page, url, http):
    picture = page.evaluate(ADD_A_PICTURE, [page.url[-6:], list(photo("JPEG", (3000, 60)))])
    with page.expect_download() as coming:
        press(page, "Menu", "Story, save and print", "Save file", "Download the save")
    imported = http.post("/api/saves", content=coming.value.path().read_bytes()).json()
    there = f"/api/tables/{imported['code']}"
    assert "Is there room?" in http.get(f"{there}/story.md").text
    claim = imported["claims"][0]["link"].partition("#claim=")[2]
    seat = {"Authorization": f"Bearer {http.post(f'{there}/claims', json={'claim': claim}).json()['token']}"}
    kept = Image.open(BytesIO(http.get(f"{there}/pictures/{picture}", headers=seat).content))
    assert (kept.format, kept.size) == ("WEBP", (2560, 52))
    page.goto(url)
    choose_file(page, "Open a save", "back.json", http.post(f"{there}/save", headers=seat).content)
    play(page, 1)


def a_pack_comes_from_a_server_and_goes_back(page, url, http):
    def as_a_file(pack):
        return http.get(f"/api/shelf/{http.post('/api/shelf', json=pack).json()['id']}/file").json()

    cover = {"id": "cover", "name": "Last Orders", "picture": f"upload:{'a' * 32}"}
    pictures = {"a" * 32: b64encode(photo()).decode()}
    sent = as_a_file({"smallhours_pack": 1, "game": "night-out", "tables": {"cover": [cover]}, "pictures": pictures})
    page.goto(url)
    with page.expect_response("**/api/shelf?*") as reply:
        choose_file(page, "Open a pack", "ours.pack.json", json.dumps(sent).encode())
    key = reply.value.json()["id"]
    page.goto(f"{url}workshop/{key}")
    page.wait_for_selector('[data-state="Saved"]')
    back = as_a_file(page.evaluate("async (key) => (await fetch(`api/shelf/${key}/file`)).json()", key))
    assert back == sent and [b64decode(data)[8:12] for data in back["pictures"].values()] == [b"WEBP"]
    assert page.evaluate(SPREADSHEET_AND_BACK, key)["game"] == "night-out"


def the_reading_and_the_aid_open(page, url):
    for path, words in [("reference/night-out", "Ogre"), ("rules/simul", "Simul"), ("print/holdout", "Holdout")]:
        page.goto(url + path)
        expect(page.locator("body")).to_contain_text(words)
    page.goto(url)
    press(page, "Us-vs-Them")
    page.get_by_role("button", name="Name advantages, for Us").click()
    expect(page.locator(".aid-working [aria-pressed]")).to_have_count(48)
    page.get_by_role("link", name="Small Hours").click()
    started(page)


def a_new_version_waits_for(at_a_table, page, url, newer):
    worker = newer / PATH / "service-worker.js"
    worker.write_text(worker.read_text("utf-8").replace('"version": "', '"version": "newer '), "utf-8")
    caches = "async () => (await caches.keys()).map((key) => key.includes('newer'))"
    with static_host(newer, urlsplit(url).port):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        page.evaluate("navigator.serviceWorker.ready.then((registration) => { window.registration = registration; })")
        page.wait_for_function("() => registration.waiting", timeout=SLOW_MS)
    assert sorted(page.evaluate(caches)) == [False, True]
    page.evaluate(START_SLOWLY_AND_NOTE_HOW_FAR)
    with page.expect_event("load", timeout=SLOW_MS):
        at_a_table.close()
    started(page)
    assert page.evaluate("sessionStorage.left") == "ready"
    assert page.evaluate(caches) == [True]


def test_the_site_carries_its_licences_and_all_that_a_server_is_installed_from(www):
    licences = (www / PATH / "licences.txt").read_text("utf-8")
    with ZipFile(next((www / PATH).glob("runtime/*/libraries.zip"))) as libraries:
        names = {name.partition(".dist-info")[0] for name in libraries.namelist() if ".dist-info/" in name}
    assert len(names) > 10 and [name for name in (*names, "Pyodide", "libwebp") if name not in licences] == []
    with ZipFile(www / PATH / "smallhours.zip") as source:
        assert {"smallhours/pyproject.toml", "smallhours/src/smallhours/web/app.js"} <= set(source.namelist())


def test_it_starts_and_plays_in_webkit(www):
    def tap(selector):
        eventually(lambda: webkit.run(window, f"Boolean(document.querySelector({selector!r}))"), SLOW_MS / 1000)
        webkit.run(window, f"document.querySelector({selector!r}).click()")

    with static_host(www) as url, WebKit() as webkit:
        window = webkit.open(url, (390, 844))
        tap("html[data-engine=ready] [data-game=holdout] button")
        tap(".join input")
        name = "Object.assign(document.querySelector('.join input'), { value: 'Ann' })"
        webkit.run(window, f"{name}.dispatchEvent(new Event('input'))")
        tap(".join [type=submit]")
        tap("[data-action='table.start']:not([aria-disabled])")
        tap("[data-due=true]:not([data-action^=table]):not([aria-disabled])")
        eventually(lambda: int(webkit.run(window, "document.documentElement.dataset.version")) >= 4, SLOW_MS / 1000)
        sent = json.dumps([webkit.run(window, "location.pathname")[-6:], list(photo())])
        assert len(webkit.run(window, f"({ADD_A_PICTURE})({sent})")) == 32
