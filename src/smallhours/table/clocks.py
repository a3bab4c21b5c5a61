"""Time played. The game says which limits run; the time itself is handed in, and kept outside the event log."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct

from smallhours.engine import Seat, Timer

_KEPT = 16
_GRACE = 60
"""Seconds given back when a rewind brings back a limit that had run out."""
_AGREEMENT = 0.5
"""Seconds by which two servers' clocks may differ."""


class Clock(Struct, frozen=True):
    id: str
    label: str
    seconds: int
    left: float
    running: bool


class Clocks:
    def __init__(self) -> None:
        self.timers: Sequence[Timer] = ()
        self.revision = 0
        """Grows with any change but the passing of time."""
        self.corrections = 0
        """How often the time has been put forward to match another server's."""
        self._played: dict[str, float] = {}
        self._ended: dict[str, float] = {}
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    def set(self, timers: Sequence[Timer], running: bool, now: float, *, rewound: bool = False) -> None:
        running = running and bool(timers)
        if timers == self.timers and running == self.running:
            return
        before = self.played_by(now)
        self._played = {}
        for timer in timers:
            earlier = min(self._ended.get(timer.id, 0), max(timer.seconds - _GRACE, 0)) if rewound else 0
            self._played[timer.id] = before.pop(timer.id, earlier)
        self._ended = dict([*self._ended.items(), *before.items()][-_KEPT:])
        self.timers = timers
        self.revision += 1
        self._since = now if running else None

    def shown_to(self, seat: Seat | None, now: float) -> list[Clock]:
        return [
            Clock(timer.id, timer.label, timer.seconds, round(self._left(timer, now), 1), self.running)
            for timer in self.timers
            if timer.seen_by is None or seat in timer.seen_by
        ]

    def soonest(self, now: float) -> tuple[float, str] | None:
        """The seconds until a running limit ends, and its id."""
        return min((self._left(timer, now), timer.id) for timer in self.timers) if self.running else None

    def checkpoint(self, now: float) -> bytes:
        return msgspec.json.encode(self.played_by(now))

    def resume(self, checkpoint: bytes | None, now: float) -> None:
        """Go on from a checkpoint. A damaged one costs only the time: the limits start again."""
        try:
            played = msgspec.json.decode(checkpoint or b"{}", type=dict[str, float])
        except (msgspec.DecodeError, UnicodeError):
            played = {}
        self._played = {timer.id: 0.0 for timer in self.timers} | played
        self._since = now if self.running else None

    def keep_up(self, played: Mapping[str, float], now: float) -> None:
        """Take another server's time where that is further on. Times are never added, so none runs double."""
        for timer, own in self.played_by(now).items():
            if (ahead := played.get(timer, 0) - own) > _AGREEMENT:
                self._played[timer] += ahead
                self.corrections += 1
                self.revision += 1

    def _left(self, timer: Timer, now: float) -> float:
        return max(timer.seconds - self._played[timer.id] - self._lately(now), 0)

    def played_by(self, now: float) -> dict[str, float]:
        lately = self._lately(now)
        return {timer: played + lately for timer, played in self._played.items()}

    def _lately(self, now: float) -> float:
        return 0 if self._since is None else now - self._since
