"""What every store does. A store keeps bytes in order and knows no rules."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from msgspec import Struct

FORMAT = 1
"""The version of the stored records and of the save file."""


class Row(Struct, frozen=True):
    """One record, with what the store must be able to find it by."""

    version: int
    seat: int | None
    move_id: str | None
    body: bytes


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


class Conflict(Exception):
    """That code, version or move id is already stored, or the table is gone. Nothing was written."""


class Store(ABC):
    """A write has reached the disk when it returns. Any method may raise `Unavailable`."""

    @abstractmethod
    async def create(
        self, code: str, game: str, rows: Sequence[Row], contents: Mapping[str, bytes], clocks: bytes | None = None
    ) -> None:
        """Store a whole table, with the content that it needs by id, or nothing."""

    @abstractmethod
    async def load(self, code: str) -> Stored | None: ...

    @abstractmethod
    async def append(self, code: str, row: Row, checkpoint: tuple[int, bytes] | None = None) -> None: ...

    @abstractmethod
    async def rows(self, code: str, after: int, upto: int) -> Sequence[Row]: ...

    @abstractmethod
    async def version_of(self, code: str, seat: int, move_id: str) -> int | None:
        """The version that this move made, if it was accepted."""

    @abstractmethod
    async def save_clocks(self, clocks: Mapping[str, bytes]) -> None: ...

    @abstractmethod
    async def put_content(self, content_id: str, content: bytes) -> None: ...

    @abstractmethod
    async def content(self, content_id: str) -> bytes | None: ...

    @abstractmethod
    async def tables(self) -> list[Listed]: ...

    @abstractmethod
    async def delete(self, code: str) -> bool: ...

    @abstractmethod
    async def close(self) -> None: ...
