"""A server that is forked from one warm process, so that a test does not pay for Python's start and the imports."""

import gc
import importlib
import multiprocessing
import os
import sys

import typer

from smallhours.cli import app
from smallhours.games import all_games
from smallhours.packs import shipped
from smallhours.server.build import build
from smallhours.tables import presence
from tests.support.server import Server, serve

# A forked process runs the program's main module again, which is why pytest is among these.
_WARM = (
    *("pytest", "smallhours.store.sqlite", "smallhours.server.run", "smallhours.server.addresses", "segno", "uvloop"),
    *("uvicorn.lifespan.off", "anyio._backends._asyncio", "platformdirs"),
)
for _name in _WARM:
    importlib.import_module(_name)
for _game in all_games():
    shipped(_game)
build()
# Typer imports more on reading its first options.
typer.main.get_command(app).commands["serve"].make_context("serve", [])
gc.freeze()

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__])


class ForkedServer(Server):
    """`gone` is the seconds away after which a seat is no longer waited for, if not the product's minute.

    `prepare` is called in the server's process.
    """

    def __init__(self, data_dir, seed=None, args=(), *, gone=None, prepare=None):
        super().__init__(data_dir, seed, args)
        self._settings = seed, gone, prepare

    def _spawn(self, args):
        return _Fork(args, *self._settings)


class _Fork:
    """As much of `Popen` as a `Server` uses."""

    def __init__(self, *args):
        ours, theirs = _FORKS.Pipe(duplex=False)
        with ours, theirs:
            self._process = _FORKS.Process(target=_serve_into, args=(theirs, *args), daemon=True)
            self._process.start()
            self.stdout = os.fdopen(os.dup(ours.fileno()), encoding="utf-8")
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def wait(self, seconds):
        self._process.join(seconds)
        return self._process.exitcode


def _serve_into(output, args, seed, gone, prepare):
    sys.stdout = sys.stderr = os.fdopen(output.fileno(), "w", buffering=1, encoding="utf-8", closefd=False)
    multiprocessing.current_process().daemon = False  # Or it could start no process to decode a picture.
    presence.GONE = gone or presence.GONE
    if prepare:
        prepare()
    serve(args, seed)
