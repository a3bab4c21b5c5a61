"""What every store does. A store keeps bytes in order and knows no rules."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any, Protocol

from msgspec import Struct

FORMAT = 2
"""The version of the stored records and of the save file."""

DROP_UNUSED_CONTENT = "DELETE FROM contents WHERE NOT EXISTS (SELECT 1 FROM uses WHERE content = contents.id)"

MOVE_TABLE = (
    "INSERT INTO tables SELECT :new, game, format, created, clocks, :deleted FROM tables WHERE code = :old",
    *(f"UPDATE {part} SET code = :new WHERE code = :old" for part in ("records", "checkpoints", "uses")),
    "UPDATE pictures SET code = :new, holder = :new WHERE code = :old",
    "DELETE FROM tables WHERE code = :old",
)
_LIST_TABLES = """
    SELECT code, game, created, (SELECT coalesce(max(version), 0) FROM records WHERE code = tables.code), deleted
    FROM tables WHERE {} ORDER BY created
"""
PAGE = 256
"""Rows read or written at a go, so that a long export or import lets other tables in."""
_ROWS = f"""SELECT version, seat, move_id, body FROM records
            WHERE code = :code AND version > :after AND version <= :upto ORDER BY version LIMIT {PAGE}"""

Rows = list[tuple[Any, ...]]


class Row(Struct, frozen=True):
    """One record, with what the store must be able to find it by."""

    version: int
    seat: int | None
    move_id: str | None
    body: bytes


Append = Callable[[str, Row, tuple[int, bytes] | None], Awaitable[None]]


class Appended(Struct, frozen=True):
    """A row on its way into a table, with a checkpoint if one is due."""

    code: str
    version: int
    seat: int | None
    move_id: str | None
    body: bytes
    checkpoint_version: int | None = None
    checkpoint: bytes | None = None

    @classmethod
    def of(cls, code: str, row: Row, checkpoint: tuple[int, bytes] | None) -> "Appended":
        return cls(code, row.version, row.seat, row.move_id, row.body, *checkpoint or ())


class Stored(Struct, frozen=True):
    game: str
    format: int
    checkpoint: bytes | None
    clocks: bytes | None
    rows: Sequence[Row]
    """Those after the checkpoint."""


class Listed(Struct, frozen=True):
    code: str
    game: str
    created: float
    """Seconds since 1970."""
    moves: int
    deleted: float | None = None
    """When it went into the trash. There its `code` is the old one, a space and that time."""


class Conflict(Exception):
    """That code or move id is already stored, that version is not the next, or the table is gone. Nothing changed."""


class Store(ABC):
    """A write has reached the disk when it returns. Any method may raise `Unavailable`."""

    @abstractmethod
    async def create(
        self,
        code: str,
        game: str,
        rows: Iterable[Row],
        contents: Mapping[str, bytes],
        clocks: bytes | None = None,
        checkpoint: tuple[int, bytes] | None = None,
    ) -> None:
        """Store a whole table, with the content that it needs by id, or nothing."""

    @abstractmethod
    async def append(self, code: str, row: Row, checkpoint: tuple[int, bytes] | None = None) -> None: ...

    def reserve(self, code: str) -> AbstractAsyncContextManager[Append]:
        """Gives an `append` to call once. On a shared store nothing else adds to the table until then, or the end."""
        return nullcontext(self.append)

    @abstractmethod
    async def save_clocks(self, clocks: Mapping[str, bytes]) -> None: ...

    @abstractmethod
    async def put_content(self, code: str, content_id: str, content: bytes) -> None:
        """Keep more content for this table. Tables that use the same content share one copy."""

    @abstractmethod
    async def query(self, sql: str, **values: object) -> Rows:
        """Read, in SQL that both databases understand. `:name` stands for a value."""

    @abstractmethod
    async def transact(self, *statements: str, **values: object) -> list[int]:
        """Write, all or nothing. Gives the number of rows that each statement changed."""

    async def load(self, code: str) -> Stored | None:
        # A table in the trash has a space in its code. One that is marked deleted without it is not yet whole.
        sql = "SELECT game, format, body, clocks, version, deleted FROM tables LEFT JOIN checkpoints USING (code)"
        for game, format, checkpoint, clocks, at, deleted in await self.query(f"{sql} WHERE code = :code", code=code):
            if deleted is None or " " in code:
                return Stored(game, format, checkpoint, clocks, await self.rows(code, at or 0, 2**62))
        return None

    async def rows(self, code: str, after: int, upto: int) -> Sequence[Row]:
        rows: list[Row] = []
        while True:
            page = await self.query(_ROWS, code=code, after=rows[-1].version if rows else after, upto=upto)
            rows += (Row(*row) for row in page)
            if len(page) < PAGE:
                return rows

    async def version_of(self, code: str, seat: int, move_id: str) -> int | None:
        """The version that this move made, if it was accepted."""
        sql = "SELECT version FROM records WHERE code = :code AND seat = :seat AND move_id = :id"
        return next((version for (version,) in await self.query(sql, code=code, seat=seat, id=move_id)), None)

    async def content(self, content_id: str) -> bytes | None:
        found = await self.query("SELECT body FROM contents WHERE id = :id", id=content_id)
        return bytes(found[0][0]) if found else None

    async def tables(self) -> list[Listed]:
        return [Listed(*row) for row in await self.query(_LIST_TABLES.format("deleted IS NULL"))]

    async def holds(self, code: str) -> bool:
        return bool(await self.query("SELECT 1 FROM tables WHERE code = :code", code=code))

    async def trash(self, code: str = "") -> list[Listed]:
        """The deleted tables that are still kept: all, or those that had this code."""
        sql = _LIST_TABLES.format("deleted IS NOT NULL AND code LIKE :code")
        return [Listed(*row) for row in await self.query(sql, code=f"{code}%")]

    async def count(self) -> int:
        """Those in the trash are left out."""
        sql = "SELECT (SELECT count(*) FROM tables) - (SELECT count(*) FROM tables WHERE deleted IS NOT NULL)"
        return int((await self.query(sql))[0][0])

    async def move(self, old: str, new: str, deleted: float | None) -> bool:
        """Give a table another code: with a time, in the trash. False if there is no such table."""
        return any(await self.transact(*MOVE_TABLE, old=old, new=new, deleted=deleted))

    async def discard(self, code: str) -> None:
        """Unlike `delete`, this tells no other server and leaves the content, so it waits for no import."""
        await self.transact("DELETE FROM tables WHERE code = :code", code=code)

    async def probe(self) -> list[str]:
        """Write more than a move would add, and take it out again. Gives a few tables' codes."""
        await self.keep_safe()
        await self.transact("INSERT INTO contents VALUES ('probe', :body) ON CONFLICT DO NOTHING", body=bytes(16_384))
        await self.transact("DELETE FROM contents WHERE id = 'probe'")
        return [code for (code,) in await self.query("SELECT code FROM tables WHERE deleted IS NULL LIMIT 20")]

    async def keep_safe(self) -> None:  # noqa: B027
        """Called every few seconds, for a store that has anything to watch."""

    @abstractmethod
    async def delete(self, code: str) -> bool:
        """The table goes, and so does any content that no other table uses."""

    @abstractmethod
    async def close(self) -> None: ...


class StoreListener(Protocol):
    def changed(self, code: str, version: int | None) -> None:
        """Some server, perhaps this one, has stored this version. None stands for deletion."""

    def told(self, message: str) -> None: ...

    def connected(self, on: bool) -> None:
        """Whatever happens while this is off goes unheard."""


class SharedStore(Store):
    """One that several servers use at once. It orders their writes, and tells each of the others'."""

    LONGEST_MESSAGE = 7900

    @abstractmethod
    async def listen(self, listener: StoreListener) -> None:
        """Runs until cancelled, and connects again whenever it must."""

    @abstractmethod
    async def tell(self, messages: Sequence[str]) -> None:
        """Pass these to every server that is listening now. They are not kept."""
