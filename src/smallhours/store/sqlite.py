"""The SQLite store. One thread commits the moves of all tables in groups; another reads."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from smallhours.engine.errors import Unavailable
from smallhours.store.base import FORMAT, Conflict, Listed, Row, Store, Stored
from smallhours.store.schema import open_database

T = TypeVar("T")
_Write = Callable[[sqlite3.Connection], Any]

_ADD_ROW = "INSERT INTO records VALUES (?, ?, ?, ?, ?)"
_ADD_CONTENT = "INSERT OR IGNORE INTO contents VALUES (?, ?)"
_ROWS = "SELECT version, seat, move_id, body FROM records WHERE code = ? AND version > ? AND version <= ? ORDER BY 1"
_NO_END = 2**62


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        self._writer = open_database(path)
        self._reader = open_database(path)
        self._writing = ThreadPoolExecutor(1, "store-write")
        self._reading = ThreadPoolExecutor(1, "store-read")
        self._queued: list[tuple[_Write, asyncio.Future[Any]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def create(
        self, code: str, game: str, rows: Sequence[Row], contents: Mapping[str, bytes], clocks: bytes | None = None
    ) -> None:
        def write(db: sqlite3.Connection) -> None:
            db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", (code, game, FORMAT, time.time(), clocks))
            db.executemany(_ADD_CONTENT, contents.items())
            db.executemany(_ADD_ROW, ((code, row.version, row.seat, row.move_id, row.body) for row in rows))

        await self._write(write)

    async def load(self, code: str) -> Stored | None:
        def read(db: sqlite3.Connection) -> Stored | None:
            found = db.execute(
                "SELECT game, format, body, clocks, version FROM tables LEFT JOIN checkpoints USING (code)"
                " WHERE code = ?",
                (code,),
            ).fetchone()
            if found is None:
                return None
            game, format, checkpoint, clocks, version = found
            rows = [Row(*row) for row in db.execute(_ROWS, (code, version or 0, _NO_END))]
            return Stored(game, format, checkpoint, clocks, rows)

        return await self._read(read)

    async def append(self, code: str, row: Row, checkpoint: tuple[int, bytes] | None = None) -> None:
        def write(db: sqlite3.Connection) -> None:
            db.execute(_ADD_ROW, (code, row.version, row.seat, row.move_id, row.body))
            if checkpoint:
                db.execute("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?)", (code, *checkpoint))

        await self._write(write)

    async def rows(self, code: str, after: int, upto: int) -> Sequence[Row]:
        return await self._read(lambda db: [Row(*row) for row in db.execute(_ROWS, (code, after, upto))])

    async def version_of(self, code: str, seat: int, move_id: str) -> int | None:
        query = "SELECT version FROM records WHERE code = ? AND seat = ? AND move_id = ?"
        found = await self._read(lambda db: db.execute(query, (code, seat, move_id)).fetchone())
        return int(found[0]) if found else None

    async def save_clocks(self, clocks: Mapping[str, bytes]) -> None:
        values = [(clock, code) for code, clock in clocks.items()]
        await self._write(lambda db: db.executemany("UPDATE tables SET clocks = ? WHERE code = ?", values))

    async def put_content(self, content_id: str, content: bytes) -> None:
        await self._write(lambda db: db.execute(_ADD_CONTENT, (content_id, content)))

    async def content(self, content_id: str) -> bytes | None:
        found = await self._read(
            lambda db: db.execute("SELECT body FROM contents WHERE id = ?", (content_id,)).fetchone()
        )
        return bytes(found[0]) if found else None

    async def tables(self) -> list[Listed]:
        query = """SELECT code, game, created, (SELECT max(version) FROM records WHERE code = tables.code)
                   FROM tables ORDER BY created"""
        return await self._read(lambda db: [Listed(*row) for row in db.execute(query)])

    async def delete(self, code: str) -> bool:
        return await self._write(lambda db: db.execute("DELETE FROM tables WHERE code = ?", (code,)).rowcount > 0)

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        self._writing.shutdown()
        self._reading.shutdown()
        self._reader.close()
        self._writer.close()

    async def _read(self, read: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._reading, read, self._reader)
        except sqlite3.Error as error:
            raise Unavailable(f"The database can't be read: {error}.") from error

    def _write(self, write: Callable[[sqlite3.Connection], T]) -> "asyncio.Future[T]":
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queued.append((write, done))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return done

    async def _flush(self) -> None:
        """Whatever is queued during one commit goes into the next, so one sync to disk serves many tables."""
        loop = asyncio.get_running_loop()
        while self._queued:
            group, self._queued = self._queued, []
            outcomes = await loop.run_in_executor(self._writing, self._commit, [write for write, _ in group])
            for (_, done), outcome in zip(group, outcomes, strict=True):
                if done.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    done.set_exception(outcome)
                else:
                    done.set_result(outcome)
        self._flushing = None

    def _commit(self, writes: list[_Write]) -> list[Any]:
        """Each write's result or error. If the group fails, each is tried alone, so that one cannot fail the rest."""
        db = self._writer
        try:
            with db:
                db.execute("BEGIN IMMEDIATE")
                return [write(db) for write in writes]
        except Exception as error:
            if len(writes) > 1:
                return [self._commit([write])[0] for write in writes]
            if isinstance(error, sqlite3.IntegrityError):
                return [Conflict()]
            if isinstance(error, sqlite3.Error):
                return [Unavailable(f"This could not be saved, so it has not happened: {error}.")]
            return [error]
