"""Pages that one test leaves for the next, wiped of all but the browser's caches.

Loading the hundred files of a page is most of what a short test costs, and a page that has them already takes half as
long. Caches go by address, so the tests' servers take turns at one port.
"""

import os
import socket
from collections import defaultdict

from playwright.sync_api import Error, Page

_HARMLESS = (
    *("get_by_", "wait_for_", "locator", "query_selector", "evaluate", "goto", "reload", "go_back", "url", "title"),
    *("content", "inner_text", "is_closed", "screenshot", "viewport_size", "set_viewport_size", "expect_"),
    *("keyboard", "mouse", "touchscreen"),
)


class _Watched(Page):
    """Notes any use that might outlast a navigation, such as a route, a listener or a fake clock."""

    def __getattribute__(self, name):
        if not name.startswith(("_", *_HARMLESS)):
            self._altered = True
        return super().__getattribute__(name)


def _free_port():
    """Below those that the system hands out, one of which could be taken between two tests."""
    port = 20_000 + os.getpid() % 10_000
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)):
                return port
        port += 1


class SparePages:
    def __init__(self):
        self.port = _free_port()
        self._spare = defaultdict(list)
        self._lent = {}

    def lend(self, kind, make):
        """A spare page of this kind, or else one from `make`; and its context."""
        page = self._spare[kind].pop() if self._spare[kind] else make()
        context = page.context
        page.__class__, page._altered = _Watched, False
        self._lent[context] = kind, page
        return page, context

    def take_back(self, context):
        """Keep the context's page for the next test if it is as good as new, and otherwise close it."""
        kind, page = self._lent.pop(context, (None, None))
        if page and not page._altered and context.pages == [page] and _wipe(context, page):
            self._spare[kind].append(page)
        else:
            context.close()


def _wipe(context, page):
    try:
        # This stops the page, and stays at its origin.
        page.goto("/healthz")
        page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
    except Error:  # Its server has been stopped.
        return False
    context.clear_cookies()
    session = context.new_cdp_session(page)
    session.send("Page.resetNavigationHistory")
    session.send("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": -1, "y": -1})
    session.detach()
    return True
