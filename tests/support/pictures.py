"""The README's pictures: each game in mid-play on a shared screen, beside a player's phone."""

import base64
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.support.browser import Devices, launch, offered
from tests.support.server import Server

PLAYERS = ("Ann", "Bo", "Cy", "Dee")
FRAME = """<body style="margin:0;height:100vh;display:flex;gap:28px;align-items:center;justify-content:center;
background:#20222c"><img src="{}" style="height:600px;border:8px solid #000;border-radius:12px">
<img src="{}" style="height:600px;border:8px solid #000;border-radius:28px"></body>"""


def after(moves, action):
    return lambda seen: seen["version"] > moves and offered(seen, action)


MOMENTS = {
    "night-out": after(62, "go_on"),
    "safety-in-numbers": after(60, "toss"),
    "simul": after(25, "accept"),
    "holdout": after(60, "explore"),
}


def as_url(page):
    return "data:image/png;base64," + base64.b64encode(page.screenshot(animations="disabled")).decode()


def draw(devices, game, out):
    group = devices.table(game, PLAYERS[:1], unseen=PLAYERS[1:], color_scheme="dark", device_scale_factor=2)
    group.play_until(MOMENTS[game])
    phone, screen = group.phones[0], group.screen(color_scheme="dark")
    phone.reload()
    group.settle()
    frame = devices.tv(viewport={"width": 1480, "height": 680})
    frame.set_content(FRAME.format(as_url(screen), as_url(phone)))
    frame.screenshot(path=out / f"{game}.jpg", quality=88)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for game in sys.argv[2:] or MOMENTS:
            with (
                TemporaryDirectory() as data,
                Server(data, seed=3) as server,
                Devices(browser, server) as room,
            ):
                draw(room, game, Path(sys.argv[1]))
