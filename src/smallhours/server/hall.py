"""All the tables of one server: which are in memory, and the beat that keeps their time."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping

from smallhours.engine import AnyGame, Content, Refusal
from smallhours.games import game_named
from smallhours.packs import shipped
from smallhours.server.room import Room
from smallhours.server.settings import Settings
from smallhours.store import Conflict, Store
from smallhours.table import Table
from smallhours.table.archive import Archive
from smallhours.table.events import Continued
from smallhours.table.keys import new_code, no_table, read_code

_log = logging.getLogger(__name__)

BEAT = 0.25
CLOCKS_SAVED_EVERY = 3
IDLE = 120
"""Seconds with nobody there after which a table leaves memory. It stays in the store for good."""


class Hall:
    def __init__(self, store: Store, settings: Settings, now: Callable[[], float] = time.monotonic) -> None:
        self.store = store
        self.settings = settings
        self.archive = Archive(store, settings.rng)
        self.now = now
        self.rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._saved_clocks: dict[str, bytes] = {}

    def content_for(self, game: AnyGame) -> Content:
        """What a new table of this game starts with."""
        return self.settings.contents.get(game.about.id) or shipped(game)

    def packs_for(self, game: AnyGame) -> tuple[str, ...]:
        return () if self.content_for(game) is shipped(game) else self.settings.packs

    async def create(self, game_id: str, options: Mapping[str, object]) -> str:
        game = game_named(game_id)
        while True:
            table = self._open(new_code(), game, options)
            try:
                await self.archive.add(table)
            except Conflict:
                continue
            return table.code

    async def room(self, typed_code: str) -> Room:
        code = read_code(typed_code)
        room = self.rooms.get(code)
        if room is None:
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            room = await asyncio.shield(self._loading[code])
        room.used = self.now()
        return room

    async def delete(self, room: Room) -> None:
        code = room.table.code
        async with room.settled():
            await self.store.delete(code)
            self.rooms.pop(code, None)
            room.dismiss_all(no_table(code))

    async def keep_time(self) -> None:
        """Runs for as long as the server does."""
        await asyncio.gather(self._beat(), self._keep_house())

    async def save_clocks(self) -> None:
        now = self.now()
        clocks = {code: room.table.clocks.checkpoint(now) for code, room in self.rooms.items()}
        if changed := {code: clock for code, clock in clocks.items() if clock != self._saved_clocks.get(code, b"{}")}:
            await self.store.save_clocks(changed)
        self._saved_clocks = clocks

    def sweep(self) -> None:
        now = self.now()
        self.rooms = {code: room for code, room in self.rooms.items() if room.busy or now - room.used < IDLE}

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT)
            for room in list(self.rooms.values()):
                try:
                    room.tick()
                except Exception:
                    _log.exception("A table failed to keep time.")

    async def _keep_house(self) -> None:
        while True:
            await asyncio.sleep(CLOCKS_SAVED_EVERY)
            try:
                await self.save_clocks()
            except Refusal as refusal:
                _log.error("The clocks could not be saved. %s", refusal.message)
            else:
                self.sweep()

    async def _load(self, code: str) -> Room:
        try:
            room = self.rooms[code] = Room(await self.archive.load(code), self.archive, self.now, self._regroup)
            return room
        finally:
            del self._loading[code]

    def _open(self, code: str, game: AnyGame, options: Mapping[str, object], group: Table | None = None) -> Table:
        if group and group.game is game:
            content, packs = group.content, group.at.table.packs
        else:
            content, packs = self.content_for(game), self.packs_for(game)
        return Table.open(code, game, content, options, packs=packs, group=group)

    def _regroup(self, earlier: Table, event: Continued) -> Table:
        return self._open(event.code, game_named(event.game), {}, earlier)
