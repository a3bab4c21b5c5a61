"""Phones and a television in Chromium, on plain http under a host name that is not localhost."""

import json
import os
import re
import shutil
import uuid
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import httpx
from playwright.sync_api import Error, expect

GAMES = ("night-out", "safety-in-numbers", "simul", "holdout")
EXAMPLE_GAME = "after-you"
HOST = "table.test"
PHONE = {"width": 360, "height": 740}
TELEVISION = {"width": 1920, "height": 1080}
PATIENCE_MS = int(os.environ.get("SMALLHOURS_PATIENCE_MS", 30_000))
READY = ':not([aria-disabled="true"], [aria-busy="true"])'
# What Chromium logs when a server dies depends on how far a request had got.
SERVER_DIED = "WebSocket connection|ERR_(CONNECTION|SOCKET_NOT_CONNECTED|EMPTY_RESPONSE|CONTENT_LENGTH_MISMATCH)"

_UNWANTED_FEATURES = (
    # Each context would otherwise start extra processes for a toolbar that nobody sees.
    *("InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess", "WebUIReloadButton"),
    *("WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup"),
    # This list takes the place of Playwright's own, so it repeats those that matter.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding", "MediaRouter"),
    *("HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "NetworkTimeServiceQuerying", "OptimizationHints"),
)
_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_COUNT_TAPS = (
    """addEventListener("pointerdown", () => { sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1; }, true)"""
)
_SWITCH_OFF = """if (location.host) localStorage["smallhours.%s"] = "false";"""
# A test that pauses the page's clock still needs it drawn.
_KEEP_FRAMES = """{
  const real = requestAnimationFrame.bind(window);
  Object.defineProperty(window, "requestAnimationFrame", { get: () => real, set() {} });
}"""
_AUDIT = """async () => {
  const root = document.documentElement;
  const was = root.dataset.theme;
  const found = [];
  for (const theme of ["dark", "light"]) {
    root.dataset.theme = theme;
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
    // A theme changes only colours, so the second pass runs only the rules about them.
    const runOnly = theme === "light" ? ["color-contrast", "link-in-text-block"] : undefined;
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    for (const { id, nodes } of violations) {
      found.push(...nodes.map((node) => `${theme}: ${id}: ${node.html.slice(0, 160)}\\n${node.failureSummary}`));
    }
  }
  root.dataset.theme = was;
  return found;
}"""

expect.set_options(timeout=PATIENCE_MS)


def launch(playwright, *args):
    return playwright.chromium.launch(**launch_options(*args))


def launch_options(*args):
    """Chromium, able to reach loopback and nothing else. Its headless shell is the cheaper, if there is one."""
    return {
        "executable_path": os.environ.get("SMALLHOURS_CHROMIUM")
        or shutil.which("chromium-headless-shell")
        or shutil.which("chromium"),
        "args": [
            f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
            "--disable-background-networking",
            "--disable-gpu",
            f"--disable-features={','.join(_UNWANTED_FEATURES)}",
            *args,
        ],
    }


class Devices:
    """The devices in one room, each with storage of its own. Leaving fails if any of them logged an error.

    With `spares`, whose port the server must have, a page may come with the caches of an earlier test's.
    """

    def __init__(self, browser, server, spares=None):
        self._spares = spares
        self.browser = browser
        self.server = server
        self.url = f"http://{HOST}:{server.port}"
        # Plain http has no use for the certificates, which take a while to load.
        self.http = httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=PATIENCE_MS / 1000)
        self._contexts = []
        self._errors = []
        self._expected = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        errors = [text for text in self._errors if not any(re.search(known, text) for known in self._expected)]
        for context in self._contexts:
            self._spares.take_back(context) if self._spares else context.close()
            context.remove_listener("console", self._note_message)
            context.remove_listener("weberror", self._note_failure)
        self.http.close()
        assert not errors, "\n".join(errors)

    def expect_errors(self, pattern):
        """Chromium itself logs each refused request and failed socket, which some tests cause on purpose."""
        self._expected.append(pattern)

    def phone(self, path=None, *, holds=False, steady=False, awake=False, moments=False, **options):
        """A page at `path`. Other options go to the browser context; motion is reduced unless they say otherwise.

        With no path, or with `first_visit`, it has nothing in its caches.
        """
        settings = {"holds": holds, "steady": steady, "awake": awake, "moments": moments}
        return self._page(path, settings, {"viewport": PHONE, "has_touch": True, **options})

    def tv(self, path=None, *, awake=False, moments=False, **options):
        settings = {"steady": False, "awake": awake, "moments": moments}
        return self._page(path, settings, {"viewport": TELEVISION, **options})

    def _page(self, path, settings, options):
        options = {"base_url": self.url, "reduced_motion": "reduce", **options}
        first_visit = options.pop("first_visit", False) or not (path or "").startswith("/")
        make = partial(self._new_page, settings, options)
        if self._spares and not first_visit:
            page, context = self._spares.lend(repr((settings, {**options, "viewport": None})), make)
            if page.viewport_size != options["viewport"]:
                page.set_viewport_size(options["viewport"])
        else:
            page = make()
            context = page.context
        self._contexts.append(context)
        context.on("console", self._note_message)
        context.on("weberror", self._note_failure)
        if path:
            page.goto(path)
        return page

    def _new_page(self, settings, options):
        context = self.browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_COUNT_TAPS)
        context.add_init_script(_KEEP_FRAMES)
        for name, on in settings.items():
            if not on:
                context.add_init_script(_SWITCH_OFF % name)
        return context.new_page()

    def _note_message(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location.get('url')})")

    def _note_failure(self, failure):
        self._errors.append(failure.error.stack or failure.error.message)

    def table(self, game, names, *, unseen=(), options=None, start=True, **phone_options):
        """A table at which each name has a phone and has sat by tapping. The first is the host.

        The `unseen` sit after them with no page, which is quicker; their tokens are in the group's `unseen`.
        """
        reply = self.http.post("/api/tables", json={"game": game, "options": options or {}})
        assert reply.status_code == 201, reply.text
        group = Group(self, reply.json()["code"])
        for name in names:
            group.sit(name, **phone_options)
        group.unseen = [group.request("POST", "/seats", json={"name": name})["token"] for name in unseen]
        group.settle()
        if start:
            group.tap(group.phones[0], "table.start")
        return group


