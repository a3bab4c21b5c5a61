"""Whole databases: a backup of either kind into a SQLite file, and such a file into PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from smallhours.engine import Malformed, listing
from smallhours.engine.errors import Unavailable
from smallhours.store.schema import back_up, open_database

if TYPE_CHECKING:
    import psycopg

_COLUMNS = {
    "tables": "code, game, format, created, clocks",
    "records": "code, version, seat, move_id, body",
    "checkpoints": "code, version, body",
    "contents": "id, body",
    "uses": "code, content",
}


def back_up_sqlite(source: Path, out: Path) -> int:
    """Each of these copies one moment, whatever is played meanwhile, and gives the number of tables."""
    if out.exists() and out.samefile(source):
        raise Malformed(f"{out} is the database itself. Name another file.")
    with closing(open_database(source)) as db, _replacing(out) as partial:
        back_up(db, partial)
        return _finish(sqlite3.connect(partial))


def back_up_postgres(url: str, out: Path) -> int:
    with _postgres(url) as db, _replacing(out) as partial, closing(open_database(partial)) as copy:
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        copy.execute("BEGIN")
        for name, columns in _COLUMNS.items():
            with db.cursor(name, binary=True) as rows:
                marks = ", ".join("?" for _ in columns.split())
                copy.executemany(f"INSERT INTO {name} VALUES ({marks})", rows.execute(f"SELECT {columns} FROM {name}"))
        copy.execute("COMMIT")
        return _finish(copy)


def transfer(source: Path, url: str) -> int:
    """All of it or none. Codes and tokens stay as they are, and so does the file."""
    from smallhours.store.postgres_schema import KEEP_CONTENT

    try:
        with closing(open_database(source)) as old, _postgres(url) as db:
            old.execute("BEGIN")
            db.execute(KEEP_CONTENT)
            codes = [code for (code,) in old.execute("SELECT code FROM tables")]
            if taken := [code for (code,) in db.execute("SELECT code FROM tables WHERE code = ANY(%s)", (codes,))]:
                some = listing([*taken[:3], *([f"{len(taken) - 3} more"] if taken[3:] else [])])
                raise Malformed(f"The PostgreSQL database already holds {some}. Nothing has been copied.")
            known = {content for (content,) in db.execute("SELECT id FROM contents")}
            for name, columns in _COLUMNS.items():
                with db.cursor().copy(f"COPY {name} ({columns}) FROM STDIN") as copy:
                    for row in old.execute(f"SELECT {columns} FROM {name}"):
                        if name != "contents" or row[0] not in known:
                            copy.write_row(row)
            return len(codes)
    except sqlite3.Error as error:
        raise Unavailable(f"Can't read {source}: {error}. Nothing has been copied.") from error


@contextmanager
def _postgres(url: str) -> Iterator["psycopg.Connection[Any]"]:
    """A connection inside one transaction."""
    import psycopg

    from smallhours.store.postgres_schema import cause_of, connect

    try:
        with connect(url) as db, db.transaction():
            yield db
    except psycopg.Error as error:
        raise Unavailable(f"The PostgreSQL database failed: {cause_of(error)}. Nothing has been copied.") from None


@contextmanager
def _replacing(out: Path) -> Iterator[Path]:
    """A place to write. It takes the name only once it is whole, so a full disk spares the last backup."""
    if out.with_name(f"{out.name}-wal").exists():
        raise Malformed(f"{out} is a database in use. Name another file.")
    try:
        with TemporaryDirectory(prefix=".smallhours-", dir=out.parent) as folder:
            partial = Path(folder) / "backup"
            yield partial
            partial.replace(out)
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(f"Can't write {out}: {getattr(error, 'strerror', error)}.") from error


def _finish(copy: sqlite3.Connection) -> int:
    """Leave the copy as a single file."""
    with closing(copy):
        copy.execute("PRAGMA journal_mode = DELETE").fetchall()
        return int(copy.execute("SELECT count(*) FROM tables").fetchall()[0][0])
