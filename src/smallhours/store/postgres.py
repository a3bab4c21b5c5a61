"""The PostgreSQL store. Its primary key orders each table's moves, and NOTIFY tells the other servers of them."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import psycopg
from msgspec.structs import astuple
from psycopg import AsyncClientCursor, AsyncConnection, AsyncCursor, errors
from psycopg_pool import AsyncConnectionPool

from smallhours.engine.errors import Unavailable
from smallhours.store.base import (
    DROP_UNUSED_CONTENT,
    FORMAT,
    MOVE_TABLE,
    Append,
    Appended,
    Conflict,
    Row,
    Rows,
    SharedStore,
    StoreListener,
)
from smallhours.store.batching import WriteBatcher
from smallhours.store.postgres_schema import (
    CLAIM_CONTENT,
    KEEP_CONTENT,
    SESSION,
    TABLE_LOCK,
    cause_of,
    connect,
    parameters,
)

_log = logging.getLogger(__name__)

_CONNECTIONS = 6
_PATIENCE = 3
"""Seconds to wait for a connection."""
_RETRY_AFTER = 0.25
_RESERVATIONS = _CONNECTIONS // 2
"""Each keeps one connection while it reads through another, so they must not take them all."""
_RESERVATION_LASTS = "3s"
"""PostgreSQL then ends the session, so that a server which has frozen keeps no table from the others."""
_TIME_LIMITS = """
    SET lock_timeout = '5s'; SET tcp_keepalives_idle = 4; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
    SELECT set_config(name, '10s', false) FROM pg_settings WHERE name = 'tcp_user_timeout' -- New in PostgreSQL 12.
"""
"""Without those on TCP, a server whose machine vanished would hold its locks for up to two hours."""

_ADD_CONTENT = """
    WITH added AS (INSERT INTO contents VALUES (%(id)s, %(body)s) ON CONFLICT DO NOTHING)
    INSERT INTO uses VALUES (%(code)s, %(id)s) ON CONFLICT DO NOTHING
"""
# In order of code, so that two servers' groups cannot deadlock. A table that someone else has locked or reserved is
# left out, as a conflict, lest it hold up the group.
_APPEND = f"""
    WITH given (code, version, seat, move_id, body, checkpoint_version, checkpoint) AS (
        SELECT * FROM unnest(%b::text[], %b::int8[], %b::int8[], %b::text[], %b::bytea[], %b::int8[], %b::bytea[])
    ), free AS (
        SELECT code FROM tables
        WHERE code IN (SELECT code FROM given WHERE %b OR pg_try_advisory_xact_lock_shared({TABLE_LOCK}))
        FOR KEY SHARE SKIP LOCKED
    ), added AS (
        INSERT INTO records SELECT code, version, seat, move_id, body FROM given JOIN free USING (code)
        WHERE (SELECT true FROM records WHERE code = given.code AND version = given.version - 1)
        ORDER BY code ON CONFLICT DO NOTHING RETURNING code, version, body
    ), kept AS (
        INSERT INTO checkpoints SELECT DISTINCT ON (code) code, checkpoint_version, checkpoint
        FROM given JOIN added USING (code, version, body) WHERE checkpoint IS NOT NULL
        ON CONFLICT (code) DO UPDATE SET version = excluded.version, body = excluded.body
    )
    SELECT code, version, body, pg_notify('smallhours_changed', code || ' ' || version) FROM added
"""
_RESERVE = f"""
    SELECT set_config('idle_in_transaction_session_timeout', %s, true), pg_advisory_xact_lock({TABLE_LOCK})
    FROM tables WHERE code = %s
"""
_SAVE_CLOCKS = """
    WITH given (code, clocks) AS (SELECT * FROM unnest(%b::text[], %b::bytea[]))
    UPDATE tables SET clocks = given.clocks FROM given WHERE tables.code = given.code AND tables.code IN (
        SELECT code FROM tables WHERE code IN (SELECT code FROM given) FOR NO KEY UPDATE SKIP LOCKED
    )
