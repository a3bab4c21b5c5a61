"""Real pages, through nginx under a sub-path, on two servers that share PostgreSQL."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browser import Devices, press
from tests.support.client import Group
from tests.support.forked import ForkedServer
from tests.support.nginx import PREFIX, Nginx


def test_pages_keep_to_the_sub_path_and_carry_on_when_either_server_or_the_database_dies(browser, postgres, tmp_path):
    args = ["--database", postgres.new_database(), "--trusted-proxy", "127.0.0.1"]
    with (
        ForkedServer(tmp_path, args=args) as one,
        ForkedServer(tmp_path, args=args) as other,
        Nginx(tmp_path, one, other) as proxy,
        Devices(browser, proxy) as devices,
    ):
        group, asked, phones = Group(proxy, players=0, start=False), [], []
        for name in ("Ann", "Bo"):
            phone = devices.phone()
            phone.on("request", lambda request: asked.append(request.url))
            phone.on("websocket", lambda socket: asked.append(socket.url))
            phone.goto(f"{PREFIX}/t/{group.code}")
            phone.get_by_label("Your name").fill(name)
            press(phone, "Sit down")
            phone.wait_for_selector("html[data-seat]", state="attached")
            phones.append(phone)
        link = phones[0].evaluate("(code) => fetch(`api/tables/${code}/invitation`).then((r) => r.json())", group.code)
        assert link["link"] == f"{devices.url}{PREFIX}/t/{group.code}"
        phones[0].locator('[data-action="table.start"]').click()
        for phone in phones:
            phone.wait_for_selector('[data-action="character"]')
            press(phone, "Story")

        devices.expect_errors("WebSocket connection|status of 50[23]")
        mishaps = [(one.kill, one.start), (other.kill, other.start), (postgres.crash, postgres.start)]
        for number, (fail, recover) in enumerate(mishaps):
            fail()
            try:
                phones[number % 2].get_by_label("Say to everyone").fill(f"Word {number}")
                press(phones[number % 2], "Send")
                if recover != postgres.start:
                    expect(phones[1 - number % 2].get_by_text(f"Word {number}").first).to_be_attached()
            finally:
                recover()
        for phone in phones:
            expect(phone.get_by_text("Word 2").first).to_be_attached()
        said = [entry["text"] for entry in group.look()["chronicle"] if entry["kind"] == "speech"]
        assert said == ["Ann: Word 0", "Bo: Word 1", "Ann: Word 2"]
        paths = {urlsplit(url).path for url in asked if not url.startswith(("data:", "blob:"))}
        assert f"{PREFIX}/api/tables/{group.code}/live" in paths
        assert any(path.endswith("/games/night_out/board/board.js") for path in paths)
        assert all(path.startswith(f"{PREFIX}/") for path in paths)