class Group:
    """The pages at one table."""

    def __init__(self, devices, code):
        self.devices = devices
        self.code = code
        self.phones = []
        self.pages = []
        self.unseen = []

    def sit(self, name, **phone_options):
        page = self.devices.phone(f"/t/{self.code}", **phone_options)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Sit down").click()
        page.wait_for_selector("html[data-seat]", state="attached")
        self.phones.append(page)
        self.pages.append(page)
        self.settle()
        return page

    def screen(self, **options):
        page = self.devices.tv(f"/t/{self.code}/screen", **options)
        self.pages.append(page)
        self.settle()
        return page

    def token(self, page):
        """The token of the seat that the page is showing, if any."""
        return page.evaluate(
            """(code) => JSON.parse(localStorage[`smallhours.table.${code}`] ?? "{}").seats
                ?.find(({ seat }) => String(seat) === document.documentElement.dataset.seat)?.token""",
            self.code,
        )

    def request(self, method, path="", seat=None, **options):
        """A call to this table's API, as `seat`: a page, a token, or None for the public."""
        token = seat if seat is None or isinstance(seat, str) else self.token(seat)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = self.devices.http.request(method, f"/api/tables/{self.code}{path}", headers=headers, **options)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def snapshot(self, seat=None):
        return self.request("GET", seat=seat)

    def settle(self):
        """Wait until no page has an answer on its way, and each has drawn the table's version."""
        pages = [page for page in self.pages if not page.is_closed()]
        drawn = [_until(page, 'root.dataset.busy === "false" && (root.dataset.version ?? "-1")') for page in pages]
        version = self.snapshot()["version"]
        for page, has in zip(pages, drawn, strict=True):
            if int(has) < version:
                _until(page, f"Number(root.dataset.version) >= {version}")

    def tap(self, page, action, subject=None):
        """Tap an offer's control, under "More" if need be. If that opens its form, send the form as it stands."""
        self._press(page, control(page, action, subject))

    def tap_due(self, page):
        """Tap the first control for a due offer. Returns its action, or None if the page shows none."""
        due = _top(page).locator(f'[data-due="true"]{READY}').filter(visible=True)
        if not due.count():
            return None
        action = due.first.get_attribute("data-action")
        self._press(page, due.first)
        return action

    def _press(self, page, target):
        # A form that has just been sent can look ready again in the moment before it closes.
        sends = target.evaluate("""(button) => button.matches('[data-form] [type="submit"]')""")
        target.click()
        submit = page.locator(f'dialog[open] [data-form] [type="submit"]{READY}')
        if not sends and submit.count():
            submit.last.click()
        self.settle()

    def move(self, seat, action, subject=None, /, **args):
        """Answer an offer without the page, to get to the moment that a test is about."""
        offers = self.snapshot(seat)["offers"]
        fitting = [o for o in offers if o["action"] == action and (subject is None or o.get("subject") == str(subject))]
        assert fitting, f"No {action} among {[(o['action'], o.get('subject')) for o in offers]}"
        self._answer(seat, fitting[0], args)
        self.settle()

    def play_until(self, reached, *, most=3000, settle=True):
        """Answer due offers with their defaults, without the pages, until `reached(the first phone's snapshot)`."""
        tokens = [*(self.token(page) for page in self.phones), *self.unseen]
        for _ in range(most):
            first = self.snapshot(tokens[0])
            if reached(first):
                return self.settle() if settle else None
            seen = ((token, first if token == tokens[0] else self.snapshot(token)) for token in tokens)
            due = ((token, offer) for token, snapshot in seen for offer in snapshot["offers"] if offer["due"])
            answer = next(due, None)
            assert answer, "The game ended before that moment came."
            self._answer(*answer, {})
        raise AssertionError(f"That moment did not come in {most} moves.")

    def _answer(self, seat, offer, args):
        self.request("POST", "/moves", seat, json={"id": uuid.uuid4().hex, "offer": offer["id"], "args": args})


