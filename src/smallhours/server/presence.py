"""Who is at a table now. A seat counts while it has a socket open, and for a while after each request that it makes."""

from collections.abc import Collection, Iterable

from smallhours.engine import Seat

POLLING = 15
"""Seconds for which a request counts as being connected."""
GONE = 60
"""Seconds away after which the table no longer waits for someone's vote, or for its host."""


class Presence:
    def __init__(self, now: float) -> None:
        self._since = now
        self._polled: dict[Seat, float] = {}
        self._seen: dict[Seat, float] = {}

    def polled(self, seat: Seat, now: float) -> None:
        self._polled[seat] = self._seen[seat] = now

    def present(self, sockets: Iterable[Seat | None], now: float) -> tuple[Seat, ...]:
        connected = {seat for seat in sockets if seat is not None}
        self._seen.update(dict.fromkeys(connected, now))
        return tuple(sorted(connected.union(seat for seat, at in self._polled.items() if now - at < POLLING)))

    def gone(self, people: Collection[Seat], now: float) -> frozenset[Seat]:
        return frozenset(seat for seat in people if now - self._seen.get(seat, self._since) >= GONE)