"""


class PostgresStore(SharedStore):
    def __init__(self, url: str) -> None:
        self._parameters = {**parameters(url), "autocommit": True}
        # The pool's own warnings repeat ours, once for each connection and each try.
        logging.getLogger("psycopg").setLevel(logging.ERROR)
        # It gives up connecting soon and starts again on demand. Its growing waits would outlast an outage.
        self._pool: AsyncConnectionPool[AsyncConnection[Any]] = AsyncConnectionPool(
            kwargs=self._parameters,
            min_size=2,
            max_size=_CONNECTIONS,
            open=False,
            configure=_configure,
            timeout=_PATIENCE,
            reconnect_timeout=_RETRY_AFTER,
        )
        self._batcher = WriteBatcher(self._commit)
        self._cut_off = False
        self._reservations = asyncio.Semaphore(_RESERVATIONS)

    @classmethod
    async def open(cls, url: str) -> "PostgresStore":
        connect(url).close()
        store = cls(url)
        await store._pool.open()
        return store

    async def create(
        self,
        code: str,
        game: str,
        rows: Iterable[Row],
        contents: Mapping[str, bytes],
        clocks: bytes | None = None,
        checkpoint: tuple[int, bytes] | None = None,
    ) -> None:
        async with self._connection() as db, db.transaction(), db.cursor() as cursor:
            await db.execute(KEEP_CONTENT)
            await db.execute(
                "INSERT INTO tables VALUES (%s, %s, %s, %s, %s)", (code, game, FORMAT, time.time(), clocks)
            )
            for content_id, content in contents.items():
                await db.execute(_ADD_CONTENT, {"code": code, "id": content_id, "body": content})
            if checkpoint:
                await db.execute("INSERT INTO checkpoints VALUES (%s, %s, %s)", (code, *checkpoint))
            async with cursor.copy("COPY records FROM STDIN") as copy:
                for count, row in enumerate(rows, 1):
                    await copy.write_row((code, *astuple(row)))
                    if count % 200 == 0:
                        await asyncio.sleep(0)

    async def append(self, code: str, row: Row, checkpoint: tuple[int, bytes] | None = None) -> None:
        await self._batcher.add(code, row, checkpoint)

    @asynccontextmanager
    async def reserve(self, code: str) -> AsyncIterator[Append]:
        async def append_and_commit(code: str, row: Row, checkpoint: tuple[int, bytes] | None) -> None:
            async with held:
                # This cursor sends one message. Between the parts of an ordinary query no idle limit would run.
                [error] = await _append(AsyncClientCursor(db), [Appended.of(code, row, checkpoint)], reserved=True)
                if error:
                    raise error

        async with AsyncExitStack() as held:
            await held.enter_async_context(self._reservations)
            db = await held.enter_async_context(self._connection())
            await held.enter_async_context(db.transaction())
            await db.execute(_RESERVE, (_RESERVATION_LASTS, code))
            yield append_and_commit

    async def save_clocks(self, clocks: Mapping[str, bytes]) -> None:
        await self._execute(_SAVE_CLOCKS, list(clocks), list(clocks.values()))

    async def put_content(self, code: str, content_id: str, content: bytes) -> None:
        async with self._connection() as db, db.transaction():
            await db.execute(KEEP_CONTENT)
            await db.execute(_ADD_CONTENT, {"code": code, "id": content_id, "body": content})

    async def query(self, sql: str, **values: object) -> Rows:
        async with self._connection() as db:
            return await (await db.execute(_named(sql), values, binary=True)).fetchall()

    async def transact(self, *statements: str, **values: object) -> list[int]:
        async with self._connection() as db, db.transaction():
            return [(await db.execute(_named(sql), values)).rowcount for sql in statements]

    async def move(self, old: str, new: str, deleted: float | None) -> bool:
        tell = "SELECT pg_notify('smallhours_changed', code) FROM tables WHERE code = :old FOR UPDATE"
        return any(await self.transact(tell, *MOVE_TABLE, old=old, new=new, deleted=deleted))

    async def delete(self, code: str) -> bool:
        sql = "DELETE FROM tables WHERE code = :code RETURNING pg_notify('smallhours_changed', code)"
        return (await self.transact(CLAIM_CONTENT, sql, DROP_UNUSED_CONTENT, code=code))[1] > 0

    async def tell(self, messages: Sequence[str]) -> None:
        await self._execute("SELECT pg_notify('smallhours_told', m) FROM unnest(%s::text[]) AS m", list(messages))

    async def listen(self, listener: StoreListener) -> None:
        while True:
            try:
                async with await AsyncConnection.connect(**self._parameters) as db:
                    await db.execute("LISTEN smallhours_changed; LISTEN smallhours_told")
                    if self._cut_off:
                        await self._pool.check()
                        self._cut_off = False
                        _log.warning("The database is back.")
                    listener.connected(True)
                    async for note in db.notifies():
                        if note.channel == "smallhours_told":
                            listener.told(note.payload)
                        else:
                            code, _, version = note.payload.partition(" ")
                            listener.changed(code, int(version) if version.isdecimal() else None)
            except psycopg.Error as error:
                if not self._cut_off:
                    self._cut_off = True
                    _log.error("The database can't be reached: %s.", cause_of(error))
                    listener.connected(False)
            await asyncio.sleep(_RETRY_AFTER)

    async def close(self) -> None:
        await self._batcher.finish()
        await self._pool.close()

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[AsyncConnection[Any]]:
        """Errors reach players, so they say nothing of where the database is. The log does."""
        if self._cut_off:
            raise _unreachable()
        try:
            async with self._pool.connection() as db:
                yield db
        except errors.IntegrityError as error:
            raise Conflict from error
        except psycopg.Error as error:
            if not self._cut_off:
                _log.error("The database failed: %s.", cause_of(error))
            if isinstance(error, errors.DiskFull):
                raise Unavailable("This could not be saved, so it has not happened: the disk is full.") from error
            raise _unreachable() from error

    async def _execute(self, query: str, *values: object) -> None:
        async with self._connection() as db:
            await db.execute(query, values, binary=True)

    async def _commit(self, group: Sequence[Appended]) -> Sequence[Exception | None]:
        async with self._connection() as db:
            return await _append(db.cursor(binary=True), group, reserved=False)


async def _append(cursor: AsyncCursor[Any], group: Sequence[Appended], *, reserved: bool) -> Sequence[Exception | None]:
    """A reservation's holder must not try for the lock again, which can fail if others are waiting for it."""
    columns = [list(column) for column in zip(*map(astuple, group), strict=True)]
    await cursor.execute(_APPEND, [*columns, reserved])
    added = {(code, version): body for code, version, body, _ in await cursor.fetchall()}
    outcomes: list[Exception | None] = []
    for row in group:
        written = added.get((row.code, row.version)) == row.body
        if written:
            del added[row.code, row.version]
        outcomes.append(None if written else Conflict())
    return outcomes


def _named(sql: str) -> str:
    return re.sub(r"(?<!:):(\w+)", r"%(\1)s", sql)


async def _configure(db: AsyncConnection[Any]) -> None:
    await db.execute(f"{SESSION}; {_TIME_LIMITS}")


def _unreachable() -> Unavailable:
    return Unavailable("The database is not answering. Try again in a moment; nothing will happen twice.")
