"""One table in memory. Its changes go one at a time, and each is saved before anyone is told."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager

from smallhours.engine import Content, Refusal, Seat
from smallhours.engine.errors import Unauthorized, Unavailable, Unknown
from smallhours.server.presence import Presence
from smallhours.server.updates import Audience, Listener
from smallhours.store import Conflict
from smallhours.table import Table
from smallhours.table.archive import Archive
from smallhours.table.events import Continued, Record, Rewound, SecretsOpened
from smallhours.table.sights import Snapshot

_log = logging.getLogger(__name__)

_BOT_PAUSE = 0.9
"""Seconds between bots' moves, so that people can follow them."""
_BOT_PATIENCE = 6
"""Seconds of quiet that a bot leaves to people when nobody is waiting for it."""
_AFTER_A_FAULT = 5


class Room:
    def __init__(
        self, table: Table, archive: Archive, now: Callable[[], float], regroup: Callable[[Table, Continued], Table]
    ) -> None:
        self.table = table
        self.used = now()
        self._archive = archive
        self._now = now
        self._regroup = regroup
        self._lock = asyncio.Lock()
        self._unsaved = False
        """Whether the table in memory may differ from the store's."""
        self._audiences: dict[Seat | None, Audience] = {}
        self._presence = Presence(self.used)
        self._present: tuple[Seat, ...] = ()
        self._changed = self.used
        self._not_before = 0.0
        self._bots_passed_at = 0
        self._ticking: asyncio.Task[None] | None = None

    @property
    def attended(self) -> bool:
        return bool(self._audiences or self._present)

    @property
    def busy(self) -> bool:
        return self.attended or self._lock.locked()

    @asynccontextmanager
    async def settled(self) -> AsyncIterator[Table]:
        """The table with nothing unsaved in it, for as long as the block lasts."""
        async with self._lock:
            if self._unsaved:
                await self._reload()
            yield self.table

    async def snapshot(self, seat: Seat | None) -> Snapshot:
        async with self.settled() as table:
            self._take_attendance()
            return table.snapshot(seat, self._now(), self._present)

    def seat_for(self, token: str) -> Seat:
        """The seat that a request's token opens. The request counts as being there."""
        seat = self.table.seat_for(token)
        self._presence.polled(seat, self._now())
        return seat

    async def change(self, make: Callable[[Table], Record | None]) -> Record | None:
        """Make a change, save it, and tell everyone."""
        async with self._lock:
            if self._unsaved:
                await self._reload()
            while True:
                table = self.table
                version, floor = table.version, table.history.floor.version
                record = make(table)
                if record is None:
                    return None
                self._unsaved = True
                try:
                    await self._save(table, record, floor)
                except Conflict:
                    await self._reload()
                    if self.table.version == version:
                        raise
                else:
                    self._unsaved = False
                    self._announce(record)
                    return record

    async def play(self, seat: Seat, lock: str, move_id: str, offer: str, args: Mapping[str, object]) -> int:
        """The version that a move made, now or when it was first sent."""

        def make(table: Table) -> Record:
            _require_seat(table, seat, lock)
            return table.play(seat, move_id, offer, args)

        try:
            record = await self.change(make)
        except (Refusal, Conflict) as error:
            if (version := await self._archive.store.version_of(self.table.code, seat, move_id)) is not None:
                return version
            if isinstance(error, Conflict):
                raise Unavailable("This could not be saved, so it has not happened. Try again.") from error
            raise
        assert record is not None
        return record.version

    async def choose_content(self, seat: Seat, content: Content, packs: tuple[str, ...]) -> None:
        self.table.require_open_content(seat)
        await self._archive.add_content(content)
        await self.change(lambda table: table.choose_content(seat, content, packs))

    async def attach(self, listener: Listener, lock: str | None) -> Seat | None:
        async with self.settled() as table:
            seat = None if lock is None else table.seat_locked_by(lock)
            if lock is not None:
                _require_seat(table, seat, lock)
            audience = self._audiences.get(seat) or Audience(table, seat, lock, self._present)
            self._audiences[seat] = audience
            self._take_attendance()
            audience.listeners.append(listener)
            listener.send(audience.snapshot(table, self._now(), self._present))
            return seat

    def detach(self, listener: Listener, seat: Seat | None) -> None:
        audience = self._audiences.get(seat)
        if audience and listener in audience.listeners:
            audience.listeners.remove(listener)
            if not audience.listeners:
                del self._audiences[seat]
        self.used = self._now()

    def dismiss_all(self, refusal: Refusal) -> None:
        for seat in list(self._audiences):
            self._dismiss(seat, refusal)

    def tick(self) -> None:
        """Called a few times a second: notices who came and went, ends time limits, and lets bots move."""
        now = self._now()
        if self._lock.locked() or self._ticking or now < self._not_before:
            return
        if not self._unsaved:
            self._take_attendance()
        soonest = self.table.clocks.soonest(now)
        bots = self.attended and self._bots_passed_at != self.table.version and self.table.bots()
        if self._unsaved or bots or (soonest and soonest[0] <= 0):
            self._ticking = asyncio.create_task(self._move_unbidden())

    async def _move_unbidden(self) -> None:
        try:
            await self.change(lambda table: table.expire(self._now()) or self._bot_move(table))
        except Exception as error:
            self._not_before = self._now() + _AFTER_A_FAULT
            _log.error("A clock or a bot could not move: %s", type(error).__name__)
        finally:
            self._ticking = None

    def _bot_move(self, table: Table) -> Record | None:
        intent = table.bot_intent()
        if intent is None:
            self._bots_passed_at = table.version
            return None
        seat, answer = intent
        unasked = answer is not None and answer[0].due and seat not in table.waiting().seats
        wait = max(answer[0].hold if answer else 0, _BOT_PATIENCE if unasked else 0)
        if self._now() - self._changed < wait:
            return None
        self._not_before = self._now() + _BOT_PAUSE
        return table.play_bot(seat, answer)

    async def _save(self, table: Table, record: Record, floor: int) -> None:
        for event in record.table:
            if isinstance(event, Continued):
                await self._archive.add(self._regroup(table, event))
        await self._archive.append(table, record, floor)

    async def _reload(self) -> None:
        try:
            table = await self._archive.load(self.table.code)
        except Unknown as refusal:
            self.dismiss_all(refusal)
            raise
        table.clocks = self.table.clocks
        table.set_gone(self.table.at.gone)
        self.table, self._unsaved = table, False
        self._tell(afresh=True)

    def _announce(self, record: Record) -> None:
        self.used = self._changed = self._now()
        self._tell(afresh=any(isinstance(event, Rewound | SecretsOpened) for event in record.table))

    def _take_attendance(self) -> None:
        table, now = self.table, self._now()
        present = self._presence.present(self._audiences, now)
        gone = self._presence.gone(table.at.people(), now)
        running = self.attended and table.at.in_play and bool(table.clocks.timers)
        if present != self._present or gone != table.at.gone or running != table.clocks.running:
            self._present = present
            table.set_gone(gone)
            self._tell(afresh=False)

    def _tell(self, *, afresh: bool) -> None:
        table, now = self.table, self._now()
        table.keep_time(now, self.attended)
        for seat, audience in list(self._audiences.items()):
            if seat is not None and table.seat_locked_by(audience.lock or "") != seat:
                self._dismiss(seat, _seat_lost())
            elif afresh:
                audience.start_over(table, now, self._present)
            else:
                audience.update(table, now, self._present)

    def _dismiss(self, seat: Seat | None, refusal: Refusal) -> None:
        for listener in self._audiences.pop(seat).listeners:
            listener.dismiss(refusal)


def _seat_lost() -> Unauthorized:
    return Unauthorized("This device no longer holds a seat here. The host can hand you one.")


def _require_seat(table: Table, seat: Seat | None, lock: str) -> None:
    if seat is None or table.seat_locked_by(lock) != seat:
        raise _seat_lost()
