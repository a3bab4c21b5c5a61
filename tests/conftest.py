import sys

import pytest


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
