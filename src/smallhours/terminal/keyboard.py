"""Lines of input, from a person at a terminal or from a pipe. Reading can be cancelled without losing a line."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from prompt_toolkit import PromptSession
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.patch_stdout import patch_stdout


class Leaving(Exception):
    """The input has ended, or the player asked to go."""


class Keyboard(Protocol):
    live: bool
    """Whether a person is watching. A script cannot know when its turn has come."""

    def typing(self) -> bool:
        """Whether a line is half typed."""

    async def read(self, prompt: str, status: Callable[[], str]) -> str: ...


class _Keys:
    """News is printed above the prompt, so that it never wipes what is being typed."""

    live = True

    def __init__(self) -> None:
        # No history: what one seat typed may be a secret from the next.
        self._session: PromptSession[str] = PromptSession(
            history=DummyHistory(), erase_when_done=True, refresh_interval=0.5, interrupt_exception=Leaving
        )

    def typing(self) -> bool:
        return self._session.app.is_running and bool(self._session.default_buffer.text)

    async def read(self, prompt: str, status: Callable[[], str]) -> str:
        try:
            return await self._session.prompt_async(prompt, bottom_toolbar=status)
        except EOFError:
            raise Leaving from None


class _Pipe:
    live = False

    def __init__(self) -> None:
        self._lines: asyncio.Queue[bytes] = asyncio.Queue()
        self._wanted = threading.Semaphore()
        threading.Thread(target=self._pump, args=(asyncio.get_running_loop(),), daemon=True).start()

    def _pump(self, loop: asyncio.AbstractEventLoop) -> None:
        # Not sys.stdin: a daemon thread that holds its lock would abort Python at exit.
        with suppress(RuntimeError), os.fdopen(os.dup(0), "rb", buffering=0) as source:
            while self._wanted.acquire():
                loop.call_soon_threadsafe(self._lines.put_nowait, source.readline())

    def typing(self) -> bool:
        return False

    async def read(self, prompt: str, status: Callable[[], str]) -> str:
        line = await self._lines.get()
        self._wanted.release()
        if not line:
            raise Leaving
        return line.decode(errors="replace").rstrip("\r\n")


@contextmanager
def keyboard() -> Iterator[Keyboard]:
    if sys.stdin.isatty() and sys.stdout.isatty():
        with patch_stdout(raw=True):
            yield _Keys()
    else:
        yield _Pipe()
