"""One table in memory. Its changes go one at a time, and each is saved before anyone is told."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from smallhours.engine import Content, Refusal, Seat
from smallhours.engine.errors import Unauthorized, Unavailable, Unknown
from smallhours.store import Append, Conflict, SharedStore
from smallhours.table import Table
from smallhours.table.clocks import Clock
from smallhours.table.events import Continued, Record
from smallhours.table.views import Snapshot
from smallhours.tables.differences import Shared
from smallhours.tables.limits import Shut, TooFast, require_let_in
from smallhours.tables.monitoring import log_fault
from smallhours.tables.pace import Pace
from smallhours.tables.presence import Presence, Present
from smallhours.tables.updates import Audience, Listener

if TYPE_CHECKING:
    from smallhours.tables.registry import TableRegistry

_PRESENCE_EVERY = 2
_AFTER_A_FAULT = 5


class LiveTable:
    def __init__(self, table: Table, registry: "TableRegistry") -> None:
        self.table = table
        self.used = registry.now()
        self.due = self.used
        """When `tick` next has anything to do."""
        self._registry = registry
        self._archive = registry.archive
        self._now = registry.now
        self._shared = isinstance(registry.archive.store, SharedStore)
        self._lock = asyncio.Lock()
        self._stale = False
        """Whether the store may hold records that the table in memory lacks."""
        self._store_down = False
        """Whether the last try at catching up failed. Nobody can move then, so the clocks stop."""
        self._audiences: dict[Seat | None, Audience] = {}
        self._screens: dict[Listener, str] = {}
        self._room_screens: set[Listener] = set()
        self._presence = Presence(self.used)
        self.pace = Pace(table, self.used)
        self._not_before = 0.0
        self._background: asyncio.Task[None] | None = None

    @property
    def present(self) -> Present:
        """Those who are here through this server."""
        return self._presence.here

    @property
    def busy(self) -> bool:
        return bool(self._audiences or self.present) or self._lock.locked()

    # Reading.

    @asynccontextmanager
    async def settled(self) -> AsyncIterator[Table]:
        """The table with nothing unsaved in it, for as long as the block lasts."""
        async with self._lock:
            if self._stale:
                await self._catch_up()
            yield self.table

    async def refresh(self) -> None:
        """Take in all that other servers have answered so far. Word of it may still be on its way."""
        if self._shared:
            async with self._lock:
                await self._catch_up()

    async def snapshot(self, seat: Seat | None) -> Snapshot:
        async with self.settled() as table:
            self._update_presence()
            return table.snapshot(seat, self._now(), self._presence.everywhere.seats)

    async def pulse(self, seat: Seat | None) -> tuple[int, list[Clock]]:
        """The version and the clocks, even while the store is out of reach."""
        async with self._lock:
            return self.table.version, self.table.clocks.shown_to(seat, self._now())

    async def seat_for(self, token: str, *, present: bool = True) -> Seat:
        """The seat that a request's token opens. The request counts as being there."""
        async with self.settled() as table:
            seat = table.seat_for(token)
        if present:
            self._presence.polled(seat, self._now())
            if seat not in self.present.seats:
                self.due = 0
        return seat

    # Changing.

    async def change(self, make: Callable[[Table], Record | None]) -> Record | None:
        """Make a change, save it, and tell everyone. If another server got in first, make it again after theirs."""
        began = self._now()
        async with self._lock:
            try:
                record = await self._attempt_unreserved(make)
            except Conflict:
                record = await self._attempt_reserved(make)
            if record:
                self._announce(record)
                self._registry.counters.changed(self.used - began)
            return record

    async def play(self, seat: Seat, token_hash: str, move_id: str, offer: str, args: Mapping[str, object]) -> int:
        """The version that a move made, now or when it was first sent."""

        def make(table: Table) -> Record:
            if not _holds(table, seat, token_hash):
                raise _seat_lost()
            return table.play(seat, move_id, offer, args)

        try:
            record = await self.change(make)
        except Refusal:
            if (version := await self._archive.store.version_of(self.table.code, seat, move_id)) is not None:
                return version
            raise
        assert record is not None
        return record.version

    async def choose_content(self, seat: Seat, content: Content, packs: tuple[str, ...]) -> None:
        self.table.require_open_content(seat)
        await self._archive.add_content(self.table.code, content)
        await self.change(lambda table: table.choose_content(seat, content, packs))

    async def _attempt_unreserved(self, make: Callable[[Table], Record | None]) -> Record | None:
        """A refusal stands only if it was made on all that other servers had stored."""
        checked = self._stale or not self._shared
        if self._stale:
            await self._catch_up()
        append = self._archive.store.append
        try:
            return await self._attempt(make, append)
        except Refusal:
            if checked or self._stale or not await self._catch_up():
                raise
        return await self._attempt(make, append)

    async def _attempt_reserved(self, make: Callable[[Table], Record | None]) -> Record | None:
        """A server that has to catch up first would lose every race against a busy one, so it does not race again."""
        while True:
            async with self._archive.store.reserve(self.table.code) as append:
                was_behind = await self._catch_up()
                try:
                    return await self._attempt(make, append)
                except Conflict as conflict:
                    # SQLite reserves nothing, so there another program can still get in first.
                    if self._shared or not was_behind:
                        raise Unavailable("This could not be saved, so it has not happened. Try again.") from conflict

    async def _attempt(self, make: Callable[[Table], Record | None], append: Append) -> Record | None:
        table = self.table
        floor, recent, content = table.history.floor, table.history.recent, table.position.content
        record = make(table)
        if record is None:
            return None
        try:
            # A change that would leave the table impossible to show fails here, before it is saved.
            table.waiting()
            await self._save(record, floor.version, append)
        except BaseException:
            # A write whose answer was lost may have landed all the same. Catching up will show.
            self._stale, self.due = True, 0
            saved = [earlier for earlier in recent if earlier.version < record.version]
            self._swap_in(self._archive.rebuild(table, floor, saved, content))
            raise
        return record

    async def _save(self, record: Record, floor: int, append: Append) -> None:
        """A table that the group goes on to is stored before the record that names it."""
        following = [event for event in record.table if isinstance(event, Continued)]
        for event in following:
            await self._registry.make_room()
            await self._archive.add(self._registry.regroup(self.table, event))
        try:
            await self._archive.append(self.table, record, floor, append)
        except Conflict:
            for event in following:
                await self._registry.discard(event.code)
            raise

    # Other servers.

    def fall_behind(self, version: int | None) -> None:
        """The store has reached this version. None says that anything may have happened."""
        if version is None or version > self.table.version:
            self._stale, self._not_before = True, 0
            self.due = 0
            self._background = self._background or asyncio.create_task(self._do_background_work())

    def hear_of(self, server: str, present: Present, played: Mapping[str, float], at: float) -> None:
        self._presence.reported(server, present, at)
        self.table.clocks.keep_up(played, self._now())
        self.due = 0

    async def _catch_up(self) -> bool:
        """Whether there was anything new."""
        self._stale = False
        before = self.table, self.table.version
        try:
            if not await self._archive.follow(self.table, self._announce):
                self._swap_in(await self._archive.load(self.table.code))
                self.pace.restart(self.table, self._now())
                self._tell(afresh=True)
        except BaseException as error:
            self._stale = True
            if isinstance(error, Unknown):
                self._registry.forget(self)
                self.dismiss_all(error)
            self._set_store_down(True)
            raise
        self._set_store_down(False)
        return before != (self.table, self.table.version)

    def _swap_in(self, table: Table) -> None:
        table.clocks = self.table.clocks
        table.set_gone(self.table.position.gone)
        self.table = table

    def _set_store_down(self, down: bool) -> None:
        if down != self._store_down:
            self._store_down = down
            self._tell(afresh=False)

    # Listeners.

    async def attach(
        self, listener: Listener, token_hash: str | None, screen: str | None = None, *, shared: bool = False
    ) -> Seat | None:
        """`screen` is what a watcher shows at a shut table. With None, nothing is asked of it.

        A watcher that is `shared` is a screen for the whole room.
        """
        async with self.settled() as table:
            seat = None if token_hash is None else table.seat_with_hash(token_hash)
            if token_hash is not None and seat is None:
                raise _seat_lost()
            if seat is None and screen is not None:
                require_let_in(table, screen)
            limits = self._registry.limits
            most, what = (limits.watchers, "watchers") if seat is None else (limits.devices, "devices to a seat")
            audience = self._audiences.get(seat) or Audience(
                table, seat, token_hash, self._presence.everywhere.seats, self._registry.build
            )
            if len(audience.listeners) >= most:
                raise TooFast(f"This table is at its limit of {most:,} {what}.", 5)
            self._audiences[seat] = audience
            try:
                if shared and seat is None:
                    self._room_screens.add(listener)
                self._update_presence()
                present = self._presence.everywhere
                listener.send(audience.snapshot(table, self._now(), present.seats, present.screens))
                audience.listeners.append(listener)
                if seat is None and screen is not None:
                    self._screens[listener] = screen
            finally:
                if not audience.listeners:
                    self._audiences.pop(seat, None)
            return seat

    def detach(self, listener: Listener, seat: Seat | None) -> None:
        self._screens.pop(listener, None)
        self._room_screens.discard(listener)
        audience = self._audiences.get(seat)
        if audience and listener in audience.listeners:
            audience.listeners.remove(listener)
            if not audience.listeners:
                del self._audiences[seat]
        self.used = self.due = self._now()

    def dismiss_all(self, error: Exception) -> None:
        for seat in list(self._audiences):
            self._dismiss(seat, error)

    def _announce(self, record: Record) -> None:
        self.used = self._now()
        self.pace.moved(self.table, record, self.used)
        if self.pace.has_bots:
            self.due = 0
        self._tell(afresh=record.retells)

    def _tell(self, *, afresh: bool) -> None:
        table, now, present = self.table, self._now(), self._presence.everywhere
        timers = table.clocks.timers
        table.keep_time(now, bool(present) and not self._store_down)
        if table.clocks.timers is not timers:
            self.due = 0
        for listener, screen in list(self._screens.items()) if table.position.table.shut else ():
            try:
                require_let_in(table, screen)
            except Shut as shut:
                self.detach(listener, None)
                listener.dismiss(shut)
        shared: Shared = {}
        for seat, audience in list(self._audiences.items()):
            try:
                if seat is not None and not _holds(table, seat, audience.token_hash):
                    self._dismiss(seat, _seat_lost())
                elif afresh:
                    audience.start_over(table, now, present.seats, present.screens)
                else:
                    audience.update(table, now, present.seats, present.screens, shared)
            except Exception as fault:
                # The change is saved, so a fault in one seat's view must not keep it from the rest.
                self._dismiss(seat, fault)

    def _dismiss(self, seat: Seat | None, error: Exception) -> None:
        self.due = 0
        for listener in self._audiences.pop(seat).listeners:
            listener.dismiss(error)

    # What happens by itself.

    def tick(self) -> None:
        """Notices who came and went, ends time limits, and lets bots move."""
        now = self._now()
        if self._lock.locked() and not self._background:
            # At a table that never rests, this is the only way to get a turn.
            self._background = asyncio.create_task(self._do_background_work())
        if self._background or self._lock.locked():
            return
        self._update_presence()
        soonest = self.table.clocks.soonest(now)
        left = soonest[0] if soonest else _PRESENCE_EVERY
        bots = bool(self.present) and self.pace.wanted(self.table)
        self.due = now if bots or self._stale else now + min(left, _PRESENCE_EVERY)
        pressing = self._stale or left <= 0 or self.table.unsettled
        if now >= self._not_before and (pressing or (bots and self.pace.ready(self.table, now))):
            self._background = asyncio.create_task(self._do_background_work())

    async def _do_background_work(self) -> None:
        try:
            while True:
                async with self.settled() as table:
                    self._update_presence()
                    soonest = table.clocks.soonest(self._now())
                if not self._stale:
                    break
            if self._now() >= self._not_before:
                if self.table.unsettled:
                    await self.change(Table.settle)
                if soonest and soonest[0] <= 0:
                    await self.change(lambda table: table.expire(self._now()))
                if self.present and self.pace.ready(self.table, self._now()):
                    await self.move_a_bot()
        except Exception as error:
            self._not_before = self._now() + _AFTER_A_FAULT
            if not isinstance(error, Unavailable | Unknown):
                log_fault(error)
        finally:
            self._background = None

    async def move_a_bot(self, *, at_once: bool = False) -> bool:
        """Whether one moved."""

        def move(table: Table) -> Record | None:
            return (
                self.pace.move(table, intent, math.inf if at_once else self._now())
                if table.version == version
                else None
            )

        async with self.settled() as table:
            version = table.version
            intent = self.pace.meant(table) or await self._registry.run(table.bot_intent)
        return await self.change(move) is not None

    def _update_presence(self) -> None:
        table, presence, now = self.table, self._presence, self._now()
        before = presence.everywhere
        presence.count(self._audiences, len(self._room_screens), now)
        gone = presence.gone(table.position.people(), now)
        if presence.everywhere != before or gone != table.position.gone:
            table.set_gone(gone)
            self._tell(afresh=False)


def _seat_lost() -> Unauthorized:
    return Unauthorized("This device no longer holds a seat here. The host can hand you one.")


def _holds(table: Table, seat: Seat, token_hash: str | None) -> bool:
    sitter = table.history.table.sitters.get(seat)
    return sitter is not None and sitter.token_hash == token_hash
