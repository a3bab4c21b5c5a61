import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import Devices, launch
from tests.support.forked import ForkedServer


@pytest.fixture(scope="package")
def browser():
    """Closed on leaving this folder: Playwright keeps an event loop running, and other tests start their own."""
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def seed():
    return 1


@pytest.fixture
def gone():
    return None


@pytest.fixture
def server(tmp_path, seed, gone):
    with ForkedServer(tmp_path / "data", seed=seed, gone=gone) as running:
        yield running


@pytest.fixture
def devices(browser, server):
    with Devices(browser, server) as room:
        yield room
