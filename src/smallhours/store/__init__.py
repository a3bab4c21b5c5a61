"""Where tables are kept: databases and save files. Private."""

import importlib.util
from pathlib import Path

from smallhours.blocking import Threads
from smallhours.engine import Malformed
from smallhours.store.base import FORMAT, Append, Conflict, Listed, Row, SharedStore, Store, Stored

__all__ = [
    "FORMAT",
    "Append",
    "Conflict",
    "Listed",
    "Row",
    "SharedStore",
    "Store",
    "Stored",
    "database_path",
    "locate",
    "open_store",
]


def database_path(data: Path | None) -> Path:
    import platformdirs

    return (data or platformdirs.user_data_path("smallhours", appauthor=False)) / "tables.sqlite3"


def locate(data: Path | None, database: str | None) -> Path | str:
    """A SQLite file's path, or a PostgreSQL URL. No error quotes the URL, which may hold a password."""
    if not database:
        return database_path(data)
    if database.startswith("sqlite:///"):
        return Path(database.removeprefix("sqlite:///"))
    if not database.startswith(("postgresql://", "postgres://")):
        raise Malformed("--database takes a URL that begins with postgresql:// or sqlite:///.")
    if not all(map(importlib.util.find_spec, ("psycopg", "psycopg_pool"))):
        raise Malformed("PostgreSQL needs an extra. Install Small Hours as 'smallhours[postgresql]'.")
    return database


async def open_store(data: Path | None, database: str | None = None) -> Store:
    place = locate(data, database)
    if isinstance(place, Path):
        from smallhours.store.sqlite import SqliteStore

        return SqliteStore(place, Threads())
    from smallhours.store.postgres import PostgresStore

    return await PostgresStore.open(place)
