"""The worked example's board, served from a copy of the package that has it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.example import with_the_example
from tests.support.server import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", seed=1, env=with_the_example(tmp_path)) as running:
        yield running


def test_the_example_is_played_by_tapping_on_its_own_board(devices):
    group = devices.table("after-you", ["Ann", "Bo"])
    ann, screen = group.phones[0], group.screen()
    expect(screen.get_by_role("heading", name="Next is")).to_be_visible()
    expect(ann.locator("main .die")).to_have_count(1)
    expect(screen.locator("main .die")).to_have_count(0)
    assert_accessible(ann)
    while any(group.tap_due(phone) for phone in group.phones):
        pass
    assert group.snapshot()["status"] == "over"
