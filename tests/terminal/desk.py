"""A terminal in a test. A script is a coroutine that types lines and reads the screen, as a person would."""

import asyncio
import io
import re

from rich.console import Console

from smallhours.games import game_named
from smallhours.packs import shipped
from smallhours.terminal import arriving
from smallhours.terminal.keyboard import Leaving
from smallhours.terminal.screen import Screen

WIPE = "\x1b[H\x1b[2J\x1b[3J"


class Desk:
    """Both the keyboard and the screen."""

    def __init__(self, *, live=False):
        self.live = live
        self.half_typed = False
        self.prompt = None
        self._out = io.StringIO()
        self.screen = Screen(Console(file=self._out, force_terminal=True, color_system=None, width=100))
        self._lines = asyncio.Queue()
        self._read_to = 0

    def typing(self):
        return self.half_typed

    async def read(self, prompt, status):
        self.prompt, self.status = prompt, status
        try:
            line = await self._lines.get()
        finally:
            self.prompt = None
        if line is None:
            raise Leaving
        return line

    async def play(self, game, data, **settings):
        game = game_named(game)
        settings = {"names": () if "resume" in settings else ["Ann"], "seed": 1, **settings}
        return await self.start(arriving.play(self, self.screen, game, shipped(game), data=data, **settings))

    async def join(self, link, data, **settings):
        return await self.start(arriving.join(self, self.screen, link, data=data, **settings))

    async def start(self, command):
        self.task = asyncio.create_task(command)
        await self.until(lambda: self.prompt)
        return self

    @property
    def output(self):
        return self._out.getvalue()

    @property
    def visible(self):
        return self.output.rpartition(WIPE)[2]

    def news(self):
        """What has been printed since last asked, unwrapped."""
        news, self._read_to = self.output[self._read_to :], len(self.output)
        return " ".join(news.split())

    def press(self, line):
        self.news()
        self._lines.put_nowait(line)

    async def type(self, *lines):
        """Returns what the last line brought."""
        for line in lines:
            self.press(line)
            await self.until(lambda: self._lines.empty() and self.prompt)
        return self.news()

    async def pick(self, label, *answers):
        """Take the offer with this label, by its number."""
        await self.type("m")
        number = re.findall(rf" (\d+) {re.escape(label)}", self.output)[-1]
        return await self.type(number, *answers)

    async def take_defaults(self, *, until):
        for _ in range(400):
            if until in await self.type("!"):
                return
        raise AssertionError(f"never came to {until!r}:\n{self.output[-2000:]}")

    async def sees(self, words):
        await self.until(lambda: words in " ".join(self.output[self._read_to :].split()))

    async def until(self, condition):
        async with asyncio.timeout(120):
            while not condition():
                if self.task.done():
                    self.task.result()
                    return
                await asyncio.sleep(0.001)

    async def leave(self):
        self.press(None)
        await self.task
        return self.news()
