"""Where tables are kept: databases and save files. Private."""

from pathlib import Path

import platformdirs

from smallhours.engine import Malformed
from smallhours.store.base import FORMAT, Conflict, Listed, Row, Store, Stored
from smallhours.store.sqlite import SqliteStore

__all__ = ["FORMAT", "Conflict", "Listed", "Row", "Store", "Stored", "database_path", "open_store"]


def database_path(data: Path | None) -> Path:
    return (data or platformdirs.user_data_path("smallhours", appauthor=False)) / "tables.sqlite3"


async def open_store(data: Path | None, database: str | None = None) -> Store:
    if database is None:
        return SqliteStore(database_path(data))
    if database.startswith("sqlite:///"):
        return SqliteStore(Path(database.removeprefix("sqlite:///")))
    raise Malformed("--database takes a URL that begins with postgresql:// or sqlite:///.")
