"""All the tables of one process: which are in memory, and the beat that keeps their time."""

import asyncio
import itertools
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random

from smallhours.archive.archive import Archive
from smallhours.archive.trash import Trash
from smallhours.blocking import Runner
from smallhours.engine import AnyGame, Content, Refusal, Seat
from smallhours.engine.errors import Unavailable, Unknown
from smallhours.games import game_named
from smallhours.packs import freeze, shipped
from smallhours.pictures import StoredPicture
from smallhours.store import Conflict, SharedStore, Store
from smallhours.store.pictures import Pictures
from smallhours.table import Table
from smallhours.table.events import ClaimIssued, Continued
from smallhours.table.keys import new_code, new_secret
from smallhours.tables.cluster import Cluster
from smallhours.tables.limits import LINK_LASTS, Limits
from smallhours.tables.live import LiveTable
from smallhours.tables.monitoring import Counters, log_fault

BEAT = 0.25
CLOCKS_SAVED_EVERY = 3
IDLE = 120
"""Seconds with nobody there after which a table leaves memory. It stays in the store for good."""
_AT_A_STRETCH = 20
"""Tables looked after before moves get a turn."""
_RECOUNT_AFTER = 10
_TRASH_EMPTIED_EVERY = 3600


class TableRegistry:
    """The server, the terminal and the browser edition each run one of these, with `keep_time` as a task."""

    def __init__(
        self,
        store: Store,
        *,
        limits: Limits | None = None,
        contents: Mapping[str, Content] | None = None,
        packs: tuple[str, ...] = (),
        pictures: Sequence[StoredPicture] = (),
        rng: Random | None = None,
        now: Callable[[], float] = time.monotonic,
        run: Runner | None = None,
        build: str = "",
    ) -> None:
        """`contents` is what new tables start with, by game, where the `packs` have changed what ships."""
        self.store = store
        self.limits = limits or Limits()
        self.now = now
        self.run = run or Runner()
        self.archive = Archive(store, rng, self.run)
        self.trash = Trash(self.archive)
        self.build = build
        self.counters = Counters()
        self._contents = contents or {}
        self._packs, self._pictures = packs, pictures
        self.live: dict[str, LiveTable] = {}
        self.cluster = Cluster(store, self.live, now) if isinstance(store, SharedStore) else None
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        self._saved_clocks: dict[str, bytes] = {}
        self._stored = 0
        self._recount_at = 0.0
        self._health: asyncio.Task[str | None] | None = None
        self._health_until = 0.0

    def content_for(self, game: AnyGame) -> Content:
        """What a new table of this game starts with."""
        return self._contents.get(game.about.id) or shipped(game)

    def packs_for(self, game: AnyGame) -> tuple[str, ...]:
        return () if self.content_for(game) is shipped(game) else self._packs

    async def make_room(self) -> None:
        """Count one more table against the limit."""
        if self.now() >= self._recount_at:
            self._stored, self._recount_at = await self.store.count(), self.now() + _RECOUNT_AFTER
        if self._stored >= (most := self.limits.tables):
            raise Unavailable(f"This server holds its limit of {most:,} tables. Tell whoever runs it.", code="no_room")
        self._stored += 1

    async def create(self, game_id: str, options: Mapping[str, object]) -> str:
        game = game_named(game_id)
        table = self._open(new_code(), game, options)
        await self.make_room()
        while True:
            try:
                await self.archive.add(table)
            except Conflict:
                table.code = new_code()
            else:
                named = [one for one in self._pictures if one.name.encode() in table.content.derived(freeze)]
                if named:
                    await Pictures(self.store).put(table.code, named)
                return table.code

    async def get(self, code: str) -> LiveTable:
        """The table, with all that any server had answered before this was asked."""
        live = self.live.get(code)
        if live is None:
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            live = await asyncio.shield(self._loading[code])
        live.used = self.now()
        await live.refresh()
        if (following := live.table.position.table.next) and not await self.store.holds(following):
            # On a full disk the table can still be read.
            with suppress(Refusal):
                await live.change(lambda table: table.forget_next() if table.position.table.next == following else None)
        return live

    async def recover(self, code: str) -> tuple[Table, Seat, str]:
        """For whoever runs the server: a claim that opens a seat as host. A deleted table is brought back first."""
        if not await self.store.holds(code) and (deleted := await self.trash.find(code)):
            code = await self.trash.bring_back(deleted)
        live, claim = await self.get(code), new_secret()
        record = await live.change(lambda table: table.recover(claim, time.time() + LINK_LASTS))
        [issued] = [event for event in record.table if isinstance(event, ClaimIssued)] if record else []
        return live.table, issued.seat, claim

    async def delete(self, live: LiveTable) -> None:
        async with live.settled() as table:
            await self.trash.put(table.code)
            self.forget(live)
            live.dismiss_all(Unknown(f"The host has deleted table {table.code}.", code="unknown_table"))
        self._recount_at = 0

    async def discard(self, code: str) -> None:
        """For a table that nobody was told of."""
        await self.store.discard(code)
        self._recount_at = 0

    def forget(self, live: LiveTable) -> None:
        if self.live.get(live.table.code) is live:
            del self.live[live.table.code]
            self._saved_clocks.pop(live.table.code, None)

    def regroup(self, earlier: Table, event: Continued) -> Table:
        return self._open(event.code, game_named(event.game), {}, earlier)

    async def keep_time(self) -> None:
        """Runs for as long as the server does."""
        await asyncio.gather(self._beat(), self._maintain(), *([self.cluster.run()] if self.cluster else ()))

    async def close(self) -> None:
        with suppress(Refusal):
            await self.save_clocks()
        if self.cluster:
            await self.cluster.leave()
        await self.store.close()

    async def save_clocks(self) -> None:
        changed = {}
        for count, (code, live) in enumerate(list(self.live.items()), 1):
            if (clocks := live.table.clocks.checkpoint(self.now())) != self._saved_clocks.get(code):
                changed[code] = clocks
            if count % (_AT_A_STRETCH * 5) == 0:
                await asyncio.sleep(0)
        if changed:
            await self.store.save_clocks(changed)
            self._saved_clocks.update((code, clocks) for code, clocks in changed.items() if code in self.live)

    async def check_health(self) -> None:
        """Refuses unless a move could be saved and a stored table read. An answer holds for a second."""
        if self._health is None or (self._health.done() and self.now() >= self._health_until):
            self._health, self._health_until = asyncio.create_task(self._probe()), self.now() + 1
        if trouble := await asyncio.shield(self._health):
            raise Unavailable(trouble)

    async def _probe(self) -> str | None:
        try:
            codes = await self.store.probe()
        except Refusal as refusal:
            return refusal.message
        for code in codes:
            with suppress(Refusal):
                await self.archive.load(code)
                return None
        return "The stored tables can't be read." if codes else None

    def sweep(self) -> None:
        now = self.now()
        for live in [live for live in self.live.values() if now - live.used >= IDLE and not live.busy]:
            self.forget(live)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT)
            now = self.now()
            for count, live in enumerate([live for live in self.live.values() if live.due <= now], 1):
                try:
                    live.tick()
                except Exception as fault:
                    log_fault(fault)
                    self.forget(live)
                    live.dismiss_all(fault)
                if count % _AT_A_STRETCH == 0:
                    await asyncio.sleep(0)

    async def _maintain(self) -> None:
        for turn in itertools.count():
            await asyncio.sleep(CLOCKS_SAVED_EVERY)
            # The store logs its own trouble. No table leaves memory with its time unsaved.
            with suppress(Refusal):
                await self.store.keep_safe()
                await self.save_clocks()
                self.sweep()
                if turn % (_TRASH_EMPTIED_EVERY // CLOCKS_SAVED_EVERY) == 0:
                    await self.trash.empty(self.limits.tables)

    async def _load(self, code: str) -> LiveTable:
        try:
            table = await self.archive.load(code)
        finally:
            del self._loading[code]
        live = self.live[code] = LiveTable(table, self)
        self._saved_clocks[code] = table.clocks.checkpoint(self.now())
        self.counters.loads += 1
        if self.cluster:
            self.cluster.brief(live)
        return live

    def _open(self, code: str, game: AnyGame, options: Mapping[str, object], group: Table | None = None) -> Table:
        if group and group.game is game:
            content, packs = group.content, group.position.table.packs
        else:
            content, packs = self.content_for(game), self.packs_for(game)
        return Table.open(code, game, content, options, packs=packs, group=group)
