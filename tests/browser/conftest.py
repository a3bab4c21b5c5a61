import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import Devices, launch
from tests.support.server import Server


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def seed():
    return 1


@pytest.fixture
def server(tmp_path, seed):
    with Server(tmp_path / "data", seed=seed) as running:
        yield running


@pytest.fixture
def devices(browser, server):
    with Devices(browser, server) as room:
        yield room
