import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import EXAMPLE_GAME, Devices, launch
from tests.support.example import with_the_example
from tests.support.forked import ForkedServer
from tests.support.server import Server
from tests.support.spare_pages import SparePages

_THRIFTY = (
    # These tests measure the layout and look at no pixel. With no memory for tiles, most are never filled in.
    "--force-gpu-mem-available-mb=1",
    # No page runs for long enough to repay the optimising compilers.
    "--js-flags=--max-optimized-bytecode-size=0 --no-maglev --no-flush-bytecode --min-semi-space-size=32"
    " --no-wasm-tier-up --no-wasm-dynamic-tiering",
)


@pytest.fixture(scope="package")
def browser():
    """Closed on leaving this folder: Playwright keeps an event loop running, and other tests start their own."""
    with sync_playwright() as playwright:
        chromium = launch(playwright, *_THRIFTY)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def spares(browser):
    return SparePages()


@pytest.fixture
def seed():
    return 1


@pytest.fixture
def gone():
    return None


@pytest.fixture
def server(request, tmp_path, seed, gone, spares):
    """For a test of the worked example, it is served from a copy of the package that has it."""
    example = "game" in request.fixturenames and request.getfixturevalue("game") == EXAMPLE_GAME
    server = (
        Server(tmp_path / "data", seed=seed, env=with_the_example(tmp_path))
        if example
        else ForkedServer(tmp_path / "data", seed=seed, gone=gone)
    )
    server.port = spares.port
    with server:
        yield server


@pytest.fixture
def devices(browser, server, spares):
    with Devices(browser, server, spares) as room:
        yield room