def control(page, action, subject=None):
    """The control that answers an offer, in the top sheet if one is open."""
    selector = f"[data-action={json.dumps(action)}]"
    if subject is not None:
        selector += f"[data-subject={json.dumps(str(subject), ensure_ascii=False)}]"
    more = page.locator(f"[data-more~={json.dumps(action)}]")
    if not page.locator(f"{selector}, dialog[open]").count() and more.count():
        more.click()
    return _top(page).locator(selector).filter(visible=True).first


def press(page, *names):
    """Tap buttons or links by how their names begin, one after another, each in whichever sheet is then on top."""
    for index, name in enumerate(names):
        if index:
            _until(page, 'root.dataset.busy !== "true"')
        start = re.compile(f"^{re.escape(name)}")
        layer = page.locator("#app:not(:has(dialog[open])), dialog[open]").last
        layer.get_by_role("button", name=start).or_(layer.get_by_role("link", name=start)).last.click()


def add_player(page, name):
    """Seat one more player on a page that is in the lobby. Returns their token."""
    press(page, "Add a player on this device")
    page.get_by_label("Their name").fill(name)
    with page.expect_response("**/seats") as reply:
        press(page, "Sit down")
    expect(page.get_by_role("dialog")).to_have_count(0)
    return reply.value.json()["token"]


def close_sheets(page):
    _until(page, 'root.dataset.busy !== "true"')
    while page.locator("dialog[open]").count():
        press(page, "Close")


def offered(snapshot, action):
    return any(offer["action"] == action for offer in snapshot["offers"])


def _top(page):
    sheets = page.locator("dialog[open]")
    return sheets.last if sheets.count() else page


def _until(page, condition):
    """Gives the condition's value, once that is true."""
    # A function, because the page's content security policy forbids evaluating a string.
    check = f"() => {{ const root = document.documentElement; return {condition}; }}"
    # It mostly holds already, and asking costs a third of waiting. A page that is navigating cannot be asked.
    with suppress(Error):
        if value := page.evaluate(check):
            return value
    return page.wait_for_function(check, polling=10).json_value()


def taps(page):
    """How many times the page has been tapped since it was opened."""
    return page.evaluate("Number(sessionStorage.taps ?? 0)")


@cache
def _axe_source():
    return _AXE.read_text(encoding="utf-8")


def assert_accessible(page):
    """axe finds no violation in either theme."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_axe_source()}\n }}")
    violations = page.evaluate(_AUDIT)
    assert not violations, "\n\n".join(violations)


def assert_fits(page):
    """Nothing makes the page, its board or a sheet scroll sideways."""
    wide = page.evaluate(
        """() => [...document.querySelectorAll("html, #app, main, header, footer, .dock, .sheet-body")]
            .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className || box.localName)"""
    )
    assert not wide, f"Too wide: {wide}"
