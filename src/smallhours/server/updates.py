"""What changed for one seat since it was last told."""

from typing import Any, Protocol

import msgspec
from msgspec import Struct

from smallhours.engine import Seat
from smallhours.table import Table

_encode = msgspec.json.Encoder().encode
_Path = tuple[str | int, ...]


class Listener(Protocol):
    def send(self, message: bytes, /) -> None:
        """Queue a message. Never waits, so that a slow reader holds nobody up."""

    def dismiss(self, error: Exception, /) -> None: ...


def differences(old: Any, new: Any, path: _Path, found: list[tuple[Any, ...]]) -> None:
    """Add what turns `old` into `new`, given that they differ: (path, value) to set, (path,) to remove."""
    if type(old) is not type(new):
        found.append((path, new))
    elif isinstance(new, Struct) and not (new.__struct_config__.omit_defaults or new.__struct_config__.array_like):
        names = new.__struct_encode_fields__
        for name, was, now in zip(names, msgspec.structs.astuple(old), msgspec.structs.astuple(new), strict=True):
            if was != now:
                differences(was, now, (*path, name), found)
    elif isinstance(new, dict):
        found += [((*path, key),) for key in old if key not in new]
        for key, now in new.items():
            if key not in old:
                found.append(((*path, key), now))
            elif old[key] != now:
                differences(old[key], now, (*path, key), found)
    elif isinstance(new, tuple | list) and 0 < len(old) <= len(new) and isinstance(new[0], Struct | dict):
        for index, now in enumerate(new):
            if index >= len(old):
                found.append(((*path, index), now))
            elif old[index] != now:
                differences(old[index], now, (*path, index), found)
    else:
        found.append((path, new))


class Audience:
    """All the sockets that hold one seat, or all that watch. They are sent the same bytes, made once."""

    def __init__(self, table: Table, seat: Seat | None, lock: str | None, present: tuple[Seat, ...]) -> None:
        self.seat = seat
        self.lock = lock
        self.listeners: list[Listener] = []
        self._remember(table, present)

    def _remember(self, table: Table, present: tuple[Seat, ...]) -> None:
        self._version = table.version
        self._sight = table.sight(self.seat)
        self._offer_ids = [offer.id for offer in table.offers(self.seat)]
        self._clocks = self._clocks_in(table)
        self._present = present

    def snapshot(self, table: Table, now: float, present: tuple[Seat, ...]) -> bytes:
        whole = msgspec.structs.asdict(table.snapshot(self.seat, now, present))
        return _encode({"type": "snapshot", **whole})

    def start_over(self, table: Table, now: float, present: tuple[Seat, ...]) -> None:
        self._remember(table, present)
        self._send(self.snapshot(table, now, present))

    def update(self, table: Table, now: float, present: tuple[Seat, ...]) -> None:
        message: dict[str, object] = {"type": "update", "version": table.version}
        changes: list[tuple[Any, ...]] = []
        sight = table.sight(self.seat)
        differences(self._sight, sight, (), changes)
        self._sight = sight
        if present != self._present:
            self._present = present
            changes.append((("present",), present))
        if (clocks := self._clocks_in(table)) != self._clocks:
            self._clocks = clocks
            changes.append((("clocks",), table.clocks.shown_to(self.seat, now)))
        if changes:
            message["set"] = changes
        offers = table.offers(self.seat)
        if (ids := [offer.id for offer in offers]) != self._offer_ids:
            message["offers"] = [offer.id if offer.id in self._offer_ids else offer for offer in offers]
            self._offer_ids = ids
        moved, self._version = table.version != self._version, table.version
        if moved and (news := table.news(self.seat)):
            message["chronicle"] = news
        if moved or len(message) > 2:
            self._send(_encode(message))

    def _clocks_in(self, table: Table) -> object:
        timers = [timer for timer in table.clocks.timers if timer.seen_by is None or self.seat in timer.seen_by]
        return timers and (timers, table.clocks.running, table.clocks.corrections)

    def _send(self, message: bytes) -> None:
        for listener in self.listeners:
            listener.send(message)
