import pytest

from tests.games.simul.campaign import Campaign


@pytest.fixture
def table():
    """Three players in the first scene of a story of their own. Ann, in seat 1, tells it."""
    return Campaign().begin()
