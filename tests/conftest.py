import pytest


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import Postgres

    with Postgres() as running:
        yield running
