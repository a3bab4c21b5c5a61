"""Group commit: whatever is queued during one commit goes into the next, so one sync to disk serves many tables."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from smallhours.store.base import Appended, Row

LARGEST_GROUP = 128

Commit = Callable[[Sequence[Appended]], Awaitable[Sequence[Exception | None]]]


class WriteBatcher:
    def __init__(self, commit: Commit) -> None:
        """`commit` gives each row's error, or None where it was written."""
        self._commit = commit
        self._rows: list[Appended] = []
        self._waiting: list[asyncio.Future[None]] = []
        self._flushing: asyncio.Task[None] | None = None

    def add(self, code: str, row: Row, checkpoint: tuple[int, bytes] | None) -> "asyncio.Future[None]":
        done = asyncio.get_running_loop().create_future()
        self._rows.append(Appended.of(code, row, checkpoint))
        self._waiting.append(done)
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return done

    async def finish(self) -> None:
        if self._flushing:
            await self._flushing

    async def _flush(self) -> None:
        while self._rows:
            rows, waiting = self._rows[:LARGEST_GROUP], self._waiting[:LARGEST_GROUP]
            del self._rows[:LARGEST_GROUP], self._waiting[:LARGEST_GROUP]
            try:
                errors = await self._commit(rows)
            except Exception as failure:
                errors = [failure] * len(rows)
            for done, error in zip(waiting, errors, strict=True):
                if done.cancelled():
                    continue
                if error is None:
                    done.set_result(None)
                else:
                    done.set_exception(error)
        self._flushing = None
