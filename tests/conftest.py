import gc
import sys

import pytest


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.get_closest_marker("long") is None)


def pytest_collection_finish():
    """The collector need not go through all the tests and libraries again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import Postgres

    with Postgres() as running:
        yield running


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """The command, in an empty folder. Gives its exit status, its standard output and its standard error."""
    from smallhours.cli import main

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["smallhours", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return command
